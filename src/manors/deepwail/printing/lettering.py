"""The embedded typefaces, and fitting words into a space."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from manors.deepwail import art

_FONTS = Path(__file__).with_name("fonts")
DISPLAY = art.DISPLAY_FONT
PLAIN = _FONTS / "noto-sans.ttf"
BOLD = _FONTS / "noto-sans-bold.ttf"
ITALIC = _FONTS / "noto-serif-italic.ttf"

LEADING = 1.2
_ABOVE_BASELINE = 0.95  # Of the type's size: this centres capitals in a line's height.


@cache
def font(file: Path) -> TTFont:
    loaded = TTFont(file.stem, str(file))
    registerFont(loaded)
    return loaded


def missing_letters(words: str, file: Path = BOLD) -> str:
    """The three Noto faces hold the same letters."""
    known = font(file).face.charToGlyph
    return "".join(letter for letter in dict.fromkeys(words) if ord(letter) not in known)


@dataclass(frozen=True, slots=True)
class TextBlock:
    """Lines of one typeface and size."""

    lines: tuple[str, ...]
    face: TTFont
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    @property
    def width(self) -> float:
        return max((self.face.stringWidth(line, self.size) for line in self.lines), default=0)

    def draw(self, canvas: Canvas, x: float, top: float, colour: Color, *, centred: bool = True) -> None:
        canvas.setFont(self.face.fontName, self.size)
        canvas.setFillColor(colour)
        write = canvas.drawCentredString if centred else canvas.drawString
        for index, line in enumerate(self.lines):
            write(x, top - self.size * (_ABOVE_BASELINE + index * LEADING), line)

    def draw_around(self, canvas: Canvas, x: float, y: float, colour: Color) -> None:
        self.draw(canvas, x, y + self.height / 2, colour)


def wrap(words: str, file: Path, size: float, width: float = float("inf")) -> TextBlock:
    """The display face has only Latin letters, so other words are set wholly in the bold one."""
    face = font(BOLD if file == DISPLAY and missing_letters(words, DISPLAY) else file)
    lines = (line for paragraph in words.splitlines() for line in _lines(paragraph, face, width / size))
    return TextBlock(tuple(lines), face, size)


def fit(words: str, file: Path, size: float, width: float, height: float) -> TextBlock:
    """At `size`, or as much smaller as it takes. A word is split only if two thirds of `size` is too wide."""
    longest = max((wrap(word, file, size).width for word in words.split()), default=0)
    if longest > width:
        size *= max(2 / 3, 0.99 * width / longest)
    while (block := wrap(words, file, size, width)).height > height:
        size *= 0.97
    return _balanced(words, file, block, width)


def _balanced(words: str, file: Path, block: TextBlock, width: float) -> TextBlock:
    """Lines of even length, so that no word hangs alone on the last."""
    while len(block.lines) > 1 and " ".join(block.lines) == words:
        width *= 0.95
        narrower = wrap(words, file, block.size, width)
        if len(narrower.lines) > len(block.lines) or " ".join(narrower.lines) != words:
            break
        block = narrower
    return block


def _lines(words: str, face: TTFont, ems: float) -> Iterator[str]:
    line = ""
    for word in words.split():
        if line and face.stringWidth(f"{line} {word}", 1) <= ems:
            line += f" {word}"
            continue
        if line:
            yield line
        line = ""
        for letter in word:
            if line and face.stringWidth(line + letter, 1) > ems:
                yield line
                line = ""
            line += letter
    if line:
        yield line
