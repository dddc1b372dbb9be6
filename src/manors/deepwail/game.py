"""The rules of A Night in Deepwail Manor. They are pure: a state and an action or a drawn card go in."""

from collections.abc import Sequence
from operator import mul
from typing import assert_never, cast

from manors.deepwail.by_hand import free_moves, move_freely
from manors.deepwail.cards import Deck, Encounter, Location
from manors.deepwail.effects import MOST_GAINED, Effect, Step, Word, choices, condition
from manors.deepwail.state import (
    Act,
    Action,
    Draw,
    Event,
    FreeMove,
    Happened,
    IllegalMove,
    Move,
    Setup,
    State,
    with_character,
    with_copies,
)

ROUNDS = 3
BOTH = (0, 1)
REVEAL = Action(Act.REVEAL)
LEAVE = Action(Act.LEAVE)


class Rules:
    """The rule book for one deck, one pair of characters (by default its first two) and the house rule."""

    def __init__(
        self, deck: Deck, characters: Sequence[str] | None = None, calm_between_rounds: bool = False
    ) -> None:
        if not isinstance(deck, Deck):
            raise TypeError(f"A game needs a Deck, such as load_deck gives, not {deck!r}.")
        if isinstance(characters, str) or not all(isinstance(name, str) for name in characters or ()):
            raise TypeError("The characters are a list of two names.")
        pair = deck.characters[:2] if characters is None else tuple(map(deck.character, characters))
        if len(pair) != 2 or pair[0] == pair[1]:
            raise ValueError("Choose two different characters.")
        self.deck = deck
        self.characters = (pair[0], pair[1])
        self.calm_between_rounds = calm_between_rounds
        self.cards: tuple[Location | Encounter, ...] = (*deck.locations, *deck.encounters)
        self.locations = range(len(deck.locations))
        self._ep = tuple(card.ep for card in self.cards)
        self._sets = [(index, card.bonus) for index, card in enumerate(deck.locations) if card.bonus]
        self.setup = Setup((pair[0].name, pair[1].name), calm_between_rounds)
        copies = tuple(card.copies for card in self.cards)
        self._start = State(deck=copies, piles=(0,) * len(copies), setup=self.setup)

    # What a player can see

    def start(self) -> State:
        """Both characters are CALM and unexhausted, and every card but the Entrance is in the deck."""
        return self._start

    def is_over(self, state: State) -> bool:
        return len(state.scores) == ROUNDS

    def escaping_score(self, state: State) -> int:
        """The current location scores too. A lost round scores `state.banked`, and no other scores less."""
        return max(state.banked, self.points(state))

    def leaving_score(self, state: State) -> int:
        """Every location in the pile scores but the current one."""
        if state.current is None:
            return max(state.banked, self.points(state) - self.deck.entrance.ep)
        current, copies = self.deck.locations[state.current], state.piles[state.current]
        return max(state.banked, self.points(state) - current.worth(copies) + current.worth(copies - 1))

    def points(self, state: State) -> int:
        """The EP of every card that is out, and what was gained and lost. It can be below 0."""
        points: int = sum(map(mul, self._ep, state.piles))
        for card, bonus in self._sets:
            points += state.piles[card] * (state.piles[card] - 1) * bonus
        return self.deck.entrance.ep + points + state.gained + state.adjustment

    def is_sheltered(self, state: State) -> bool:
        """The Entrance's standing rule holds while it is the current location."""
        return state.current is None and self.deck.entrance.effect.no_panic

    def ability(self, state: State, character: int) -> Effect:
        """The ability on the side that a character shows."""
        card = self.characters[character]
        return card.terrified if state.terrified[character] else card.calm

    def can_use(self, state: State, character: int) -> bool:
        forbidden = state.current is None and self.deck.entrance.effect.no_abilities
        return not (forbidden or state.exhausted[character]) and bool(self.ability(state, character))

    def owner(self, state: State, action: Action) -> int | None:
        """With two players, the character whose owner takes an action. None is the active player."""
        return action.target if action.kind is Act.ABILITY else state.acting

    # What a player can do

    def actions(self, state: State) -> tuple[Action, ...]:
        """The legal actions. There are none while a card is being drawn, or once the game is over."""
        if state.drawing or self.is_over(state):
            return ()
        if state.by_hand:
            return free_moves(state, self.cards)
        if state.steps:
            return self.options(state, state.steps[0])
        if not state.started:
            return (REVEAL,)
        actions = [REVEAL, LEAVE]
        if not any(state.deck):
            actions.remove(REVEAL)
        elif state.hurried:
            actions.remove(LEAVE)
        actions += [Action(Act.ABILITY, character) for character in BOTH if self.can_use(state, character)]
        if state.current is None and self.deck.entrance.effect.by_hand:
            actions.append(Action(FreeMove.BEGIN))
        return tuple(actions)

    def options(self, state: State, step: Step) -> tuple[Action, ...]:
        """The ways to carry out a step: words as written, then characters and locations in their order."""
        return tuple(
            Action(word, target)
            for word, amount in choices(step)
            for target in self._targets(state, word, amount)
        )

    def _targets(self, state: State, word: Word, amount: int | None) -> Sequence[int | None]:
        match word:
            case Word.PANIC:
                calm = [each for each in BOTH if not state.terrified[each]]
                return calm if calm and not (state.shield or self.is_sheltered(state)) else [None]
            case Word.CALM:
                return [each for each in BOTH if state.terrified[each]]
            case Word.EXHAUST:
                return [each for each in BOTH if not state.exhausted[each]]
            case Word.UNEXHAUST:
                return [each for each in BOTH if state.exhausted[each]]
            case Word.SHUFFLE_BACK:
                return [card for card in self.locations if state.piles[card] > (card == state.current)]
            case Word.PEEK | Word.SHUFFLE | Word.DISCARD:
                return [amount] if any(state.deck) else []
            case Word.HURRY | Word.ESCAPE | Word.NOTHING | Word.GAIN | Word.LOSE | Word.BANK | Word.SHIELD:
                return [amount]
            case _:
                assert_never(word)

    def play(self, state: State, action: Action) -> Move:
        """Take an action, and go on until there is a choice to make or a card to draw."""
        legal = self.actions(state)
        if action not in legal:
            raise IllegalMove(f"{action} is not one of the legal actions: {list(legal)}.")
        return self._played(state, legal[legal.index(action)])  # A plain string equals the rules' own word.

    def moves(self, state: State) -> list[Move]:
        """Each legal action, taken."""
        return [self._played(state, action) for action in self.actions(state)]

    def after(self, state: State, action: Action) -> State:
        """Where one of `actions(state)` leads. Unlike `play`, it neither checks nor tells what happened."""
        return self._settle(self._take(state, action, []), [])

    def _played(self, state: State, action: Action) -> Move:
        events: list[Event] = []
        return Move(state, action, None, self._settle(self._take(state, action, events), events), (*events,))

    def _take(self, state: State, action: Action, events: list[Event]) -> State:
        match action:
            case (Act.REVEAL, _):
                return state._replace(drawing=Draw.REVEAL)
            case (Act.LEAVE, _):
                return self._end_round(state, Happened.LEFT, self.leaving_score(state), events)
            case (Act.ABILITY, int(character)):
                events.append(Event(Happened.USED, character))
                exhausted = with_character(state.exhausted, character, True)
                return _begin(
                    state._replace(exhausted=exhausted, acting=character), self.ability(state, character)
                )
            case (FreeMove.BEGIN, _):
                return state._replace(by_hand=self.deck.entrance.effect.by_hand)
            case (FreeMove.LOSE, _):
                return self._end_round(state, Happened.LOST, state.banked, events)
            case (FreeMove(), _):
                return move_freely(state, action, self.cards, events)
        return self._carry_out(state._replace(steps=state.steps[1:]), action, events)

    # Chance

    def outcomes(self, state: State) -> tuple[tuple[int, float], ...]:
        """Each card that the one being drawn may be, with its probability."""
        known, depth, unseen = state.known, drawing_depth(state), state.deck
        if depth < len(known):
            return ((known[depth], 1.0),)
        for card in known:
            unseen = with_copies(unseen, card, -1)
        size = sum(unseen)
        return tuple((card, copies / size) for card, copies in enumerate(unseen) if copies)

    def draw(self, state: State, card: int) -> Move:
        """Go on from a state that is `drawing`, with the card that it turned out to be."""
        if not state.drawing:
            raise IllegalMove("No card is being drawn.")
        known, depth = state.known, drawing_depth(state)
        is_unseen = 0 <= card < len(self.cards) and state.deck[card] > known.count(card)
        if not (card == known[depth] if depth < len(known) else is_unseen):
            raise IllegalMove("That card cannot be on top of the deck.")
        events: list[Event] = []
        match state.drawing:
            case Draw.REVEAL:
                after = self._reveal(state, card, events)
            case Draw.PEEK:
                events.append(Event(Happened.PEEKED, card))
                after = state if depth < len(known) else state.knowing((*known, card))
                deeper = state.peeking[1:]
                after = after._replace(drawing=Draw.PEEK if deeper else None, peeking=deeper)
            case Draw.DISCARD:
                events.append(Event(Happened.DISCARDED, card))
                after = _without_top(state, card)._replace(discards=tuple(sorted((*state.discards, card))))
            case _:
                assert_never(state.drawing)
        return Move(state, None, card, self._settle(after, events), (*events,))

    def _reveal(self, state: State, card: int, events: list[Event]) -> State:
        """An encounter's effect is always resolved. A location's is only if it is in the pile already."""
        events.append(Event(Happened.REVEALED, card))
        is_location = card in self.locations
        after = _without_top(state, card)._replace(
            piles=with_copies(state.piles, card, +1),
            current=card if is_location else state.current,
            started=True,
            hurried=False,
        )
        if is_location:
            if not state.piles[card]:
                return after
            events.append(Event(Happened.REPEATED, card))
        return _begin(after, self.cards[card].effect)

    # Effects

    def _settle(self, state: State, events: list[Event]) -> State:
        """Carry out the steps that leave the player no choice."""
        while state.steps and not state.drawing:
            step = state.steps[0]
            if (when := condition(step)) and not when.holds(any(state.terrified)):
                events.append(Event(Happened.UNMET, step=step))
                state = state._replace(steps=state.steps[1:])
                continue
            options = self.options(state, step)
            if len(options) > 1:
                return state
            state = state._replace(steps=state.steps[1:])
            if options:
                state = self._carry_out(state, options[0], events)
            else:
                events.append(Event(Happened.SKIPPED, step=step))
        if state.acting is not None and not (state.drawing or state.by_hand):
            return state._replace(acting=None)
        return state

    def _carry_out(self, state: State, option: Action, events: list[Event]) -> State:
        word, target = cast("tuple[Word, int]", option)  # One of `options`: it has any target that it needs.
        match word:
            case Word.PANIC:
                return self._panic(state, option.target, events)
            case Word.CALM:
                events.append(Event(Happened.CALMED, target))
                return state._replace(terrified=with_character(state.terrified, target, False))
            case Word.EXHAUST | Word.UNEXHAUST:
                exhausted = word is Word.EXHAUST
                events.append(Event(Happened.EXHAUSTED if exhausted else Happened.UNEXHAUSTED, target))
                return state._replace(exhausted=with_character(state.exhausted, target, exhausted))
            case Word.SHUFFLE_BACK:
                events.append(Event(Happened.SHUFFLED_BACK, target))
                deck, piles = with_copies(state.deck, target, +1), with_copies(state.piles, target, -1)
                return state._replace(deck=deck, piles=piles).knowing(())
            case Word.HURRY:
                events.append(Event(Happened.HURRIED))
                return state._replace(hurried=True)
            case Word.ESCAPE:
                return self._end_round(state, Happened.ESCAPED, self.escaping_score(state), events)
            case Word.PEEK:
                depths = range(min(option.target or 1, sum(state.deck)))
                return state._replace(drawing=Draw.PEEK, peeking=tuple(depths))
            case Word.DISCARD:
                return state._replace(drawing=Draw.DISCARD)
            case Word.GAIN | Word.LOSE:
                gained = state.gained + (target if word is Word.GAIN else -target)
                gained = max(-MOST_GAINED, min(MOST_GAINED, gained))
                events.append(Event(Happened.GAINED, gained - state.gained))
                return state._replace(gained=gained)
            case Word.BANK:
                events.append(Event(Happened.BANKED, self.leaving_score(state)))
                return state._replace(banked=self.leaving_score(state))
            case Word.SHIELD:
                events.append(Event(Happened.SHIELDED))
                return state._replace(shield=True)
            case Word.SHUFFLE:
                events.append(Event(Happened.SHUFFLED))
                return state.knowing(())
            case Word.NOTHING:
                events.append(Event(Happened.DECLINED))
                return state
            case _:
                assert_never(word)

    def _panic(self, state: State, character: int | None, events: list[Event]) -> State:
        if character is not None:
            events.append(Event(Happened.TERRIFIED, character))
            return state._replace(terrified=with_character(state.terrified, character, True))
        if self.is_sheltered(state):
            events.append(Event(Happened.SHELTERED))
            return state
        if state.shield:
            events.append(Event(Happened.SHIELD_SPENT))
            return state._replace(shield=False)
        return self._end_round(state, Happened.LOST, state.banked, events)

    # Between rounds

    def _end_round(self, state: State, how: Happened, score: int, events: list[Event]) -> State:
        """Score, unexhaust both characters and gather the cards. Whoever is TERRIFIED stays so."""
        events.append(Event(how, score, final=state))
        fresh = self.start()
        terrified = fresh.terrified if self.calm_between_rounds else state.terrified
        return fresh._replace(scores=(*state.scores, score), terrified=terrified)


def active_player(state: State, reveals: int) -> int:
    """Of two players, who revealed the last card or is about to reveal one. Reveals alternate all game."""
    has_revealed = state.started and state.drawing is not Draw.REVEAL
    return (reveals - has_revealed) % 2


def drawing_depth(state: State) -> int:
    """How far down the deck the card lies that is being drawn. The top is 0."""
    return state.peeking[0] if state.peeking else 0


def _without_top(state: State, card: int) -> State:
    below = state.peeked_below
    return state._replace(
        deck=with_copies(state.deck, card, -1),
        peeked=below[0] if below else None,
        peeked_below=below[1:],
        drawing=None,
    )


def _begin(state: State, effect: Effect) -> State:
    return state._replace(steps=effect.steps, by_hand=effect.by_hand)
