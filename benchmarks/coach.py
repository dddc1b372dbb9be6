"""How long advice takes, how fast and how well the bots play, and what estimated play loses.

Run with `python -m benchmarks.coach`.
"""

import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from manors.deepwail import Coach, Game
from manors.deepwail.bots import After, Best, Bot, Scores, play_games
from manors.deepwail.solver import cache
from tests.deepwail.known import KNOWN, Known

ADVISED_GAMES = 60
BOT_GAMES = {"after": 5000, "best": 1000}
ESTIMATED_GAMES = 150


def games(known: Known, bot: Bot, count: int) -> list[Game]:
    return list(play_games(known.cards, known.pair, known.calm, bot, count, seed=1))


def advice(known: Known, folder: Path) -> None:
    """As the server gives it: the file is opened and mapped each time."""
    deck = known.cards
    coach = Coach.solve(deck, known.pair, known.calm, folder)
    moves = [
        move for game in games(known, Best(coach), ADVISED_GAMES) for move in game.history if move.action
    ]
    Coach.cached(deck, known.pair, known.calm, folder)  # Checks the file, once for a process.
    advising, playing = [], []
    for move in moves:
        start = time.perf_counter()
        stored = Coach.cached(deck, known.pair, known.calm, folder)
        assert stored is not None
        action = stored.advise(move.before).options[0].action
        advised = time.perf_counter()
        coach.rules.play(move.before, action)
        playing.append(time.perf_counter() - advised)
        advising.append(advised - start)
    print(f"{f'{len(moves):,} positions of {known}':<48}{'median':>10}{'p99':>10}{'most':>10}")
    for name, times in {"advice": advising, "one move of the rules": playing}.items():
        figures = (statistics.median(times), statistics.quantiles(times, n=100)[-1], max(times))
        print(f"  {name:<46}" + "".join(f"{seconds * 1e3:7.2f} ms" for seconds in figures))


def bots(folder: Path) -> None:
    print(f"\n{'Bots':<48}{'games/s':>10}{'mean ± error':>16}{'known':>9}")
    players: list[tuple[str, Known, Bot, float | None]] = [
        (f"after:{known.after}", known, After(known.after), known.bot) for known in KNOWN if known.after
    ]
    starter = KNOWN[4]
    players.append(("best", starter, Best(Coach.solve(starter.cards, cache=folder)), starter.perfect))
    for name, known, bot, expected in players:
        count, start = BOT_GAMES[name.partition(":")[0]], time.perf_counter()
        played = play_games(known.cards, known.pair, known.calm, bot, count, seed=1)
        scores = Scores(game.score for game in played)
        speed, error = count / (time.perf_counter() - start), scores.stdev / count**0.5
        print(f"  {f'{name}, {known}':<46}{speed:10.0f}{scores.mean:9.2f} ± {error:4.2f}{expected:9.3f}")


def estimates(folder: Path) -> None:
    """The estimating coach plays, and the exact one adds up what each of its actions loses."""
    print(f"\n{'Estimated play':<36}{'perfect':>9}{'estimate':>10}{'loses':>16}")
    for known in (KNOWN[0], KNOWN[2], KNOWN[4], KNOWN[-1]):
        exact = Coach.solve(known.cards, known.pair, known.calm, folder)
        with patch.object(cache, "MOST_POSITIONS", 0):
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
        bots(Path(folder))
        estimates(Path(folder))


if __name__ == "__main__":
    main()
