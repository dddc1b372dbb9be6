"""Drawing one side of a card, with its bottom left corner at the origin."""

from dataclasses import dataclass
from typing import Literal

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from manors.deepwail import art
from manors.deepwail.faces import Face
from manors.deepwail.printing.lettering import BOLD, DISPLAY, ITALIC, TextBlock, fit, wrap
from manors.deepwail.printing.pictures import Rectangle, draw_picture
from manors.messages import ENGLISH, msg, pmsg, translate

CARD = Rectangle(0, 0, 63 * mm, 88 * mm)
PANEL = CARD.inset(2.6 * mm)  # The dark edge around it hides a cut that wanders.
WORDS = PANEL.inset(2.8 * mm)
BAND = Rectangle(PANEL.x, PANEL.top - 12 * mm, PANEL.width, 12 * mm)

NIGHT = HexColor("#1d1533")
PAPER = HexColor("#fbf1dc")
INK = HexColor("#2a1b33")
SOFT_INK = HexColor("#5d4a66")
CANDLE = HexColor("#ffc857")
PENCIL = HexColor("#8a8490")
BANDS = {
    "entrance": HexColor("#31508f"),
    "location": HexColor("#4b3384"),
    "encounter": HexColor("#962c47"),
    "calm": HexColor("#1d6659"),
    "terrified": HexColor("#a3243c"),
}

_CORNER = 2.4 * mm
_TALLEST_PICTURE = 43 * mm
_SHORTEST_PICTURE = 20 * mm
_PADDING = 2.4 * mm
_GAP = 3 * mm
_OVERLAP = 0.3 * mm  # The picture runs under the band, so that no hairline of paper shows between them.
_LARGEST_SYMBOL = 8.5 * mm
_SMALLEST_SYMBOL = 4 * mm
_SYMBOL_GAP = 0.36  # Of a symbol's width.

_TABS = {
    "entrance": pmsg("printed tab", "ENTRANCE"),
    "location": pmsg("printed tab", "LOCATION"),
    "encounter": pmsg("printed tab", "ENCOUNTER"),
    "calm": pmsg("printed tab", "CALM"),
    "terrified": pmsg("printed tab", "TERRIFIED"),
    # Translators: on a location, above the effect that a second visit has.
    "again": pmsg("printed tab", "VISIT AGAIN"),
}
_CAUSES = {"location": art.symbol("again"), "character": art.symbol("ability")}

Mark = Literal["", "or", "then"]  # What stands before a symbol.


@dataclass(frozen=True, slots=True)
class Palette:
    band: Color
    title: Color = PAPER
    stock: Color = PAPER
    ink: Color = INK
    soft: Color = SOFT_INK
    badge: Color = CANDLE


