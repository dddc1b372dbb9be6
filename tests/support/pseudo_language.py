"""A made-up language for the tests: every message, with accents on all its letters and 40% longer."""

import re
import string
from collections.abc import Iterator
from pathlib import Path

import pytest
from babel.messages import Catalog

from manors.messages import catalogue_files
from scripts.catalogues import entries, extract, forms, write

# It borrows the Greek of Cyprus, so that the libraries' lists and dates have no plain Latin letters either.
PSEUDO = "el-CY"

_ACCENTED = str.maketrans(string.ascii_letters, "áþçðéƒĝĥíĵķĺɱñöṗǫŕšţüṽŵẋýžÁÞÇÐÉḞĜĤÍĴĶĹṀÑÖṖǪŔŠŢÜṼŴẊÝŽ")
_KEPT = re.compile(r"(\{\w+\}|</?\w+>)")


def pseudo(english: str) -> str:
    """How a message's English reads, so that a test can find it: `name=pseudo("Start")`."""
    parts = _KEPT.split(english)
    parts[::2] = [re.sub(r"\S+ ?", _lengthened, part).translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts)


def _lengthened(word: re.Match[str]) -> str:
    """Words grow, as German ones do, rather than sentences."""
    extra = round(0.4 * len(word[0]))
    return re.sub(
        "[A-Za-z]+",
        lambda letters: letters[0] + (letters[0] * extra)[-extra:] * bool(extra),
        word[0],
        count=1,
    )


def write_pseudo_language(folder: Path) -> None:
    """Made from what is extracted, so a message that extraction misses stays English, and is found."""
    name = PSEUDO.replace("-", "_")
    catalogue = Catalog(name, fuzzy=False)
    for entry in entries(extract()):
        translated = tuple(map(pseudo, forms(entry.id)))
        entry.string = translated if entry.pluralizable else translated[0]
        catalogue[entry.id] = entry
    write(catalogue, folder / f"{name}.po")


@pytest.fixture(scope="session", autouse=True)
def pseudo_language(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """For this process, and for the servers that it starts."""
    folder = tmp_path_factory.mktemp("catalogues")
    write_pseudo_language(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MANORS_CATALOGUES", str(folder))
        catalogue_files.cache_clear()
        yield
