import io
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest
from pypdf import PdfReader
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from manors.deepwail import art
from manors.deepwail.cards import Rank
from manors.deepwail.decks import LITTLE, built_in_deck
from manors.deepwail.effects import Effect
from manors.deepwail.faces import face
from manors.deepwail.printing.document import make_pdf, warnings
from manors.deepwail.printing.fronts import PANEL, Painter
from manors.deepwail.printing.imposition import PAPER_SIZES, pages
from manors.deepwail.printing.lettering import TextBlock
from manors.deepwail.printing.options import Paper, PrintLayout, PrintOptions
from manors.deepwail.printing.pictures import draw_picture
from manors.deepwail.printing.rules_card import draw_ranks, draw_rules
from manors.deepwail.ranks import RANKS
from tests.deepwail.strategies import sample_deck
from tests.support.pseudo_language import PSEUDO, pseudo

SMALL, LONG = sample_deck("small"), sample_deck("long")


def printed(deck, **options):
    return PdfReader(io.BytesIO(make_pdf(deck, PrintOptions(**options))))


def pictures(page):
    """Each picture's name, and its centre in millimetres from the page's bottom left corner."""
    found = []

    def note(operator, operands, matrix, _):
        if operator == b"Do" and "symbol" not in operands[0]:
            x, y = (side / 2 for side in page["/Resources"]["/XObject"][operands[0]]["/BBox"][2:])
            centre = (matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5])
            found.append((operands[0].removeprefix("/FormXob."), centre[0] / mm, centre[1] / mm))

    page.extract_text(visitor_operand_before=note)
    return found


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (210, 297)), (Paper.LETTER, (215.9, 279.4))])
def test_backs_land_behind_their_fronts_on_a_part_filled_sheet_too(paper, size):
    document = printed(SMALL, paper=paper, rules_card=False)
    behind = {"entrance": "back-entrance", "stranger": "stranger-terrified", "door": "back", "shadow": "back"}
    fronts = [each for page in document.pages[::2] for each in pictures(page)]
    backs = [each for page in document.pages[1::2] for each in pictures(page)]
    assert Counter(name for name, *_ in fronts) == {"entrance": 1, "door": 8, "shadow": 4, "stranger": 2}
    for (front, front_x, front_y), (back, back_x, back_y) in zip(fronts, backs, strict=True):
        assert back == behind[front]
        assert back_x == pytest.approx(size[0] - front_x, abs=0.01)
        assert back_y == pytest.approx(front_y, abs=12)  # A front's picture sits above the middle.
    assert [side / mm for side in document.pages[0].mediabox[2:]] == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("layout", PrintLayout)
def test_cards_are_63_by_88_mm_and_mirror_each_other_within_the_printable_page(paper, layout):
    width, height = PAPER_SIZES[paper]
    slots = [slot for page in pages(11, PrintOptions(paper, layout)) for slot in page]
    boxes = {(slot.card, slot.is_back): slot.box for slot in slots}
    assert len(slots) == len(boxes) == 22
    for card in range(11):
        front, back = boxes[card, False], boxes[card, True]
        assert sorted((front.width, front.height)) == pytest.approx([63 * mm, 88 * mm])
        assert (back.x, back.y) == pytest.approx((width - front.right, front.y))
        assert min(front.x, front.y, width - front.right, height - front.top) > 7 * mm


def test_cut_marks_in_the_margins_line_up_with_the_cards_edges():
    operations = printed(SMALL).pages[0].get_contents().operations
    starts = {
        (round(point[0] / mm, 1), round(point[1] / mm, 1)) for point, name in operations if name == b"m"
    }
    assert {(10.5 + 63 * column, y) for column in range(4) for y in (15, 282)} <= starts
    assert {(x, 16.5 + 88 * row) for row in range(4) for x in (9, 201)} <= starts


def test_a_fold_over_card_has_both_its_tops_away_from_the_fold():
    [[front, back]] = pages(1, PrintOptions(layout=PrintLayout.FOLD))
    assert front.box.right < back.box.x
    assert (front.turn, back.turn) == (90, -90)


def test_an_offset_moves_only_the_backs():
    (front, back), (same, moved) = pages(1, PrintOptions()), pages(1, PrintOptions(offset_x=3, offset_y=-2))
    assert front == same
    assert (moved[0].box.x - back[0].box.x, moved[0].box.y - back[0].box.y) == pytest.approx((3 * mm, 2 * mm))