class Painter:
    def __init__(self, canvas: Canvas, ink_saving: bool, language: str = ENGLISH) -> None:
        self.canvas = canvas
        self.ink_saving = ink_saving
        self.language = language

    def say(self, text: str) -> str:
        return translate(text, self.language)

    def back(self, picture: str) -> None:
        palette = self.begin("location")
        draw_picture(self.canvas, picture, PANEL.inset(-2 * mm), outlines=self.ink_saving)
        self.end(palette)

    def front(self, face: Face) -> None:
        palette = self.begin(face["side"] or face["kind"])
        sentence = face["effect"] or (msg("No ability.") if face["side"] else "")
        symbols = _symbols(face)
        size = _symbol_size(len(symbols))
        row = size and size + _PADDING / 2
        effect, flavour = _blocks(self.say(sentence), self.say(face["text"]), row)
        needed = row + effect.height + flavour.height + _GAP * bool(effect.lines and flavour.lines)
        height = min(_TALLEST_PICTURE, BAND.y - PANEL.y - needed - 3 * _PADDING)
        picture = Rectangle(PANEL.x, BAND.y - height, PANEL.width, height + _OVERLAP)
        draw_picture(self.canvas, face["picture"], picture, outlines=self.ink_saving)
        self.block(picture, None)
        self.title(self.say(face["title"]), palette, face["ep"])
        self._tab(face, picture.y, palette)
        top = (picture.y - _PADDING + PANEL.y + needed) / 2
        if size:
            self._symbol_row(symbols, size, top, palette)
        self._words(effect, flavour, top - row, palette)
        self.end(palette)

    def begin(self, kind: str) -> Palette:
        """Lay the card's stock. Until `end`, drawing is clipped to its rounded panel."""
        if self.ink_saving:
            palette = Palette(white, title=BANDS[kind], stock=white, badge=white)
        elif kind == "terrified":
            palette = Palette(BANDS[kind], stock=HexColor("#3d1a3c"), ink=PAPER, soft=HexColor("#e3cfe0"))
        else:
            palette = Palette(BANDS[kind])
        self.canvas.saveState()
        panel = self.canvas.beginPath()
        panel.roundRect(PANEL.x, PANEL.y, PANEL.width, PANEL.height, _CORNER)
        self.canvas.clipPath(panel, stroke=0)
        self.block(CARD, palette.stock)
        return palette

    def end(self, palette: Palette) -> None:
        self.canvas.restoreState()
        if self.ink_saving:
            self.canvas.setStrokeColor(palette.title)
            self.canvas.setLineWidth(0.8)
            self.canvas.roundRect(PANEL.x, PANEL.y, PANEL.width, PANEL.height, _CORNER)

    def title(self, name: str, palette: Palette, ep: int | None = None) -> None:
        self.block(BAND, palette.band)
        badge = Rectangle(BAND.right - BAND.height, BAND.y, BAND.height, BAND.height)
        room = Rectangle(BAND.x, BAND.y, BAND.width - (0 if ep is None else badge.width), BAND.height)
        lines = fit(name, DISPLAY, 15, room.width - 4 * mm, room.height - 1.6 * mm)
        lines.draw_around(self.canvas, *room.centre, palette.title)
        if ep is not None:
            self.block(badge, palette.badge)
            x, y = badge.centre
            wrap(str(ep), DISPLAY, 20).draw_around(self.canvas, x, y + 1.3 * mm, INK)
            wrap(self.say(pmsg("unit", "EP")), BOLD, 6).draw_around(self.canvas, x, y - 3.7 * mm, INK)

    def block(self, box: Rectangle, colour: Color | None, corner: float = 0) -> None:
        """Without colours to tell them apart, the parts of an ink-saving card get outlines."""
        self.canvas.setFillColor(colour or white)
        self.canvas.setStrokeColor(PENCIL)
        self.canvas.setLineWidth(0.5)
        outlined, filled = int(self.ink_saving), int(colour is not None)
        self.canvas.roundRect(box.x, box.y, box.width, box.height, corner, stroke=outlined, fill=filled)

    def symbol(self, name: str, box: Rectangle) -> None:
        draw_picture(self.canvas, name, box, outlines=self.ink_saving)

    def _symbol_row(self, symbols: list[tuple[Mark, str]], size: float, top: float, palette: Palette) -> None:
        gap, middle = size * _SYMBOL_GAP, top - size / 2
        x = (CARD.width - len(symbols) * (size + gap) + gap) / 2
        for mark, name in symbols:
            self.symbol(name, Rectangle(x, top - size, size, size))
            self.canvas.setStrokeColor(palette.ink)
            self.canvas.setLineWidth(size / 22)
            self.canvas.setLineCap(1)
            left, right = x - 0.7 * gap, x - 0.3 * gap
            if mark == "or":
                self.canvas.line(left, middle - size / 3, right, middle + size / 3)
            elif mark == "then":
                self.canvas.lines([(left, middle + up * size / 7, right, middle) for up in (1, -1)])
            x += size + gap

    def _tab(self, face: Face, y: float, palette: Palette) -> None:
        """What the words below are. As in the rulebook, an arrow marks an effect for a repeat visit."""
        repeats = face["kind"] == "location" and face["effect"]
        label = wrap(self.say(_TABS["again" if repeats else face["side"] or face["kind"]]), BOLD, 7)
        arrow = 4.4 * mm if repeats else 0
        width = label.width + arrow + 6 * mm
        tab = Rectangle((CARD.width - width) / 2, y - 2.2 * mm, width, 4.4 * mm)
        self.block(tab, palette.band, corner=tab.height / 2)
        label.draw_around(self.canvas, (CARD.width - arrow) / 2, y, palette.title)
        if repeats:
            tip = tab.right - 3 * mm
            self.canvas.setStrokeColor(palette.title)
            self.canvas.setLineWidth(1)
            self.canvas.setLineCap(1)
            ends = ((-3.2 * mm, 0), (-1 * mm, 0.9 * mm), (-1 * mm, -0.9 * mm))
            self.canvas.lines([(tip, y, tip + across, y + up) for across, up in ends])

    def _words(self, effect: TextBlock, flavour: TextBlock, top: float, palette: Palette) -> None:
        middle = CARD.width / 2
        effect.draw(self.canvas, middle, top, palette.ink)
        if effect.lines and flavour.lines:
            top -= effect.height + _GAP
            self.canvas.setStrokeColor(PENCIL)
            self.canvas.setLineWidth(0.4)
            self.canvas.line(middle - 5 * mm, top + _GAP / 2, middle + 5 * mm, top + _GAP / 2)
        flavour.draw(self.canvas, middle, top, palette.soft)


def _symbols(face: Face) -> list[tuple[Mark, str]]:
    """As on the screen: what sets the effect off, then its steps, with a stroke between choices."""
    row: list[tuple[Mark, str]] = [
        ("or" if place else "", each["picture"])
        for step in face["symbols"]
        for place, each in enumerate(step)
    ]
    if row and face["kind"] in _CAUSES:
        return [("", _CAUSES[face["kind"]]), ("then", row[0][1]), *row[1:]]
    return row


def _symbol_size(count: int) -> float:
    """0 if there are none, or too many to be made out in one row."""
    size = min(_LARGEST_SYMBOL, WORDS.width / (count * (1 + _SYMBOL_GAP) - _SYMBOL_GAP)) if count else 0
    return size if size >= _SMALLEST_SYMBOL else 0


def _blocks(effect: str, flavour: str, taken: float) -> tuple[TextBlock, TextBlock]:
    """Long words take room from the picture first, and then get smaller."""
    letters = max(1, len(effect) + len(flavour))
    room = BAND.y - PANEL.y - _SHORTEST_PICTURE - 3 * _PADDING - _GAP - taken
    scale = max(0.8, min(1, (120 / letters) ** 0.3))
    first = fit(effect, BOLD, 10 * scale, WORDS.width, room * max(0.55, len(effect) / letters - 0.1))
    return first, fit(flavour, ITALIC, 8 * scale, WORDS.width, room - first.height)
