"""Drawing one side of a card, with its bottom left corner at the origin."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from manors.deepwail.printing.lettering import BOLD, DISPLAY, ITALIC, Block, fit, wrap
from manors.deepwail.printing.pictures import Box, draw_picture

CARD = Box(0, 0, 63 * mm, 88 * mm)
PANEL = CARD.inset(2.6 * mm)  # The dark edge around it hides a cut that wanders.
WORDS = PANEL.inset(2.8 * mm)
BAND = Box(PANEL.x, PANEL.top - 12 * mm, PANEL.width, 12 * mm)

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

Face = Mapping[str, Any]  # What `faces.face` makes.


@dataclass(frozen=True, slots=True)
class Palette:
    band: Color
    title: Color = PAPER
    stock: Color = PAPER
    ink: Color = INK
    soft: Color = SOFT_INK
    badge: Color = CANDLE


class Painter:
    def __init__(self, canvas: Canvas, ink_saving: bool) -> None:
        self.canvas = canvas
        self.ink_saving = ink_saving

    def back(self, picture: str) -> None:
        palette = self.begin("location")
        draw_picture(self.canvas, picture, PANEL.inset(-2 * mm), outlines=self.ink_saving)
        self.end(palette)

    def front(self, face: Face) -> None:
        palette = self.begin(face["side"] or face["kind"])
        effect, flavour = _blocks(face)
        needed = effect.height + flavour.height + _GAP * bool(effect.lines and flavour.lines)
        height = min(_TALLEST_PICTURE, BAND.y - PANEL.y - needed - 3 * _PADDING)
        picture = Box(PANEL.x, BAND.y - height, PANEL.width, height + _OVERLAP)
        draw_picture(self.canvas, face["picture"], picture, outlines=self.ink_saving)
        self.block(picture, None)
        self.title(face["name"], palette, face["ep"])
        self._tab(face, picture.y, palette)
        top = (picture.y - _PADDING + PANEL.y + needed) / 2
        self._words(effect, flavour, top, palette)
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
        badge = Box(BAND.right - BAND.height, BAND.y, BAND.height, BAND.height)
        room = Box(BAND.x, BAND.y, BAND.width - (0 if ep is None else badge.width), BAND.height)
        lines = fit(name, DISPLAY, 15, room.width - 4 * mm, room.height - 1.6 * mm)
        lines.draw_around(self.canvas, *room.centre, palette.title)
        if ep is not None:
            self.block(badge, palette.badge)
            x, y = badge.centre
            wrap(str(ep), DISPLAY, 20).draw_around(self.canvas, x, y + 1.3 * mm, INK)
            wrap("EP", BOLD, 6).draw_around(self.canvas, x, y - 3.7 * mm, INK)

    def block(self, box: Box, colour: Color | None, corner: float = 0) -> None:
        """Without colours to tell them apart, the parts of an ink-saving card get outlines."""
        self.canvas.setFillColor(colour or white)
        self.canvas.setStrokeColor(PENCIL)
        self.canvas.setLineWidth(0.5)
        outlined, filled = int(self.ink_saving), int(colour is not None)
        self.canvas.roundRect(box.x, box.y, box.width, box.height, corner, stroke=outlined, fill=filled)

    def _tab(self, face: Face, y: float, palette: Palette) -> None:
        """What the words below are. As in the rulebook, an arrow marks an effect for a repeat visit."""
        repeats = face["kind"] == "location" and face["effect"]
        label = wrap("VISIT AGAIN" if repeats else (face["side"] or face["kind"]).upper(), BOLD, 7)
        arrow = 4.4 * mm if repeats else 0
        width = label.width + arrow + 6 * mm
        tab = Box((CARD.width - width) / 2, y - 2.2 * mm, width, 4.4 * mm)
        self.block(tab, palette.band, corner=tab.height / 2)
        label.draw_around(self.canvas, (CARD.width - arrow) / 2, y, palette.title)
        if repeats:
            tip = tab.right - 3 * mm
            self.canvas.setStrokeColor(palette.title)
            self.canvas.setLineWidth(1)
            self.canvas.setLineCap(1)
            ends = ((-3.2 * mm, 0), (-1 * mm, 0.9 * mm), (-1 * mm, -0.9 * mm))
            self.canvas.lines([(tip, y, tip + across, y + up) for across, up in ends])

    def _words(self, effect: Block, flavour: Block, top: float, palette: Palette) -> None:
        middle = CARD.width / 2
        effect.draw(self.canvas, middle, top, palette.ink)
        if effect.lines and flavour.lines:
            top -= effect.height + _GAP
            self.canvas.setStrokeColor(PENCIL)
            self.canvas.setLineWidth(0.4)
            self.canvas.line(middle - 5 * mm, top + _GAP / 2, middle + 5 * mm, top + _GAP / 2)
        flavour.draw(self.canvas, middle, top, palette.soft)


def _blocks(face: Face) -> tuple[Block, Block]:
    """The effect and the flavour. Long words take room from the picture first, and then get smaller."""
    effect = face["effect"] or ("No ability." if face["side"] else "")
    letters = max(1, len(effect) + len(face["text"]))
    room = BAND.y - PANEL.y - _SHORTEST_PICTURE - 3 * _PADDING - _GAP
    scale = max(0.8, min(1, (120 / letters) ** 0.3))
    first = fit(effect, BOLD, 10 * scale, WORDS.width, room * max(0.55, len(effect) / letters - 0.1))
    return first, fit(face["text"], ITALIC, 8 * scale, WORDS.width, room - first.height)
