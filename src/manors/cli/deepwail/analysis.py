"""`manors deepwail simulate` and `solve`."""

import gc
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from manors.cli.common import AsJson, BadInput, DataDir, data_folder, print_json
from manors.cli.deepwail.options import CalmBetweenRounds, Characters, DeckFile, choose_characters, open_deck
from manors.deepwail.bots import After, Best, Bot, Scores, play_games
from manors.deepwail.cards import Deck
from manors.deepwail.reasons import why_no_coach
from manors.deepwail.spelling import quoted

if TYPE_CHECKING:
    from manors.deepwail.coach import Coach

commands = typer.Typer()

MOST_REVEALS = 10_000
ESTIMATE = "This deck is too large to solve or does not settle, so the coach estimates."


@commands.command()
def solve(
    deck: DeckFile = None,
    characters: Characters = None,
    calm_between_rounds: CalmBetweenRounds = False,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Work out the expected score of perfect play."""
    cards, names = _open(deck, characters)
    coach = _coach(cards, names, calm_between_rounds, data_dir)
    if as_json:
        print_json({"expected_score": round(coach.expected_score, 4), "exact": coach.exact})
    elif coach.exact:
        print(f"Perfect play with {' and '.join(names)} scores {coach.expected_score:.3f} EP on average.")
    else:
        print(f"Best play with {' and '.join(names)} scores about {coach.expected_score:.0f} EP. {ESTIMATE}")


@commands.command()
def simulate(
    deck: DeckFile = None,
    characters: Characters = None,
    bot: Annotated[
        str, typer.Option(metavar="after:N|best", help="Leave after N reveals, or follow the coach.")
    ] = "best",
    games: Annotated[int, typer.Option(help="How many games to play.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same games.")] = None,
    calm_between_rounds: CalmBetweenRounds = False,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Let a bot play many games."""
    if games < 1:
        raise BadInput(f"--games must be at least 1, not {games}.")
    cards, names = _open(deck, characters)
    player: Bot = Best(_coach(cards, names, calm_between_rounds, data_dir)) if bot == "best" else _after(bot)
    scores = Scores(game.score for game in play_games(cards, names, calm_between_rounds, player, games, seed))
    exactness = {"exact": player.coach.exact} if isinstance(player, Best) else {}
    if as_json:
        summary = {"games": games, "mean_score": scores.mean, "stdev": scores.stdev, "ranks": scores.ranks}
        print_json({**summary, "unranked": scores[0], **exactness})
        return
    print(f"{bot} with {' and '.join(names)}, {games:,} {'game' if games == 1 else 'games'}")
    print(f"Mean score {scores.mean:.2f} EP, standard deviation {scores.stdev:.2f}\n")
    for name, count in {"No rank (0 EP)": scores[0], **scores.ranks}.items():
        print(f"{name:<20}{count:>10,}{count / games:>8.1%}")
    if not exactness.get("exact", True):
        print(f"\n{ESTIMATE}")


def _open(path: DeckFile, characters: Characters) -> tuple[Deck, list[str]]:
    deck = open_deck(path)
    if reason := why_no_coach(deck):
        raise BadInput(reason)
    return deck, [character.name for character in choose_characters(deck, characters)]


def _after(bot: str) -> After:
    match = re.fullmatch(r"after:([0-9]{1,9})", bot)
    if not match or int(match[1]) > MOST_REVEALS:
        raise BadInput(f"--bot is best, or after:N with N from 0 to {MOST_REVEALS}, not {quoted(bot)}.")
    return After(int(match[1]))


def _coach(deck: Deck, names: list[str], calm_between_rounds: bool, data_dir: DataDir) -> "Coach":
    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{line:<14}\r", end="", file=sys.stderr, flush=True)

    cache = data_folder(data_dir) / "solutions"
    gc.disable()  # Searching all that numba imports for garbage, now and at exit, would slow `solve`.
    try:
        from manors.deepwail.coach import Coach

        coach = Coach.solve(
            deck, names, calm_between_rounds, cache, lambda done: show(f"Solving: {done:.0%}")
        )
    finally:
        gc.freeze()
        gc.enable()
    show("")
    return coach
