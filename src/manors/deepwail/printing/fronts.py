"""Drawing one side of a card, with its bottom left corner at the origin."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from manors.deepwail import art
from manors.deepwail.cards import Deck
from manors.deepwail.faces import Face
from manors.deepwail.look import legible
from manors.deepwail.printing.lettering import BOLD, DISPLAY, ITALIC, TextBlock, fit, wrap
from manors.deepwail.printing.options import PrintOptions
from manors.deepwail.printing.pictures import Rectangle, draw_own_picture, draw_picture
from manors.messages import msg, pmsg, translate

CARD = Rectangle(0, 0, 63 * mm, 88 * mm)
PANEL = CARD.inset(2.6 * mm)  # The dark edge around it hides a cut that wanders.
WORDS = PANEL.inset(2.8 * mm)
BAND = Rectangle(PANEL.x, PANEL.top - 12 * mm, PANEL.width, 12 * mm)
LARGEST_PICTURE = Rectangle(PANEL.x, BAND.y - 43 * mm, PANEL.width, 43 * mm)
BACK_PICTURE = PANEL.inset(-2 * mm)

NIGHT = HexColor("#1d1533")
_INK, _SOFT_INKS = "#2a1b33", ("#5d4a66", "#e3cfe0")
INK = HexColor(_INK)
ROSE = HexColor("#ffa3ad")
CANDLE = HexColor("#ffc857")
PENCIL = HexColor("#8a8490")

_CORNER = 2.4 * mm
_SHORTEST_PICTURE = 20 * mm
_PADDING = 2.4 * mm
_GAP = 3 * mm
_OVERLAP = 0.3 * mm  # The picture runs under the band, so that no hairline of paper shows between them.
_LARGEST_SYMBOL = 8.5 * mm
_SMALLEST_SYMBOL = 4 * mm
_SYMBOL_GAP = 0.36  # Of a symbol's width.
_DIGIT = 0.5  # Likewise.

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


class RowSymbol(NamedTuple):
    mark: Mark
    picture: str
    amount: int | None = None

    @property
    def width(self) -> float:
        """In symbols."""
        return 1 + _DIGIT * len(str(self.amount or ""))


@dataclass(frozen=True, slots=True)
class Palette:
    band: Color
    title: Color
    stock: Color
    ink: Color
    soft: Color
    heading: Color  # On the stock.


class Painter:
    def __init__(self, canvas: Canvas, deck: Deck, options: PrintOptions) -> None:
        self.canvas = canvas
        self.deck = deck
        self.ink_saving = options.ink_saving
        self.language = options.language

    def say(self, text: str) -> str:
        return translate(text, self.language)

    def back(self, picture: str) -> None:
        palette = self.begin("location")
        self._picture(picture, BACK_PICTURE, art.BACK)
        self.end(palette)

    def front(self, face: Face) -> None:
        palette = self.begin(face["side"] or face["kind"])
        sentence = face["effect"] or (msg("No ability.") if face["side"] else "")
        symbols = _symbols(face)
        size = _symbol_size(symbols)
        row = size and size + _PADDING / 2
        # The bonus stands with the flavour, in plain sight but apart from what a second visit does.
        bonus = self.say(face["bonus_text"]).replace("−", "–")  # The italic has no minus sign.
        aside = f"{bonus}\n{self.say(face['text'])}".strip()
        effect, flavour = _blocks(self.say(sentence), aside, row)
        needed = row + effect.height + flavour.height + _GAP * bool(effect.lines and flavour.lines)
        height = min(LARGEST_PICTURE.height, BAND.y - PANEL.y - needed - 3 * _PADDING)
        picture = Rectangle(PANEL.x, BAND.y - height, PANEL.width, height + _OVERLAP)
        self._picture(face["picture"], picture, art.picture(face["kind"], ""))
        self.block(picture, None)
        self.title(self.say(face["title"]), palette, face["ep"])
        if face["bonus"]:
            self._bonus(face["bonus"])
        self._tab(face, picture.y, palette)
        top = (picture.y - _PADDING + PANEL.y + needed) / 2
        if size:
            self._symbol_row(symbols, size, top, palette)
        self._words(effect, flavour, top - row, palette)
        self.end(palette)

    def begin(self, kind: str) -> Palette:
        """Lay the card's stock. Until `end`, drawing is clipped to its rounded panel."""
        palette = self._palette(kind)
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
            self.block(badge, white if self.ink_saving else ROSE if ep < 0 else CANDLE)
            x, y = badge.centre
            wrap(_signed(str(ep)), DISPLAY, 20 if ep > -10 else 16).draw_around(
                self.canvas, x, y + 1.3 * mm, INK
            )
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

    def _palette(self, kind: str) -> Palette:
        colours = self.deck.look.palette(kind)
        band, title, stock, ink = colours["band"], colours["band_ink"], colours["paper"], colours["ink"]
        if self.ink_saving:
            stock, ink = "#ffffff", _INK
        heading = legible(stock, band, ink)
        if self.ink_saving:
            band, title = stock, heading
        return Palette(*map(HexColor, (band, title, stock, ink, legible(stock, *_SOFT_INKS, ink), heading)))

    def _picture(self, name: str, box: Rectangle, fallback: str) -> None:
        if name in self.deck.pictures:
            draw_own_picture(self.canvas, name, self.deck.pictures[name], box, outlines=self.ink_saving)
        else:
            draw_picture(self.canvas, fallback if art.is_own(name) else name, box, outlines=self.ink_saving)

    def _bonus(self, bonus: int) -> None:
        """Under the EP: the symbol for a set, and what each other copy adds."""
        label, side = wrap(_signed(f"{bonus:+}"), DISPLAY, 13), 6.4 * mm
        width = side + label.width + 2.6 * mm
        badge = Rectangle(BAND.right - width - 1 * mm, BAND.y - side - 1 * mm, width, side)
        self.block(badge, white if self.ink_saving else CANDLE, corner=side / 2)
        self.symbol(art.symbol("set"), Rectangle(badge.x, badge.y, side, side))
        label.draw_around(self.canvas, badge.x + side + 0.6 * mm + label.width / 2, badge.centre[1], INK)

    def _symbol_row(self, symbols: list[RowSymbol], size: float, top: float, palette: Palette) -> None:
        gap, middle = size * _SYMBOL_GAP, top - size / 2
        x = (CARD.width - size * _row_width(symbols)) / 2
        for symbol in symbols:
            mark, name, amount = symbol
            self.symbol(name, Rectangle(x, top - size, size, size))
            if amount:
                number = wrap(str(amount), DISPLAY, 0.72 * size)
                number.draw_around(self.canvas, x + size * (1 + symbol.width) / 2, middle, palette.ink)
            self.canvas.setStrokeColor(palette.ink)
            self.canvas.setLineWidth(size / 22)
            self.canvas.setLineCap(1)
            left, right = x - 0.7 * gap, x - 0.3 * gap
            if mark == "or":
                self.canvas.line(left, middle - size / 3, right, middle + size / 3)
            elif mark == "then":
                self.canvas.lines([(left, middle + up * size / 7, right, middle) for up in (1, -1)])
            x += size * symbol.width + gap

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


