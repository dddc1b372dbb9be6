"""The PDF of a deck."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from manors.deepwail.cards import Character, Deck, effects_of
from manors.deepwail.decks import deck_words
from manors.deepwail.faces import face
from manors.deepwail.printing.fronts import BACK_PICTURE, CARD, LARGEST_PICTURE, NIGHT, PENCIL, Painter
from manors.deepwail.printing.imposition import PAPER_SIZES, Slot, pages
from manors.deepwail.printing.lettering import PLAIN, fit, font, missing_letters
from manors.deepwail.printing.options import PrintLayout, PrintOptions
from manors.deepwail.printing.pictures import resolution
from manors.deepwail.printing.rules_card import draw_ranks, draw_rules
from manors.messages import msg, translate
from manors.spelling import quoted

LEAST_DPI = 200

_FRONT_BLEED = 1.5 * mm
_BACK_BLEED = 4 * mm  # As far as a printer's second side drifts.
_MARK = 4.5 * mm
_CROSS = 1.2 * mm

_HOW_TO_PRINT = {
    PrintLayout.DUPLEX: msg("Print at actual size on both sides, flipping on the long edge."),
    PrintLayout.FOLD: msg("Print at actual size. Fold on the dashed line, glue, and then cut."),
}

Side = Callable[[], None]


class PrintedCard(NamedTuple):
    sides: tuple[Side, Side]
    copies: int


def make_pdf(deck: Deck, options: PrintOptions) -> bytes:
    output = io.BytesIO()
    canvas = _canvas(output, PAPER_SIZES[options.paper], options)
    _describe(canvas, deck, options)
    cards = [card.sides for card in _cards(canvas, deck, options) for _ in range(card.copies)]
    for slots in pages(len(cards), options):
        is_cut_side = not slots[0].is_back
        if not options.ink_saving:
            _draw_edges(canvas, slots, _FRONT_BLEED if is_cut_side else _BACK_BLEED)
        for slot in slots:
            _place(canvas, slot, cards[slot.card][slot.is_back])
        _draw_crosses(canvas, slots)
        if is_cut_side:
            _draw_cut_marks(canvas, slots)
            _draw_instructions(canvas, slots, options)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def make_sides(deck: Deck, options: PrintOptions, bleed: float) -> bytes:
    """A PDF with a page for the front of each different card, and the next for its back."""
    output, page = io.BytesIO(), CARD.inset(-bleed)
    canvas = _canvas(output, (page.width, page.height), options)
    for draw in (side for card in _cards(canvas, deck, options) for side in card.sides):
        canvas.translate(bleed, bleed)
        if not options.ink_saving:
            _draw_edges(canvas, [Slot(0, False, CARD)], bleed + 1 * mm)
        draw()
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def warnings(deck: Deck) -> list[str]:
    return [*_letter_warnings(deck), *dict.fromkeys(_picture_warnings(deck))]


def _picture_warnings(deck: Deck) -> Iterator[str]:
    for owner, name in deck.own_pictures:
        box = BACK_PICTURE if name in (deck.look.back, deck.look.entrance_back) else LARGEST_PICTURE
        if name not in deck.pictures:
            yield msg("A picture of {name} is missing, so a built-in one will print.", name=quoted(owner))
        elif (dpi := int(resolution(deck.pictures[name], box))) < LEAST_DPI:
            blurred = msg("A picture of {name} has {dpi} dpi. Under {least}, it may print blurred.")
            yield blurred.format(name=quoted(owner), dpi=dpi, least=LEAST_DPI)


def _letter_warnings(deck: Deck) -> list[str]:
    """A sentence for each card or rank that has letters which the embedded typefaces lack."""
    printed = [(card.name, card.text, *(each.by_hand for each in effects_of(card))) for card in deck.cards]
    return [
        msg(
            "{name} has letters that will print as boxes: {letters}.",
            name=quoted(name),
            letters=quoted(missing),
        )
        for name, *others in (*printed, *((rank.name,) for rank in deck.own_ranks))
        if (missing := missing_letters("".join([name, *others])))
    ]


def _describe(canvas: Canvas, deck: Deck, options: PrintOptions) -> None:
    canvas.setTitle(translate(deck_words(deck)(deck.name), options.language))
    canvas.setAuthor("")
    subject = msg("Cards for A Night in Deepwail Manor, an unofficial edition")
    canvas.setSubject(translate(subject, options.language))
    canvas.setCreator("Manors")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference(
        "Duplex", "Simplex" if options.layout is PrintLayout.FOLD else "DuplexFlipLongEdge"
    )


def _canvas(output: io.BytesIO, size: tuple[float, float], options: PrintOptions) -> Canvas:
    embedded: Any = font(PLAIN).fontName  # Or Helvetica is named too. ReportLab's stubs expect a number.
    return Canvas(output, size, initialFontName=embedded, invariant=True, lang=options.language)


def _cards(canvas: Canvas, deck: Deck, options: PrintOptions) -> Iterator[PrintedCard]:
    painter, words = Painter(canvas, deck, options), deck_words(deck)
    for card in deck.cards:
        front, turned = (face(card, terrified, words, deck.look) for terrified in (False, True))
        back = (
            partial(painter.front, turned)
            if isinstance(card, Character)
            else partial(painter.back, front["back"])
        )
        yield PrintedCard((partial(painter.front, front), back), card.copies)
    if options.rules_card:
        yield PrintedCard((partial(draw_rules, painter), partial(draw_ranks, painter, deck)), 1)


def _place(canvas: Canvas, slot: Slot, draw: Side) -> None:
    canvas.saveState()
    canvas.translate(*slot.box.centre)
    canvas.rotate(slot.turn)
    canvas.translate(-CARD.width / 2, -CARD.height / 2)
    draw()
    canvas.restoreState()


def _draw_edges(canvas: Canvas, slots: list[Slot], bleed: float) -> None:
    """Every side has the same dark edge, so neighbours bleed into each other and one cut parts them."""
    canvas.setFillColor(NIGHT)
    for slot in slots:
        edge = slot.box.inset(-bleed)
        canvas.rect(edge.x, edge.y, edge.width, edge.height, stroke=0, fill=1)


def _draw_crosses(canvas: Canvas, slots: list[Slot]) -> None:
    """At each front's corners, for when the margins and their marks are already cut away."""
    fronts = [slot.box for slot in slots if not slot.is_back]
    canvas.setStrokeColor(PENCIL)
    canvas.setLineWidth(0.3)
    for x, y in [(x, y) for box in fronts for x in (box.x, box.right) for y in (box.y, box.top)]:
        canvas.lines([(x - _CROSS, y, x + _CROSS, y), (x, y - _CROSS, x, y + _CROSS)])


