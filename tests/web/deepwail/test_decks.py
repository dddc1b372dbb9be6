import asyncio
import io
import json
import os
import re
import time
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from manors.adapters import design_jobs
from manors.adapters.design_jobs import DesignJobs
from manors.deepwail.decks.draft import COLUMNS, Draft
from manors.deepwail.decks.editing import editable
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from tests.deepwail.decks.files import SMALL_CSV, read
from tests.deepwail.strategies import SAMPLES, sample_deck
from tests.support.pseudo_language import PSEUDO, pseudo

DECKS = "/api/deepwail/decks"
SMALL = sample_deck("small")


def body(deck):
    return editable(Draft.of(deck))


def saved(client, deck=SMALL):
    return client.post(DECKS, json=body(deck)).json()["id"]


def test_a_deck_is_saved_changed_downloaded_and_deleted(client):
    deck_id, changed = saved(client), replace(sample_deck("long"), name='<b>Łódź/"2"')
    assert client.put(f"{DECKS}/{deck_id}", json=body(changed)).json()["id"] == deck_id
    for page in ("/decks", f"/decks/{deck_id}", f"/decks/new?copy={deck_id}"):
        assert "&lt;b&gt;Łódź" in client.get(page).text
        assert "<b>" not in client.get(page).text
    download = client.get(f"{DECKS}/{deck_id}/toml")
    assert read(download.content, "any.toml") == changed
    assert (
        download.headers["content-disposition"]
        == "attachment; filename*=UTF-8''_b_%C5%81%C3%B3d%C5%BA__2_.toml"
    )
    assert read(client.get(f"{DECKS}/{deck_id}/csv").content).cards == changed.cards
    assert client.delete(f"{DECKS}/{deck_id}").status_code == 204
    assert client.get(f"/decks/{deck_id}").status_code == 404


def test_a_save_over_changes_made_elsewhere_is_refused(client):
    added = client.post(DECKS, json=body(SMALL)).json()

    def save(name, **query):
        return client.put(f"{DECKS}/{added['id']}", params=query, json=body(replace(SMALL, name=name))).json()

    first = save("First", revision=added["revision"])
    assert save("First", revision=added["revision"]) == first  # Its answer may have been lost.
    assert save("Second", revision=added["revision"])["code"] == "stale"
    assert read(client.get(f"{DECKS}/{added['id']}/toml").content, "any.toml").name == "First"
    assert "code" not in save("Second", revision=first["revision"])


def test_what_the_editor_sends_is_checked_outside_the_server_under_a_limit(client, monkeypatch):
    deck_id = saved(client)
    monkeypatch.setattr(Draft, "add", None)  # Only this process is affected.
    assert client.post(f"{DECKS}/proof", json=body(SMALL)).json()["size"] == SMALL.size
    full = DesignJobs(Limits(queued_deck_checks=0), "queued_deck_checks")
    monkeypatch.setattr(client.app.state, "design_checks", full)
    for method, path in (("POST", f"{DECKS}/proof"), ("POST", DECKS), ("PUT", f"{DECKS}/{deck_id}")):
        assert "queued-deck-checks = 0" in client.request(method, path, json=body(SMALL)).json()["reason"]


def test_nobody_reads_or_edits_anothers_deck(client):
    deck_id = saved(client)
    client.cookies.clear()
    paths = [f"/decks/{deck_id}", f"/decks/new?copy={deck_id}"]
    paths += [f"{DECKS}/{deck_id}/{what}" for what in ("toml", "csv", "pdf", "print-warnings")]
    answers = [*map(client.get, paths), client.put(f"{DECKS}/{deck_id}", json=body(SMALL))]
    assert {answer.status_code for answer in [*answers, client.delete(f"{DECKS}/{deck_id}")]} == {404}
    assert deck_id not in client.get("/decks").text


