"""Asking the player: single keys at a terminal, and a line for each answer from a pipe."""

import sys

import typer
from rich.console import Console, RenderableType

ENTER = ""


class Terminal:
    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)

    def show(self, *parts: RenderableType) -> None:
        self.console.clear()
        for part in parts:
            self.console.print(part, width=min(self.console.width, 100))

    def ask(self, choices: int = 0) -> str:
        """Raises `EOFError` when the player is done. Beyond nine choices, a number ends with Enter."""
        if sys.stdin is None:
            raise EOFError
        if not sys.stdin.isatty():
            answer = sys.stdin.buffer.readline().decode(errors="replace")
            if not answer:
                raise EOFError
        else:
            answer = typer.getchar()
            if answer.strip("\r\n ").isspace():  # Such as Tab, which must not reveal a card as Enter does.
                return answer
            if choices > 9 and answer.isdecimal():
                answer += input(f"Number, then Enter: {answer}")
        answer = answer.strip().lower()
        if answer == "q":
            raise EOFError
        return answer

    def pick(self, choices: int, *, otherwise: tuple[str, ...]) -> int | str:
        """The index of a numbered choice, or one of the other keys."""
        while (answer := self.ask(choices)) not in otherwise:
            if (index := numbered(answer, choices)) is not None:
                return index
        return answer

    def agrees(self, question: str) -> bool:
        self.console.print(f"{question} (y/n)", style="bold yellow")
        return self.ask() in ("y", "yes")


def numbered(answer: str, choices: int) -> int | None:
    return {str(index + 1): index for index in range(choices)}.get(answer)
