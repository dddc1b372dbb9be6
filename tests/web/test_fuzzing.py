"""Nonsense, over HTTP and over either kind of connection, gets a reason, and disturbs no other table."""

import json
import os
import random
import subprocess
import sys

import pytest
from fastapi import FastAPI
from fastapi.routing import APIRoute, iter_route_contexts
from hypothesis import event, given, settings
from hypothesis import strategies as st

from manors.deepwail.decks.draft import COLUMNS, Draft
from manors.deepwail.decks.editing import editable
from manors.shaky.built_in import BUILT_IN
from manors.shaky.ladder import levels
from manors.shaky.manor import RULEBOOK
from manors.shaky.rooms import FURNISHINGS
from tests.deepwail.known import KNOWN
from tests.storage.furnished import furnish
from tests.support.client import Visitor
from tests.support.coaching import LOOP, open_game, play, upload
from tests.support.server import running_server
from tests.support.trials import UNLIMITED, random_move

ROUNDS = int(os.environ.get("MANORS_FUZZ_ROUNDS", "1"))  # More, for a long run.
AS_JSON = {"content-type": "application/json"}

WORDS = """
    type id seat move state action kind target characters card on signal round step tick game points mode
    deck seed retry table daily tutor act choose draw pass undo advice call flip pick pause resume skip
    reveal leave Mabel Otis normal trial kitchen ghost 1 2 variation manor level rooms even_lag challenge
""".split()  # noqa: SIM905
words = st.sampled_from(WORDS)
leaves = (
    st.none()
    | st.booleans()
    | st.integers(-1, 9)
    | st.integers()
    | st.floats()
    | words
    | st.text(st.characters(codec=None))
)
values = st.recursive(
    leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
objects = st.dictionaries(words, values, max_size=3)
seats = st.sampled_from([0, 0, 0, 1, 7, None])
small = st.integers(0, 3)
phases = st.sampled_from(["mixing", "flip", "race"])
plausible_moves = st.one_of(
    st.just({"type": "choose", "characters": ["Mabel", "Otis"]}),
    st.fixed_dictionaries(
        {"type": st.just("act"), "state": small, "action": st.fixed_dictionaries({"kind": words})}
    ),
    st.fixed_dictionaries({"type": words, "round": small, "phase": phases}, optional={"tick": leaves}),
    st.fixed_dictionaries({"type": words}, optional={"state": small}),
)
commands = st.one_of(
    st.fixed_dictionaries({"type": st.just("configure"), "settings": objects}, optional={"merge": leaves}),
    st.fixed_dictionaries({"type": st.just("seat_options"), "seat": seats, "options": objects}),
    st.fixed_dictionaries({"type": st.sampled_from(["stand", "remove", "keep_out", "ready"]), "seat": seats}),
    st.fixed_dictionaries({"type": st.just("sit"), "name": leaves}, optional={"ready_made": leaves}),
    st.fixed_dictionaries({"type": st.just("add_bot"), "level": leaves}),
    st.fixed_dictionaries({"type": st.sampled_from(["start", "again", "cup", "let_in"])}),
    st.fixed_dictionaries(
        {"type": st.just("badge"), "seat": seats}, optional={"colour": leaves, "character": leaves}
    ),
    st.fixed_dictionaries(
        {"type": st.just("rename"), "seat": seats}, optional={"name": leaves, "ready_made": leaves}
    ),
    st.fixed_dictionaries(
        {"type": st.just("table_options")}, optional={"locked": leaves, "ready_made_names": leaves}
    ),
    st.fixed_dictionaries({"type": st.just("move"), "seat": seats, "move": objects | plausible_moves}),
)
inputs = st.binary(max_size=12).map(lambda data: b"\x00" + data)


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    """A server with a bystander's game on it, which must be as it was afterwards."""
    roomy = [
        f"--limit={name}=1000000"
        for name in ("live-tables", "live-tables-per-address", "saves-per-hour", "wrong-codes-per-hour")
    ]
    with running_server(tmp_path_factory.mktemp("fuzzed"), *UNLIMITED, *roomy) as server:
        bystander = Visitor(server.url)
        with bystander.connect(bystander.open("deepwail", start=True)["id"]) as connection:
            before = connection.view
            yield server
            assert connection.move(0, random_move(before, random.Random(1)))["ok"]
            assert [message for message in connection.heard if message["type"] == "view"] == [
                before,
                connection.view,
            ]


@pytest.mark.parametrize("game", ["shaky", "deepwail"])
@settings(max_examples=25 * ROUNDS)
@given(way=st.sampled_from([Visitor.connect, Visitor.stream]), start=st.booleans(), data=st.data())
def test_fuzzed_messages(target, game, way, start, data):
    visitor = Visitor(target.url)
    with way(visitor, visitor.open(game, start=start)["id"]) as connection:
        for number in range(12):
            connection.socket.send(
                data.draw(inputs | st.binary(max_size=4) | st.text() | values.map(json.dumps))
            )
            message = data.draw(commands)
            connection.socket.send(json.dumps({**message, "id": f"fuzz {number}"}))
            assert connection.command("ready", seat=99)["reason"]
        results = [message for message in connection.heard if message["type"] == "result"]
        assert all(result["ok"] or (result["code"] != "failed" and result["reason"]) for result in results)


@pytest.fixture(scope="module")
def veteran(target):
    """Somebody with a deck and a finished game, for settings to refer to."""
    visitor = Visitor(target.url)
    deck = upload(visitor, LOOP)
    table = open_game(visitor, deck=deck)
    play(visitor, table)
    return visitor, deck, table


def mostly(*plausible):
    """Schemathesis has the nonsense. These get past the first check, to whatever lies behind it."""
    return st.integers(0, 9).flatmap(lambda roll: leaves if roll == 9 else st.sampled_from(plausible))


def manor_files():
    rooms = mostly("", *FURNISHINGS)
    grids = st.permutations([*FURNISHINGS, "", ""]).map(lambda names: [names[:3], names[3:6]])
    lists = st.lists(rooms | st.lists(rooms, max_size=3), max_size=2) | values
    return st.fixed_dictionaries(
        {"name": mostly("Lodge"), "rooms": grids | lists},
        optional=dict.fromkeys(["shut", "mousehole", "ice", "rug", "pillar"], lists),
    )


@settings(max_examples=25 * ROUNDS)
@given(manor=manor_files())
def test_fuzzed_manors(veteran, manor):
    visitor, _, _ = veteran
    was_accepted(
        visitor.request("POST", "/api/shaky/manors/proof", content=json.dumps(manor), headers=AS_JSON)
    )
    saved = visitor.request("POST", "/api/shaky/manors", content=json.dumps(manor), headers=AS_JSON)
    if was_accepted(saved):
        path = f"/api/shaky/manors/{saved.json()['id']}"
        for made in (path.removeprefix("/api/shaky"), f"{path}/toml"):
            assert visitor.request("GET", made).status_code == 200
        assert visitor.request("DELETE", path).status_code == 204


@settings(max_examples=40 * ROUNDS)
@given(data=st.data())
def test_fuzzed_new_tables(veteran, data):
    visitor, deck, table = veteran
    switch = mostly(False, True)
    choices = {
        "shaky": {
            "game": mostly("1", "2", "variation"),
            "mode": mostly("match", "trial", "level", "practice", "tutorial"),
            "manor": mostly(*BUILT_IN) | manor_files(),
            "level": mostly(*levels()),
            "points": mostly(1, 5),
            "daily": switch,
            "ghost": switch,
        },
        "deepwail": {
            "deck": mostly(deck, "starter"),
            "mode": mostly("normal", "daily", "kitchen", "tutorial"),
            "calm_between_rounds": switch,
            "tutor": switch,
            "seed": mostly(0, 2**63 - 1),
            "retry": st.fixed_dictionaries({"table": mostly(table), "move": mostly(*range(12))}),
        },
    }
    game = data.draw(st.sampled_from(list(choices)))
    names = data.draw(st.lists(st.sampled_from(list(choices[game])), max_size=3, unique=True))
    seat = st.fixed_dictionaries({}, optional={"name": mostly("Ada", "ada ")}) | st.just({"bot": "easy"})
    asked = {
        "game": game,
        "settings": {name: data.draw(choices[game][name]) for name in names},
        "seats": data.draw(st.lists(seat, min_size=1, max_size=2) | st.lists(seat, max_size=9)),
        "start": data.draw(st.booleans()),
    }
    answer = visitor.request("POST", "/api/tables", content=json.dumps(asked), headers=AS_JSON)
    if was_accepted(answer):
        assert visitor.request("GET", answer.json()["url"]).status_code == 200
        with visitor.connect(answer.json()["id"]) as connection:
            assert len(connection.view["table"]["seats"]) == len(asked["seats"])
        # Or an open daily game would be the answer to the next example that asks for one.
        visitor.request("POST", f"/api/tables/{answer.json()['id']}/dismiss").raise_for_status()


@settings(max_examples=25 * ROUNDS)
@given(data=st.data())
def test_fuzzed_edits_of_a_deck(veteran, data):
    visitor, _, _ = veteran
    edited = editable(Draft.of(KNOWN[0].cards))
    text = st.text(st.characters(codec=None)) | st.sampled_from(["0", "2", "panic", "by hand: sing", "=1+1"])
    edited["name"] = data.draw(st.just("Edited") | text)
    data.draw(st.sampled_from(edited["cards"]))["cells"][data.draw(st.sampled_from(COLUMNS))] = data.draw(
        text
    )
    path = f"/api/deepwail/decks/{upload(visitor, LOOP)}"
    if was_accepted(visitor.request("PUT", path, content=json.dumps(edited), headers=AS_JSON)):
        for made in (path.removeprefix("/api/deepwail"), f"{path}/toml", f"{path}/csv"):
            assert visitor.request("GET", made).status_code == 200
    assert visitor.request("DELETE", path).status_code == 204


def was_accepted(answer):
    assert answer.is_success or (answer.is_client_error and answer.json()["reason"]), answer.text
    event(f"status {answer.status_code}")
    return answer.is_success


def schema_of_every_route(app, real_values):
    """The pages' private routes too. They get real ids as well as nonsense, or all would be 404."""
    everything = FastAPI()
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, APIRoute):
            everything.add_api_route(route.path, route.endpoint, methods=route.methods, response_model=None)
    schema = everything.openapi()
    del schema["paths"]["/api/tables/{table_id}/stream"]  # It never ends.
    del schema["paths"]["/api/me"]  # It takes no input, and would delete the real things.
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            for parameter in operation.get("parameters", ()):
                if method != "delete" and parameter["name"] in real_values:
                    # The first value meets every other parameter, and the last table has the replay.
                    real = {"enum": real_values[parameter["name"]][:: -1 if "replay" in path else 1]}
                    parameter["schema"] = {"anyOf": [real, parameter["schema"]]}
    for model in schema["components"]["schemas"].values():
        fields = model.get("properties", {})
        for name in fields.keys() & real_values.keys():
            fields[name] = {"anyOf": [{"enum": real_values[name]}, fields[name]]}
    return schema


