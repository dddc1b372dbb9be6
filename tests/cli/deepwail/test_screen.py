import pytest
from rich.console import Console

from manors.cli.deepwail.terminal import screen
from tests.adapters.deepwail.offline_table import Table
from tests.deepwail.strategies import sample_deck

PEEKED = ["Study", "Use Gus’s ability", "Pedlar", "Wail"]


@pytest.mark.parametrize(
    ("taps", "shown"),
    [
        (PEEKED, "Next: Pedlar, Wail."),
        ([*PEEKED, "Go on", "Take a shield"], "A shield stops the next PANIC."),
        (["Wail", "Terrify Gus", "Go on", "Study", "Use Gus’s ability", "Chapel"], "Discarded: Chapel."),
        (["Study", "Go on", "Chapel", "Use Hal’s ability"], "3 EP banked."),
    ],
)
def test_the_terminal_shows_known_cards_a_shield_discards_and_the_bank(store, taps, shown):
    table, console = Table(store, deck=sample_deck("tricks"), mode="kitchen"), Console(width=200)
    for label in ("Reveal a card", *taps):
        table.press(label)
    with console.capture() as printed:
        console.print(screen.table({"game": table.view(), "table": {"seats": [{"name": "Ada"}]}}, 0))
    assert shown in printed.get()
