"""`manors deepwail play`."""

from typing import Annotated

import typer

from manors.cli.common import BadInput, Database, DataDir, data_folder, opened_store
from manors.cli.deepwail.options import CalmBetweenRounds, DeckFile, choose_characters, open_deck
from manors.deepwail.goals import HIGHEST_TARGET

commands = typer.Typer()


@commands.command()
def play(
    deck: DeckFile = None,
    characters: Annotated[
        str | None, typer.Option(metavar="A,B", help="Two names, to skip choosing.")
    ] = None,
    calm_between_rounds: CalmBetweenRounds = False,
    players: Annotated[int, typer.Option(min=1, max=2, help="Two share the keyboard.")] = 1,
    name: Annotated[list[str] | None, typer.Option(help="A player's name. Give it once for each.")] = None,
    daily: Annotated[bool, typer.Option("--daily", help="Today's game, the same for everyone.")] = False,
    seed: Annotated[int | None, typer.Option(min=0, help="Choose the shuffle. It sets no record.")] = None,
    target: Annotated[
        int | None, typer.Option(min=1, max=HIGHEST_TARGET, help="The coach plays for this total or more.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Do not offer to resume a game.")] = False,
    data_dir: DataDir = None,
    db: Database = None,
) -> None:
    """Play in the terminal. Ctrl-C keeps the game for later."""
    from manors.cli.deepwail.terminal.session import GameOptions, run_session

    cards = open_deck(deck)
    pair = [each.name for each in choose_characters(cards, characters)] if characters is not None else None
    names: list[str | None] = [*(name or ())]
    if len(names) > 2:
        raise BadInput(f"Deepwail is for one or two players, and --name was given {len(names)} times.")
    names += [None] * (players - len(names))
    settings = {
        "mode": "daily" if daily else "normal",
        "calm_between_rounds": calm_between_rounds,
        "seed": seed,
    }
    with opened_store(data_dir, db) as store:
        run_session(
            store, data_folder(data_dir) / "solutions", GameOptions(cards, pair, names, settings, target, new)
        )
