"""One run of the terminal game: resume a game or begin one, and play until the player has had enough."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pydantic import ValidationError
from rich.text import Text

from manors.cli.common import BadInput
from manors.cli.deepwail.terminal import screen
from manors.cli.deepwail.terminal.game import TerminalGame
from manors.cli.deepwail.terminal.keyboard import ENTER, Terminal
from manors.cli.deepwail.terminal.seat import LocalSeat, begin, resumable
from manors.deepwail.cards import Deck
from manors.deepwail.decks import starter_deck
from manors.deepwail.reasons import why_no_coach
from manors.storage import Store
from manors.tables.adapter import Json, Refused
from manors.tables.history import History
from manors.tables.protocol import malformed


@dataclass(frozen=True, slots=True)
class GameOptions:
    """What the command line asked of a new game."""

    deck: Deck
    characters: list[str] | None
    names: list[str | None]
    settings: Json
    target: int | None
    skip_resuming: bool

    def allow(self, game: History) -> bool:
        """Someone who asks for the daily game, or for a deck of their own, is offered no other."""
        if self.settings["mode"] == "daily":
            return bool(game.settings["mode"] == "daily")
        return self.deck in (starter_deck(), game.state.deck)


def run_session(store: Store, solutions: Path, options: GameOptions) -> None:
    """Every move is stored as it is made, so stopping at any moment loses nothing."""
    terminal = Terminal()
    seat = None
    try:
        seat = None if options.skip_resuming else _offer_to_resume(store, terminal, options)
        while True:
            characters = None if seat else options.characters
            seat = seat or _begin(store, options)
            game = TerminalGame(seat, terminal, solutions)
            game.play(characters)
            seat = None
            game.offer_review()
    except (KeyboardInterrupt, EOFError):
        if seat:
            terminal.console.print(
                "\nThe game is kept. Run `manors deepwail play` or open the browser to go on."
            )
    except ValidationError as error:
        raise BadInput(malformed(error.errors()).reason) from error
    except Refused as refusal:
        raise BadInput(refusal.reason) from refusal


def _begin(store: Store, options: GameOptions) -> LocalSeat:
    if options.target and (reason := why_no_coach(options.deck)):
        raise BadInput(reason)
    seat = begin(store, options.deck, options.names, options.settings)
    if options.target:
        seat.send({"type": "goal", "goal": {"kind": "total", "target": options.target}})
    return seat


def _offer_to_resume(store: Store, terminal: Terminal, options: GameOptions) -> LocalSeat | None:
    games = list(islice(((game.id, summary) for game, summary in resumable(store) if options.allow(game)), 9))
    if not games:
        return None
    terminal.show(
        screen.heading("Resume a game?"),
        screen.menu([(summary,) for _, summary in games]),
        Text(),
        screen.keys(Enter="resume the first", n="new game", q="quit"),
    )
    picked = terminal.pick(len(games), otherwise=(ENTER, "y", "n"))
    return None if picked == "n" else LocalSeat(store, games[picked if isinstance(picked, int) else 0][0])
