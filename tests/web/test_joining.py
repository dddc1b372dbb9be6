from contextlib import ExitStack

import pytest

from tests.support.client import Closed, Visitor
from tests.support.pseudo_language import PSEUDO, pseudo
from tests.support.server import running_server

MARKUP = "<b>\"Bo\"</b> & 'Łu'"


def test_a_friend_joins_by_a_code_in_any_case_and_their_name_stays_text(server):
    host, friend = Visitor(server.url), Visitor(server.url)
    table = host.open("deepwail", seats=[{"name": MARKUP}])
    assert "&lt;b&gt;&#34;Bo" in friend.request("GET", f"/j/{table['code'].lower()}").text
    assert friend.join(f" {table['code'].lower()} ") == table
    with friend.connect(table["id"]) as connection:
        assert connection.command("sit", name="Cy")["ok"]
        assert [seat["name"] for seat in connection.view["table"]["seats"]] == [MARKUP, "Cy"]
    assert "This table is full" in Visitor(server.url).request("GET", f"/j/{table['code']}").text


def test_no_one_reads_anothers_saved_game(server):
    owner, stranger = Visitor(server.url), Visitor(server.url)
    table = owner.open("deepwail", start=True)
    assert table["code"] is None
    assert owner.request("GET", table["url"]).status_code == 200
    assert stranger.request("GET", table["url"]).status_code == 404
    assert stranger.request("GET", "/api/tables").json() == {"tables": []}
    assert '"missing"' in stranger.request("GET", f"/api/tables/{table['id']}/stream").text
    with pytest.raises(Closed, match="missing"):
        stranger.connect(table["id"])
    with owner.connect(table["id"]) as connection:
        path = f"/api/tables/{table['id']}/stream/{connection.heard[0]['connection']}"
        assert stranger.request("POST", path, json={"type": "stand", "id": "a", "seat": 0}).status_code == 404


def test_thirty_phones_behind_one_address_all_get_in_even_with_typing_errors(server):
    table = Visitor(server.url).open("deepwail")
    with ExitStack() as stack:
        for _ in range(30):
            phone = Visitor(server.url)
            assert phone.request("POST", "/api/join", json={"code": "AAAA"}).json()["code"] == "wrong_code"
            connection = stack.enter_context(phone.connect(phone.join(table["code"])["id"]))
        assert connection.view["table"]["spectators"] == 30


def test_guessing_codes_and_opening_tables_are_limited_for_each_address(tmp_path):
    limits = ["wrong-codes-per-hour=2", "new-tables-per-hour=2", "live-tables=1"]
    with running_server(tmp_path, *(f"--limit={limit}" for limit in limits)) as server:
        visitor = Visitor(server.url)
        first, second = visitor.open("shaky"), visitor.open("shaky")
        assert (
            "new-tables-per-hour = 2" in visitor.request("POST", "/api/tables", json={"game": "shaky"}).text
        )
        with visitor.connect(first["id"]), pytest.raises(Closed, match="live-tables = 1"):
            visitor.connect(second["id"])

        def join(code, address):
            return visitor.request("POST", "/api/join", {"x-forwarded-for": address}, json={"code": code})

        guesses = [join(code, "2001:db8::1") for code in ("AAAA", "EEEE", first["code"])]
        assert [guess.status_code for guess in guesses] == [404, 404, 429]
        assert "wrong-codes-per-hour = 2" in join("AAAA", "2001:db8::2").text
        page = visitor.request(
            "GET", "/j/AAAA", {"x-forwarded-for": "2001:db8::1", "accept": "text/html"}
        ).text
        assert "Too many wrong codes" in page
        assert "per-hour" not in page
        assert join(first["code"], "198.51.100.1").status_code == 200


def test_one_address_cannot_take_every_race(tmp_path):
    with running_server(tmp_path, "--limit=live-tables-per-address=1") as server:
        visitor = Visitor(server.url)
        first, second = visitor.open("shaky")["id"], visitor.open("shaky")["id"]
        with visitor.connect(first):
            with pytest.raises(Closed, match="live-tables-per-address = 1"):
                visitor.connect(second)
            with visitor.connect(second, **{"x-forwarded-for": "198.51.100.1"}) as elsewhere:
                assert elsewhere.view["table"]["id"] == second


def test_a_dismissed_game_leaves_the_list_but_still_opens(client):
    table = client.post("/api/tables", json={"game": "deepwail", "start": True}).json()
    client.post(f"/api/tables/{table['id']}/dismiss")
    assert client.get("/api/tables").json() == {"tables": []}
    assert client.get(table["url"]).status_code == 200


