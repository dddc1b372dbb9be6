"""A deck's own backs and colours, and the colours of a card that follow from them."""

from dataclasses import asdict, dataclass
from typing import Any, Self, TypedDict

from manors.deepwail import art

CLIENT_TYPES = "deepwail/types.js"

BACK_KEYS = ("back", "entrance_back")
# The band of each kind of card and each side of a character, and the paper of them all.
USUAL_COLOURS = {
    "entrance": "#31508f",
    "location": "#4b3384",
    "encounter": "#962c47",
    "calm": "#1d6659",
    "terrified": "#a3243c",
    "paper": "#fbf1dc",
}
LEAST_CONTRAST = 4.5  # WCAG's for small text. Black or white has it on any colour.

_INK, _PAPER, _RUST, _TERRIFIED_PAPER = "#2a1b33", USUAL_COLOURS["paper"], "#8a3a12", "#3d1836"


class Palette(TypedDict):
    band: str
    band_ink: str
    paper: str
    ink: str
    accent: str  # For "Again".


@dataclass(frozen=True, slots=True)
class Look:
    """Pictures' names, and colours as `#rrggbb`. What is empty is as in the built-in manor."""

    back: str = ""
    entrance_back: str = ""
    entrance: str = ""
    location: str = ""
    encounter: str = ""
    calm: str = ""
    terrified: str = ""
    paper: str = ""

    @property
    def chosen(self) -> dict[str, str]:
        return {key: value for key, value in asdict(self).items() if value}

    def to_dict(self) -> dict[str, Any]:
        """With the keys of a TOML deck, and only what was chosen."""
        backs = {key: value for key, value in self.chosen.items() if key in BACK_KEYS}
        colours = {key: value for key, value in self.chosen.items() if key in USUAL_COLOURS}
        return backs | ({"colours": colours} if colours else {})

    @classmethod
    def from_dict(cls, data: Any) -> Self:
        return cls(**{key: data[key] for key in BACK_KEYS if key in data}, **data.get("colours", {}))

    def back_of(self, kind: str) -> str:
        """The name of the picture on the back of a card of this kind."""
        if kind == "entrance":
            return self.entrance_back or (art.ENTRANCE_BACK if self.back in ("", art.BACK) else self.back)
        return self.back or art.BACK

    def palette(self, part: str) -> Palette:
        """For a kind of card or a side of a character. Its words are legible whatever was chosen."""
        band = getattr(self, part) or USUAL_COLOURS[part]
        paper = self.paper or _PAPER
        if part == "terrified":  # This side is dark, so that it is told from the other at a glance.
            paper = _darkened(band) if self.terrified else _TERRIFIED_PAPER
        ink = legible(paper, _INK, _PAPER)
        return {
            "band": band,
            "band_ink": legible(band, _PAPER, _INK),
            "paper": paper,
            "ink": ink,
            "accent": legible(paper, _RUST, ink),
        }


USUAL_LOOK = Look()


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(ground: str, *preferred: str) -> str:
    inks = (*preferred, "#000000", "#ffffff")
    return next(ink for ink in inks if contrast(ink, ground) >= LEAST_CONTRAST)


def _luminance(colour: str) -> float:
    parts = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _darkened(colour: str) -> str:
    return "#" + bytes(part * 3 // 10 for part in bytes.fromhex(colour[1:])).hex()
