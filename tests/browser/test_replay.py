import base64
import re

import pytest
from playwright.sync_api import expect

from manors.adapters.shaky import wire
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits, assert_translated, resize
from tests.support.client import Visitor
from tests.support.pseudo_language import PSEUDO

REPLAY_DATA = "**/replays/1"
PICTURE = "() => document.querySelector('#stage canvas').toDataURL()"


@pytest.fixture(scope="module")
def finished(server):
    """A player, and the table where they won a real round: the tutorial's first, by tilting to the right."""
    player = Visitor(server.url)
    table = player.open("shaky", settings={"mode": "tutorial"}, start=True)["id"]
    with player.connect(table) as line:

        def won(view):
            line.socket.send(b"\0" + wire.INPUT.pack(1, wire.FULL, 0, 0))
            return view["game"]["replays"]

        line.until(won)
    return player, table


@pytest.fixture
def watch(visit, server, finished):
    """Open the round's page. `data` answers in the server's place."""
    player, table = finished

    def watch(size=DESKTOP, data=None, reduced_motion="reduce", **options):
        page = visit("/healthz", size, reduced_motion=reduced_motion, **options)
        name, value = player.cookie.split("=")
        page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        if data:
            page.route(REPLAY_DATA, data)
        page.goto(f"/t/{table}/replay/1")
        return page

    return watch


def crowded(route):
    """Ten seconds of eight seats, each with a meeple that goes steadily right, in a lane of its own."""

    def frame(clock):
        boxes = [
            wire.BOX.pack(seat, 1, 0, 0, 0, 0)
            + wire.INPUT.pack(0, 1000 + clock * 70, 1500 + seat * 1500, 0)[2:]
            for seat in range(8)
        ]
        return base64.b64encode(wire.pack_frame(1, clock, clock, boxes)).decode()

    names = ["Ada", "W" * 24, "ليلى", "<b>Bo", "小明", "Eve", "Flo", "Gus"]
    changes = {"names": names, "winner": 1, "seconds": 10, "rounds": [1, 2]}
    route.fulfill(
        json=route.fetch().json() | changes | {"frames": [frame(clock) for clock in range(0, 301, 2)]}
    )


def test_a_real_round_plays_to_its_end_and_scrubs_back(watch):
    page = watch(reduced_motion="no-preference")
    expect(page.locator("#result")).to_contain_text(re.compile(r"finished in .* Conservatory: the meeple\."))
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    at_the_end = page.evaluate(PICTURE)
    page.get_by_role("slider").press("Home")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile(r"^0\.0\ss of"))
    assert page.evaluate(PICTURE) != at_the_end
    page.get_by_role("slider").press("End")
    assert page.evaluate(PICTURE) == at_the_end
    assert_accessible(page)


def test_the_page_is_translated_and_has_room_for_longer_words(watch):
    page = watch(PHONE, locale=PSEUDO)
    expect(page.get_by_role("slider")).to_be_visible()
    assert_translated(page)


def test_a_friend_with_a_shared_link_sees_the_round_and_no_way_into_the_table(watch, visit):
    owner = watch(PHONE)
    expect(owner.get_by_role("link", name="Table")).to_be_visible()
    owner.get_by_role("button", name="Share").click()
    assert_fits(owner)
    with owner.expect_response(lambda answer: answer.request.method == "PUT") as made:
        owner.get_by_role("button", name="Make a link").click()
    friend = visit(made.value.json()["url"], PHONE, reduced_motion="reduce")
    expect(friend.locator("#result")).to_contain_text("finished in")
    expect(friend.locator("a[href*='/t/'], #share")).to_have_count(0)


def test_with_reduced_motion_it_waits_and_keys_step_through_it(watch):
    page = watch(data=crowded)
    scrubber = page.get_by_role("slider")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    for key, clock in [("ArrowRight", 15), ("Shift+ArrowRight", 16), ("ArrowLeft", 1), ("ArrowLeft", 0)]:
        scrubber.press(key)
        expect(scrubber).to_have_value(str(clock))
    page.get_by_role("button", name="Speed").click()
    expect(page.get_by_role("button", name="Speed")).to_contain_text("2×")
    scrubber.press("Space")
    expect(scrubber).not_to_have_value("0")


def test_any_of_eight_seats_can_be_watched_at_any_size(watch):
    page = watch(PHONE, crowded)
    expect(page.get_by_role("button", name="Winner")).to_have_attribute("aria-pressed", "true")
    winners = page.evaluate(PICTURE)
    page.get_by_role("button", name="<b>Bo").click()
    expect(page.get_by_role("img", name="Replay of \u2068<b>Bo\u2069’s box")).to_be_visible()
    assert page.evaluate(PICTURE) != winners
    expect(page.get_by_role("link", name="Later round")).to_have_attribute("href", re.compile("/replay/2$"))
    expect(page.get_by_role("link", name="Earlier round")).to_have_count(0)
    for width, height in [(320, 568), (740, 360)]:
        resize(page, {"width": width, "height": height})
        assert_fits(page)
        expect(page.get_by_role("slider")).to_be_in_viewport()
        assert_accessible(page)


def test_a_recording_fills_in_between_frames_and_stays_at_its_end(watch):
    places = watch(data=crowded).evaluate(
        """async () => {
          const { loadRecording } = await import("/static/shaky/replay/recording.js");
          const { url } = document.getElementById("replay").dataset;
          const recording = await loadRecording(url, { set: ["meeple"] });
          return [-5, 0, 101, 300, 9000].map((clock) => recording.boxAt(2, clock).objects[0].x);
        }"""
    )
    assert places == pytest.approx([10, 10, 80.7, 220, 220])


def test_a_replay_that_cannot_be_read_says_why(watch):
    refusal = {"code": "damaged", "reason": "This replay is damaged."}
    page = watch(PHONE, lambda route: route.fulfill(status=409, json=refusal), expected_errors=["409"])
    expect(page.get_by_role("alert")).to_contain_text(refusal["reason"])
    assert_accessible(page)


def test_the_winning_moment_plays_only_the_winners_last_seconds(watch):
    seen = watch(data=crowded, reduced_motion="no-preference").evaluate(
        """async () => {
          const { loadRecording } = await import("/static/shaky/replay/recording.js");
          const { createReplayPlayer } = await import("/static/shaky/replay/player.js");
          const plan = await (await fetch("/api/shaky/plan")).json();
          const recording = await loadRecording(document.getElementById("replay").dataset.url, plan);
          const screen = document.getElementById("result");
          const { seat, playhead, dispose } = createReplayPlayer(screen, plan, recording, { moment: true });
          const seen = { seat, clock: playhead.clock, playing: playhead.playing };
          dispose();
          return { ...seen, left: playhead.playing || screen.querySelector("canvas") !== null };
        }"""
    )
    assert seen == {"seat": 1, "clock": 240, "playing": True, "left": False}
