"""All that a challenger can get before their first try has ended, searched for what they must not yet know.

Each search is shown to be able to fail: afterwards it finds the other's game.
"""

import base64
import itertools
import json
import random
import re

import pytest
from fastapi.routing import APIRoute, iter_route_contexts

from manors.adapters.shaky.replay import blob_key, read_replay
from tests.adapters.shaky.bench import StoredBench
from tests.adapters.shaky.test_trial import run
from tests.support.client import Closed, Visitor
from tests.support.coaching import LOOP, play, upload, when_ready
from tests.support.trials import random_move
from tests.web.deepwail.test_play import begin
from tests.web.test_challenges import Guest

# At one's own table the stream never ends and the coach takes long, so those have a test with a small deck.
ASKED_APART = ("/stream", "/advice", "/chances")
REFUSED_STREAM = r'data: \{"type": ?"closed".*\n\n'


class Challenger(Guest):
    def crawl(self, challenge, own, rival, share):
        """The answer to each GET that names the challenge or a table, with and without a shared link."""
        known = {
            "challenge_id": [challenge],
            "table_id": [own, rival] if own else [rival],
            "row_id": [rival],
            "number": range(1, 6),
            "part": ["review", "replay/1"],
        }
        paths = [
            "/",
            "/records",
            "/api/tables",
            "/api/challenges",
            f"/api/challenges/{challenge}?after={rival}",
        ]
        for each in iter_route_contexts(self.client.app.routes):
            if not isinstance(each.original_route, APIRoute) or "GET" not in each.methods:
                continue
            names = re.findall(r"\{(\w+)", each.path)
            if names and set(names) <= set(known):
                for values in itertools.product(*(known[name] for name in names)):
                    paths.append(each.path_format.format(**dict(zip(names, values, strict=True))))
        paths = [path for path in paths if rival in path or not path.endswith(ASKED_APART)]
        paths += [f"{path}?{share}" for path in paths if rival in path and "?" not in path]
        return {path: self.ask("GET", path) for path in paths}

    def socket(self, table):
        return self.client.websocket_connect(f"/api/tables/{table}/socket", headers=self.headers)

    def first_view(self, table):
        with self.socket(table) as socket:
            return [socket.receive_json(), socket.receive_json()][-1]

    def take(self, game, challenge):
        return self.ok("POST", "/api/tables", {"game": game, "challenge": challenge})["id"]

    def play_deepwail(self, table, moves=10_000):
        """All that the socket says meanwhile."""
        heard, chance = [], random.Random(1)
        with self.socket(table) as socket:
            heard += [socket.receive_json(), view := socket.receive_json()]
            for _ in range(moves):
                if view["table"]["status"] == "over":
                    break
                move = {
                    "type": "move",
                    "id": f"{moves}-{len(heard)}",
                    "seat": 0,
                    "move": random_move(view, chance),
                }
                socket.send_json(move)
                while (message := socket.receive_json())["type"] != "result":
                    heard.append(message)
                    view = message if message["type"] == "view" else view
        return heard

    def dare(self, table, part):
        link = self.ok("PUT", f"/api/tables/{table}/shares/{part}")["url"]
        return self.ok("POST", "/api/challenges", {"table": table})["id"], link.partition("?")[2]


@pytest.fixture
def ada(client, store):
    return Challenger(client, store, "Ada")


@pytest.fixture
def bo(client, store):
    return Challenger(client, store, "Bo")


def opened(answers, rival):
    """The addresses at which the other's game itself can be read."""
    return [
        path
        for path, answer in answers.items()
        if answer.is_success and f"/{rival}" in path and not re.fullmatch(REFUSED_STREAM, answer.text)
    ]


def text_of(answers, *more):
    return re.sub(r"\s", "", "".join(answer.text for answer in answers.values()) + json.dumps(more))


def test_deepwail_sends_no_shuffle_and_no_others_game(ada, bo, store):
    rival = ada.ok("POST", "/api/tables", {"game": "deepwail", "start": True})["id"]
    ada.play_deepwail(rival)
    challenge, share = ada.dare(rival, "review")
    secret = bytes.fromhex(store.challenges.get(challenge).setup["secret"])

    before = bo.crawl(challenge, None, rival, share)
    own = bo.take("deepwail", challenge)
    heard = bo.play_deepwail(own, moves=2)
    during = bo.crawl(challenge, own, rival, share)
    assert opened(before, rival) == opened(during, rival) == []
    assert not during[f"/api/deepwail/tables/{own}/review"].is_success
    assert bo.ask("POST", f"/api/deepwail/tables/{rival}/coach").status_code == 404
    retry = {"game": "deepwail", "settings": {"retry": {"table": rival, "move": 0}}}
    assert bo.ask("POST", "/api/tables", retry).status_code == 404

    heard += bo.play_deepwail(own)
    after = bo.crawl(challenge, own, rival, share)
    assert f"/api/deepwail/tables/{rival}/outline" in opened(after, rival)
    assert f"/t/{rival}" not in opened(after, rival)
    sent = text_of(before, heard) + text_of(during) + text_of(after)
    assert secret.hex() not in sent
    assert base64.b64encode(secret).decode()[:40] not in sent


