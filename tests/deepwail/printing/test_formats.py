import io
import re
import zipfile
from dataclasses import replace

import pytest
from pypdf import PdfReader

from manors.deepwail.decks import load_deck
from manors.deepwail.printing.document import make_pdf, warnings
from manors.deepwail.printing.formats import simulator_sheets
from manors.deepwail.printing.options import PrintOptions
from tests.deepwail.decks.files import read
from tests.deepwail.strategies import sample_deck
from tests.support.pictures import (
    GREEN,
    QUARTERS,
    nearest_colour,
    opened,
    quarters,
    station_zip,
    write_station,
)


@pytest.fixture(scope="module")
def deck():
    return read(station_zip(), "a.zip")


def unpacked(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("ink_saving", [False, True])
def test_the_pdf_has_each_picture_once_and_the_new_values(deck, ink_saving):
    pdf = make_pdf(deck, PrintOptions(ink_saving=ink_saving))
    assert pdf.count(b"/DCTDecode") == 3
    words = " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())
    assert re.search(r"Bridge ?−2 ?EP ?\+3 .* 12 2 .*\+3 EP for every other copy", words), words


def test_the_rules_card_counts_encounters_only_where_they_have_ep(deck):
    for each, counts in ((deck, False), (sample_deck("hoard"), True)):
        pages = PdfReader(io.BytesIO(make_pdf(each, PrintOptions()))).pages
        assert ("EP of the encounters" in " ".join(pages[-2].extract_text().split())) == counts


def test_print_warns_of_a_coarse_picture_and_does_without_a_lost_one(deck):
    assert warnings(deck) == ['A picture of "Ann" has 87 dpi. Under 200, it may print blurred.']
    lost = replace(deck, pictures={})
    assert len(warnings(lost)) == 3
    assert b"/DCTDecode" not in make_pdf(lost, PrintOptions())


def test_a_folder_is_packed_and_printed_as_png_cards_with_bleed(tmp_path, run_cli):
    file, packed, cards = write_station(tmp_path), tmp_path / "a.zip", tmp_path / "cards.zip"
    run_cli("deepwail", "pack", file, "-o", packed)
    assert load_deck(packed) == load_deck(file)
    assert "87 dpi" in run_cli("deepwail", "print", "--deck", packed, "--format", "png", "-o", cards)[2]
    images = {name: opened(data) for name, data in unpacked(cards.read_bytes()).items()}
    assert len(images) == 10
    assert {(image.size, round(image.info["dpi"][0])) for image in images.values()} == {((815, 1110), 300)}
    assert {image.getpixel(corner) for image in images.values() for corner in ((0, 0), (814, 1109))} == {
        (29, 21, 51)
    }
    front = images["02-bridge-front-x3.png"]
    assert [nearest_colour(front, x, y) for y in (0.3, 0.5) for x in (0.3, 0.6)] == QUARTERS
    assert front.getpixel((90, 130)) == (255, 238, 0)
    assert quarters(images["02-bridge-back.png"]) == QUARTERS[::-1]
    assert nearest_colour(images["03-ann-back.png"], 0.3, 0.3) == GREEN


def test_sheets_are_as_tabletop_simulator_cuts_them(deck):
    """RGB, within 4096 pixels and 10 × 7 cards, in reading order, and with the hidden card last."""
    large = replace(deck, locations=(replace(deck.locations[0], copies=70),))
    files = unpacked(simulator_sheets(large, PrintOptions()))
    parts = [dict(re.findall(r"(.+): (.+)", part)) for part in files["README.txt"].decode().split("\n\n")[1:]]
    keys = ("Width", "Height", "Number", "Unique Backs")
    assert [[part[key] for key in keys] for part in parts] == [
        ["10", "7", "69", "off"],
        ["2", "2", "1", "off"],
        ["3", "2", "4", "on"],
    ]

    def cut(part, key):
        sheet, across, down = opened(files[part[key]]), int(part["Width"]), int(part["Height"])
        assert (sheet.mode, sheet.width % across, sheet.height % down) == ("RGB", 0, 0)
        assert max(sheet.size) <= 4096
        width, height = sheet.width // across, sheet.height // down
        assert width / height == pytest.approx(63 / 88, abs=0.002)
        corners = [(x * width, y * height) for y in range(down) for x in range(across)]
        return [sheet.crop((x, y, x + width, y + height)) for x, y in corners]

    *fronts, hidden = cut(parts[0], "Face")
    assert {nearest_colour(front, 0.3, 0.3) for front in fronts} == {QUARTERS[0]}
    assert quarters(hidden) == quarters(opened(files[parts[0]["Back"]])) == QUARTERS[::-1]
    assert [nearest_colour(cut(parts[2], key)[1], 0.3, 0.3) for key in ("Face", "Back")] == [
        QUARTERS[0],
        GREEN,
    ]
