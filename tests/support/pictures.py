"""Pictures as cameras save them, and decks that name them."""

import io

from PIL import Image

from manors.deepwail.decks.archive import zipped

RED, GREEN, BLUE, YELLOW = (220, 30, 30), (30, 180, 60), (30, 60, 220), (240, 220, 40)
QUARTERS = [RED, GREEN, BLUE, YELLOW]
_UNDO_ORIENTATION = dict(zip(range(2, 9), map(Image.Transpose, (0, 3, 1, 5, 2, 6, 4)), strict=True))

STATION = """name = "Station"
back = "art/back.png"

[colours]
location = "#FE0"
paper = "101820"

[entrance]
name = "Airlock"

[[location]]
name = "Bridge"
copies = 3
ep = -2
bonus = 3
effect = "if calm: gain 12 or peek 2"
art = "art/Brücke.JPG"

[[character]]
name = "Ann"
art = "art/Brücke.JPG"
terrified_art = "art/ann.webp"

[[character]]
name = "Ben"
terrified_art = "bats"
"""


def photo(form="JPEG", size=(800, 600), orientation=1, colours=QUARTERS, mode="RGB", **options):
    """Four quarters in reading order once it is upright, and a camera's name in its EXIF."""
    image = Image.new("RGB", (2, 2))
    image.putdata(colours)
    image = image.resize(size, Image.Resampling.NEAREST).convert(mode)
    if orientation != 1:
        image = image.transpose(_UNDO_ORIENTATION[orientation])
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = orientation, "Secret camera"
    output = io.BytesIO()
    image.save(output, form, exif=exif, **options)
    return output.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def nearest_colour(image, x, y):
    """At fractions of the picture: one of the four if it is close, or else the pixel itself."""
    pixel = image.convert("RGB").getpixel((int(x * image.width), int(y * image.height)))
    close = (each for each in QUARTERS if all(abs(a - b) < 25 for a, b in zip(each, pixel, strict=True)))
    return next(close, pixel)


def quarters(image):
    return [nearest_colour(image, x, y) for y in (0.25, 0.75) for x in (0.25, 0.75)]


def station_files():
    return {
        "station.toml": STATION.encode(),
        "art/Brücke.JPG": photo(orientation=6),
        "art/ann.webp": photo("WEBP", (200, 150), colours=[GREEN] * 4),
        "art/back.png": photo("PNG", (630, 880), colours=QUARTERS[::-1]),
    }


def station_zip():
    return zipped(station_files().items())


def write_station(folder):
    (folder / "art").mkdir(parents=True)
    for name, data in station_files().items():
        (folder / name).write_bytes(data)
    return folder / "station.toml"