def test_shaky_sends_a_card_and_its_ghost_only_once_it_is_flipped(ada, bo, store):
    request = {"game": "shaky", "settings": {"mode": "trial", "game": "2"}, "start": True}
    rival = run(StoredBench(store, ada.ok("POST", "/api/tables", request)["id"]), 1).id
    challenge, share = ada.dare(rival, "replay/5")
    stages = store.challenges.get(challenge).setup["course"]["stages"]
    ghosts = [read_replay(store.log.blob(rival, blob_key(number)))["frames"][0] for number in range(1, 6)]

    def cards_in(answers, *more):
        sent = text_of(answers, *more)
        assert not any(json.dumps(stage["poses"][0]).replace(" ", "") in sent for stage in stages)
        return [number for number, frame in enumerate(ghosts, 1) if frame in sent]

    before = bo.crawl(challenge, None, rival, share)
    assert (opened(before, rival), cards_in(before)) == ([], [])
    own = StoredBench(store, bo.take("shaky", challenge))
    assert cards_in(bo.crawl(challenge, own.id, rival, share), own.view(0)) == []
    own.win(0).until("flip").win(0).until("flip")
    during = bo.crawl(challenge, own.id, rival, share)
    assert (opened(during, rival), cards_in(during, own.view(0))) == ([], [1, 2])
    assert own.view(0)["challenge"] is None
    for _ in range(3):
        own.until("flip").win(0)
    after = bo.crawl(challenge, own.until("over").id, rival, share)
    assert f"/api/shaky/tables/{rival}/cards/5" in opened(after, rival)
    assert cards_in(after) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("game", ["deepwail", "shaky"])
def test_two_challenges_with_different_cards_look_the_same_until_one_is_turned(ada, bo, store, game):
    """So no key, however it is named or encoded, holds what is to come."""
    seen, setups = [], []
    for _ in range(2):
        challenge = ada.ok("POST", "/api/challenges", {"game": game})["id"]
        table = bo.take(game, challenge)
        view = bo.play_deepwail(table, moves=1)[-1] if game == "deepwail" else bo.first_view(table)
        text = json.dumps([view, bo.view(challenge) | {"code": None, "made": None}])
        seen.append(text.replace(table, "TABLE").replace(challenge, "CHALLENGE"))
        setups.append(store.challenges.get(challenge).setup)
    assert setups[0] != setups[1]
    assert seen[0] == seen[1]


def test_the_stream_and_the_coach_say_the_same_whatever_the_shuffle(server):
    host, friend = Visitor(server.url), Visitor(server.url)
    request = {"game": "deepwail", "settings": {"deck": upload(host, LOOP)}}
    seen = []
    for _ in range(2):
        challenge = host.request("POST", "/api/challenges", json=request).json()["id"]
        table = friend.open("deepwail", challenge=challenge)["id"]
        with friend.stream(table) as line:
            assert line.move(0, {"type": "advice"})["ok"]
            told = [message for message in line.heard if message["type"] == "view"]
        path = f"/api/deepwail/tables/{table}"
        told += [when_ready(friend, f"{path}/{part}") for part in ("advice", "chances")]
        told.append(friend.request("POST", f"{path}/coach").json())
        seen.append(json.dumps(told).replace(table, "TABLE").replace(challenge, "CHALLENGE"))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("game", "settings"), [("deepwail", {"mode": "daily"}), ("shaky", {"mode": "trial", "daily": True})]
)
def test_a_dailys_join_code_shows_no_cards_before_ones_own_first_try(server, game, settings):
    player, early, late = (Visitor(server.url) for _ in range(3))
    table = player.open(game, settings=settings, start=False)
    early.join(table["code"])
    with early.connect(table["id"]) as watching, player.connect(table["id"]) as playing:
        assert playing.command("start")["ok"]
        with pytest.raises(Closed, match="give the cards away"):
            watching.until(lambda view: view["game"])
    for friend in (early, late):
        assert friend.request("POST", "/api/join", json={"code": table["code"]}).status_code == 403
        assert friend.request("GET", table["url"]).status_code == 404


def test_a_friend_who_has_had_their_try_may_watch_a_daily(server):
    player, early, late = (Visitor(server.url) for _ in range(3))
    table = player.open("deepwail", settings={"mode": "daily"}, start=False)
    for friend in (early, late):
        play(friend, begin(friend, mode="daily"))
    early.join(table["code"])
    with player.connect(table["id"]) as playing:
        assert playing.command("start")["ok"]
    late.join(table["code"])
    for friend in (early, late):
        with friend.connect(table["id"]) as watching:
            assert watching.view["game"]


def test_a_host_with_no_seat_cannot_watch_a_daily_before_their_own_first_try(server):
    host, friend = Visitor(server.url), Visitor(server.url)
    table = host.open("deepwail", settings={"mode": "daily"}, seats=[], start=False)
    friend.join(table["code"])
    with friend.connect(table["id"]) as seated, host.connect(table["id"]) as hosting:
        assert seated.command("sit")["ok"]
        assert "give the cards away" in hosting.command("start")["reason"]
