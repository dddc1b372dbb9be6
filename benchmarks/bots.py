"""How fast each Shaky Manor bot is alone, and how often it beats the level below.

Run with `python -m benchmarks.bots [--rounds N]`. Whole matches go through the real rules and physics. The
figures are in game time, so a busy machine does not change them. It takes about 15 minutes of CPU.
"""

import argparse
import itertools
import statistics
import time
from collections.abc import Sequence

from manors.shaky import RoundResult, play_match
from manors.shaky.bots import LEVELS
from manors.shaky.cards import Variant


def play_rounds(bots: Sequence[str], game: Variant, count: int) -> list[RoundResult]:
    """The rounds of matches to 5 points, from seed 0 up, until there are `count` or a few more."""
    rounds: list[RoundResult] = []
    seeds = itertools.count()
    while len(rounds) < count:
        rounds += play_match(bots, game, seed=next(seeds)).rounds
    return rounds


def alone(level: str, game: Variant, count: int) -> str:
    start = time.process_time()
    rounds = play_rounds([level], game, count)
    seconds = [each.seconds for each in rounds]
    cost = (time.process_time() - start) / sum(seconds)
    within = (
        sum(each.winner is not None and each.seconds <= limit for each in rounds) / len(rounds)
        for limit in (60, 90, 120)
    )
    shares = "".join(f"{share:8.0%}" for share in within)
    return (
        f"{level:<8}{game:<11}{len(rounds):6}{statistics.median(seconds):7.1f} s{shares}{cost * 1e3:9.1f} ms"
    )


def against(level: str, rival: str, game: Variant, count: int) -> str:
    """A skipped card counts as not won."""
    winners = [each.winner for each in play_rounds([level, rival], game, count)]
    won, lost = winners.count(0) / len(winners), winners.count(1) / len(winners)
    return f"{level:<8}{rival:<8}{game:<11}{len(winners):6}{won:7.0%}{lost:7.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="of each game, for each row")
    count = max(1, parser.parse_args().rounds)
    print("Bot     Variant       Rounds   Median  ≤ 60 s  ≤ 90 s ≤ 120 s  CPU a second")
    for level, game in itertools.product(LEVELS, Variant):
        print(alone(level, game, count), flush=True)
    print("\nBot     Rival   Variant       Rounds    Won   Lost")
    for (rival, level), game in itertools.product(itertools.pairwise(LEVELS), Variant):
        print(against(level, rival, game, count), flush=True)


if __name__ == "__main__":
    main()
