"""A Deepwail bot, and how far it is from perfect play: `python examples/deepwail_bot.py [DECK]`."""

import sys

from manors.deepwail import LEAVE, Act, Action, Coach, Game, Word, load_deck


def careful(game: Game) -> Action:
    scared = sum(game.state.terrified)
    for who in (0, 1):
        calms = Word.CALM in game.rules.ability(game.state, who).words
        if scared and calms and Action(Act.ABILITY, who) in game.actions:
            return Action(Act.ABILITY, who)
    return LEAVE if LEAVE in game.actions and game.leaving_score > (40, 30, 14)[scared] else game.actions[0]


deck = load_deck(*sys.argv[1:2])
score = sum(Game(deck, seed=seed).finish(careful) for seed in range(1000)) / 1000
perfect = Coach.solve(deck).expected_score
print(f"Bot: {score:.1f} EP. Perfect play: {perfect:.1f} EP. Distance: {perfect - score:.1f} EP.")
