"""A whole board as CSV, for a spreadsheet in its host's language."""

import csv
import io

from manors.messages import msg, number, pmsg, translate
from manors.tables.board import UNFINISHED, Board
from manors.tables.challenges import rules_of

_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def board_sheet(board: Board) -> bytes:
    rules = rules_of(board.game)
    rounds = range(rules.round_count(board.challenge.setup))
    # Where a comma is the decimal mark, a spreadsheet expects semicolons between cells.
    mark = "," if "," in translate(number(0.5, 1), board.language) else "."

    def figure(value: float | None) -> str:
        return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".").replace(".", mark)

    header: list[str] = [pmsg("on a board", "Place"), msg("Name"), pmsg("noun", "Score")]
    header += [msg("Round {round}", round=each + 1) for each in rounds]
    header += [*(column.title for column in rules.columns), pmsg("on a board", "Remark")]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if mark == "," else ",")
    writer.writerow(translate(header, board.language))
    for row in board.every_row():
        scores = [
            row["score"],
            *(row["rounds"][each] if each < len(row["rounds"]) else None for each in rounds),
        ]
        remark = row["mark"] or ("" if row["ended"] else UNFINISHED)
        figures = map(figure, [*scores, *row["detail"].values()])
        writer.writerow([row["place"], _as_text(row["name"]), *figures, translate(remark, board.language)])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number, a date or a truth value."""
    is_value = name[:1].isdigit() or not any(map(str.isalpha, name)) or name.upper() in ("TRUE", "FALSE")
    return f"'{name}" if is_value or name.startswith(_FORMULA_STARTS) else name
