"""The process that reads a workbook: it takes a pickled request, and gives a pickled draft or error."""

import contextlib
import io
import pickle
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from manors.deepwail.decks.draft import DeckError, Draft
from manors.deepwail.decks.sheets import NO_HEADER, Choices, Row, find_header, read_sheet
from manors.deepwail.decks.workbook import DAMAGED
from manors.messages import msg
from manors.spelling import quoted

Grid = Sequence[Sequence[object]]

MOST_MEMORY = 512 * 2**20

_COVERED = "\ufdd0"  # Not a character, so no cell holds it.

# calamine reads these cells as empty, and an empty cell means a default. As text, they get reported.
_SHOWN_AS_TEXT = (
    (rb'(<c\b[^<>]*? t=)"e"', rb'\1"str"'),  # An XLSX error, such as #REF!
    (  # An XLSX formula that was never worked out.
        rb'<c( r="\w+")(?: s="\d+")?(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>',
        rb'<c\1 t="str"><v>=\2</v></c>',
    ),
    (rb' office:string-value="" calcext:value-type="error"', b""),  # An ODS error.
    (  # An ODS cell that a merged one covers.
        rb'(?s)<table:covered-table-cell(?:( table:number-columns-repeated="\d+")|[^<>])*?'
        rb"(?:/>|>.*?</table:covered-table-cell>)",
        rb'<table:table-cell\1 office:value-type="string" office:string-value="%b"/>' % _COVERED.encode(),
    ),
)


def read_cards(data: bytes, choices: Choices) -> Draft:
    """The one sheet that has cards. Hidden sheets count only if no other has any."""
    try:
        workbook = CalamineWorkbook.from_filelike(_repacked(data))
        sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        hidden = [sheet.name for sheet in sheets if sheet.name not in shown]
        found = _drafts(workbook, shown, choices) or _drafts(workbook, hidden, choices)
    except (DeckError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine is not an Exception.
        raise DeckError(DAMAGED) from error
    if not found:
        raise DeckError(NO_HEADER)
    if len(found) > 1:
        raise DeckError(
            msg(
                "There are cards on several sheets: {sheets}. Keep one.", sheets=", ".join(map(quoted, found))
            )
        )
    return found.popitem()[1]


def _repacked(data: bytes) -> io.BytesIO:
    """Python unpacks no more than each member declares, so an archive cannot lie about its size."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as target:
        for member in {member.filename: member for member in source.infolist()}.values():
            with source.open(member) as file:
                content = file.read(member.file_size)
            for pattern, replacement in _SHOWN_AS_TEXT:
                content = re.sub(pattern, replacement, content)
            target.writestr(member.filename, content)
    packed.seek(0)
    return packed


def _drafts(workbook: CalamineWorkbook, names: list[str], choices: Choices) -> dict[str, Draft]:
    """A sheet that only shares a title or two with a deck is passed over, if another is a deck."""
    drafts, refusals = {}, []
    for name in names:
        try:
            if draft := _draft(workbook.get_sheet_by_name(name), choices):
                drafts[name] = draft
        except DeckError as refusal:
            refusals.append(refusal)
    with_cards = {name: draft for name, draft in drafts.items() if draft.entries}
    if refusals and not with_cards:
        raise refusals[0]
    return with_cards


def _draft(sheet: CalamineSheet, choices: Choices) -> Draft | None:
    grid = _grid(sheet)
    header = find_header(_rows(grid))
    return read_sheet("", header, _rows(grid), choices, is_text=False) if header else None


def _grid(sheet: CalamineSheet) -> Grid:
    """Every cell's value, or `_COVERED` where a merged cell hides it."""
    grid = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():  # calamine knows only those of XLSX.
        for number, values in enumerate(grid[top : bottom + 1], top):
            first = left + (number == top)
            values[first : right + 1] = [_COVERED] * len(values[first : right + 1])
    return grid


def _rows(grid: Grid) -> Iterator[Row]:
    for number, values in enumerate(grid, 1):
        if values.count("") < len(values):
            merged = {place for place, value in enumerate(values) if value == _COVERED}
            not_text = {place for place, value in enumerate(values) if not isinstance(value, str)}
            cells = [_text(value).replace(_COVERED, "") for value in values]
            yield Row(number, cells, merged=merged, not_text=not_text)


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)  # Spreadsheets show 15 digits.


def answer(request: bytes) -> bytes:
    """Only for a child process, whose memory it limits for good."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        return pickle.dumps(read_cards(*pickle.loads(request)))
    except DeckError as error:
        return pickle.dumps(error)


if __name__ == "__main__":
    sys.stdout.buffer.write(answer(sys.stdin.buffer.read()))
