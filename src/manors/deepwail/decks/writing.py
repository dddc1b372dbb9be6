"""Decks as files to download. Each reads back as the same deck."""

import csv
import io
from collections.abc import Mapping
from typing import Any

import tomli_w

from manors.deepwail.cards import ART_KEYS, Deck, card_to_dict
from manors.deepwail.decks.draft import COLUMNS, NUMBER_COLUMNS, Draft
from manors.deepwail.decks.looks import look_rows
from manors.deepwail.decks.sheets import guard
from manors.deepwail.look import BACK_KEYS

_PICTURE_KEYS = (*ART_KEYS, *BACK_KEYS)


def to_toml(deck: Deck, paths: Mapping[str, str] | None = None) -> bytes:
    """A table for each card, which is easier to edit than the inline tables that tomli-w prefers.

    `paths` gives the files of the deck's own pictures, by their names.
    """

    def table(values: Mapping[str, Any]) -> str:
        files = {key: (paths or {}).get(values[key], values[key]) for key in _PICTURE_KEYS if key in values}
        return tomli_w.dumps({key: value for key, value in {**values, **files}.items() if value != ""})

    parts = [table({"name": deck.name, **deck.look.to_dict()})]
    for card in (*deck.cards, *deck.own_ranks):
        heading = "[entrance]" if card is deck.entrance else f"[[{card.kind}]]"
        parts.append(f"{heading}\n{table(card_to_dict(card))}")
    return "\n".join(parts).encode()


def to_csv(deck: Deck) -> bytes:
    """With a byte-order mark, without which Excel takes UTF-8 for the local code page."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for entry in Draft.of(deck).entries:
        writer.writerow(
            {
                column: cell if column in NUMBER_COLUMNS else guard(cell)
                for column, cell in entry.cells.items()
            }
        )
    writer.writerows(look_rows(deck.look))
    return text.getvalue().encode("utf-8-sig")
