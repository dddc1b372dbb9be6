"""Turning a picture as someone saved it into the one form that decks keep: a small WebP with no metadata."""

import hashlib
import io
import math
import struct
import warnings
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageCms
from PIL.ExifTags import Base as Tag

from manors.deepwail.decks.draft import DeckError, DeckProblem
from manors.deepwail.decks.limits import MOST_PICTURE_BYTES, MOST_PICTURE_PIXELS
from manors.deepwail.decks.remarks import Remark
from manors.spelling import quoted

KEPT_SIDE = 900  # The shorter one, in pixels. That prints at over 300 dpi, even on a back.
_CROPPING_SIDE = 2400
_LONGEST_SIDE = 4000
_SIDEWAYS = (5, 6, 7, 8)  # EXIF orientations.
# `ImageOps.exif_transpose` also writes the other tags back, and fails on one that has an odd type.
_TO_UPRIGHT: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Crop(NamedTuple):
    """In fractions of the upright picture."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1


WHOLE = Crop()


class BadPicture(DeckError):
    def __init__(self, remark: Remark) -> None:
        super().__init__(DeckProblem.of(remark))
        self.args = (remark,)  # So that it comes back whole from a worker.
        self.remark = remark


def name_of(picture: bytes) -> str:
    return f"{hashlib.sha256(picture).hexdigest()[:32]}.webp"


def encode(filename: str, data: bytes, crop: Crop = WHOLE) -> bytes:
    """One that has our form already stays as it is, so that it keeps its name and loses nothing in travel."""
    image, is_whole = _decode(filename, data, crop, KEPT_SIDE)
    return data if is_whole and _is_bare_webp(data) else _saved(image, "WEBP", quality=85)


def for_cropping(filename: str, data: bytes) -> bytes:
    """An upright JPEG. Browsers differ over EXIF, so they crop this rather than the file."""
    return _saved(_decode(filename, data, WHOLE, _CROPPING_SIDE)[0], "JPEG", quality=92, subsampling=0)


def _decode(filename: str, data: bytes, crop: Crop, side: int) -> tuple[Image.Image, bool]:
    """The part in sRGB, with at most `side` pixels on its shorter side, and whether that is every pixel."""

    def refusal(code: str, most: int = 0) -> BadPicture:
        return BadPicture(Remark(code, values={"written": quoted(filename), "most": str(most // 10**6)}))

    if len(data) > MOST_PICTURE_BYTES:
        raise refusal("picture_bytes", MOST_PICTURE_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of odd EXIF, and of sizes that are refused below.
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            size = image.size
            if math.prod(size) > MOST_PICTURE_PIXELS:
                raise Image.DecompressionBombError
            part = _cropped(image, crop, side)
    except Image.DecompressionBombError:
        raise refusal("picture_pixels", MOST_PICTURE_PIXELS) from None
    except Exception as error:  # Pillow's readers raise errors of many kinds on a damaged file.
        raise refusal("picture_unreadable") from error
    return part, part.size == size


def _cropped(image: Image.Image, crop: Crop, side: int) -> Image.Image:
    orientation = _orientation(image)
    width, height = image.size[::-1] if orientation in _SIDEWAYS else image.size
    across, down = width * (crop.right - crop.left), height * (crop.bottom - crop.top)
    scale = min(1, side / min(across, down), _LONGEST_SIDE / max(across, down))
    # A JPEG is then decoded at a half, a quarter or an eighth, if that is enough.
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    profile = image.info.get("icc_profile")
    image = _opaque(image)
    if orientation in _TO_UPRIGHT:
        image = image.transpose(_TO_UPRIGHT[orientation])
    box = (
        crop.left * image.width,
        crop.top * image.height,
        crop.right * image.width,
        crop.bottom * image.height,
    )
    size = max(1, round(across * scale)), max(1, round(down * scale))
    image = image.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=3)
    if profile:
        with suppress(ImageCms.PyCMSError):  # As in a browser, a profile that makes no sense is ignored.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    image = image.convert("RGB")
    image.info = {}
    return image


def _orientation(image: Image.Image) -> object:
    """As in a browser, EXIF that makes no sense is ignored."""
    if image.format == "PNG":
        image.load()  # Its EXIF may follow its pixels, and damage to those must not be ignored.
    try:
        return image.getexif().get(Tag.Orientation)
    except (SyntaxError, ValueError, struct.error):
        return None


def _opaque(image: Image.Image) -> Image.Image:
    """With eight bits a channel, and on white where it was transparent."""
    if image.mode == "I;16":  # Converting would cut it off at 255.
        return image.point(lambda grey: grey / 257).convert("L")
    if image.has_transparency_data:
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _is_bare_webp(data: bytes) -> bool:
    """One lossy chunk and nothing else, which leaves no place for metadata, and no larger than ours."""
    is_one_chunk = data[8:16] == b"WEBPVP8 " and int.from_bytes(data[16:20], "little") == len(data) - 20
    return is_one_chunk and len(data) <= KEPT_SIDE * _LONGEST_SIDE


def _saved(image: Image.Image, form: str, **options: int) -> bytes:
    output = io.BytesIO()
    image.save(output, form, **options)
    return output.getvalue()
