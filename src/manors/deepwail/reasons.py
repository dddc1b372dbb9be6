"""The coach's plain sentence on why an action is best. It states only what the rules can show."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from manors.deepwail.cards import Deck
from manors.deepwail.decks import deck_words
from manors.deepwail.effects import Word
from manors.deepwail.game import REVEAL, ROUNDS, Rules
from manors.deepwail.goals import Prospect
from manors.deepwail.sentences import label
from manors.deepwail.state import Act, Action, Draw, State
from manors.messages import joined, msg, number, percent, pmsg

NAMED_CARDS = 3
MOST_COMPARED = 10  # Choices whose risks are worth the time to compare.


def why_no_coach(deck: Deck) -> str | None:
    if not deck.by_hand:
        return None
    cards: str = joined(deck.by_hand[:NAMED_CARDS], ", ")
    if len(deck.by_hand) > NAMED_CARDS:
        # Translators: {cards} is a list of cards' names.
        cards = msg("{cards} and others", cards=cards)
    return msg(
        "This deck has no coach and no bots: no program can read what is done by hand ({cards}).", cards=cards
    )


def ending_risk(rules: Rules, state: State) -> float | None:
    """The chance that the next card ends the round, whatever is chosen. None unless one can be revealed."""
    if REVEAL not in rules.actions(state):
        return None
    drawing = rules.play(state, REVEAL).after
    risk = 0.0
    for card, chance in rules.outcomes(drawing):
        words = rules.cards[card].effect.words
        might_end = Word.ESCAPE in words or words.count(Word.PANIC) > state.terrified.count(False)
        if might_end and _must_end(rules, rules.draw(drawing, card).after):
            risk += chance
    return min(1.0, risk)


@lru_cache(maxsize=4)
def _known_endings(_: Rules) -> dict[Hashable, bool]:
    return {}


def _must_end(rules: Rules, state: State) -> bool:
    """Whether every way through a card's effect ends the round. Only counts matter to that, and not names."""
    if not state.steps or (Word.ESCAPE,) in state.steps:
        return bool(state.steps) or not state.started
    if state.drawing:
        return _must_end(rules, rules.draw(state, rules.outcomes(state)[0][0]).after)
    counts = (sum(state.piles[: len(rules.locations)]), sum(state.deck))
    cards = tuple(min(count, 1 + len(state.steps)) for count in counts)
    known = _known_endings(rules)
    key = (state.steps, sum(state.terrified), sum(state.exhausted), state.shield, cards)
    if key not in known:
        one_of_each = {action.kind: action for action in rules.actions(state)}.values()
        known[key] = all(_must_end(rules, rules.play(state, action).after) for action in one_of_each)
    return known[key]


def explain(
    rules: Rules,
    state: State,
    losses: Mapping[Action, float],
    risk: float | None,
    exact: bool,
    prospect: Prospect | None = None,
) -> str:
    """`losses` has what each legal action loses: a chance while a target is at stake, and otherwise EP.

    Of several actions that lose nothing, the first is explained.
    """
    best, *others = sorted(losses, key=losses.__getitem__)
    target = prospect.target if prospect and prospect.at_stake else None
    reason: str
    if not others:
        reason, rest = pmsg("reason", "there is no other choice"), []
    elif any(losses.values()):
        reason = _reason(rules, state, best, others[0], risk, target)
        rest = [_cost(label(rules, state, others[0]), losses[others[0]], exact, target)]
    elif exact:
        reason, rest = pmsg("reason", "every choice here is as good as any other"), []
    else:
        reason, rest = pmsg("reason", "every choice here looks as good as any other"), []
    if prospect and not prospect.at_stake:
        rest.append(_settled(prospect, exact))
    # Translators: {action} is a button's words, such as "Go on". {reason} is a whole clause.
    return joined([msg("{action}: {reason}.", action=label(rules, state, best), reason=reason), *rest])


def _settled(prospect: Prospect, exact: bool) -> str:
    if prospect.certain and exact:
        wording = msg("Your goal of {target} EP is certain, so I play for the best average.")
    elif prospect.certain:
        wording = msg("Your goal of {target} EP looks certain, so I play for the best average.")
    elif exact:
        wording = msg("Your goal of {target} EP is out of reach, so I play for the best average.")
    else:
        wording = msg("Your goal of {target} EP looks out of reach, so I play for the best average.")
    return wording.format(target=prospect.target)


def _cost(rival: str, loss: float, exact: bool, target: int | None) -> str:
    """What the next best action would lose."""
    if loss == 0:
        wording = msg("“{action}” is just as good.") if exact else msg("“{action}” looks just as good.")
    elif target is None and exact:
        wording = msg("“{action}” would cost {amount} EP on average.")
    elif target is None:
        wording = msg("“{action}” would cost {amount} EP by my estimate.")
    elif exact:
        wording = msg("“{action}” would lower your chance of {target} EP by {amount} percentage points.")
    else:
        wording = msg(
            "“{action}” would lower your chance of {target} EP by an estimated {amount} percentage points."
        )
    figure = loss if target is None else 100 * loss
    amount: str = number(figure, 2 if figure < 0.1 else 1)
    if figure < 0.01:
        amount = pmsg("amount", "less than {least}", least=number(0.01, 2))
    return wording.format(action=rival, amount=amount, target=target)