def test_fresh_cookies_cannot_fill_the_database(tmp_path):
    with running_server(tmp_path, "--limit=saves-per-hour=3") as server:
        code = Visitor(server.url).open("deepwail")["code"]
        saves = [
            ("POST", "/api/join", {"code": code}),
            ("PUT", "/api/me/name", {"name": "Ann"}),
            ("POST", "/api/me/link", None),
        ]
        answers = [Visitor(server.url).request(method, path, json=body) for method, path, body in saves * 2]
        assert [answer.status_code for answer in answers] == [200] * 3 + [429] * 3
        assert "saves-per-hour = 3" in answers[-1].text


def test_a_link_may_take_the_end_of_its_sentence_along(client):
    table = client.post("/api/tables", json={"game": "deepwail"}).json()
    for path in (
        f"/j/{table['code']}.",
        f"/j/{table['code']}),",
        f"/join?code=+{table['code']}",
        f"{table['url']}.",
    ):
        assert f'data-table="{table["id"]}"' in client.get(path).text, path


def test_the_name_page_follows_a_seat_that_has_moved_and_a_removed_player_is_told_why(server):
    host, ben, cy = (Visitor(server.url) for _ in range(3))
    table = host.open("shaky")
    for friend, name in ((ben, "Ben"), (cy, "Cy")):
        with friend.connect(friend.join(table["code"])["id"]) as connection:
            connection.command("sit", name=name)
    with host.connect(table["id"]) as connection:
        connection.command("remove", seat=1)
        connection.command("stand", seat=0)
    assert 'value="Cy"' in cy.request("GET", f"{table['url']}/name?seat=2").text
    assert host.request("GET", f"{table['url']}/name?seat=0").headers["location"] == table["url"]
    page = ben.request("GET", table["url"], {"accept": "text/html"})
    assert page.status_code == 403
    assert "The host has removed you" in page.text


def test_the_list_of_games_a_socket_and_a_stream_each_speak_the_language_asked_for(server):
    visitor, asking = Visitor(server.url), {"accept-language": PSEUDO}
    table = visitor.open("shaky")
    assert visitor.request("GET", "/api/tables").json()["tables"][0]["summary"] == "Waiting for players"
    assert visitor.request("GET", "/api/tables", asking).json()["tables"][0]["summary"] == pseudo(
        "Waiting for players"
    )
    for connect in (visitor.connect, visitor.stream):
        with connect(table["id"], **asking) as connection:
            assert connection.command("again")["reason"] == pseudo("This game is not over yet.")
        with pytest.raises(Closed, match=pseudo("There is no such ")):
            connect("none", **asking)


def test_a_code_admits_nobody_new_to_a_locked_table_and_never_a_browser_that_is_kept_out(server):
    host, friend, pest, stranger = (Visitor(server.url) for _ in range(4))
    table = host.open("shaky")

    def ways_in(visitor):
        joining = visitor.request("POST", "/api/join", json={"code": table["code"]})
        return joining.status_code, visitor.request("GET", f"/j/{table['code']}").status_code

    friend.join(table["code"])
    with host.connect(table["id"]) as hosting, pest.connect(pest.join(table["code"])["id"]) as connection:
        connection.command("sit")
        assert hosting.command("keep_out", seat=1)["ok"]
        assert ways_in(pest) == (403, 403)
        assert hosting.command("table_options", locked=True)["ok"]
        assert (ways_in(stranger), ways_in(friend)) == ((403, 403), (200, 200))
    assert "has locked" in stranger.request("GET", f"/j/{table['code']}").text
    assert "keeping you out" in pest.request("GET", table["url"]).text


def test_a_server_that_allows_ready_made_names_only_shows_none_that_was_typed(tmp_path):
    with running_server(tmp_path, "--ready-made-names") as server:
        host, friend = Visitor(server.url), Visitor(server.url)
        table = host.open("deepwail", seats=[{"name": "Typed"}])
        friend.request("PUT", "/api/me/name", json={"name": "Typed too"})
        pages = [
            friend.request("GET", f"/j/{table['code']}"),
            host.request("GET", f"{table['url']}/name?seat=0"),
        ]
        assert all("<select" in page.text and "Typed" not in page.text for page in pages)
        with host.connect(table["id"]) as connection:
            connection.command("table_options", ready_made_names=False)
            assert connection.command("rename", seat=0, name="Ann")["code"] == "illegal"
            assert connection.command("start")["ok"]
            assert connection.view["table"]["ready_made_names"] == "server"
            assert "Typed" not in str(connection.heard)