def _draw_cut_marks(canvas: Canvas, slots: list[Slot]) -> None:
    xs = sorted({round(x, 3) for slot in slots for x in (slot.box.x, slot.box.right)})
    ys = sorted({round(y, 3) for slot in slots for y in (slot.box.y, slot.box.top)})
    near, far = _FRONT_BLEED, _FRONT_BLEED + _MARK
    canvas.setStrokeColor(black)
    canvas.setLineWidth(0.4)
    canvas.lines([(x, ys[0] - near, x, ys[0] - far) for x in xs])
    canvas.lines([(x, ys[-1] + near, x, ys[-1] + far) for x in xs])
    canvas.lines([(xs[0] - near, y, xs[0] - far, y) for y in ys])
    canvas.lines([(xs[-1] + near, y, xs[-1] + far, y) for y in ys])


def _draw_instructions(canvas: Canvas, slots: list[Slot], options: PrintOptions) -> None:
    """In the left margin, beside the first card: Letter leaves no room above or below."""
    width, height = PAPER_SIZES[options.paper]
    if options.layout is PrintLayout.FOLD:
        canvas.setDash(4, 3)
        canvas.line(width / 2, 0, width / 2, height)
    x, y = slots[0].box.x - 3.5 * mm, slots[0].box.centre[1]
    canvas.translate(x, y)
    canvas.rotate(90)
    how = translate(_HOW_TO_PRINT[options.layout], options.language)
    fit(how, PLAIN, 5, slots[0].box.height - 2 * mm, 6).draw_around(canvas, 0, 0, black)
