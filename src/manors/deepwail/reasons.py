"""The coach's plain sentence on why an action is best. It states only what the rules can show."""

from collections.abc import Mapping

from manors.deepwail.cards import Deck
from manors.deepwail.effects import Word
from manors.deepwail.game import REVEAL, ROUNDS, Rules
from manors.deepwail.sentences import label
from manors.deepwail.state import Act, Action, State


def why_no_coach(deck: Deck) -> str | None:
    if not deck.by_hand:
        return None
    cards = ", ".join(deck.by_hand[:3]) + (" and others" if len(deck.by_hand) > 3 else "")
    return f"This deck has no coach and no bots: no program can read what is done by hand ({cards})."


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


def _must_end(rules: Rules, state: State) -> bool:
    """Whether every way through an effect ends the round. Which location goes back makes no difference."""
    open_states = {state}
    while open_states:
        if any(each.started and not each.steps for each in open_states):
            return False
        open_states = {
            rules.play(each, action).after
            for each in open_states
            if each.steps
            for action in {_alike(action): action for action in rules.actions(each)}.values()
        }
    return True


def _alike(action: Action) -> Action:
    return Action(action.kind) if action.kind is Word.SHUFFLE_BACK else action


def explain(
    rules: Rules, state: State, losses: Mapping[Action, float], risk: float | None, exact: bool
) -> str:
    """`losses` has what each legal action loses. Of several that lose nothing, the first is explained."""
    best, *others = sorted(losses, key=losses.__getitem__)
    name = label(rules, state, best)
    if not others:
        return f"{name}: there is no other choice."
    if not any(losses.values()):
        return f"{name}: every choice here {'is' if exact else 'looks'} as good as any other."
    sentence = f"{name}: {_reason(rules, state, best, others[0], risk)}."
    rival, margin = label(rules, state, others[0]), losses[others[0]]
    if margin == 0:
        return f"{sentence} “{rival}” {'is' if exact else 'looks'} just as good."
    amount = "less than 0.01" if margin < 0.01 else f"{margin:.2f}" if margin < 0.1 else f"{margin:.1f}"
    return f"{sentence} “{rival}” would cost {amount} EP {'on average' if exact else 'by my estimate'}."


def _reason(rules: Rules, state: State, best: Action, rival: Action, risk: float | None) -> str:
    after = rules.play(state, best).after
    if best.kind is Act.REVEAL:
        return _why_go_on(rules, state, risk or 0)
    if best.kind is Act.LEAVE:
        return _why_leave(rules, state, risk)
    if not after.started:
        score = after.scores[-1]
        return f"it ends the round with {score} EP safe" if score else "nothing else here turns out better"
    if after.drawing:
        return "you get to see the next card before you decide"
    otherwise = state if best.kind is Act.ABILITY else rules.play(state, rival).after
    if best.kind is not Act.ABILITY:
        risk = _least_risk(rules, otherwise)
    lowered = _least_risk(rules, after)
    if risk is not None and lowered is not None and round(100 * lowered) < round(100 * risk):
        return f"the next card’s chance of ending the round is then {_percent(lowered)}, not {_percent(risk)}"
    return _why_choose(rules, state, best, after, otherwise)


def _why_go_on(rules: Rules, state: State, risk: float) -> str:
    if state.peeked is not None:
        return f"you know that the next card is {rules.cards[state.peeked].name}, and it is worth meeting"
    if state.hurried:
        return "you cannot leave yet, and an ability would not help now"
    if risk == 0:
        return "the next card cannot end the round"
    stake = rules.leaving_score(state)
    return f"what is left to find is worth risking your {stake} EP" if stake else "you have no EP to lose yet"


def _why_leave(rules: Rules, state: State, risk: float | None) -> str:
    if risk is None:
        return "the deck is empty"
    if state.peeked is not None:
        name = rules.cards[state.peeked].name
        return f"the next card is {name}, which {'ends the round' if risk else 'is better left unmet'}"
    if risk > 0:
        return "what is left to find is not worth the risk"
    if not rules.calm_between_rounds and len(state.scores) + 1 < ROUNDS and not all(state.terrified):
        return "the next card cannot end this round, but any terror that it brings lasts into the next"
    return "the next card cannot end the round, but going on has no more to gain than to lose"


def _why_choose(rules: Rules, state: State, best: Action, after: State, otherwise: State) -> str:
    """`otherwise` is where the next best action leads."""
    match best:
        case (Word.SHUFFLE, _) if state.peeked is not None:
            return f"a fresh card is a better bet than {rules.cards[state.peeked].name}"
        case (Word.NOTHING, _) if state.peeked is not None:
            return f"you go on knowing that the next card is {rules.cards[state.peeked].name}"
        case (Word.SHUFFLE_BACK, int(card)):
            return f"giving up its {rules.deck.locations[card].ep} EP for now costs you least"
    if otherwise.started and sum(after.terrified) < sum(otherwise.terrified):
        return "you can then take more PANIC before the round is lost"
    for character, child in enumerate(rules.characters):
        ability = rules.ability(after, character)
        is_lost = not rules.can_use(otherwise, character) or rules.ability(otherwise, character) != ability
        if rules.can_use(after, character) and is_lost:
            return f"{child.name} then has “{ability.sentence.removesuffix('.')}” ready to use"
    if otherwise.started and sum(after.piles) > sum(otherwise.piles):
        return "you keep every location that you have visited"
    return "it leaves you best placed for the cards to come"


def _least_risk(rules: Rules, state: State) -> float | None:
    """The next card's risk, once the effect in hand has been carried out as safely as it can be."""
    if state.drawing or not state.started:
        return None
    if not state.steps:
        return ending_risk(rules, state)
    if len(state.steps) > 1:
        return None
    risks = [_least_risk(rules, move.after) for move in rules.moves(state)]
    return min((risk for risk in risks if risk is not None), default=None)


def _percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.005 else f"{chance:.0%}"
