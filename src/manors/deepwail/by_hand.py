"""Free moves: how a player carries out an effect that no program can read."""

from collections.abc import Sequence

from manors.deepwail.cards import Encounter, Location
from manors.deepwail.effects import Word
from manors.deepwail.state import Action, Event, FreeMove, Happened, State, with_character, with_copies

Cards = Sequence[Location | Encounter]

ADJUSTMENTS = (-5, -1, 1, 5)


def free_moves(state: State, cards: Cards) -> tuple[Action, ...]:
    """The current location stays where it is until another is uncovered: the piles keep no order."""
    covered = [card for card, copies in enumerate(state.piles) if copies > (card == state.current)]
    buried = [card for card in covered if isinstance(cards[card], Location) and card != state.current]
    in_deck = [card for card, copies in enumerate(state.deck) if copies]
    targets: dict[FreeMove | Word, Sequence[int | None]] = {
        FreeMove.DONE: [None],
        FreeMove.FLIP: (0, 1),
        FreeMove.TURN: (0, 1),
        FreeMove.ADJUST: ADJUSTMENTS,
        FreeMove.RETURN: covered,
        FreeMove.SET_ASIDE: covered,
        FreeMove.UNCOVER: buried if state.current is None else [None, *buried],
        FreeMove.FETCH: in_deck,
        Word.PEEK: [None] if in_deck else [],
        Word.SHUFFLE: [None] if in_deck else [],
        Word.HURRY: [None],
        Word.ESCAPE: [None],
        FreeMove.LOSE: [None],
    }
    return tuple(Action(kind, target) for kind, each in targets.items() for target in each)


def move_freely(state: State, move: Action, cards: Cards, events: list[Event]) -> State:
    """A card that is moved has no effect of its own. Searching the deck shuffles it."""
    match move:
        case (FreeMove.FLIP, int(character)):
            terrified = not state.terrified[character]
            events.append(Event(Happened.TERRIFIED if terrified else Happened.CALMED, character))
            return state._replace(terrified=with_character(state.terrified, character, terrified))
        case (FreeMove.TURN, int(character)):
            exhausted = not state.exhausted[character]
            events.append(Event(Happened.EXHAUSTED if exhausted else Happened.UNEXHAUSTED, character))
            return state._replace(exhausted=with_character(state.exhausted, character, exhausted))
        case (FreeMove.ADJUST, int(change)):
            events.append(Event(Happened.ADJUSTED, change))
            return state._replace(adjustment=state.adjustment + change)
        case (FreeMove.RETURN, int(card)):
            events.append(Event(Happened.SHUFFLED_BACK, card))
            deck, piles = with_copies(state.deck, card, +1), with_copies(state.piles, card, -1)
            return state._replace(deck=deck, piles=piles).knowing(())
        case (FreeMove.SET_ASIDE, int(card)):
            events.append(Event(Happened.SET_ASIDE, card))
            return state._replace(piles=with_copies(state.piles, card, -1))
        case (FreeMove.UNCOVER, location):
            events.append(Event(Happened.UNCOVERED, location))
            return state._replace(current=location)
        case (FreeMove.FETCH, int(card)):
            events.append(Event(Happened.FETCHED, card))
            deck, piles = with_copies(state.deck, card, -1), with_copies(state.piles, card, +1)
            current = card if isinstance(cards[card], Location) else state.current
            return state._replace(deck=deck, piles=piles, current=current).knowing(())
    return state._replace(by_hand="")
