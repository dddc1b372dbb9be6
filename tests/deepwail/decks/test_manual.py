import re
from pathlib import Path

import pytest

from manors.deepwail import art
from manors.deepwail.decks.archive import zipped
from manors.deepwail.decks.draft import COLUMNS
from manors.deepwail.effects import Condition, Rule, Word
from tests.deepwail.decks.files import read
from tests.support.pictures import photo

MANUAL = (Path(__file__).parents[3] / "docs" / "decks.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("suffix", ["csv", "toml"])
def test_the_examples_are_decks(suffix):
    [example] = re.findall(rf"```{suffix}\n(.*?)```", MANUAL, re.DOTALL)
    assert read(example, f"example.{suffix}").locations[0].name == "Hall"


def test_the_example_with_pictures_is_a_deck():
    page = (Path(__file__).parents[3] / "docs" / "pictures.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    files = [(name, photo()) for name in re.findall(r"pictures/[\w.-]+", example)]
    assert len(read(zipped([("a.toml", example.encode()), *files]), "a.zip").own_pictures) == 4


def test_every_column_word_and_picture_is_listed():
    names = (*COLUMNS, *(word.spelling for word in Word), *Rule, *Condition, *art.NAMES)
    assert [name for name in names if not re.search(f"`{name}( N|:)?`", MANUAL)] == []
