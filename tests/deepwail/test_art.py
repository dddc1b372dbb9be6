import re
from xml.etree import ElementTree

import pytest
from reportlab.pdfbase.ttfonts import TTFontFile

from manors.deepwail import art
from manors.deepwail.decks import starter_deck
from manors.deepwail.ranks import RANKS, rank_picture

CARD_PICTURES = [*art.NAMES, *(art.picture("character", name, terrified=True) for name in art.CHARACTERS)]
VIEW_BOXES = {
    **dict.fromkeys(CARD_PICTURES, "0 0 240 180"),
    **dict.fromkeys(map(art.symbol, art.SYMBOLS), "0 0 48 48"),
    **dict.fromkeys((*art.BACKS, art.ENTRANCE_BACK), "0 0 252 352"),
    **dict.fromkeys(map(rank_picture, (None, *range(len(RANKS)))), "0 0 360 180"),
}
PAINT = {
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-linecap",
    "stroke-linejoin",
}
GEOMETRY = {
    "g": {"transform"},
    "path": {"d"},
    "rect": {"x", "y", "width", "height", "rx"},
    "circle": {"cx", "cy", "r"},
    "ellipse": {"cx", "cy", "rx", "ry"},
}


def test_every_name_has_a_file_and_every_file_a_name():
    assert {path.stem for path in art.FOLDER.glob("*.svg")} == set(VIEW_BOXES)


def test_no_two_pictures_are_the_same():
    assert len({art.path(name).read_text() for name in VIEW_BOXES}) == len(VIEW_BOXES)


@pytest.mark.parametrize("name", VIEW_BOXES)
def test_a_picture_is_small_and_holds_only_what_a_pdf_can_draw(name):
    assert art.path(name).stat().st_size < 14_000
    root = ElementTree.parse(art.path(name)).getroot()
    assert root.attrib == {"viewBox": VIEW_BOXES[name]}
    for element in root.iterfind(".//*"):
        assert set(element.attrib) <= PAINT | GEOMETRY[element.tag.rpartition("}")[2]]
        assert re.fullmatch(r"[MLHVCSQTZmlhvcsqtz\d .-]*", element.get("d", ""))
        for paint in ("fill", "stroke"):
            assert re.fullmatch("none|#[0-9a-f]{6}", element.get(paint, "none"))


def test_each_built_in_card_has_a_picture_of_its_own():
    deck = starter_deck()
    cards = (deck.entrance, *deck.locations, *deck.encounters, *deck.characters)
    pictures = {art.picture(card.kind, card.art) for card in cards}
    assert len(pictures) == len(cards)
    assert len(set(art.NAMES) - pictures) >= 12


@pytest.mark.parametrize("asked", [None, "", "../back"])
def test_a_card_without_a_known_picture_gets_its_kinds_own(asked):
    assert art.picture("location", asked) == "door"
    assert art.picture("character", asked, terrified=True) == "stranger-terrified"


def test_a_character_with_a_scene_for_a_picture_keeps_it_when_terrified():
    assert art.picture("character", "house-cat", terrified=True) == "house-cat"


def test_the_display_font_has_latin_and_latin_extended():
    assert set(map(ord, "Łódź Señora Şığ Őrség Žluť")) <= set(TTFontFile(str(art.DISPLAY_FONT)).charToGlyph)
