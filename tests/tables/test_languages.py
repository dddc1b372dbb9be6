"""One table, read in two languages at once."""

import pytest

from manors.messages import msg, translate
from manors.tables.listing import summary_text
from tests.support.nim import Nim
from tests.support.pseudo_language import PSEUDO, pseudo
from tests.tables.harness import running

pytestmark = pytest.mark.anyio


class WordyNim(Nim):
    def view(self, state, viewer, context):
        return {"says": [msg("The game has started already.")]}

    def summary(self, state):
        return {"code": "BXKT"}

    def describe(self, summary):
        return msg("A join code is four letters, such as {example}.", example=summary["code"])


async def test_each_connection_reads_views_and_refusals_in_its_own_language(store):
    async with running(store, {"nim": WordyNim()}) as node:
        english = await node.open(seats=[{}, {"name": "Wise Owl"}], start=True)
        other = await node.enter("ann", language=PSEUDO)
        assert english.view["game"] == {"says": ["The game has started already."]}
        assert other.view["game"] == {"says": [pseudo("The game has started already.")]}
        assert other.names == [pseudo(english.names[0]), "Wise Owl"]  # What was typed stays as it is.
        assert [await each.send("again") for each in (english, other)] == ["illegal", "illegal"]
        assert other.result["reason"] == pseudo(english.result["reason"]) != english.result["reason"]


async def test_a_ready_made_name_is_known_in_the_language_that_it_was_read_in(node):
    await node.open(seats=[{"name": "Ann"}, {"bot": "idle"}])
    host = await node.enter("ann", language=PSEUDO)
    bot = host.names[1]
    await host.send("sit", name=bot)
    assert host.names[2] == f"{bot[:21]} 2"
    assert await host.send("remove", seat=1, name=bot) == "ok"


async def test_a_malformed_message_names_its_field_in_any_language(node):
    english = await node.open()
    other = await node.enter("ann", language=PSEUDO)
    assert [await each.send("ready", seat=999) for each in (english, other)] == ["malformed", "malformed"]
    assert english.result["reason"] == "ready.seat: Input should be less than or equal to 255."
    assert other.result["reason"] == "ready.seat: " + pseudo("The most that is allowed is {most}.").format(
        most=255
    )


@pytest.mark.parametrize(
    ("stored", "english"),
    [
        ({}, "Waiting for players"),
        ({"code": "BXKT"}, "A join code is four letters, such as BXKT."),
        ({"lost": "its key"}, "Damaged"),
        (None, "Damaged"),
    ],
)
def test_a_summary_is_worded_when_it_is_read(stored, english):
    text = summary_text(WordyNim(), stored)
    assert text == english != translate(text, PSEUDO)


def test_a_sentence_that_the_first_release_stored_still_shows():
    assert translate(summary_text(WordyNim(), "Round 2, 14 EP"), PSEUDO) == "Round 2, 14 EP"