def test_the_built_in_deck_opens_as_a_copy_and_cannot_be_changed(client):
    assert "My manor" in client.get("/decks/starter").text
    assert client.put(f"{DECKS}/starter", json=body(SMALL)).status_code == 403
    assert client.delete(f"{DECKS}/starter").status_code == 403


def test_editing_a_deck_never_changes_a_game_that_used_it(client, store):
    deck_id = saved(client)
    table = client.post(
        "/api/tables", json={"game": "deepwail", "settings": {"deck": deck_id}, "start": True}
    )
    table_id = table.json()["id"]
    client.put(f"{DECKS}/{deck_id}", json=body(sample_deck("loop")))
    client.delete(f"{DECKS}/{deck_id}")
    assert (
        client.app.state.services.history(table_id, store.log.read(table_id)[0].host_id).state.deck == SMALL
    )


def test_uploads_and_prints(client):
    def upload(content):
        return client.post(f"{DECKS}/upload", params={"filename": "small.csv"}, content=content)

    deck_id = upload(SMALL_CSV.replace("Hall", "厅")).json()["id"]
    [warning] = client.get(f"{DECKS}/{deck_id}/print-warnings").json()["warnings"]
    assert warning.startswith('"厅"')
    document = client.get(f"{DECKS}/{deck_id}/pdf?paper=letter&layout=fold&rules_card=false")
    assert [page.mediabox.width for page in PdfReader(io.BytesIO(document.content)).pages] == [612] * 4
    assert client.get(f"{DECKS}/{deck_id}/pdf?offset_x=nan").status_code == 422

    faulty = upload(SMALL_CSV.replace("or panic", "or panik").replace("copies", "qty")).json()
    assert faulty["id"] is None
    proof = client.post(f"{DECKS}/proof", json=faulty["draft"]).json()
    assert 'Did you mean "copies"?' in proof["notes"][0]
    [problem] = proof["problems"]
    assert (problem["entry"], problem["row"], problem["column"]) == (1, 3, "effect")
    assert client.post(DECKS, json=faulty["draft"]).status_code == 422

    assert "No row names the columns" in upload("hello").json()["reason"]
    assert "may be 1 MB" in upload("x" * 1_000_001).json()["reason"]
    assert upload("x" * 2_000_000).status_code == 413


def uploaded(client, content, **query):
    return client.post(f"{DECKS}/upload", params={"filename": "small.csv", **query}, content=content).json()


def own_decks(client):
    return re.findall(r'data-id="(?!starter|little|museum|ship)([^"]+)"', client.get("/decks").text)


def test_a_card_that_may_have_lost_data_blocks_saving_until_it_is_settled(client):
    draft = uploaded(client, SMALL_CSV.replace('"panic, hurry"', '"panic, hurry'))["draft"]
    assert "row 4: A quote mark is not closed" in client.post(DECKS, json=draft).json()["reason"]
    assert "quote mark" not in json.dumps(draft)  # The browser keeps it, and may open it in another language.
    draft["cards"][2]["doubts"] = []
    deck_id = client.post(DECKS, json=draft).json()["id"]
    assert read(client.get(f"{DECKS}/{deck_id}/csv").content) == SMALL


def test_an_upload_is_not_saved_until_its_columns_are_known(client):
    content = (SAMPLES / "anzahl.xlsx").read_bytes()
    asked = uploaded(client, content)
    assert (asked["id"], asked["question"]["spare"][0]["title"], own_decks(client)) == (None, "Anzahl", [])
    deck_id = uploaded(client, content, columns="copies:C")["id"]
    assert read(client.get(f"{DECKS}/{deck_id}/csv").content) == SMALL
    assert uploaded(client, content, columns="copies")["code"] == "malformed"


