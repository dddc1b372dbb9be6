"""Messages in Python and in templates, and the script that keeps their catalogues."""

import copy
import json
import pickle
import re
import subprocess
import sys
from datetime import date

import pytest
from babel.messages import Catalog, Message
from hypothesis import given
from hypothesis import strategies as st

from manors import messages
from manors.messages import (
    capitalised,
    joined,
    listed,
    long_date,
    msg,
    nmsg,
    number,
    percent,
    pmsg,
    translate,
)
from manors.web.templating import load_templates
from scripts import catalogues

RUSSIAN = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Language: ru\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} карта"
msgstr[1] "{n} карты"
msgstr[2] "{n} карт"

msgid "{name} takes {what}."
msgstr "{what} берёт {name}."

msgctxt "call"
msgid "Done"
msgstr "готово"

#, fuzzy
msgid "Unsure"
msgstr "Не уверен"

msgid "Read <link>the rules</link>, {name}."
msgstr "<script>x</script> {name}: <link>правила <b>&</b></link>"
"""  # noqa: E501
TAKES = msg("{name} takes {what}.")


@pytest.fixture
def _russian(tmp_path, monkeypatch):
    (tmp_path / "ru.po").write_text(RUSSIAN, "utf-8")
    monkeypatch.setenv("MANORS_CATALOGUES", str(tmp_path))
    messages.catalogue_files.cache_clear()
    yield
    messages.catalogue_files.cache_clear()


def cards(count):
    return nmsg("{n} card", "{n} cards", count)


@pytest.mark.usefixtures("_russian")
@pytest.mark.parametrize(
    ("message", "english", "russian"),
    [
        (cards(1), "1 card", "1 карта"),
        (cards(22), "22 cards", "22 карты"),
        (cards(1011), "1011 cards", "1011 карт"),
        (cards(1.5), "1.5 cards", "1,5 карты"),
        (pmsg("call", "Done"), "Done", "готово"),
        (capitalised(pmsg("call", "Done")), "Done", "Готово"),
        (msg("Done"), "Done", "Done"),
        (msg("Unsure"), "Unsure", "Unsure"),
        (TAKES.format(name="{what}", what=cards(5)), "{what} takes 5 cards.", "5 карт берёт {what}."),
        (TAKES.format(name="Al").format(what=7), "Al takes 7.", "7 берёт Al."),
        (listed(["a", "b", cards(1)]), "a, b and 1 card", "a, b и 1 карта"),
        (listed("ab", "or"), "a or b", "a или b"),
        (joined([cards(1), cards(2)], " · "), "1 card · 2 cards", "1 карта · 2 карты"),
        (number(12345.67, 1, signed=True), "+12,345.7", "+12\xa0345,7"),
        (number(-0.01, 1), "0.0", "0,0"),
        (percent(0.295, 1), "29.5%", "29,5\xa0%"),
        (long_date(date(2024, 3, 5)), "5 March 2024", "5 марта 2024\u202fг."),
    ],
)  # fmt: skip
def test_a_message_is_its_english_until_it_is_translated(message, english, russian):
    for same in (
        message,
        pickle.loads(pickle.dumps(message)),
        copy.deepcopy(message),
        str(ValueError(message)),
    ):
        assert same == english == json.loads(json.dumps(same))
        assert translate({"in": [(same, 1, None)]}, "ru") == {"in": [[russian, 1, None]]}


@given(st.text())
def test_an_argument_is_never_read_as_a_message(words):
    assert msg("{a}|{b}", a=words, b="{a}") == words + "|{a}"


@pytest.mark.usefixtures("_russian")
def test_a_template_trusts_only_its_own_markup():
    source = """{{ msg("Read <link>the rules</link>, {name}.", link=tag("a", href='/"'), name=bdi(name)) }}
{{ given }} {{ [given] | tojson }} {{ msg("{name} takes {what}.", name=name, what=given) }}"""
    page = load_templates([])["ru"].from_string(source).render(name="<i>Al</i>", given=cards(3))
    assert page.splitlines() == [
        "&lt;script&gt;x&lt;/script&gt; <bdi>&lt;i&gt;Al&lt;/i&gt;</bdi>: "
        '<a href="/&#34;">правила <b>&amp;</b></a>',
        f"3 карты {json.dumps(['3 карты'])} 3 карты берёт &lt;i&gt;Al&lt;/i&gt;.",
    ]


@pytest.mark.usefixtures("_russian")
@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}, "ru"),
        ({"Accept-Language": "en;q=0.5, xx, RU ; q=0.7"}, "ru"),
        ({"Accept-Language": "en-US,ru"}, "en"),
        ({"Accept-Language": "ru;q=0, *, ;q=nan,,"}, "en"),
        ({"Accept-Language": "ru", "Cookie": "language=en"}, "en"),
        ({"Accept-Language": "ru", "Cookie": "language=../de"}, "ru"),
    ],
)
def test_a_page_is_in_the_language_that_is_chosen_or_asked_for(client, headers, language):
    page = client.get("/join", headers=headers)
    assert f'<html lang="{language}">' in page.text
    assert page.headers["Content-Language"] == language
    assert "Accept-Language" in page.headers["Vary"]
    assert page.text.count('src="/messages/') == (language != "en")


def test_a_games_page_loads_no_other_games_messages_or_glossary(client):
    def loaded(path):
        page = client.get(path, headers={"Accept-Language": "de"}).text
        script = client.get(re.search(r'src="(/messages/[^"]+)', page)[1]).text
        return [word in script for word in ("Schütteln", "Entdeckerpunkte", "Sprache")], page.count(
            "glossary.js"
        )

    shaky = client.post("/api/tables", json={"game": "shaky"}).json()["url"]
    assert loaded(shaky) == ([True, False, True], 1)
    assert loaded("/decks") == ([False, True, True], 1)
    assert loaded("/") == ([True, True, True], 2)


def test_english_needs_no_babel():
    code = "import sys; from manors.messages import *; listed([2.5]); exit('babel' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_messages_are_found_however_they_are_nested():
    source = """
      // Translators: a button
      h("p", {}, `${msg('It\\'s {x}', { x: pmsg("call", "Done") })}`, /["']/, nmsg(
        "{n} card",
        "{n} " + "car" "ds", count));
    """
    found = [(each.context, each.id, each.auto_comments) for each in catalogues.messages_in(source, "a.js")]
    assert found == [
        (None, "It's {x}", ["a button"]),
        ("call", "Done", []),
        (None, ("{n} card", "{n} cards"), []),
    ]


@pytest.mark.parametrize(
    "call", ["msg(name)", "msg(`a ${b}`)", 'msg(f"{a}")', 'msg("a" + b)', 'nmsg("a", n)']
)
def test_text_that_cannot_be_extracted_is_refused(call):
    with pytest.raises(catalogues.SourceError, match=r"a\.js:2"):
        list(catalogues.messages_in(f"\n{call}", "a.js"))


def catalogue_of(*entries):
    catalogue = Catalog("de")
    for entry in entries:
        catalogue[entry.id] = entry
    return catalogue


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ([], "is missing"),
        ([Message("<b>{a}</b>", "")], "is missing"),
        ([Message("<b>{a}</b>", "<b>{a}</b>", flags=["fuzzy"])], "needing work"),
        ([Message("<b>{a}</b>", "<b>{b}</b>")], "placeholders"),
        ([Message("<b>{a}</b>", "<b>{a}")], "tags"),
        ([Message("<b>{a}</b>", "<b>{a}</b>", [("a.js", 0)])], "out of date"),
        ([Message("<b>{a}</b>", "<b>{a}</b>"), Message("Old", "Alt")], "no longer"),
    ],
)
def test_the_check_finds_each_kind_of_fault(entries, fault):
    [found] = catalogues.faults(catalogue_of(*entries), catalogue_of(Message("<b>{a}</b>")))
    assert fault in found


def test_a_new_language_is_listed_merged_and_kept(tmp_path):
    path = tmp_path / "ru.po"
    source = 'nmsg("{n} card", "{n} cards", n), pmsg("call", "Done"), msg("Hi, {name}")'
    template = catalogue_of(*catalogues.messages_in(source, "a.js"))
    catalogue = catalogues.updated(path, template)
    listing = ["# a.js", "1 {n} card || {n} cards", "2 Done  ## call", "3 Hi, {name}"]
    assert list(catalogues.listing(catalogue, everything=False)) == listing
    refused = catalogues.merge(catalogue, "1 карта || {n} карты\n2 Готово\n3 Привет\n4 Нет")
    assert [line.strip("'")[0] for line in refused] == ["1", "3", "4"]
    assert "placeholders" in catalogues.merge(catalogue, "1 одна карта || {n} карты || {n} карт")[0]
    assert not catalogues.merge(catalogue, "1 {n} карта || {n} карты || {n} карт\n3 Привет, {name}")
    catalogues.write(catalogue, path)
    assert not catalogues.faults(catalogues.updated(path, template), template)
