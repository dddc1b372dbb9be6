"""How fast each Shaky Manor bot is alone, in each manor, and how often it beats the level below.

Run with `python -m benchmarks.bots [--rounds N] [--only PART]`. Whole matches go through the real rules and
physics. The figures are in game time, so a busy machine does not change them. It takes 25 minutes of CPU.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Iterable, Iterator, Sequence

from manors.shaky import RoundResult, play_match
from manors.shaky.bots import LEVELS
from manors.shaky.built_in import BUILT_IN, built_in_manor
from manors.shaky.cards import Variant
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.random_manors import random_manor

FIGURES = "Rounds   Median  ≤ 60 s  ≤ 90 s ≤ 120 s  CPU a second"


def play_rounds(
    bots: Sequence[str], game: Variant, count: int, manors: Iterable[Manor] = (RULEBOOK,)
) -> list[RoundResult]:
    """The rounds of matches to 5 points, from seed 0 up, until there are `count` or a few more.

    The matches take the manors in turn.
    """
    rounds: list[RoundResult] = []
    for seed, manor in enumerate(itertools.cycle(manors)):
        rounds += play_match(bots, game, seed=seed, manor=manor).rounds
        if len(rounds) >= count:
            break
    return rounds


def alone(level: str, game: Variant, count: int, manors: Iterable[Manor] = (RULEBOOK,)) -> str:
    start = time.process_time()
    rounds = play_rounds([level], game, count, manors)
    seconds = [each.seconds for each in rounds]
    cost = (time.process_time() - start) / sum(seconds)
    within = (
        sum(each.winner is not None and each.seconds <= limit for each in rounds) / len(rounds)
        for limit in (60, 90, 120)
    )
    shares = "".join(f"{share:8.0%}" for share in within)
    return f"{len(rounds):6}{statistics.median(seconds):7.1f} s{shares}{cost * 1e3:9.1f} ms"


def against(level: str, rival: str, game: Variant, count: int) -> str:
    """A skipped card counts as not won."""
    winners = [each.winner for each in play_rounds([level, rival], game, count)]
    won, lost = winners.count(0) / len(winners), winners.count(1) / len(winners)
    return f"{level:<8}{rival:<8}{game:<11}{len(winners):6}{won:7.0%}{lost:7.0%}"


def games(count: int) -> Iterator[str]:
    yield f"Bot     Variant    {FIGURES}"
    for level, game in itertools.product(LEVELS, Variant):
        yield f"{level:<8}{game:<11}{alone(level, game, count)}"


def rivals(count: int) -> Iterator[str]:
    yield "Bot     Rival   Variant    Rounds    Won   Lost"
    for (rival, level), game in itertools.product(itertools.pairwise(LEVELS), Variant):
        yield against(level, rival, game, count)


def manors(count: int) -> Iterator[str]:
    """Game 1. Random manors differ widely, so they get thrice the rounds, and a new one for each match."""
    yield f"Bot     Manor      {FIGURES}"
    for level in ("normal", "expert"):
        for name in BUILT_IN:
            yield f"{level:<8}{name:<11}{alone(level, Variant.ONE, count, [built_in_manor(name)])}"
        by_chance = (random_manor(random.Random(seed)) for seed in itertools.count())
        yield f"{level:<8}{'random':<11}{alone(level, Variant.ONE, 3 * count, by_chance)}"


def main() -> None:
    parts = {part.__name__: part for part in (games, rivals, manors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="for each row")
    parser.add_argument("--only", choices=parts, help="one of the three tables")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        for line in parts[name](max(1, arguments.rounds)):
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
