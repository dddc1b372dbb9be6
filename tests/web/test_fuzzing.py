"""Nonsense, over HTTP and over the socket, gets a reason, and disturbs no other table."""

import json
import os
import random
import subprocess
import sys

import pytest
from fastapi import FastAPI
from fastapi.routing import APIRoute, iter_route_contexts
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage.furnished import furnish
from tests.support.client import Visitor
from tests.support.server import running_server
from tests.support.trials import UNLIMITED, random_move

ROUNDS = int(os.environ.get("MANORS_FUZZ_ROUNDS", "1"))  # More, for a long run.

WORDS = [
    *(
        "type",
        "id",
        "seat",
        "move",
        "state",
        "action",
        "kind",
        "target",
        "characters",
        "card",
        "on",
        "signal",
    ),
    *("round", "step", "tick", "game", "points", "mode", "deck", "seed", "retry", "table", "daily", "tutor"),
    *("act", "choose", "draw", "pass", "undo", "advice", "call", "flip", "pick", "pause", "resume", "skip"),
    *("reveal", "leave", "Mabel", "Otis", "normal", "trial", "kitchen", "ghost", "1", "2", "variation"),
]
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
    st.fixed_dictionaries({"type": st.just("configure"), "settings": objects}),
    st.fixed_dictionaries({"type": st.just("seat_options"), "seat": seats, "options": objects}),
    st.fixed_dictionaries({"type": st.sampled_from(["stand", "remove", "ready"]), "seat": seats}),
    st.fixed_dictionaries({"type": st.just("sit"), "name": leaves}),
    st.fixed_dictionaries({"type": st.just("add_bot"), "level": leaves}),
    st.fixed_dictionaries({"type": st.sampled_from(["start", "again"])}),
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
        with bystander.connect(bystander.open("deepwail", start=True)["id"]) as line:
            before = line.view
            yield server
            assert line.move(0, random_move(before, random.Random(1)))["ok"]
            assert [message for message in line.heard if message["type"] == "view"] == [before, line.view]


@pytest.mark.parametrize("game", ["shaky", "deepwail"])
@settings(max_examples=25 * ROUNDS)
@given(start=st.booleans(), data=st.data())
def test_fuzzed_socket_messages(target, game, start, data):
    visitor = Visitor(target.url)
    with visitor.connect(visitor.open(game, start=start)["id"]) as line:
        for number in range(12):
            line.socket.send(data.draw(inputs | st.binary(max_size=4) | st.text() | values.map(json.dumps)))
            message = data.draw(commands)
            line.socket.send(json.dumps({**message, "id": f"fuzz {number}"}))
            assert line.command("ready", seat=99)["reason"]
        results = [message for message in line.heard if message["type"] == "result"]
        assert all(result["ok"] or (result["code"] != "failed" and result["reason"]) for result in results)


def schema_of_every_route(app, real_values):
    """The pages' private routes too. Their paths get real ids as well as nonsense, or all would be 404."""
    everything = FastAPI()
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, APIRoute):
            everything.add_api_route(route.path, route.endpoint, methods=route.methods)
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
    return schema


def test_fuzzed_http_routes(target, client, tmp_path):
    owned = furnish(target)
    lobby = owned.visitor.open("deepwail")
    real_values = {
        "table_id": [owned.night, lobby["id"], owned.match],
        "deck_id": [owned.deck],
        "code": [lobby["code"]],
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
    assert all(reached in answered for reached in (f"/decks/{owned.deck}/pdf", "/replays/1", "/name?seat=0"))
    print(run.stdout)
