"""The card with the rules on one side, and the ranks on the other."""

from reportlab.lib.units import mm

from manors.deepwail.effects import MEANINGS, Word
from manors.deepwail.printing.fronts import BAND, BANDS, CARD, INK, PANEL, WORDS, Painter
from manors.deepwail.printing.lettering import BOLD, DISPLAY, PLAIN, wrap
from manors.deepwail.ranks import RANKS

_RULES = {
    "Set up": "Pick two characters, CALM side up. Lay out the Entrance, and shuffle the rest.",
    "Reveal": "An encounter happens at once. A location goes on top of the pile, "
    "and its effect happens only if its name is already there.",
    "Abilities": "After a reveal, you may exhaust a character (turn them sideways) to use their ability.",
    "Leave": "Or reveal again. Leaving scores the EP of every location but the top one.",
    "PANIC": MEANINGS[Word.PANIC],
    "Next round": "Unexhaust both: TERRIFIED stays. Shuffle all but the Entrance back in. Play three rounds.",
}
_WORDS = {word.capitalize(): MEANINGS[word] for word in (Word.HURRY, Word.ESCAPE, Word.SHUFFLE_BACK)}
_TERM_WIDTH = 15.2 * mm
_SIZE = 6.6


def draw_rules(painter: Painter) -> None:
    palette = painter.begin("entrance")
    painter.title("How to play", palette)
    _draw_terms(painter, _RULES, BAND.y)
    painter.end(palette)


def draw_ranks(painter: Painter) -> None:
    palette = painter.begin("entrance")
    painter.title("Ranks", palette)
    top = BAND.y - 2 * mm
    above = None
    for name, lowest in reversed(RANKS.items()):
        scores = f"{lowest}–{above - 1}" if above else f"{lowest}+"
        wrap(scores, BOLD, 9).draw(painter.canvas, WORDS.x, top, BANDS["entrance"], centred=False)
        wrap(name, DISPLAY, 9).draw(painter.canvas, WORDS.x + _TERM_WIDTH, top, INK, centred=False)
        top -= 5.3 * mm
        above = lowest
    painter.canvas.setStrokeColor(BANDS["entrance"])
    painter.canvas.setLineWidth(0.4)
    painter.canvas.line(WORDS.x, top, CARD.width - WORDS.x, top)
    _draw_terms(painter, _WORDS, top)
    painter.end(palette)


def _draw_terms(painter: Painter, terms: dict[str, str], top: float) -> None:
    """Terms beside their meanings, spread evenly down to the card's foot."""
    meanings = [wrap(meaning, PLAIN, _SIZE, WORDS.width - _TERM_WIDTH) for meaning in terms.values()]
    gap = (top - PANEL.y - sum(meaning.height for meaning in meanings)) / (len(terms) + 1)
    for term, meaning in zip(terms, meanings, strict=True):
        top -= gap
        heading = wrap(term, BOLD, _SIZE, _TERM_WIDTH - 1 * mm)
        heading.draw(painter.canvas, WORDS.x, top, BANDS["entrance"], centred=False)
        meaning.draw(painter.canvas, WORDS.x + _TERM_WIDTH, top, INK, centred=False)
        top -= meaning.height
