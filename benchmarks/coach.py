"""How long advice takes, what the best bot scores, and what estimated play loses.

Run with `python -m benchmarks.coach`.
"""

import gc
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from manors.deepwail import Coach, Game
from manors.deepwail.bots import Best, Bot, Scores, play_games
from manors.deepwail.solver import space
from tests.deepwail.known import KNOWN, Known

ADVISED_GAMES = 60
BEST_GAMES = 3000
ESTIMATED_GAMES = 150


def games(known: Known, bot: Bot, count: int) -> list[Game]:
    return list(play_games(known.cards, known.pair, known.calm, bot, count, seed=1))


def advice(known: Known, folder: Path) -> None:
    """As the server gives it: the solution is looked up in the folder each time."""
    deck = known.cards
    coach = Coach.solve(deck, known.pair, known.calm, folder)
    moves = [
        move for game in games(known, Best(coach), ADVISED_GAMES) for move in game.history if move.action
    ]
    gc.freeze()  # As the server does at its start, so that no collection walks every module.
    advising, playing = [], []
    for move in moves:
        start = time.process_time()
        action = coach.advise(move.before).options[0].action
        advised = time.process_time()
        coach.rules.play(move.before, action)
        playing.append(time.process_time() - advised)
        advising.append(advised - start)
    print(f"{f'{len(moves):,} positions of {known}':<48}{'median':>10}{'p99':>10}{'most':>10}")
    for name, times in {"advice": advising, "one move of the rules": playing}.items():
        figures = (statistics.median(times), statistics.quantiles(times, n=100)[-1], max(times))
        print(f"  {name:<46}" + "".join(f"{seconds * 1e3:7.2f} ms" for seconds in figures))


def best_bot(known: Known, folder: Path) -> None:
    bot, start = Best(Coach.solve(known.cards, known.pair, known.calm, folder)), time.process_time()
    played = play_games(known.cards, known.pair, known.calm, bot, BEST_GAMES, seed=1)
    scores = Scores(game.score for game in played)
    speed, error = BEST_GAMES / (time.process_time() - start), scores.stdev / BEST_GAMES**0.5
    print(f"\n{'The bot best':<36}{'perfect':>9}{'mean score':>15}{'games/s':>11}")
    print(f"  {known!s:<34}{known.perfect:9.2f}{scores.mean:8.2f} ± {error:4.2f}{speed:11.0f}")


def estimates(folder: Path) -> None:
    """The estimating coach plays, and the exact one adds up what each of its actions loses."""
    print(f"\n{'Estimated play':<36}{'perfect':>9}{'estimate':>10}{'loses':>16}")
    for known in (KNOWN[0], KNOWN[2], KNOWN[4], KNOWN[-1]):
        exact = Coach.solve(known.cards, known.pair, known.calm, folder)
        with patch.object(space, "MOST_POSITIONS", 0):
            rough = Coach.solve(known.cards, known.pair, known.calm)
        losses = [
            sum(exact.value(move.before) - exact.value(move.after) for move in game.history if move.action)
            for game in games(known, Best(rough), ESTIMATED_GAMES)
        ]
        loss, error = statistics.mean(losses), statistics.stdev(losses) / len(losses) ** 0.5
        figures = f"{known.perfect:9.2f}{rough.expected_score:10.2f}{loss:9.2f} ± {error:4.2f}"
        print(f"  {known!s:<34}{figures}{loss / known.perfect:7.1%}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        advice(KNOWN[4], Path(folder))
        best_bot(KNOWN[4], Path(folder))
        estimates(Path(folder))


if __name__ == "__main__":
    main()
