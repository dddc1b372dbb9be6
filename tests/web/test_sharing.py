"""Sharing a review or a replay by link, and taking that back."""

from tests.adapters.shaky.bench import StoredBench
from tests.adapters.shaky.test_trial import run
from tests.support.client import Visitor
from tests.support.coaching import LOOP, leave_at_once, open_game, play, upload, when_ready
from tests.web.deepwail.test_play import begin


def share(visitor, table, method="PUT", part="review"):
    return visitor.request(method, f"/api/tables/{table}/shares/{part}")


def query_of(answer):
    return "?" + answer.json()["url"].partition("?")[2]


def test_a_link_opens_the_review_and_nothing_else_until_it_is_taken_back(server):
    owner, friend = Visitor(server.url), Visitor(server.url)
    table, other = open_game(owner), open_game(owner)
    assert share(owner, table).status_code == 403  # It is not over.
    score = play(owner, table)
    play(owner, other)
    page, data = f"/t/{table}/review", f"/api/deepwail/tables/{table}/review"
    assert share(owner, table, "GET").json() == {"url": None}
    assert share(owner, table, part="replay/1").status_code == 403
    made = share(owner, table)
    query = query_of(made)
    assert made.json() == share(owner, table).json() == {"url": server.url + page + query}

    assert when_ready(friend, data + query)["score"] == score
    seen = friend.request("GET", page + query + ".").text
    assert "data-visitor" in seen
    assert 'id="share"' not in seen
    assert 'id="share"' in owner.request("GET", page + query).text
    closed = [page, data, f"/t/{table}{query}", f"/t/{other}/review{query}", f"{page}?share=%00"]
    closed += [f"/api/deepwail/tables/{table}/{part}{query}" for part in ("record", "outline", "chances")]
    assert {friend.request("GET", path).status_code for path in closed} == {404}
    assert {share(friend, table, method).status_code for method in ("GET", "PUT", "DELETE")} == {404}
    retry = {"game": "deepwail", "settings": {"retry": {"table": table, "move": 2}}}
    assert friend.request("POST", f"/api/tables{query}", json=retry).status_code == 404

    assert share(owner, table, "DELETE").json() == {"url": None}
    assert query_of(share(owner, table)) != query
    assert friend.request("GET", data + query).json()["reason"] == "This link is not shared any more."


def test_a_link_gives_todays_cards_only_to_someone_whose_first_try_has_ended(server):
    owner, friend = Visitor(server.url), Visitor(server.url)
    tables = []
    for _ in ("first try", "later try"):
        tables.append(begin(owner, mode="daily"))
        play(owner, tables[-1])
    queries = {table: query_of(share(owner, table)) for table in tables}
    pages = [f"/t/{table}/review{query}" for table, query in queries.items()]
    data = [f"/api/deepwail/tables/{table}/review{query}" for table, query in queries.items()]

    def answers(paths):
        return {friend.request("GET", path).status_code for path in paths}

    assert answers(pages + data) == {403}
    own = begin(friend, mode="daily")
    assert answers(pages + data) == {403}
    play(friend, own)
    assert answers(pages) == {200}

    retry = owner.open("deepwail", settings={"retry": {"table": tables[0], "move": 2}}, start=True)["id"]
    play(owner, retry)
    assert share(owner, retry).status_code == 403


def test_a_link_to_a_replay_opens_that_round_alone_and_no_daily_set_early(client, store):
    def shared_trial(**settings):
        request = {"game": "shaky", "settings": {"mode": "trial", **settings}, "start": True}
        table = run(StoredBench(store, client.post("/api/tables", json=request).json()["id"]), 1).id
        return table, query_of(share(client, table, part="replay/2"))

    def status(path):
        return client.get(path).status_code

    (table, query), (daily, daily_query) = shared_trial(), shared_trial(daily=True)
    client.cookies.clear()
    assert client.get(f"/api/shaky/tables/{table}/replays/2{query}").json()["rounds"] == [2]
    assert [status(f"/t/{table}/replay/{number}{query}") for number in (1, 2, 3)] == [404, 200, 404]
    assert status(f"/api/shaky/tables/{table}/replays/1{query}") == 404
    assert status(f"/api/shaky/tables/{daily}/replays/2{daily_query}") == 403


def play_together(*lines):
    for seat, name in enumerate(("Cy", "Di")):
        assert lines[seat].move(seat, {"type": "choose", "characters": [name]})["ok"]
    while True:
        latest = max(line.view["seq"] for line in lines)
        games = [line.until(lambda view, seq=latest: view["seq"] >= seq)["game"] for line in lines]
        if games[0]["phase"] == "over":
            return
        line, game = next((line, game) for line, game in zip(lines, games, strict=True) if game["offers"])
        offer = game["offers"][leave_at_once(game)]
        assert line.move(offer["seat"], offer["move"])["ok"]


def test_a_link_can_be_taken_back_without_a_seat_and_ends_when_its_player_is_removed(server):
    host, guest, friend = (Visitor(server.url) for _ in range(3))

    def shared_by_the_guest():
        table = host.open("deepwail", settings={"deck": upload(host, LOOP)}, seats=[{}], start=False)
        guest.join(table["code"])
        with host.connect(table["id"]) as first, guest.connect(table["id"]) as second:
            assert second.command("sit")["ok"]
            assert first.command("start")["ok"]
            play_together(first, second)
        return table["id"], f"/t/{table['id']}/review{query_of(share(guest, table['id']))}"

    for remover in (guest, host):
        table, link = shared_by_the_guest()
        assert friend.request("GET", link).status_code == 200
        with remover.connect(table) as line:
            assert line.command("remove", seat=1)["ok"]
        if remover is guest:
            assert share(guest, table, "DELETE").json() == {"url": None}
        assert friend.request("GET", link).status_code == 404
