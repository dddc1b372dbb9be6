"""`manors deepwail simulate` and `solve`."""

import gc
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from manors.cli.common import AsJson, BadInput, DataDir, data_folder, print_json
from manors.cli.deepwail.options import (
    CalmBetweenRounds,
    Characters,
    DeckFile,
    choose_characters,
    open_deck,
    share,
)
from manors.deepwail.bots import After, Best, Bot, Scores, play_games
from manors.deepwail.cards import Deck
from manors.deepwail.goals import HIGHEST_TARGET
from manors.deepwail.reasons import why_no_coach
from manors.spelling import quoted

if TYPE_CHECKING:
    from manors.deepwail.coach import Coach

commands = typer.Typer()

MOST_REVEALS = 10_000
ESTIMATE = "This deck is too large to solve or does not settle, so the coach estimates."

Target = Annotated[
    int | None,
    typer.Option(metavar="N", help="Play for a total of at least N EP.", show_default="the best average"),
]


@commands.command()
def solve(
    deck: DeckFile = None,
    characters: Characters = None,
    target: Target = None,
    calm_between_rounds: CalmBetweenRounds = False,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Work out the expected score of perfect play, or its chance of a target."""
    _check_target(target)
    cards, names = _open(deck, characters)
    coach = _coach(cards, names, calm_between_rounds, data_dir, target)
    pair = " and ".join(names)
    if as_json:
        goal = {} if coach.chance is None else {"target": target, "chance": coach.chance}
        print_json({"expected_score": round(coach.expected_score, 4), "exact": coach.exact, **goal})
    elif coach.chance is None and coach.exact:
        print(f"Perfect play with {pair} scores {coach.expected_score:.3f} EP on average.")
    elif coach.chance is None:
        print(f"Best play with {pair} scores about {coach.expected_score:.0f} EP. {ESTIMATE}")
    elif coach.exact:
        print(f"Perfect play with {pair} reaches {target} EP in {share(coach.chance, 2)} of games.")
    else:
        print(f"Best play with {pair} reaches {target} EP in {share(coach.chance, 0)} of games. {ESTIMATE}")


@commands.command()
def simulate(
    deck: DeckFile = None,
    characters: Characters = None,
    bot: Annotated[
        str, typer.Option(metavar="after:N|best", help="Leave after N reveals, or follow the coach.")
    ] = "best",
    target: Target = None,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same games.")] = None,
    calm_between_rounds: CalmBetweenRounds = False,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Let a bot play many games."""
    if games < 1:
        raise BadInput(f"--games must be at least 1, not {games}.")
    _check_target(target)
    cards, names = _open(deck, characters)
    player: Bot = (
        Best(_coach(cards, names, calm_between_rounds, data_dir, target)) if bot == "best" else _after(bot)
    )
    scores = Scores(game.score for game in play_games(cards, names, calm_between_rounds, player, games, seed))
    ranks = scores.by_rank(cards.ranks)
    unranked = ranks.pop(None)
    exactness = {"exact": player.coach.exact} if isinstance(player, Best) else {}
    if as_json:
        summary = {"games": games, "mean_score": scores.mean, "stdev": scores.stdev, "ranks": ranks}
        goal = {} if target is None else {"target": target, "reached": scores.reaching(target)}
        print_json({**summary, "unranked": unranked, **exactness, **goal})
        return
    print(f"{bot} with {' and '.join(names)}, {games:,} {'game' if games == 1 else 'games'}")
    if target is not None:
        print(f"Reached {target} EP in {share(scores.reaching(target), 1)} of games")
    print(f"Mean score {scores.mean:.2f} EP, standard deviation {scores.stdev:.2f}\n")
    lowest = min(cards.ranks.values())
    rows = [(f"No rank ({f'under {lowest}' if lowest > 1 else 0} EP)", unranked), *ranks.items()]
    width = max(20, *(len(name or "") for name, _ in rows))
    for name, count in rows:
        print(f"{name:<{width}}{count:>10,}{count / games:>8.1%}")
    if not exactness.get("exact", True):
        print(f"\n{ESTIMATE}")


def _check_target(target: int | None) -> None:
    if target is not None and not 0 <= target <= HIGHEST_TARGET:
        raise BadInput(f"--target is a total from 0 to {HIGHEST_TARGET:,} EP, not {target}.")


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


def _coach(
    deck: Deck, names: list[str], calm_between_rounds: bool, data_dir: DataDir, target: int | None
) -> "Coach":
    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{line:<14}\r", end="", file=sys.stderr, flush=True)

    cache = data_folder(data_dir) / "solutions"
    gc.disable()  # Searching all that NumPy and LLVM import for garbage, now and at exit, would slow `solve`.
    try:
        from manors.deepwail.coach import Coach

        coach = Coach.solve(
            deck, names, calm_between_rounds, cache, lambda done: show(f"Solving: {done:.0%}"), target=target
        )
    finally:
        gc.freeze()
        gc.enable()
    show("")
    return coach
