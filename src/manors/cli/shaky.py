"""`manors shaky`."""

from dataclasses import asdict
from statistics import median
from typing import TYPE_CHECKING, Annotated

import typer

from manors.cli.common import AsJson, BadInput, print_json

if TYPE_CHECKING:
    from manors.shaky.simulation import MatchResult

commands = typer.Typer(help="Shaky Manor, the race.", no_args_is_help=True)


@commands.command()
def simulate(
    game: Annotated[str, typer.Option(help="1, 2 or variation.")] = "1",
    bots: Annotated[
        str, typer.Option(help="A level for each seat, with commas: easy, normal or expert.")
    ] = "normal,normal",
    matches: Annotated[int, typer.Option(help="How many to play.")] = 1,
    seed: Annotated[int, typer.Option(help="The same seed plays the same matches.")] = 0,
    points: Annotated[int, typer.Option(help="The points that win a match.")] = 5,
    round_limit: Annotated[float, typer.Option(help="Skip a card after so many seconds of game time.")] = 300,
    as_json: AsJson = False,
) -> None:
    """Let bots play whole matches, with the real rules and physics but no clock."""
    from rich.console import Console
    from rich.progress import track

    from manors.shaky.simulation import play_match

    if matches < 1:
        raise BadInput(f"--matches must be at least 1, not {matches}.")
    levels = [level.strip().lower() for level in bots.split(",")]
    console = Console(stderr=True)
    numbers = track(
        range(matches), "Playing", console=console, transient=True, disable=not console.is_terminal
    )
    try:
        results = [
            play_match(
                levels, game.strip().lower(), seed=f"{seed} {number}", points=points, round_limit=round_limit
            )
            for number in numbers
        ]
    except ValueError as error:
        raise BadInput(str(error)) from None
    if as_json:
        print_json({"bots": levels, "matches": [asdict(result) for result in results]})
    else:
        _print_table(levels, results)


def _print_table(levels: list[str], results: list["MatchResult"]) -> None:
    rounds = [played for result in results for played in result.rounds]
    print("Seat  Bot     Matches won  Rounds won  Median time")
    for seat, level in enumerate(levels):
        won = sum(result.winner == seat for result in results)
        times = [played.seconds for played in rounds if played.winner == seat]
        time = f"{median(times):.1f} s" if times else "-"
        print(f"{seat:4}  {level:6}  {won:11}  {len(times):10}  {time:>11}")
    skipped = sum(played.winner is None for played in rounds)
    print(f"Matches: {len(results)}. Rounds: {len(rounds)}, of which skipped: {skipped}.")
