"""The card with the rules on one side, and the deck's ranks on the other."""

from collections.abc import Mapping

from reportlab.lib.units import mm

from manors.deepwail import art
from manors.deepwail.cards import Deck, effects_of
from manors.deepwail.decks import deck_words
from manors.deepwail.effects import MEANINGS, NAMES, Effect, Word
from manors.deepwail.printing.fronts import BAND, CARD, PANEL, WORDS, Painter, Palette
from manors.deepwail.printing.lettering import BOLD, DISPLAY, PLAIN, fit, wrap
from manors.deepwail.printing.pictures import Rectangle
from manors.messages import msg, pmsg

Terms = Mapping[str, tuple[str, str]]  # By its symbol, each term and its meaning.

# Translators: the printed rules card is small, so keep these short.
_RULES: Terms = {
    "shuffle": (
        pmsg("rules card", "Set up"),
        pmsg("rules card", "Pick two characters, CALM side up. Lay out the Entrance, and shuffle the rest."),
    ),
    "reveal": (
        pmsg("rules card", "Reveal"),
        pmsg(
            "rules card",
            "An encounter happens at once. A location goes on top of the pile, "
            "and its effect happens only if its name is already there.",
        ),
    ),
    "ability": (
        pmsg("rules card", "Abilities"),
        pmsg(
            "rules card",
            "After a reveal, you may exhaust a character (turn them sideways) to use their ability.",
        ),
    ),
    "leave": (
        pmsg("rules card", "Leave"),
        pmsg("rules card", "Or reveal again. Leaving scores the EP of every location but the top one."),
    ),
    "panic": (pmsg("rules card", "PANIC"), MEANINGS[Word.PANIC]),
    "unexhaust": (
        pmsg("rules card", "Next round"),
        pmsg(
            "rules card",
            "Unexhaust both: TERRIFIED stays. Shuffle all but the Entrance back in. Play three rounds.",
        ),
    ),
}
_LEAVE_WITH_ENCOUNTERS = pmsg(
    "rules card",
    "Or reveal again. Leaving scores the EP of the encounters, and of every location but the top one.",
)
# The back has room for three of the deck's words. Those that a card's own sentence explains least come first.
_EXPLAINED = (
    Word.BANK,
    Word.SHIELD,
    Word.HURRY,
    Word.DISCARD,
    Word.ESCAPE,
    Word.SHUFFLE_BACK,
    Word.CALM,
    Word.PEEK,
    Word.EXHAUST,
    Word.UNEXHAUST,
)
_MOST_EXPLAINED = 3

_SYMBOL = 5.4 * mm
_INDENT = _SYMBOL + 1.4 * mm
_SMALLEST_GAP = 0.7 * mm
_SIZE = 6.6
_RANK_HEIGHT = 5.3 * mm
_RANKS_HEIGHT = 38 * mm


def draw_rules(painter: Painter) -> None:
    palette = painter.begin("entrance")
    painter.title(painter.say(msg("How to play")), palette)
    terms = dict(_RULES)
    if any(card.ep for card in painter.deck.encounters):
        terms["leave"] = terms["leave"][0], _LEAVE_WITH_ENCOUNTERS
    _draw_terms(painter, palette, terms, BAND.y)
    painter.end(palette)


def draw_ranks(painter: Painter, deck: Deck) -> None:
    palette = painter.begin("entrance")
    painter.title(painter.say(pmsg("rules card", "Ranks")), palette)
    foot = _draw_ladder(painter, palette, deck, BAND.y - 1.5 * mm)
    effects = (effect for card in deck.cards for effect in effects_of(card) if isinstance(effect, Effect))
    used = {word for effect in effects for word in effect.words}
    if explained := [word for word in _EXPLAINED if word in used][:_MOST_EXPLAINED]:
        painter.canvas.setStrokeColor(palette.heading)
        painter.canvas.setLineWidth(0.4)
        painter.canvas.line(WORDS.x, foot, CARD.width - WORDS.x, foot)
        _draw_terms(painter, palette, {word: (NAMES[word], MEANINGS[word]) for word in explained}, foot)
    painter.end(palette)


def _draw_ladder(painter: Painter, palette: Palette, deck: Deck, top: float) -> float:
    """The highest rank first. Returns the height at which the list ends."""
    names, lowest = list(map(deck_words(deck), deck.ranks)), list(deck.ranks.values())
    height = min(_RANK_HEIGHT, _RANKS_HEIGHT / len(names))
    size = min(9, height / 1.25)
    totals = [
        wrap(_span(low, above), BOLD, size) for low, above in zip(lowest, [*lowest[1:], None], strict=True)
    ]
    indent = max(total.width for total in totals) + 3 * mm
    for name, total in zip(reversed(names), reversed(totals), strict=True):
        title = fit(painter.say(name), DISPLAY, size, WORDS.width - indent, height)
        for block, x, colour in ((total, WORDS.x, palette.heading), (title, WORDS.x + indent, palette.ink)):
            block.draw(painter.canvas, x, top - (height - block.height) / 2, colour, centred=False)
        top -= height
    return top - 1 * mm


def _span(lowest: int, above: int | None) -> str:
    if above is None:
        return f"{lowest}+"
    return f"{lowest}–{above - 1}" if above - 1 > lowest else str(lowest)


def _draw_terms(painter: Painter, palette: Palette, terms: Terms, top: float) -> None:
    """Spread evenly down to the card's foot, in smaller type where the language needs it."""
    size, width = _SIZE, WORDS.width - _INDENT
    while True:
        blocks = [
            (wrap(painter.say(term), BOLD, size, width), wrap(painter.say(meaning), PLAIN, size, width))
            for term, meaning in terms.values()
        ]
        needed = sum(term.height + meaning.height for term, meaning in blocks)
        gap = (top - PANEL.y - needed) / (len(terms) + 1)
        if gap >= _SMALLEST_GAP:
            break
        size *= 0.98
    for word, (term, meaning) in zip(terms, blocks, strict=True):
        top -= gap
        painter.symbol(art.symbol(word), Rectangle(WORDS.x, top - _SYMBOL, _SYMBOL, _SYMBOL))
        term.draw(painter.canvas, WORDS.x + _INDENT, top, palette.heading, centred=False)
        meaning.draw(painter.canvas, WORDS.x + _INDENT, top - term.height, palette.ink, centred=False)
        top -= term.height + meaning.height