def test_a_request_that_is_repeated_makes_one_deck(client):
    first, second = (
        client.post(DECKS, params={"key": "k1"}, json=body(replace(SMALL, name=name))).json()["id"]
        for name in "AB"
    )
    assert own_decks(client) == [first] == [second]
    assert read(client.get(f"{DECKS}/{first}/toml").content, "any.toml").name == "B"
    assert uploaded(client, SMALL_CSV)["id"] == uploaded(client, SMALL_CSV)["id"] != first
    assert len({saved(client), saved(client)}) == 2


def test_two_versions_of_a_deck_are_told_apart_in_the_list(client):
    versions = [SMALL, replace(SMALL, encounters=())]
    for deck in versions:
        saved(client, deck)
    shown = re.findall(r"Version <bdi>(\w+)</bdi>", client.get("/decks").text)
    assert shown == [deck.fingerprint[:4].upper() for deck in reversed(versions)]
    assert len(set(shown)) == 2


def test_problems_copies_and_prints_are_in_the_players_language(client):
    client.headers["Accept-Language"] = PSEUDO
    draft = uploaded(client, SMALL_CSV.replace("or panic", "or panik") + 'encounter,"Bat\nTotal,,1\n')[
        "draft"
    ]
    proof = client.post(f"{DECKS}/proof", json=draft).json()
    said = [*proof["notes"], *(problem["reason"] for problem in proof["problems"])]
    said += [client.post(DECKS, json=draft).json()["reason"], uploaded(client, " ")["reason"]]
    assert len(said) == 5
    assert set(re.findall("[A-Za-z]{2,}", " ".join(said))) == {"panik", "panic", "effect", "encounter", "Bat"}
    assert json.dumps(pseudo("Long Gallery")) in client.get("/decks/new").text
    page = PdfReader(io.BytesIO(client.get(f"{DECKS}/little/pdf").content)).pages[0]
    assert pseudo("Kitchen") in page.extract_text()


cells = st.text(st.characters(), max_size=8) | st.sampled_from(
    ["location", "entrance", "character", "1", "calm", "\0"]
)
cards = st.fixed_dictionaries({"cells": st.dictionaries(st.sampled_from([*COLUMNS, "x"]), cells)})


@given(cells, st.lists(cards, max_size=5))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
def test_whatever_is_typed_gets_an_answer(client, name, typed):
    content = json.dumps({"name": name, "cards": typed})
    for path in (DECKS, f"{DECKS}/proof"):
        answer = client.post(path, content=content, headers={"content-type": "application/json"})
        assert answer.status_code in (200, 422)


def test_the_queue_is_limited_and_outlives_its_worker():
    async def ask_at_once(jobs):
        asked = (jobs.run(address, abs, -1) for address in "aabc")
        answers = await asyncio.gather(*asked, return_exceptions=True)
        with pytest.raises(Refused, match="cut short"):
            await jobs.run("a", os._exit, 1)
        return [*map(str, answers), await jobs.run("a", abs, -2)]

    limits = Limits(queued_deck_jobs=2, queued_deck_jobs_per_address=1)
    with closing(DesignJobs(limits, "queued_deck_jobs")) as jobs:
        first, again, second, third, later = asyncio.run(ask_at_once(jobs))
    assert (first, second, later) == ("1", "1", 2)
    assert "queued-deck-jobs-per-address = 1" in again
    assert "queued-deck-jobs = 2" in third


def test_a_job_that_takes_too_long_is_ended_and_the_next_one_is_not(monkeypatch):
    async def ask(jobs):
        with monkeypatch.context() as hurried:
            hurried.setattr(design_jobs, "MOST_SECONDS", 0.05)
            endless = asyncio.create_task(jobs.run("a", time.sleep, 3600))
            behind = asyncio.create_task(jobs.run("b", abs, -1))
            await asyncio.sleep(0)  # Both have joined the queue.
        with pytest.raises(Refused, match="cut short"):
            await endless
        return await behind

    with closing(DesignJobs(Limits(), "queued_deck_jobs")) as jobs:
        assert asyncio.run(ask(jobs)) == 1