@pytest.mark.slow
def test_fuzzed_http_routes(target, client, tmp_path):
    owned = furnish(target)
    lobby = owned.visitor.open("deepwail")
    tutored = open_game(owned.visitor, deck=owned.deck, tutor=True)
    challenge = owned.visitor.request("POST", "/api/challenges", json={"table": owned.night}).json()
    manor = owned.visitor.request("POST", "/api/shaky/manors", json=RULEBOOK.to_json()).json()["id"]
    real_values = {
        "challenge_id": [challenge["id"]],
        "row_id": [owned.night],
        "table": [owned.night, owned.match],
        "game": ["deepwail", "shaky"],
        "design": [owned.deck, manor],
        "level_id": list(levels())[:1],
        "part": ["review", "replay/1"],
        "table_id": [owned.night, tutored, lobby["id"], owned.match],
        "deck_id": [owned.deck],
        "design_id": [owned.deck, manor],
        "code": [lobby["code"], challenge["code"]],
        "name": ["Ada"],
        "number": [1],
        "seat": [0],
    }
    (tmp_path / "schema.json").write_text(json.dumps(schema_of_every_route(client.app, real_values)))
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", "schema.json", f"--url={target.url}"),
            *("--checks=not_a_server_error", f"--max-examples={5 * ROUNDS}", "--request-timeout=120"),
            *("--suppress-health-check=all", "--generation-database=none", "--phases=coverage,fuzzing"),
            *("--seed=1", "--no-color", f"--header=cookie:{owned.visitor.cookie}", "--report-har-path=har"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    exchanges = json.loads((tmp_path / "har").read_bytes())["log"]["entries"]
    answered = " ".join(each["request"]["url"] for each in exchanges if each["response"]["status"] == 200)
    deep = (f"/decks/{owned.deck}/pdf", "/replays/1", "/name?seat=0", "/results.csv", "/ghost")
    assert [each for each in deep if each not in answered] == []
    print(run.stdout)
