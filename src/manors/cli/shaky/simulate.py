"""`manors shaky simulate`."""

import random
import sys
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from manors.cli.common import AsJson, BadInput, print_json
from manors.cli.shaky.check import open_manor

if TYPE_CHECKING:
    from manors.adapters.shaky.replay import Replay
    from manors.shaky.simulation import MatchResult
    from manors.shaky.win_rates import SeatSummary

commands = typer.Typer()


@commands.command()
def simulate(
    game: Annotated[str, typer.Option(help="1, 2 or variation.")] = "1",
    bots: Annotated[
        str, typer.Option(help="A bot for each seat, with commas: easy, normal, expert, or module:Class.")
    ] = "normal,normal",
    matches: Annotated[int, typer.Option(help="How many to play.")] = 1,
    seed: Annotated[int, typer.Option(help="The same seed plays the same matches.")] = 0,
    points: Annotated[int, typer.Option(help="The points that win a match.")] = 5,
    round_limit: Annotated[float, typer.Option(help="Skip a card after so many seconds of game time.")] = 300,
    manor_file: Annotated[
        Path, typer.Option("--manor", metavar="FILE|NAME", help="A manor file, or a built-in manor's id.")
    ] = Path("rulebook"),
    watch: Annotated[
        bool, typer.Option("--watch", help="Then show the first match in your browser.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Let bots play whole matches, with the real rules and physics but no clock."""
    from rich.console import Console
    from rich.progress import track

    from manors.cli.shaky.own_bots import bot_class, new_bot, running_own_code
    from manors.shaky.bots import LEVELS
    from manors.shaky.simulation import begin_match
    from manors.shaky.win_rates import summarise_seat

    if matches < 1:
        raise BadInput(f"--matches must be at least 1, not {matches}.")
    manor = open_manor(manor_file)
    names = [name.strip() if ":" in name else name.strip().lower() for name in bots.split(",")]
    for name in names:
        if ":" not in name and name not in LEVELS:
            choices = f"{', '.join(LEVELS)}, or your own as module:Class"
            raise BadInput(f"There is no bot called {name!r}. Choose from {choices}.")
    classes = {name: bot_class(name) for name in names if ":" in name}
    results: list[MatchResult] = []
    replays: list[Replay] = []
    console = Console(stderr=True)
    for number in track(
        range(matches), "Playing", console=console, transient=True, disable=not console.is_terminal
    ):
        seated = [
            new_bot(classes[name], random.Random(f"{seed} {number} {seat}")) if name in classes else name
            for seat, name in enumerate(names)
        ]
        try:
            simulation = begin_match(
                seated,
                game.strip().lower(),
                seed=f"{seed} {number}",
                points=points,
                round_limit=round_limit,
                manor=manor,
            )
        except ValueError as error:
            raise BadInput(str(error)) from None
        with running_own_code(f"match {number + 1}") if classes else nullcontext():
            if watch and number == 0:
                from manors.adapters.shaky.simulated import recorded_rounds

                replays += recorded_rounds(simulation, [name.rpartition(":")[2] for name in names])
            results.append(simulation.finish())

    summaries = [summarise_seat(seat, results) for seat in range(len(names))]
    if as_json:
        print_json(
            {
                "bots": names,
                "manor": manor.to_json(),
                "seats": [asdict(each) for each in summaries],
                "matches": [asdict(result) for result in results],
            }
        )
    else:
        _print_table(names, summaries, results)
    if watch:
        _watch(replays)


def _print_table(names: list[str], summaries: list["SeatSummary"], results: list["MatchResult"]) -> None:
    width = max(len("normal"), *map(len, names))
    print(f"Seat  {'Bot':{width}}  Matches won  Rounds won  Median time  Win rate  95% interval")
    for seat, (name, each) in enumerate(zip(names, summaries, strict=True)):
        time = "-" if each.median_seconds is None else f"{each.median_seconds:.1f} s"
        interval = "{:.0%} to {:.0%}".format(*each.interval)
        print(
            f"{seat:4}  {name:{width}}  {each.matches_won:11}  {each.rounds_won:10}  {time:>11}"
            f"  {each.win_rate:8.0%}  {interval:>12}"
        )
    rounds = [played for result in results for played in result.rounds]
    skipped = sum(played.winner is None for played in rounds)
    print(f"Matches: {len(results)}. Rounds: {len(rounds)}, of which skipped: {skipped}.")


def _watch(replays: list["Replay"]) -> None:
    import threading
    import webbrowser

    from manors.web.listeners import CannotListen, bind, url_of
    from manors.web.shaky.watching import HOST, serve_replays

    try:
        with bind(HOST, 0) as listening:
            url = url_of("http", HOST, listening.getsockname()[1])
            sys.stdout.flush()
            print(f"Watch the first match at {url} (Ctrl-C stops).", file=sys.stderr, flush=True)
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            serve_replays(replays, listening)
    except CannotListen as error:
        raise BadInput(str(error)) from None
