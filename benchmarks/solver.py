"""The solver beside another, how it scales, how well the bot `best` plays, and what estimates cost.

Run with `python -m benchmarks.solver [--yardstick COMMAND] [PART ...]`. The yardstick is run as `COMMAND
DECK.toml NAME NAME`, and prints JSON with `expected_score`.
"""

import argparse
import json
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import tomli_w

from manors.deepwail import Coach, Deck, Game, Rules, load_deck
from manors.deepwail.balance import pairs
from manors.deepwail.bots import Best, Scores, play_games
from manors.deepwail.solver import Solver, cache
from manors.deepwail.solver.model import Encoding
from manors.deepwail.solver.solution import cores
from tests.deepwail.known import FIXTURES, KNOWN, KNOWN_CHANCES, Known, deck_of, limited
from tests.deepwail.reference import Reference

# It plays as the starter deck does, but no numbers are shipped for it.
UNSHIPPED = replace(load_deck(), locations=load_deck().locations[::-1])
REPEATS = 3
# The starter deck with other numbers of copies: of its five locations, then of its seven encounters.
SIZES = {
    "a tenth": ((1, 2, 3, 3, 4), (2, 2, 2, 1, 1, 0, 1)),
    "starter": ((2, 3, 4, 4, 5), (3, 2, 2, 1, 2, 1, 1)),
    "near the limit": ((3, 4, 5, 5, 6), (3, 2, 2, 1, 2, 1, 1)),
}
ADVISED_GAMES = 30
BEST_GAMES = 2000
ESTIMATED_GAMES = 150
RANDOM_DECKS = 20
RANDOM_GAMES = 60
HARD_DECISIONS = 100


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    answer: dict[str, float]

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s{self.cpu_seconds:7.2f} s{self.megabytes:6.0f} MB"


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - start
        assert process.stdout is not None
        answer = json.load(process.stdout)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, answer)


def solve_command(known: Known, deck: Path) -> Run:
    """With nothing stored or shipped."""
    options = ["--deck", str(deck), "--characters", ",".join(known.pair), "--json"]
    options += ["--target", str(known.target)] if known.target else []
    with tempfile.TemporaryDirectory() as data:
        return run([sys.executable, "-m", "manors", "deepwail", "solve", *options, "--data-dir", data])


def checked(answer: dict[str, float], known: Known) -> float:
    key, right, error = (
        ("chance", known.chance, 0.0002) if known.target else ("expected_score", known.perfect, 0.001)
    )
    if abs(answer[key] - right) > error:
        sys.exit(f"{known}: {answer[key]} is not the known {right}")
    return answer[key]