def test_the_pdf_is_all_vectors_and_embedded_fonts_and_keeps_its_polish():
    document = printed(LONG)
    for page in document.pages:
        for form in page["/Resources"]["/XObject"].values():
            assert form["/Subtype"] == "/Form"
            used = {word for word, then in pairwise(form.get_data().decode().split()) if then == "gs"}
            assert used == set(form["/Resources"].get("/ExtGState", ()))
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())
    front, back = (" ".join(page.extract_text().split()) for page in document.pages)
    room = LONG.locations[0]
    assert (len(room.name), len(room.text)) == (60, 300)
    assert all(words in front for words in (room.name, room.text, LONG.encounters[0].effect.by_hand))
    assert "How to play" in front
    assert all(rank in back for rank in RANKS)
    assert document.trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"


def test_an_ink_saving_print_fills_nothing_but_letters():
    page = printed(SMALL, ink_saving=True).pages[0]
    for stream in (page.get_contents(), *page["/Resources"]["/XObject"].values()):
        colour = None
        for line in stream.get_data().decode("latin-1").splitlines():
            colour = line if line.endswith(" rg") else colour
            assert not line.endswith(("f", "f*", "B", "B*")) or colour == "1 1 1 rg"


WIDEST = replace(LONG.locations[0], name="W" * 60, text="W" * 300, effect=Effect(by_hand="Ж" * 300))
RICHEST = replace(WIDEST, ep=-99, bonus=-99, effect=Effect.parse("if calm: gain 20 or lose 20, peek 3"))
MOST_RANKS = replace(LONG, own_ranks=tuple(Rank(f"{n} {'W' * 5 * n}"[:60], 8000 * n + 1) for n in range(12)))


@pytest.mark.parametrize(
    "draw",
    [
        *(lambda painter, card=card: painter.front(face(card)) for card in (*LONG.cards, WIDEST, RICHEST)),
        draw_rules,
        *(partial(draw_ranks, deck=deck) for deck in (SMALL, MOST_RANKS, built_in_deck(LITTLE))),
    ],
)
@pytest.mark.parametrize("language", ["en", PSEUDO])
def test_words_and_symbols_stay_on_their_card_and_off_each_other(monkeypatch, draw, language):
    boxes = []

    def measure(block, _canvas, x, top, _colour, centred=True):
        left = x - block.width / 2 if centred else x
        slack = 0.15 * block.size  # Lines may share the air above and below their letters.
        if block.lines:
            boxes.append((left, top - block.height + slack, left + block.width, top - slack))

    monkeypatch.setattr(TextBlock, "draw", measure)
    monkeypatch.setattr(
        Painter, "symbol", lambda _, __, box: boxes.append((box.x, box.y, box.right, box.top))
    )
    draw(Painter(Canvas(io.BytesIO()), SMALL, PrintOptions(language=language)))
    assert len(boxes) >= 3
    for index, (left, foot, right, top) in enumerate(boxes):
        assert PANEL.x < left < right < PANEL.right
        assert PANEL.y < foot < top < PANEL.top
        assert not any(
            left < x2 and x1 < right and foot < y2 and y1 < top for x1, y1, x2, y2 in boxes[:index]
        )


def test_a_card_shows_its_effect_in_symbols(monkeypatch):
    drawn = []
    monkeypatch.setattr(Painter, "symbol", lambda _, name, __: drawn.append(name))
    Painter(Canvas(io.BytesIO()), SMALL, PrintOptions()).front(face(SMALL.locations[0]))
    assert drawn == ["symbol-again", "symbol-exhaust", "symbol-panic"]


def all_text(document):
    return " ".join(word for page in document.pages for word in page.extract_text().split())


def test_the_rules_card_has_the_decks_own_ranks():
    text = all_text(printed(built_in_deck(LITTLE)))
    assert "28+ Brave Lion 16–27 Clever Fox" in text
    assert not any(rank in text for rank in RANKS)


def test_a_built_in_deck_prints_wholly_in_the_language_and_a_players_words_as_they_are():
    assert re.findall("[A-Za-z]{2,}", all_text(printed(built_in_deck(LITTLE), language=PSEUDO))) == []
    text = all_text(printed(SMALL, language=PSEUDO))
    assert "Hall" in text
    assert pseudo("Ranks") in text


def test_a_missing_glyph_is_warned_of_by_card_name():
    deck = replace(LONG, encounters=(replace(LONG.encounters[0], text="Tea 茶"),))
    assert warnings(LONG) == []
    assert warnings(deck) == ['"Señora Grey" has letters that will print as boxes: "茶".']
    assert warnings(replace(LONG, own_ranks=(Rank("王", 1),)))[0].startswith('"王" has letters')


def test_every_picture_can_be_printed():
    canvas = Canvas(io.BytesIO())
    names = {art.picture("character", name, terrified=side) for name in art.NAMES for side in (False, True)}
    for name in names:
        draw_picture(canvas, name, PANEL, outlines=False)
    assert all(map(canvas.hasForm, names))
