"""How the museum and the ghost ship play for each pair, beside the best bot that only counts its reveals.

Run with `python -m benchmarks.built_in_decks [museum|ship]`. It fails if a deck misses one of its aims.
"""

import sys
from collections.abc import Iterator

from manors.deepwail import Coach, Deck, balance
from manors.deepwail.bots import After, Scores, play_games
from manors.deepwail.decks import MUSEUM, SHIP, built_in_deck

GAMES = {MUSEUM: 500, SHIP: 100}  # For each pair. The ship's coach searches, and is far slower.
REVEALS = range(3, 13)
WIDEST_GAP = 1.15  # From the weakest pair to the strongest.
MOST_FOR_A_BOT = 0.75  # Of the coach's mean.
TOP_RANK = (0.05, 0.15)


def best_bot(deck: Deck, games: int = 500) -> tuple[float, int]:
    """Its mean and its N. It uses no ability, so every pair gives the same."""
    return max(
        (Scores(game.score for game in play_games(deck, None, False, After(reveals), games, 1)).mean, reveals)
        for reveals in REVEALS
    )


def misses(deck: Deck, games: int) -> Iterator[str]:
    """Prints the deck's figures on the way."""
    bot, reveals = best_bot(deck)
    print(f"\n{deck.name}: the best bot is after:{reveals}, with {bot:.1f} EP")
    print(f"{'':18}{'solved':>8}{'games':>8}{'played':>13}{'bot':>6}{'top rank':>10}")
    reports = []
    for pair in balance.pairs(deck):
        reports.append(report := balance.study(Coach.solve(deck, pair), lambda _: None, games))
        scores, top = report.scores, report.scores.reaching(deck.own_ranks[-1].ep)
        title = balance.title(pair)
        solved = f"{'' if report.exact else '~'}{report.expected:.1f}"
        played = f"{scores.mean:.1f} ± {scores.stdev / report.games**0.5:.1f}"
        print(f"{title:18}{solved:>8}{report.games:8}{played:>13}{bot / scores.mean:6.0%}{top:10.1%}")
        if bot >= MOST_FOR_A_BOT * scores.mean:
            yield f"the bot is too near {title}"
        if not TOP_RANK[0] <= top <= TOP_RANK[1]:
            yield f"{title} reach the top rank too seldom or too often"
    means = [report.scores.mean for report in reports]
    print(f"The strongest pair is {max(means) / min(means) - 1:.1%} ahead of the weakest. Uses in a game:")
    if max(means) > WIDEST_GAP * min(means):
        yield "the pairs are too far apart"
    for name, side in balance.abilities(deck):
        uses = sum(report.uses[name, side] for report in reports)
        print(f"  {name:8}{side:10}{uses / sum(each.games for each in reports if name in each.names):5.2f}")
        if not uses:
            yield f"{name}'s {side} ability is never used"


def main() -> None:
    balance.CPU_SECONDS = sys.maxsize  # So that every machine plays the same games.
    decks = sys.argv[1:] or GAMES
    missed = [f"{each}: {miss}" for each in decks for miss in misses(built_in_deck(each), GAMES[each])]
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