def _reason(
    rules: Rules, state: State, best: Action, rival: Action, risk: float | None, target: int | None
) -> str:
    after = rules.play(state, best).after
    if target is not None and sum(after.scores) >= target:
        return pmsg("reason", "that reaches your goal")
    if best.kind is Act.REVEAL:
        return _why_go_on(rules, state, risk or 0, target)
    if best.kind is Act.LEAVE:
        return _why_leave(rules, state, risk)
    if not after.started and after.scores[-1]:
        return pmsg("reason", "it ends the round with {ep} EP safe", ep=after.scores[-1])
    if not after.started:
        return pmsg("reason", "nothing else here turns out better")
    if after.drawing is Draw.DISCARD and state.peeked is not None:
        return pmsg("reason", "a fresh card is a better bet than {card}", card=_name(rules, state.peeked))
    if after.banked > state.banked:
        return pmsg("reason", "{ep} EP are then safe, however the round ends", ep=after.banked)
    if after.drawing is Draw.PEEK:
        return pmsg("reason", "you get to see the next card before you decide")
    otherwise = state if best.kind is Act.ABILITY else rules.play(state, rival).after
    if best.kind is not Act.ABILITY:
        risk = _least_risk(rules, otherwise)
    lowered = _least_risk(rules, after)
    if risk is not None and lowered is not None and round(100 * lowered) < round(100 * risk):
        return pmsg(
            "reason",
            "the next card’s chance of ending the round is then {lower}, not {higher}",
            lower=_percent(lowered),
            higher=_percent(risk),
        )
    return _why_choose(rules, state, best, after, otherwise)


def _why_go_on(rules: Rules, state: State, risk: float, target: int | None) -> str:
    if state.peeked is not None:
        card = _name(rules, state.peeked)
        return pmsg("reason", "you know that the next card is {card}, and it is worth meeting", card=card)
    if state.hurried:
        return pmsg("reason", "you cannot leave yet, and an ability would not help now")
    stake = rules.leaving_score(state)
    if target is not None and len(state.scores) + 1 == ROUNDS and sum(state.scores) + stake < target:
        short = target - sum(state.scores) - stake
        return pmsg("reason", "leaving now would fall {ep} EP short of your goal", ep=short)
    if risk == 0:
        return pmsg("reason", "the next card cannot end the round")
    if stake > state.banked:
        return pmsg("reason", "what is left to find is worth risking your {ep} EP", ep=stake - state.banked)
    return pmsg("reason", "you have no EP to lose yet")


def _why_leave(rules: Rules, state: State, risk: float | None) -> str:
    if risk is None:
        return pmsg("reason", "the deck is empty")
    if state.peeked is not None:
        card = _name(rules, state.peeked)
        if risk:
            return pmsg("reason", "the next card is {card}, which ends the round", card=card)
        return pmsg("reason", "the next card is {card}, which is better left unmet", card=card)
    if risk > 0:
        return pmsg("reason", "what is left to find is not worth the risk")
    if not rules.calm_between_rounds and len(state.scores) + 1 < ROUNDS and not all(state.terrified):
        return pmsg(
            "reason", "the next card cannot end this round, but any terror that it brings lasts into the next"
        )
    return pmsg("reason", "the next card cannot end the round, but going on has no more to gain than to lose")


def _why_choose(rules: Rules, state: State, best: Action, after: State, otherwise: State) -> str:
    """`otherwise` is where the next best action leads."""
    match best:
        case (Word.SHUFFLE, _) if state.peeked is not None:
            return pmsg("reason", "a fresh card is a better bet than {card}", card=_name(rules, state.peeked))
        case (Word.NOTHING, _) if state.peeked is not None:
            known = _name(rules, state.peeked)
            return pmsg("reason", "you go on knowing that the next card is {card}", card=known)
        case (Word.SHUFFLE_BACK, int()) if (ep := rules.points(state) - rules.points(after)) >= 0:
            # Translators: "its" is the location that is shuffled back.
            return pmsg("reason", "giving up its {ep} EP for now costs you least", ep=ep)
    if (
        otherwise.started
        and sum(after.terrified) - after.shield < sum(otherwise.terrified) - otherwise.shield
    ):
        return pmsg("reason", "you can then take more PANIC before the round is lost")
    for character, child in enumerate(rules.characters):
        ability = rules.ability(after, character)
        is_lost = not rules.can_use(otherwise, character) or rules.ability(otherwise, character) != ability
        if rules.can_use(after, character) and is_lost:
            name = deck_words(rules.deck)(child.name)
            return pmsg("reason", "{character} then has an ability ready to use", character=name)
    if otherwise.started and sum(after.piles) > sum(otherwise.piles):
        return pmsg("reason", "you keep every location that you have visited")
    return pmsg("reason", "it leaves you best placed for the cards to come")


def _least_risk(rules: Rules, state: State) -> float | None:
    """The next card's risk, once the effect in hand has been carried out as safely as it can be."""
    if state.drawing or not state.started:
        return None
    if not state.steps:
        return ending_risk(rules, state)
    if len(state.steps) > 1 or len(rules.actions(state)) > MOST_COMPARED:
        return None
    risks = [_least_risk(rules, move.after) for move in rules.moves(state)]
    return min((risk for risk in risks if risk is not None), default=None)


def _name(rules: Rules, card: int) -> str:
    return deck_words(rules.deck)(rules.cards[card].name)


def _percent(chance: float) -> str:
    return pmsg("amount", "under {least}", least=percent(0.01)) if 0 < chance < 0.005 else percent(chance)
