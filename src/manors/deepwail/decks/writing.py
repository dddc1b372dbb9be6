"""Decks as files to download. Each reads back as the same deck."""

import csv
import io

import tomli_w

from manors.deepwail.cards import Deck, card_to_dict
from manors.deepwail.decks.draft import COLUMNS, NUMBER_COLUMNS, Draft
from manors.deepwail.decks.sheets import guard


def to_toml(deck: Deck) -> bytes:
    """A table for each card, which is easier to edit than the inline tables that tomli-w prefers."""
    parts = [tomli_w.dumps({"name": deck.name})]
    for card in (*deck.cards, *deck.own_ranks):
        heading = "[entrance]" if card is deck.entrance else f"[[{card.kind}]]"
        written = {key: value for key, value in card_to_dict(card).items() if value != ""}
        parts.append(f"{heading}\n{tomli_w.dumps(written)}")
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
    return text.getvalue().encode("utf-8-sig")
