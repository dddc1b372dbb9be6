"""What can be chosen about a print."""

from dataclasses import dataclass
from enum import StrEnum

from manors.messages import ENGLISH, languages, listed

MOST_OFFSET = 10  # Millimetres.


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class PrintFormat(StrEnum):
    PDF = "pdf"
    PNG = "png"
    TABLETOP_SIMULATOR = "tts"

    @property
    def suffix(self) -> str:
        return "pdf" if self is PrintFormat.PDF else "zip"


class PrintLayout(StrEnum):
    DUPLEX = "duplex"
    FOLD = "fold"


@dataclass(frozen=True, slots=True)
class PrintOptions:
    """The offsets move the backs of a duplex print right and down, in millimetres."""

    paper: Paper = Paper.A4
    layout: PrintLayout = PrintLayout.DUPLEX
    ink_saving: bool = False
    rules_card: bool = True
    offset_x: float = 0
    offset_y: float = 0
    language: str = ENGLISH

    def __post_init__(self) -> None:
        if not (abs(self.offset_x) <= MOST_OFFSET and abs(self.offset_y) <= MOST_OFFSET):
            raise ValueError(f"An offset is from -{MOST_OFFSET} to {MOST_OFFSET} mm.")
        if self.language not in languages():
            raise ValueError(f"Cards can be printed in {listed(languages(), 'or')}, not {self.language!r}.")