def commands(yardstick: list[str]) -> None:
    """The yardstick's time is always for the average."""
    if yardstick:  # It compiles on first use.
        run([*yardstick, str(FIXTURES / "decks" / "small.toml"), *KNOWN[0].pair])
    title = f"The solve command, on {cores()} cores"
    print(f"{title:<34}{'answer':>9}{'time':>9}{'CPU':>9}{'peak':>9}  yardstick")
    with tempfile.TemporaryDirectory() as folder:
        deck, baseline = Path(folder, "deck.toml"), dict[str, Run]()
        deck.write_text(tomli_w.dumps(UNSHIPPED.to_dict()), "utf-8")
        for known in (each for each in KNOWN + KNOWN_CHANCES if not (each.deck or each.calm)):
            runs = [solve_command(known, deck) for _ in range(1 if known.target else REPEATS)]
            ours = sorted(runs, key=lambda each: each.seconds)[len(runs) // 2]
            line = f"{known!s:<34}{checked(ours.answer, known):9.4f}{ours}"
            if yardstick:
                if not known.target:
                    baseline[str(known.pair)] = run([*yardstick, str(deck), *known.pair])
                    checked(baseline[str(known.pair)].answer, known)
                theirs = baseline[str(known.pair)]
                line += f"{theirs}{theirs.seconds / ours.seconds:7.1f}×"
            print(line, flush=True)


def with_copies(deck: Deck, locations: tuple[int, ...], encounters: tuple[int, ...]) -> Deck:
    return replace(
        deck,
        locations=tuple(replace(card, copies=n) for card, n in zip(deck.locations, locations, strict=True)),
        encounters=tuple(
            replace(card, copies=n) for card, n in zip(deck.encounters, encounters, strict=True) if n
        ),
    )


def scaling() -> None:
    """One round in full, as advice needs it, once its kernel is compiled."""
    print(f"{'For each position of a round':<34}{'positions':>12}{'time':>12}{'memory':>10}")
    decks = {name: with_copies(UNSHIPPED, *copies) for name, copies in SIZES.items()}
    small = KNOWN[0]
    for name, deck in {**decks, "small": small.cards}.items():
        model = Encoding(Rules(deck)).model
        solution, seconds = Solver().solution(model), []
        solution.averages()
        tracemalloc.start()
        for rounds_left in (1, 2, 3):
            tracemalloc.reset_peak()
            start, before = time.process_time(), tracemalloc.get_traced_memory()[0]
            solution.average_round(rounds_left, lambda _: None)
            seconds.append(time.process_time() - start)
            if rounds_left == 1:
                memory = (tracemalloc.get_traced_memory()[1] - before) / model.positions
        tracemalloc.stop()
        time_each = statistics.median(seconds) / model.positions
        print(f"{name:<34}{model.positions:12,}{time_each * 1e9:9.1f} ns{memory:8.1f} B")
    rules, start = Rules(small.cards), time.process_time()
    sys.setrecursionlimit(10_000)
    checked({"expected_score": Reference(rules).value(rules.start())}, small)
    time_each = (time.process_time() - start) / 3 / model.positions
    print(f"{'small, plain memoised solver':<34}{model.positions:12,}{time_each * 1e9:9.0f} ns")


def disk() -> None:
    with tempfile.TemporaryDirectory() as folder:
        solver, start = Solver(Path(folder)), time.process_time()
        first, second = pairs(UNSHIPPED)[0]
        for pair in ((first, second), (second, first)):
            solver.curve(Rules(UNSHIPPED, pair))
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
    seconds = time.process_time() - start
    print(f"Every chance of {first} and {second}, in both orders: {seconds:.0f} s of CPU, {size:,} bytes")
    shipped = [path.stat().st_size for path in cache.SHIPPED.iterdir()]
    print(f"Shipped for {len(shipped)} built-in games: {sum(shipped):,} bytes")


def spread(name: str, seconds: list[float]) -> None:
    figures = (
        statistics.median(seconds),
        statistics.quantiles(seconds, n=100, method="inclusive")[-1],
        max(seconds),
    )
    print(f"  {name:<40}{len(seconds):7,}" + "".join(f"{each * 1e3:8.2f} ms" for each in figures))


def advice() -> None:
    print(f"{'Advice, by CPU':<42}{'count':>7}{'median':>11}{'p99':>11}{'most':>11}")
    for known in (KNOWN[4], KNOWN_CHANCES[-1]):
        coach = Coach.solve(known.cards, known.pair, target=known.target)
        solving, in_memory, playing, heard = (list[float]() for _ in range(4))
        for game in play_games(known.cards, known.pair, False, Best(coach), ADVISED_GAMES, seed=1):
            coach = Coach.solve(known.cards, known.pair, target=known.target)
            for move in game.history:
                if move.action is not None:
                    heard.clear()
                    start = time.process_time()
                    coach.advise(move.before, heard.append)
                    advised = time.process_time()
                    coach.rules.play(move.before, move.action)
                    playing.append(time.process_time() - advised)
                    (solving if heard else in_memory).append(advised - start)
        print(known)
        spread("in a round that is not in memory", solving)
        spread("in one that is", in_memory)
        spread("one move of the rules", playing)


def best_bot() -> None:
    print(f"{'The bot best':<36}{'solved':>9}{'played':>18}{'games/s':>11}")
    for known in (KNOWN[4], KNOWN_CHANCES[-2]):
        bot, start = Best(Coach.solve(known.cards, known.pair, target=known.target)), time.process_time()
        played = play_games(known.cards, known.pair, known.calm, bot, BEST_GAMES, seed=1)
        scores = Scores(game.score >= known.target if known.target else game.score for game in played)
        speed, error = BEST_GAMES / (time.process_time() - start), scores.stdev / BEST_GAMES**0.5
        solved = known.perfect or known.chance
        print(f"  {known!s:<34}{solved:9.3f}{scores.mean:10.3f} ± {error:5.3f}{speed:11.0f}")


def estimated_loss(name: str, exact: Coach, games: int) -> float:
    """The estimating coach plays, and the exact one adds up what each of its actions loses."""
    deck, pair = exact.rules.deck, exact.rules.setup.characters
    with limited(exact=False):
        rough = Coach.solve(deck, pair, target=exact.target)
    losses = [
        sum(exact.value(move.before) - exact.value(move.after) for move in game.history if move.action)
        for game in play_games(deck, pair, False, Best(rough), games, seed=1)
    ]
    loss, error = statistics.mean(losses), statistics.stdev(losses) / len(losses) ** 0.5
    perfect, estimate = (each.value(each.rules.start()) for each in (exact, rough))
    print(
        f"  {name:<34}{perfect:9.3f}{estimate:10.3f}{loss:8.3f} ± {error:5.3f}{loss / perfect:7.1%}",
        flush=True,
    )
    return loss / perfect


def estimates() -> None:
    print(f"{'Estimated play':<36}{'perfect':>9}{'estimate':>10}{'loses':>16}")
    for known in (KNOWN[0], KNOWN[2], KNOWN[4], KNOWN[10], KNOWN_CHANCES[0], KNOWN_CHANCES[-1]):
        exact = Coach.solve(known.cards if known.deck else UNSHIPPED, known.pair, target=known.target)
        estimated_loss(str(known), exact, ESTIMATED_GAMES)


def random_deck(dice: random.Random) -> Deck:
    """Nine or ten cards of ordinary push-your-luck, among which any word can turn up."""
    boons = ["gain 2", "gain 5", "bank", "shield", "discard", "peek", "peek 2", "peek 3", "calm", "escape"]
    banes = ["panic", "panic", "lose 2", "lose 4", "exhaust", "hurry", "shuffle back", "discard"]

    def effect(words: list[str]) -> str:
        first = " or ".join(dice.sample(words, dice.choice([1, 1, 2])))
        condition = dice.choice(["", "", "", "if calm: ", "if terrified: "])
        return dice.choice([first, first, f"{first}, {condition}{dice.choice(boons[:-1] + banes[:-3])}"])

    return deck_of(
        [(copies, dice.randint(2, 8), effect(banes[:-2])) for copies in (3, 2)],
        [(dice.randint(3, 4), "panic"), (1, effect(boons + banes))],
        [(effect(boons), effect(boons)) for _ in range(2)],
    )


def new_words() -> None:
    """As `estimates`, on `tricks` and on the first random decks that can also be solved exactly."""
    print(f"{'Estimated play with every word':<36}{'perfect':>9}{'estimate':>10}{'loses':>16}")
    dice, shares = random.Random(1), list[float]()
    for deck in chain([load_deck(FIXTURES / "decks" / "tricks.toml")], iter(lambda: random_deck(dice), None)):
        exact = Coach.solve(deck)
        if exact.exact and Encoding(exact.rules).model.remembers_more:
            shares.append(estimated_loss(f"deck {len(shares)}" if shares else "tricks", exact, RANDOM_GAMES))
        if len(shares) > RANDOM_DECKS:
            break
    print(f"It loses {statistics.mean(shares):.1%} on average, and {max(shares):.1%} at most.")


def hard_decks() -> None:
    for name in ("heavy", "slow-advice"):
        deck, start = load_deck(FIXTURES / "decks" / f"{name}.csv"), time.process_time()
        coach, game, seconds = Coach.solve(deck), Game(deck, seed=1), list[float]()
        print(f"{name}.csv has its average in {time.process_time() - start:.1f} s of CPU")
        while not game.is_over and len(seconds) < HARD_DECISIONS:
            action, start = coach.best(game.state), time.process_time()  # That has solved the round.
            coach.advise(game.state)
            seconds.append(time.process_time() - start)
            game.play(action)
        spread("advice: count, median, p99 and most", seconds[1:])


def main() -> None:
    parts = {
        part.__name__: part for part in (scaling, disk, advice, best_bot, estimates, new_words, hard_decks)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yardstick", type=shlex.split, default=[], metavar="COMMAND")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of: commands, {', '.join(parts)}.")
    options = parser.parse_args()
    parts = {"commands": lambda: commands(options.yardstick), **parts}
    if unknown := set(options.parts) - set(parts):
        parser.error(f"There is no part {', '.join(unknown)}.")
    for name in options.parts or parts:
        parts[name]()
        print(flush=True)


if __name__ == "__main__":
    main()