def _signed(number: str) -> str:
    return number.replace("-", "−")


def _symbols(face: Face) -> list[RowSymbol]:
    """As on the screen: what sets the effect off, then its steps, with a stroke between choices."""
    row = [
        RowSymbol("or" if place else "", each["picture"], each["amount"])
        for step in face["symbols"]
        for place, each in enumerate(step)
    ]
    if row and face["kind"] in _CAUSES:
        return [RowSymbol("", _CAUSES[face["kind"]]), row[0]._replace(mark="then"), *row[1:]]
    return row


def _row_width(symbols: list[RowSymbol]) -> float:
    return sum(symbol.width + _SYMBOL_GAP for symbol in symbols) - _SYMBOL_GAP


def _symbol_size(symbols: list[RowSymbol]) -> float:
    """0 if there are none, or too many to be made out in one row."""
    size = min(_LARGEST_SYMBOL, WORDS.width / _row_width(symbols)) if symbols else 0
    return size if size >= _SMALLEST_SYMBOL else 0


def _blocks(effect: str, flavour: str, taken: float) -> tuple[TextBlock, TextBlock]:
    """Long words take room from the picture first, and then get smaller."""
    letters = max(1, len(effect) + len(flavour))
    room = BAND.y - PANEL.y - _SHORTEST_PICTURE - 3 * _PADDING - _GAP - taken
    scale = max(0.8, min(1, (120 / letters) ** 0.3))
    first = fit(effect, BOLD, 10 * scale, WORDS.width, room * max(0.55, len(effect) / letters - 0.1))
    return first, fit(flavour, ITALIC, 8 * scale, WORDS.width, room - first.height)
