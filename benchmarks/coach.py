"""The server's coach, with its real workers: how long advice takes, and what it keeps.

Run with `python -m benchmarks.coach`. Times are by the clock, and leave out HTTP and reading the game's log.
"""

import itertools
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from manors.adapters.deepwail.coaching.jobs import Waiting
from manors.adapters.deepwail.coaching.service import Coaching
from manors.deepwail import Deck, Game, load_deck
from manors.deepwail.balance import pairs
from manors.deepwail.bots import After
from manors.deepwail.game import Rules
from manors.deepwail.state import State
from manors.storage import open_store
from manors.tables.limits import Limits
from tests.deepwail.known import FIXTURES

POSITIONS = 1000
OPEN_GAMES = 50
ASKING_AT_ONCE = 6
POLL_SECONDS = 0.1


class Position(NamedTuple):
    rules: Rules
    state: State
    target: int | None = None


def decisions(deck: Deck, pair: Sequence[str]) -> Iterator[Position]:
    """Of game after game, each only once, so that no answer is a remembered one."""
    rules, seen = Rules(deck, pair), set[State]()
    for seed in itertools.count():
        game = Game(deck, pair, seed=seed)
        game.finish(After(8))
        for move in game.history:
            if move.action and move.before not in seen:
                seen.add(move.before)
                yield Position(rules, move.before)


def until_ready(ask: Callable[[], object]) -> float:
    began = time.perf_counter()
    while isinstance(ask(), Waiting):
        time.sleep(POLL_SECONDS)
    return time.perf_counter() - began


def advise(coaching: Coaching, position: Position, player: str = "player") -> float:
    return until_ready(lambda: coaching.advice(*position, player))


def in_one_round(coaching: Coaching, deck: Deck, pair: Sequence[str], count: int) -> list[float]:
    """The first of these times includes solving the round."""
    first_round = (each for each in decisions(deck, pair) if not each.state.scores)
    return [advise(coaching, each) for each in itertools.islice(first_round, count + 1)]


def show(title: str, times: list[float]) -> None:
    first, *rest = times
    figures = (statistics.median(rest), statistics.quantiles(rest, n=100)[-1], max(rest))
    print(f"{title:<44}{first:9.2f} s" + "".join(f"{seconds * 1e3:9.1f} ms" for seconds in figures))


@contextmanager
def in_the_background(step: Callable[[], object]) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(POLL_SECONDS):
            step()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def many_games(coaching: Coaching, deck: Deck) -> None:
    """Each game has its own pair and goal, and asks once in each round."""
    luck, process = random.Random(0), psutil.Process()
    ordered = itertools.cycle(itertools.permutations([each.name for each in deck.characters], 2))
    asked = []
    for number, pair in enumerate(itertools.islice(ordered, OPEN_GAMES)):
        target = luck.randrange(30, 100) if number % 5 else None
        for round_number in range(3):
            position = next(each for each in decisions(deck, pair) if len(each.state.scores) == round_number)
            asked.append((position._replace(target=target), f"player {number}"))
    luck.shuffle(asked)
    memory = [0]

    def weigh() -> None:
        memory.append(sum(each.memory_info().rss for each in (process, *process.children())))

    with in_the_background(weigh), ThreadPoolExecutor(ASKING_AT_ONCE) as askers:
        times = list(askers.map(lambda each: advise(coaching, *each), asked))
    print(
        f"\n{OPEN_GAMES} games, {ASKING_AT_ONCE} asking at once: median {statistics.median(times):.2f} s, "
        f"slowest {max(times):.2f} s, {max(memory) / 1e6:.0f} MB in all processes"
    )


def main() -> None:
    starter, heavy = load_deck(), load_deck(FIXTURES / "decks" / "heavy.csv")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_store(Path(folder))) as store,
        closing(Coaching(store, Path(folder), Limits())) as coaching,
    ):
        print(f"{'Advice':<44}{'new round':>11}{'median':>12}{'p99':>12}{'slowest':>12}")
        show(
            "Mabel and Otis, from a cold start", in_one_round(coaching, starter, ("Mabel", "Otis"), POSITIONS)
        )
        reported = [Rules(heavy, pair) for pair in pairs(heavy)]
        with in_the_background(
            lambda: any(isinstance(coaching.study(rules, "designer"), Waiting) for rules in reported)
        ):
            show(
                "Mabel and Wren, beside heavy's report",
                in_one_round(coaching, starter, ("Mabel", "Wren"), POSITIONS),
            )
        many_games(coaching, starter)
        kept = sum(path.stat().st_size for path in Path(folder).glob("solutions/*"))
        print(f"On disk after every pair in both orders: {kept / 1e3:.0f} kB\n")
        seconds = until_ready(lambda: coaching.solve(reported[-1], None, "designer"))
        print(f"heavy.csv's average: {seconds:.1f} s")
        show("heavy.csv", in_one_round(coaching, heavy, pairs(heavy)[-1], 100))


if __name__ == "__main__":
    main()
