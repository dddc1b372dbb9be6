import mimetypes

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.client import Visitor
from tests.support.pseudo_language import PSEUDO

JSON = {"content-type": "application/json"}


@pytest.mark.parametrize(
    "host", ["evil.example", "127.0.0.1.evil.example", "localhost@evil", "203.0.113.9", ""]
)
def test_an_unknown_host_is_refused(client, host):
    answer = client.get("/healthz", headers={"host": host})
    assert (answer.status_code, answer.json()["code"]) == (400, "wrong_host")


@pytest.mark.parametrize("host", ["localhost:8750", "127.0.0.1", "[::1]:80", "LOCALHOST"])
def test_loopback_names_are_answered(client, host):
    assert client.get("/healthz", headers={"host": host}).json() == {"status": "ok"}


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://testserver:81"])
def test_another_sites_page_can_neither_post_nor_connect(client, origin):
    table = client.post(
        "/api/tables", json={"game": "deepwail"}, headers={"origin": "http://testserver"}
    ).json()
    assert (
        client.post("/api/tables", json={"game": "deepwail"}, headers={"origin": origin}).status_code == 403
    )
    path = f"/api/tables/{table['id']}/socket"
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(path, headers={"origin": origin}):
        pass
    assert len(client.get("/api/tables").json()["tables"]) == 1


def test_a_large_body_is_refused_by_name_whether_or_not_it_says_its_size(client):
    for body in (b" " * 70_000, iter([b" " * 35_000] * 2)):
        answer = client.post("/api/tables", content=body, headers=JSON)
        assert answer.status_code == 413
        assert "body-bytes = 65536" in answer.json()["reason"]


@pytest.mark.parametrize("settings", ['{"seed": NaN}', '{"seed": 1e999}', '{"deck": "\\ud800"}', "{"])
def test_what_is_not_json_is_refused(client, settings):
    answer = client.post(
        "/api/tables", content=f'{{"game": "deepwail", "settings": {settings}}}', headers=JSON
    )
    assert (answer.status_code, answer.json()["code"]) == (422, "malformed")


@pytest.mark.parametrize("path", ["/", "/rules/shaky", "/join"])
def test_a_newcomer_has_a_cookie_before_the_page_asks_for_anything(client, path):
    assert "manors" in client.get(path).cookies


def test_pages_have_a_strict_policy_a_private_cookie_and_no_hsts(client):
    headers = client.get("/me").headers
    assert "default-src 'none'; script-src 'self'; style-src 'self';" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert "HttpOnly; SameSite=Lax" in headers["set-cookie"]
    assert "strict-transport-security" not in headers


def test_scripts_have_their_type_whatever_the_system_says(request):
    mimetypes.add_type("text/plain", ".js")
    assert (
        request.getfixturevalue("client")
        .get("/static/dom.js")
        .headers["content-type"]
        .startswith("text/javascript")
    )


def test_a_missing_page_is_a_page_for_a_person_and_json_for_a_program(client):
    assert client.get("/nowhere").json()["code"] == "missing"
    page = client.get("/nowhere", headers={"accept": "text/html"})
    assert page.status_code == 404
    assert "<main" in page.text


def test_json_is_checked_however_its_type_is_spelled(client):
    body = '{"game": "deepwail", "settings": {"seed": NaN}}'
    answer = client.post("/api/tables", content=body, headers={"content-type": "application/JSON"})
    assert "not a finite number" in answer.json()["reason"]


@pytest.mark.parametrize("headers", [{"origin": "https://games.example.org"}, {"host": "games.example.org"}])
def test_behind_a_proxy_the_refusal_names_the_flag(client, headers):
    assert (
        "--public-url" in client.post("/api/tables", json={"game": "shaky"}, headers=headers).json()["reason"]
    )


def test_a_page_says_a_limit_plainly_and_the_api_names_it(client):
    refusal = client.post("/api/tables", content=b" " * 70_000, headers=JSON).json()
    assert refusal["plain"] == "That is too large to send."
    assert refusal["reason"] == "That is too large to send. (limit: body-bytes = 65536)"


def test_head_is_answered_as_get_is_but_with_no_body(server):
    visitor = Visitor(server.url)
    table = visitor.open("deepwail")
    for path in ("/", "/healthz", "/static/dom.js", table["url"], "/nowhere"):
        head, get = visitor.request("HEAD", path), visitor.request("GET", path, {"accept-encoding": ""})
        assert (head.status_code, head.content) == (get.status_code, b""), path
        assert head.headers["content-type"] == get.headers["content-type"]
    assert visitor.request("HEAD", f"/api/tables/{table['id']}/stream").status_code == 200
    assert visitor.request("HEAD", "/api/join").status_code == 405


def test_a_page_whose_cookie_was_refused_hears_so_and_a_program_may_still_begin_without_one(client):
    refusal = client.post("/api/tables", json={"game": "shaky"}, headers={"x-manors-page": "1"})
    assert (refusal.status_code, refusal.json()["code"]) == (403, "no_cookie")
    table = client.post("/api/tables", json={"game": "shaky"}).json()
    for referer, words in [("http://testserver/", "Cookies are needed"), ("", "no such table")]:
        client.cookies.clear()
        assert words in client.get(table["url"], headers={"accept": "text/html", "referer": referer}).text


def test_a_refusal_is_in_the_language_that_was_asked_for_and_its_code_is_not(client):
    for request in [{"json": {"code": "x"}}, {"content": "{", "headers": JSON}, {"json": {}}]:
        english = client.post("/api/join", **request).json()
        other = client.post("/api/join?language=" + PSEUDO, **request)
        assert (other.json()["code"], other.headers["content-language"]) == (english["code"], PSEUDO)
        assert not other.json()["reason"].isascii()
