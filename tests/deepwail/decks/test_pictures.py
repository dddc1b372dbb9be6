import io
import pickle
import random
import struct
import unicodedata
import zipfile
from collections import Counter

import pytest
from PIL import Image, ImageCms

from manors.deepwail import art
from manors.deepwail.decks import DeckError, load_deck
from manors.deepwail.decks.archive import to_zip, zipped
from manors.deepwail.decks.limits import MOST_PICTURE_BYTES
from manors.deepwail.decks.pictures import BadPicture, Crop, encode, for_cropping
from tests.deepwail.decks.files import read, rows_of, xlsx
from tests.deepwail.decks.test_fuzzing import ROUNDS, damaged
from tests.deepwail.strategies import sample_deck
from tests.support.pictures import (
    GREEN,
    QUARTERS,
    RED,
    STATION,
    opened,
    photo,
    quarters,
    station_files,
    station_zip,
    write_station,
)

FORMS = ("JPEG", "PNG", "WEBP")


def saved(image, form="PNG", **options):
    output = io.BytesIO()
    image.save(output, form, **options)
    return output.getvalue()


@pytest.mark.parametrize("form", FORMS)
def test_a_picture_is_turned_upright_and_loses_its_metadata(form):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for orientation in range(1, 9):
        original = photo(form, (80, 60), orientation, icc_profile=profile, xmp=b"Secret place")
        assert b"Secret" in original
        for kept in (encode("a", original), for_cropping("a", original)):
            assert (opened(kept).size, quarters(opened(kept))) == ((80, 60), QUARTERS), orientation
            assert b"Secret" not in kept
            assert "icc_profile" not in opened(kept).info


@pytest.mark.parametrize("form", FORMS)
def test_odd_exif_does_not_spoil_a_picture(form):
    orientation, resolution_as_text = (274, 3, 1, b"\6"), (282, 2, 3, b"72")
    tags = b"".join(struct.pack("<HHI4s", *tag) for tag in (orientation, resolution_as_text))
    for exif, size in ((b"II*\0\x08\0\0\0\2\0" + tags + bytes(4), (20, 40)), (b"nonsense", (40, 20))):
        original = saved(Image.new("RGB", (40, 20)), form, exif=b"Exif\0\0" + exif)
        assert opened(encode("a", original)).size == size


def test_a_phones_photo_is_made_small_and_cropped_as_it_is_seen():
    original = photo(size=(3024, 4032), orientation=6)
    whole, corner = (opened(encode("a", original, crop)) for crop in (Crop(), Crop(0.5, 0, 1, 0.25)))
    assert (whole.size, quarters(whole)) == ((900, 1200), QUARTERS)
    assert (corner.size, quarters(corner)) == ((1350, 900), [GREEN] * 4)


def test_other_kinds_of_pixel_keep_their_colours():
    for form, mode in (("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA")):
        assert quarters(opened(encode("a", photo(form, mode=mode))))[0] == RED
    assert quarters(opened(encode("a", photo(icc_profile=b"nonsense")))) == QUARTERS
    for image, grey in ((Image.new("I;16", (9, 9), 0x8000), 128), (Image.new("LA", (9, 9)), 255)):
        assert opened(encode("a", saved(image))).getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=3)


def test_a_kept_picture_is_kept_as_it_is_but_not_with_anything_after_it():
    kept = encode("a", photo())
    assert encode("a", kept) == kept
    assert b"Secret" not in encode("a", kept + b"Secret")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a whole PNG"),
        (lambda: photo()[:-500], "not a whole PNG"),
        (lambda: saved(Image.new("RGB", (9, 9)), "GIF"), "not a whole PNG"),
        (lambda: photo() + bytes(MOST_PICTURE_BYTES), "25 MB"),
        (lambda: saved(Image.new("1", (9000, 8000))), "65 megapixels"),
        (lambda: saved(Image.new("1", (15000, 15000))), "65 megapixels"),
    ],
)
def test_a_bad_picture_is_refused_by_name(make, cause):
    with pytest.raises(BadPicture, match=cause) as refusal:
        encode("cat.png", make())
    assert '"cat.png"' in str(pickle.loads(pickle.dumps(refusal.value)))


def test_a_folder_its_zip_and_our_own_zip_hold_the_same_deck(tmp_path):
    deck = load_deck(write_station(tmp_path))
    assert len(deck.pictures) == 3
    assert deck.locations[0].art == deck.characters[0].art
    assert quarters(opened(deck.pictures[deck.look.back])) == QUARTERS[::-1]
    for name, data in (("a.zip", station_zip()), ("no suffix", to_zip(deck))):
        assert (read(data, name), read(data, name).pictures) == (deck, deck.pictures)
    assert "pictures/01-bridge.webp" in zipfile.ZipFile(io.BytesIO(to_zip(deck))).namelist()


