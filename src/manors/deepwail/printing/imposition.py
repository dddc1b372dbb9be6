"""Where each side of each card goes on the paper."""

from collections.abc import Iterator
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

from manors.deepwail.printing.fronts import CARD
from manors.deepwail.printing.options import Paper, PrintLayout, PrintOptions
from manors.deepwail.printing.pictures import Rectangle

PAPER_SIZES = {Paper.A4: A4, Paper.LETTER: LETTER}

_ACROSS = _DOWN = 3
_FOLDED_DOWN = 4
_FOLD_MARGIN = 2 * mm  # Between the fold and a card's foot, to be cut off.


@dataclass(frozen=True, slots=True)
class Slot:
    """`turn` is in degrees, anticlockwise."""

    card: int
    is_back: bool
    box: Rectangle
    turn: int = 0


def pages(cards: int, options: PrintOptions) -> Iterator[list[Slot]]:
    return (_folded if options.layout is PrintLayout.FOLD else _duplex)(cards, options)


def _duplex(cards: int, options: PrintOptions) -> Iterator[list[Slot]]:
    """A page of fronts, then their backs as they lie once the sheet is turned over its long edge."""
    width, height = PAPER_SIZES[options.paper]
    left, top = (width - _ACROSS * CARD.width) / 2, (height + _DOWN * CARD.height) / 2
    for first in range(0, cards, _ACROSS * _DOWN):
        fronts, backs = [], []
        for card in range(first, min(cards, first + _ACROSS * _DOWN)):
            row, column = divmod(card - first, _ACROSS)
            x, y = left + column * CARD.width, top - (row + 1) * CARD.height
            behind = width - x - CARD.width + options.offset_x * mm, y - options.offset_y * mm
            fronts.append(Slot(card, False, Rectangle(x, y, CARD.width, CARD.height)))
            backs.append(Slot(card, True, Rectangle(*behind, CARD.width, CARD.height)))
        yield fronts
        yield backs


def _folded(cards: int, options: PrintOptions) -> Iterator[list[Slot]]:
    """Front and back lie foot to foot, either side of a fold down the middle of the page."""
    width, height = PAPER_SIZES[options.paper]
    top = (height + _FOLDED_DOWN * CARD.width) / 2
    sides = ((False, width / 2 - _FOLD_MARGIN - CARD.height, 90), (True, width / 2 + _FOLD_MARGIN, -90))
    for first in range(0, cards, _FOLDED_DOWN):
        yield [
            Slot(
                card,
                is_back,
                Rectangle(x, top - (card - first + 1) * CARD.width, CARD.height, CARD.width),
                turn,
            )
            for card in range(first, min(cards, first + _FOLDED_DOWN))
            for is_back, x, turn in sides
        ]
