"""Private links, and deleting a player who has several browsers."""

import pytest

from tests.support.client import Visitor


def new_link(visitor):
    return {"token": visitor.request("POST", "/api/me/link").json()["url"].partition("#")[2]}


def send(visitor, step, link):
    return visitor.request("POST", f"/api/me/link/{step}", json=link)


def test_a_link_is_not_spent_by_its_own_browser_and_the_one_that_spent_it_may_ask_again(server):
    first, second, third = (Visitor(server.url) for _ in range(3))
    link = new_link(first)
    assert send(first, "follow", link).is_success
    assert send(first, "inspect", link).json() == {"is_own": True, "is_unused": True}
    assert send(second, "inspect", link).json()["needs_consent"]
    assert [send(second, "follow", link).status_code for _ in range(2)] == [204, 204]
    assert send(second, "inspect", link).json() == {"is_own": True, "is_unused": False}
    assert [send(third, step, link).status_code for step in ("inspect", "follow")] == [409, 409]


@pytest.mark.parametrize("deleter", range(3))
def test_each_other_browser_of_a_deleted_player_hears_of_it_once(server, deleter):
    browsers = [Visitor(server.url) for _ in range(3)]

    def erased():
        return [each.request("POST", "/api/me/erasure").json()["erased"] for each in browsers]

    for browser in browsers[1:]:
        send(browser, "follow", new_link(browsers[0]))
    assert not any(erased())
    browsers[deleter].request("DELETE", "/api/me")
    assert erased() == [number != deleter for number in range(3)]
    assert not any(erased())
