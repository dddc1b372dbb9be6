"""A deck's cards as pictures: a PNG of each for a print shop, and sheets for Tabletop Simulator."""

import io
import math
from collections.abc import Callable, Sequence
from contextlib import closing

import pypdfium2
from PIL import Image
from reportlab.lib.units import inch, mm

from manors.deepwail.cards import Deck
from manors.deepwail.decks.archive import file_stem, zipped
from manors.deepwail.printing.document import make_pdf, make_sides
from manors.deepwail.printing.fronts import CARD
from manors.deepwail.printing.options import PrintFormat, PrintOptions

DPI = 300
BLEED = 3 * mm

# Tabletop Simulator's template has 10 × 7 cards, and its guide keeps a picture within 4096 × 4096.
_MOST_ACROSS, _MOST_DOWN, _LONGEST_SHEET = 10, 7, 4096
_ON_A_SHEET = _MOST_ACROSS * _MOST_DOWN - 1  # The last place shows what a hidden card looks like.
_HOW_TO = """In Tabletop Simulator, choose Objects > Components > Custom > Deck once for each part below.
Leave Sideways and Back is Hidden off. Stack the parts whose names begin with "deck".
"""


def png_cards(deck: Deck, options: PrintOptions) -> bytes:
    """Both sides of each different card. A front's name says how many copies the deck has."""
    stems = [(file_stem(card.name), card.copies) for card in deck.cards] + [("rules", 1)] * options.rules_card
    size = round((CARD.width + 2 * BLEED) / inch * DPI), round((CARD.height + 2 * BLEED) / inch * DPI)
    with closing(pypdfium2.PdfDocument(make_sides(deck, options, BLEED))) as sides:
        return zipped(
            (f"{card + 1:02}-{stem}-{side}.png", _saved(_rendered(sides, 2 * card + is_back, size), "PNG"))
            for card, (stem, copies) in enumerate(stems)
            for is_back, side in enumerate((f"front-x{copies}", "back"))
        )


def simulator_sheets(deck: Deck, options: PrintOptions) -> bytes:
    """The shuffled cards share a back. The Entrance, the characters and the rules card have their own."""
    cards = list(enumerate(deck.cards))
    drawn = [
        index for index, card in cards if card.kind in ("location", "encounter") for _ in range(card.copies)
    ]
    others = [index for index, _ in cards if index not in drawn] + [len(cards)] * options.rules_card
    parts = {
        f"deck-{first // _ON_A_SHEET + 1}": drawn[first : first + _ON_A_SHEET]
        for first in range(0, len(drawn), _ON_A_SHEET)
    } | {"others": others}
    back, files, notes = 2 * drawn[0] + 1, {}, [_HOW_TO]
    with closing(pypdfium2.PdfDocument(make_sides(deck, options, 0))) as sides:
        files["back.jpg"] = _saved(_rendered(sides, back, _card_size(1, 1)), "JPEG")
        for name, part in parts.items():
            has_own_backs = part is others
            files[f"{name}.jpg"] = _sheet(sides, [2 * card for card in part], back)
            if has_own_backs:
                files[f"{name}-backs.jpg"] = _sheet(sides, [2 * card + 1 for card in part], back)
            across, down = _grid(len(part))
            settings = {
                "Face": f"{name}.jpg",
                "Unique Backs": "on" if has_own_backs else "off",
                "Back": f"{name}-backs.jpg" if has_own_backs else "back.jpg",
                "Width": across,
                "Height": down,
                "Number": len(part),
            }
            notes.append("".join(f"{key}: {value}\n" for key, value in settings.items()))
    return zipped([("README.txt", "\n".join(notes).encode()), *files.items()])


WRITERS: dict[PrintFormat, Callable[[Deck, PrintOptions], bytes]] = {
    PrintFormat.PDF: make_pdf,
    PrintFormat.PNG: png_cards,
    PrintFormat.TABLETOP_SIMULATOR: simulator_sheets,
}


def _grid(cards: int) -> tuple[int, int]:
    """About square, with a place to spare for the hidden card."""
    down = max(2, min(_MOST_DOWN, math.ceil(math.sqrt((cards + 1) * CARD.width / CARD.height))))
    return max(2, math.ceil((cards + 1) / down)), down


def _card_size(across: int, down: int) -> tuple[int, int]:
    scale = min(DPI / inch, _LONGEST_SHEET / (across * CARD.width), _LONGEST_SHEET / (down * CARD.height))
    return int(CARD.width * scale), int(CARD.height * scale)


def _sheet(sides: pypdfium2.PdfDocument, pages: Sequence[int], hidden: int) -> bytes:
    across, down = _grid(len(pages))
    width, height = _card_size(across, down)
    sheet = Image.new("RGB", (across * width, down * height))
    images = {page: _rendered(sides, page, (width, height)) for page in {*pages, hidden}}
    for place, page in (*enumerate(pages), (across * down - 1, hidden)):
        sheet.paste(images[page], (place % across * width, place // across * height))
    return _saved(sheet, "JPEG")


def _rendered(sides: pypdfium2.PdfDocument, index: int, size: tuple[int, int]) -> Image.Image:
    with closing(sides[index]) as page:
        scale = max(wanted / side for wanted, side in zip(size, page.get_size(), strict=True))
        image: Image.Image = page.render(scale=scale).to_pil()  # Rounding may have added a pixel.
        return image.convert("RGB").crop((0, 0, *size))


def _saved(image: Image.Image, form: str) -> bytes:
    output = io.BytesIO()
    image.save(output, form, dpi=(DPI, DPI), quality=92, subsampling=0, compress_level=3)
    return output.getvalue()