def test_a_zip_as_a_mac_makes_it_is_read():
    files = {
        f"My deck/{unicodedata.normalize('NFD', name).lower()}": data
        for name, data in station_files().items()
    }
    files |= {"__MACOSX/My deck/._station.toml": b"x", "My deck/~$old.xlsx": b"x", "My deck/art/": b""}
    accent = "\u0308".encode()
    unmarked = zipped((name.replace("\u0308", "@@"), data) for name, data in files.items())
    assert read(unmarked.replace(b"u@@cke", b"u" + accent + b"cke"), "a.zip") == read(station_zip(), "a.zip")


def test_a_workbook_in_a_zip_finds_its_pictures():
    header, *rows = rows_of(sample_deck("small"))
    rows[1][header.index("art")] = ".\\art\\hall.png"
    deck = read(zipped([("Ours.xlsx", xlsx(cards=[header, *rows])), ("art/hall.png", photo("PNG"))]), "a.zip")
    assert (deck.name, list(deck.pictures)) == ("Ours", [deck.locations[0].art])


def test_a_name_reaches_nothing_outside_the_folder_or_archive(tmp_path):
    (tmp_path / "out.png").write_bytes(photo("PNG"))
    file = write_station(tmp_path / "deck")
    (file.parent / "link.png").symlink_to(tmp_path / "out.png")
    (file.parent / "up").symlink_to(tmp_path)
    for name in (
        "../out.png",
        "art/../../out.png",
        "..\\out.png",
        tmp_path / "out.png",
        "link.png",
        "up/out.png",
    ):
        file.write_text(STATION.replace('"art/ann.webp"', f"'{name}'"), "utf-8")
        files = {f"deck/{each}": data for each, data in station_files().items()}
        files |= {"deck/station.toml": file.read_bytes(), "out.png": photo(), "deck/../out.png": photo()}
        (tmp_path / "a.zip").write_bytes(zipped(files.items()))
        for source in (file, tmp_path / "a.zip"):
            with pytest.raises(
                DeckError, match=r"row 22, column terrified_art: The picture .* is not in the"
            ):
                load_deck(source)


def test_an_uploaded_file_has_no_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write_station(tmp_path).parent)
    with pytest.raises(DeckError, match=r'4 problems(?s:.)*"art/back.png" is not in'):
        read(STATION.encode(), "station.toml")


def packed(method, **files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, data in (station_files() | files).items():
            archive.writestr(name, data)
    return output.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped([]), "one deck file.* has 0"),
        (lambda: packed(zipfile.ZIP_STORED, **{"b.csv": b""}), "one deck file.* has 2"),
        (lambda: station_zip()[:-40], "damaged"),
        (lambda: packed(zipfile.ZIP_BZIP2), "unusual way"),
        (lambda: packed(zipfile.ZIP_DEFLATED, **{"art/back.png": bytes(30_000_000)}), "25 MB"),
        (lambda: packed(zipfile.ZIP_DEFLATED, **{"station.toml": bytes(2_000_000)}), "1 MB"),
        (lambda: zipped((str(number), b"") for number in range(5001)), "5,?000 files"),
        (
            lambda: zipped(
                [("a.csv", b"kind,name,art\n" + b"".join(b"location,A,%d.png\n" % n for n in range(71)))]
            ),
            "70 pictures",
        ),
    ],
)
def test_a_bad_zip_is_refused_with_its_cause(make, cause):
    with pytest.raises(DeckError, match=cause):
        read(make(), "a.zip")


@pytest.mark.parametrize("form", FORMS)
def test_a_damaged_picture_gives_a_picture_or_our_error(form):
    chance, outcomes, original = random.Random(form), Counter(), photo(form, (24, 16), 6)
    for _ in range(ROUNDS):
        try:
            outcomes[opened(encode("a", damaged(original, chance))).format] += 1
        except BadPicture:
            outcomes["refused"] += 1
    assert set(outcomes) == {"WEBP", "refused"}


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_damaged_zip_gives_a_deck_or_our_error(method):
    tiny = {
        name: photo("PNG", (2, 2)) for name in station_files() if name.endswith((*art.FILE_SUFFIXES, "JPG"))
    }
    chance, outcomes, original = random.Random(method), Counter(), packed(method, **tiny)
    for _ in range(ROUNDS):
        data = bytearray(original)
        for _ in range(chance.choice((1, 3))):  # In place, so that the offsets still lead somewhere.
            data[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
        try:
            outcomes[read(chance.choice((bytes(data), damaged(original, chance))), "a.zip").name] += 1
        except DeckError:
            outcomes["refused"] += 1
    assert set(outcomes) == {"Station", "refused"}
