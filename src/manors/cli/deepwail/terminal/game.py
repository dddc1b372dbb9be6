"""One game, from choosing the characters to the rank."""

from functools import cached_property
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from manors.cli.deepwail.terminal import coaching, screen
from manors.cli.deepwail.terminal.keyboard import ENTER, Terminal, numbered
from manors.cli.deepwail.terminal.seat import LocalSeat
from manors.deepwail.coach import Coach
from manors.tables.adapter import Json, Refused

_SHORTCUTS = {ENTER: "reveal", "l": "leave"}


class TerminalGame:
    def __init__(self, seat: LocalSeat, terminal: Terminal, solutions: Path) -> None:
        self._seat = seat
        self._terminal = terminal
        self._solutions = solutions
        self._is_coached = seat.view["table"]["settings"]["tutor"]
        self._told = 0
        self._notice = ""

    def play(self, characters: list[str] | None) -> None:
        if self._seat.game["phase"] == "choosing":
            self._seat.send({"type": "choose", "characters": characters or self._choose_characters()})
        self._mark_told()
        while self._seat.game["phase"] != "over":
            self._draw()
            self._handle_key(self._terminal.ask(len(self._seat.game["offers"])))
        self._terminal.show(
            screen.table(self._seat.view, self._told), screen.ending(self._seat.game, self._seat.standing())
        )

    def offer_review(self) -> None:
        """Offer the review, and return if the player wants a new game."""
        console = self._terminal.console
        if not self._seat.game["no_coach"]:
            console.print(screen.keys(n="new game", c="the coach’s review", q="quit"))
            if self._terminal.pick(0, otherwise=("n", "c")) == "n":
                return
            console.print(coaching.account(self._coach, self._seat.playthrough()), "")
        console.print(screen.keys(n="new game", q="quit"))
        self._terminal.pick(0, otherwise=("n",))

    @cached_property
    def _coach(self) -> Coach:
        return coaching.summon(self._seat.playthrough(), self._solutions, self._terminal.console)

    def _choose_characters(self) -> list[str]:
        deck, seats = self._seat.game["deck"], self._seat.view["table"]["seats"]
        names = [sides[0]["name"] for sides in deck["characters"]]
        chosen: list[str] = []
        while len(chosen) < 2:
            free = [name for name in names if name not in chosen]
            who = f"{seats[len(chosen)]['name']}: choose" if len(seats) == 2 else "Choose"
            self._terminal.show(
                screen.heading(self._seat.game["question"]),
                screen.characters(deck),
                Text(f"\n{who} {f'who goes with {chosen[0]}' if chosen else 'a character'}.", "bold"),
                screen.keys(Enter=free[0], q="keep for later"),
            )
            picked = self._terminal.pick(len(names), otherwise=(ENTER,))
            name = names[picked] if isinstance(picked, int) else free[0]
            chosen = [*chosen, name] if name in free else []
        return chosen

    def _draw(self) -> None:
        game = self._seat.game
        offers = game["offers"]
        rows: list[list[str | Text]] = [[offer["label"], offer["detail"]] for offer in offers]
        remarks: list[RenderableType] = [Text(self._notice, "yellow")] if self._notice else []
        if self._is_coached:
            advice = self._coach.advise(self._seat.playthrough().state)
            for row, each in zip(rows, offers, strict=True):
                row.insert(1, coaching.worth(advice, each["move"]))
            remarks.append(coaching.reasons(advice))
        shortcuts = {"Enter": offer["label"].lower()} if (offer := self._shortcut(ENTER)) else {}
        if self._shortcut("l"):
            shortcuts["l"] = "leave"
        self._terminal.show(
            screen.table(self._seat.view, self._told, brief=bool(remarks)),
            Text(f"\n{game['question']}", "bold"),
            screen.menu(rows),
            *remarks,
            screen.keys(**shortcuts, c="coach", d="deck", h="help", q="keep for later"),
        )
        self._notice = ""

    def _shortcut(self, key: str) -> Json | None:
        kinds = {offer["move"].get("action", {}).get("kind"): offer for offer in self._seat.game["offers"]}
        return kinds.get(_SHORTCUTS[key]) if key in _SHORTCUTS else None

    def _handle_key(self, key: str) -> None:
        offers = self._seat.game["offers"]
        index = numbered(key, len(offers))
        if offer := (self._shortcut(key) if index is None else offers[index]):
            self._mark_told()
            self._send(offer["move"])
        elif key == "c":
            self._toggle_coach()
        elif key in ("d", "h", "?"):
            page = screen.cards_left(self._seat.game) if key == "d" else screen.rules()
            self._terminal.show(page, Text(), screen.keys(Enter="back to the game"))
            self._terminal.ask()
        else:
            self._notice = (
                f"Choose {'1' if len(offers) == 1 else f'from 1 to {len(offers)}'}, or a key below."
            )

    def _toggle_coach(self) -> None:
        game = self._seat.game
        if game["no_coach"]:
            self._notice = game["no_coach"]
        elif game["advised"]:
            self._is_coached = not self._is_coached
        elif game["unranked"] or self._terminal.agrees(
            "With advice, this game sets no record. Ask the coach?"
        ):
            self._send({"type": "advice"})
            self._is_coached = self._seat.game["advised"]

    def _mark_told(self) -> None:
        self._told = max((line["move"] + 1 for line in self._seat.game["log"]), default=0)

    def _send(self, move: Json) -> None:
        try:
            self._seat.send(move)
        except Refused as refusal:
            if refusal.code not in ("stale", "illegal", "unavailable"):
                raise
            self._notice = refusal.reason
