"""Damaged files give a deck or our own error. MANORS_FUZZ_ROUNDS makes the run longer."""

import os
import random
from collections import Counter

import pytest

from manors.deepwail.decks import DeckError
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.editing import editable, proof
from manors.deepwail.decks.reading import read_draft
from manors.deepwail.decks.writing import to_csv, to_toml
from tests.deepwail.decks.files import SMALL_CSV, edited, ods, read, rows_of, xlsx
from tests.deepwail.strategies import sample_deck

ROUNDS = int(os.environ.get("MANORS_FUZZ_ROUNDS", 300))
ROUNDS_FOR_EACH_WORKBOOK = 50  # Each starts a process.
SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\t\r\n\"',;|=[]{}.#\\<>&\x1b\x81\xff"),
    *(word.encode() for word in ("9e99", "-0", "nan", "99999999999", "٣", "²", "2020-01-01", "\\ud800")),
    *(word.encode() for word in ("\ufeff", "\u202e", "\u2028", "\u0301", "sep=", "by hand:", " or ")),
    b"[[entrance]]",
    b"name = []",
    b'table:number-rows-repeated="999999999" ',
]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 6))):
        start, source = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        patch = (
            b"",
            chance.choice(SPLINTERS),
            chance.randbytes(1),
            data[source : source + chance.randrange(60)],
        )
        data[start : start + chance.choice((0, 0, 1, 8))] = chance.choice(patch)
    return bytes(data)


def outcome(filename, data):
    try:
        draft = read_draft(filename, data)
        editable(draft)
        proof(draft)
        deck = check(draft)
    except DeckError as error:
        report = str(error)
    else:
        assert read(to_toml(deck), "any.toml") == deck
        assert read(to_csv(deck)).cards == deck.cards
        return "read"
    assert report.replace("\n", "").isprintable()
    return "refused"


@pytest.mark.parametrize(
    ("filename", "clean"),
    [
        ("a.toml", to_toml(sample_deck("long"))),
        ("a.csv", SMALL_CSV.encode()),
        ("a.tsv", SMALL_CSV.replace(",", "\t").replace("\t ", ", ").encode("utf-16")),
    ],
    ids=["toml", "csv", "tsv"],
)
def test_nothing_but_our_own_error_comes_out_of_a_text_file(filename, clean):
    chance = random.Random(filename)
    seen = Counter(outcome(filename, damaged(clean, chance)) for _ in range(ROUNDS))
    assert seen["read"]
    assert seen["refused"]


@pytest.mark.parametrize(("write", "member"), [(xlsx, "xl/worksheets/sheet1.xml"), (ods, "content.xml")])
def test_nothing_but_our_own_error_comes_out_of_a_workbook(write, member):
    chance = random.Random(member)
    clean = write(cards=rows_of(sample_deck("small")))
    seen = Counter()
    for _ in range(ROUNDS // ROUNDS_FOR_EACH_WORKBOOK):
        seen[outcome("a", damaged(clean, chance))] += 1
        seen[outcome("a", edited(clean, member, lambda content: damaged(content, chance)))] += 1
    assert seen["refused"]
