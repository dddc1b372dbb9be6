"""Playing A Night in Deepwail Manor in the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.deepwail.strategies import SAMPLES
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits, press_when_live, resize

SMALL = (SAMPLES / "small.toml").read_text(encoding="utf-8")
BY_HAND = """
name = "<b>Hand</b>"
[entrance]
[[location]]
name = "<i>Hall</i>"
copies = 3
ep = 2
effect = "by hand: Gain 5 EP & flip <Ann>."
[[character]]
name = "Ann"
[[character]]
name = "Ben"
"""
ALL_ALIKE = re.sub("effect = .*", "", BY_HAND)  # No shuffle changes its game.
PROMPT_FITS = (
    "() => [...document.querySelectorAll('.prompt')].some((it) => it.scrollHeight <= it.clientHeight)"
)
IS_SETTLED = "() => !document.querySelector('#answers[data-sending]')"


@pytest.fixture
def begin(visit):
    """Start a game from the form, as a player does."""

    def begin(deck=None, kind="For the record", players=None, seed=None, size=PHONE, motion="reduce"):
        page = visit("/deepwail/new", size, reduced_motion=motion)
        if deck:
            upload = "(body) => fetch('/api/deepwail/decks/upload?filename=d.toml', { method: 'POST', body })"
            page.goto(f"/deepwail/new?deck={page.evaluate(f'{upload}.then((r) => r.json())', deck)['id']}")
        page.get_by_role("radio", name=kind).check()
        if players:
            page.get_by_role("radio", name=players).check()
        if players == "Two screens":
            page.get_by_label("Your name").fill("Ada")
        if seed is not None:
            page.get_by_text("Choose the shuffle").click()
            page.get_by_label("Seed").fill(str(seed))
        page.get_by_role("button", name="Begin").click()
        page.wait_for_url("**/t/*")
        return page

    return begin


def answer(page, name):
    return page.locator("#answers").get_by_role("button", name=name)


def press(page, *names):
    for name in names:
        answer(page, name).first.click()
        page.wait_for_function(IS_SETTLED)


def choose(page, *names):
    for name in names:
        page.get_by_role("button", name=f"{name}. Calm:").click()
    page.get_by_role("button", name="In we go").click()


def assert_in_view(page):
    """The cards and every choice are on the screen at once."""
    hidden = page.evaluate("""() => [...document.querySelectorAll('.spot, .spot-score, #answers button')]
        .filter((each) => { const box = each.getBoundingClientRect();
            return box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth; })
        .map((each) => each.className)""")
    assert not hidden
    assert page.evaluate("() => document.documentElement.scrollHeight <= innerHeight")


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_a_whole_solo_game_by_keyboard_with_each_reveal_announced(begin):
    page = begin(seed=1)
    expect(page.get_by_role("heading", name="Who goes in?")).to_be_visible()
    assert_accessible(page)
    for name in ("Mabel. Calm:", "Otis. Calm:", "In we go"):
        tab_to(page, page.get_by_role("button", name=name))
        press_when_live(page)
    expect(answer(page, "Reveal a card")).to_be_focused()
    expect(page.locator("#prompt")).to_have_class("prompt")  # Nothing had to be squeezed.

    turns = 0
    while page.locator("#answers button").count():
        assert_in_view(page)
        can_leave = answer(page, re.compile(r"Leave with [1-9]")).count()
        reveals = not can_leave and page.locator("#answers [data-kind=reveal]:focus").count()
        press_when_live(page, "2" if can_leave else "Enter")
        page.wait_for_function(IS_SETTLED)
        if reveals:
            told = page.locator("#recent").inner_text()
            assert told[-20:] in page.locator("#announcements p").last.inner_text()
            assert page.locator("#announcements p").last.inner_text().startswith("You reveal ")
        if (turns := turns + 1) == 3:
            assert_accessible(page)

    expect(page.locator("#over h2")).to_be_focused()
    *rounds, total = map(int, re.findall(r"\d+", page.locator(".ending-sum").inner_text()))
    assert (len(rounds), sum(rounds)) == (3, total)
    expect(page.locator("#over")).to_contain_text("The seed was chosen")
    expect(page.get_by_role("link", name="Review")).to_have_attribute("href", re.compile(r"/t/\w+/review"))
    assert_accessible(page)
    tab_to(page, page.get_by_role("button", name="Play again"))
    press_when_live(page)
    expect(page.get_by_role("heading", name="Who goes in?")).to_be_visible()


def test_a_record_is_cheered_and_is_there_to_beat_in_the_next_game(begin):
    page = begin(ALL_ALIKE)
    press(page, *["Reveal a card", "Go on", "Leave with 2 EP"] * 3)
    expect(page.get_by_text("A new personal record!", exact=True)).to_be_visible()
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#standing")).to_contain_text("Record 6")


@pytest.mark.slow
def test_play_again_on_an_old_game_passes_over_its_finished_sequel(begin):
    page = begin(ALL_ALIKE)
    tables = []
    for _ in range(2):
        press(page, *["Reveal a card", "Leave with"] * 3)
        tables.append(page.url)
        page.goto(tables[0])
        page.get_by_role("button", name="Play again").click()
        expect(answer(page, "Reveal a card")).to_be_visible()
    assert len({*tables, page.url}) == 3


def test_a_double_click_on_begin_opens_one_table(visit):
    page = visit("/deepwail/new")
    page.get_by_role("button", name="Begin").evaluate("(button) => [button.click(), button.click()]")
    page.wait_for_selector(".candidates")
    assert len(page.request.get("/api/tables").json()["tables"]) == 1


@pytest.mark.slow
def test_an_absent_partner_is_named_at_the_choosing_and_their_seat_can_go_to_another(begin, visit):
    host = begin(players="Two screens")
    joining = f"/j/{host.locator('.join-code').inner_text()}"

    def join(name):
        guest = visit(joining, PHONE, reduced_motion="reduce")
        guest.locator("#name").fill(name)
        guest.get_by_role("button", name="Join the table").click()
        return guest

    guest = join("Bo")
    expect(host.get_by_text("Bo", exact=True)).to_be_visible()
    guest.goto("about:blank")
    host.get_by_role("button", name="Start the game").click()
    choose(host, "Mabel")
    expect(host.get_by_role("button", name="Waiting for Bo")).to_be_visible()
    host.reload()
    expect(host.get_by_role("button", name="Waiting for Bo")).to_be_visible()
    expect(host.locator(".absence")).to_have_text(re.compile(r"Bo is away\. In \d+ s you may play both"))
    assert_accessible(host)
    host.get_by_role("button", name="Free the seat").click()
    host.get_by_role("dialog").get_by_role("button", name="Free the seat").click()
    expect(host.locator(".absence")).to_contain_text("A seat is free")
    choose(join("Cy"), "Otis")
    expect(host.locator(".spot-character .tag").nth(1)).to_have_text("Cy")


def test_a_daily_game_that_was_put_away_is_still_the_days_try(begin):
    page = begin(kind="Today’s game")
    first = page.url
    page.request.post(f"/api/tables/{first.rsplit('/', 1)[1]}/dismiss")
    page.goto("/deepwail/new?mode=daily")
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url(first)
    choose(page, "Mabel", "Otis")
    expect(page.locator("#standing")).to_contain_text("Today’s game")


@pytest.mark.slow
def test_a_whole_game_on_two_screens_with_a_reload_to_the_same_seat(begin, visit):
    host = begin(players="Two screens", seed=1, size=DESKTOP)
    guest = visit(f"/j/{host.locator('.join-code').inner_text()}", PHONE, reduced_motion="reduce")
    guest.locator("#name").fill("<Zoë>")
    guest.get_by_role("button", name="Join the table").click()
    expect(host.get_by_text("<Zoë>", exact=True)).to_be_visible()
    assert_accessible(host)
    host.get_by_role("button", name="Start the game").click()
    choose(host, "Mabel")
    expect(guest.get_by_role("button", name="Mabel. Calm:")).to_be_disabled()
    choose(guest, "Otis")

    press(host, "Reveal a card")
    guest.get_by_role("button", name="Leave!").click()
    expect(host.locator(".says")).to_have_text("“Leave!”")
    expect(host.locator("#prompt")).to_have_class("prompt")
    press(host, "Leave with")
    seat = guest.url
    guest.goto("about:blank")
    expect(host.locator("#talk")).to_contain_text(re.compile(r"<Zoë> is away\. In \d+ s you may play both"))
    assert_in_view(host)
    assert_accessible(host)
    guest.goto(seat)
    guest.reload()
    expect(guest.locator("#question")).to_contain_text("Ada wants to leave")
    expect(guest.locator("#answers button")).to_have_text([re.compile("Pass"), re.compile("Otis’s ability")])
    assert_in_view(guest)
    assert_accessible(guest)
    press(guest, "Pass")

    def is_level():
        return host.locator("#log").text_content() == guest.locator("#log").text_content()

    moves = "#answers button:not([data-kind=ability])"
    while host.locator("#question").text_content() != "The night is over.":
        for page in (host, guest):
            if is_level() and page.locator(moves).count():
                leaving = answer(page, re.compile(r"^Leave with [1-9]"))
                (leaving if leaving.count() else page.locator(moves).first).click()
                page.wait_for_function(IS_SETTLED)
    assert host.locator(".ending-sum").inner_text() == guest.locator(".ending-sum").inner_text()
    expect(host.locator("#log")).to_contain_text("<Zoë> reveals")
    assert_accessible(host)


def test_two_players_on_one_screen_take_turns_and_a_double_tap_reveals_one_card(begin):
    page = begin(players="Two here", seed=1, motion="no-preference")
    choose(page, "Mabel", "Otis")
    first, second = (page.locator(".spot-character .tag").nth(seat) for seat in (0, 1))
    answer(page, "Reveal a card").dblclick()
    expect(page.locator(".spot-deck")).to_have_accessible_name("Deck: 29 cards left.")
    expect(first).to_have_class("tag active")
    press(page, "Go on")
    expect(second).to_have_class("tag active")
    expect(page.locator(".spot-deck")).to_have_accessible_name("Deck: 28 cards left.")


@pytest.mark.slow
def test_at_the_kitchen_table_taps_lay_out_the_cards_and_each_explains_itself(begin):
    page = begin(SMALL, "Kitchen table")
    press(page, "Reveal a card")
    assert_in_view(page)
    assert_accessible(page)
    press(
        page, "Maze", "Undo", "Café", "Go on", "Hall", "Go on", "Wail", "Terrify Ben", "Use Ann’s", "Hearth"
    )
    press(page, "Do nothing")
    expect(page.locator(".covered .spine-name")).to_have_text(["Entrance", "Café"])
    expect(page.locator(".score-leaving")).to_have_text("Leaving scores 6 EP")
    expect(page.locator(".peeked")).to_contain_text("Hearth")
    expect(page.locator(".sideways")).to_contain_text("Ann")
    expect(page.locator(".turned")).to_contain_text("Ben")
    expect(page.locator("#felt")).to_have_attribute("data-terror", "1")
    expect(page.locator(".worth.best").first).to_be_visible(timeout=120_000)

    sheet = page.get_by_role("dialog")
    for opener, words in [
        ("Deck:", "2 ×Wail"),
        ("Encounters:", "1 ×Wail"),
        ("Locations:", "1 ×Café"),
        ("Ben:", "Now TERRIFIED"),
        ("Log", "Ben is TERRIFIED"),
        ("Peek", "Look at the top card"),
    ]:
        page.get_by_role("button", name=opener).first.click()
        expect(sheet).to_contain_text(words)
        if opener in ("Deck:", "Locations:"):
            assert_accessible(page)
        page.keyboard.press("Escape")
    for size in (
        {"width": 320, "height": 568},
        {"width": 740, "height": 360},
        {"width": 3840, "height": 2160},
    ):
        resize(page, size)
        assert_fits(page)


def test_the_coach_advises_on_request_or_always_at_the_cost_of_the_record(begin):
    page = begin(SMALL, size=DESKTOP)
    page.get_by_role("button", name="Ask the coach").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#standing")).to_contain_text("No record yet")
    page.get_by_role("button", name="Ask the coach").click()
    page.get_by_role("button", name="Take advice").click()
    expect(page.locator("#coach tr.best")).to_have_text(re.compile(r"Reveal a card ★31\.9"), timeout=120_000)
    expect(page.locator("#coach")).to_contain_text("ends the round: 0%")
    expect(page.locator("#standing")).to_contain_text("Sets no record")
    assert_accessible(page)
    press(page, "Reveal a card")
    expect(page.locator("#coach table")).to_have_count(0)
    page.get_by_label("Advise on every move").check()
    page.reload()
    expect(page.locator("#coach tbody tr")).to_have_count(4)
    expect(page.locator("#answers .worth")).to_have_count(4)


def test_the_coach_shows_its_progress_and_calls_an_estimate_an_estimate(begin):
    page = begin(SMALL, seed=1, size=DESKTOP)
    reveal = {"action": {"kind": "reveal", "target": None}, "label": "Reveal a card"}
    option = reveal | {"worth": 30.0, "loss": 0.0, "best": True, "costly": False}
    said = [{"status": "solving", "progress": 0.4, "ahead": 0}]
    page.route("**/advice", lambda route: route.fulfill(json=said[-1]))
    page.get_by_role("button", name="Ask the coach").click()
    expect(page.locator("#coach progress")).to_have_attribute("value", "0.4")
    said.append(
        {"status": "ready", "state": 0, "exact": False, "risk": None, "why": "Go.", "options": [option]}
    )
    expect(page.locator("#coach")).to_contain_text(re.compile("Estimate.*about 30.0"))
    expect(page.locator(".worth")).to_contain_text("estimate")


def test_the_tutor_asks_before_a_costly_mistake(begin):
    page = begin(SMALL, "With a tutor", seed=1, size=DESKTOP)
    page.get_by_label("Advise on every move").check()
    expect(page.locator(".worth")).to_be_visible(timeout=120_000)
    page.get_by_label("Advise on every move").uncheck()
    press(page, "Reveal a card")
    answer(page, "Leave with").click()
    expect(page.get_by_role("dialog", name="Are you sure?")).to_contain_text(
        re.compile(r"gives up \d+\.\d EP")
    )
    assert_accessible(page)
    page.get_by_role("button", name="Think again").click()
    expect(page.locator(".score-round")).to_have_text("Round 1 of 3")
    answer(page, "Leave with").click()
    page.get_by_role("button", name="Do it anyway").click()
    expect(page.locator("#question")).to_contain_text("Round 2 of 3")


def test_a_tutor_that_is_still_thinking_says_so_before_it_lets_a_move_through(begin):
    page = begin(SMALL, "With a tutor", seed=1)
    page.route(
        "**/advice", lambda route: route.fulfill(json={"status": "solving", "progress": 0, "ahead": 0})
    )
    page.reload()
    press(page, "Reveal a card")
    expect(page.locator("#coach-note")).to_contain_text("The tutor is still thinking")
    answer(page, "Leave with").click()
    page.get_by_role("button", name="Wait").click()
    expect(page.locator(".score-round")).to_have_text("Round 1 of 3")
    answer(page, "Leave with").click()
    page.get_by_role("button", name="Play on").click()
    expect(page.locator("#question")).to_contain_text("Round 2 of 3")


def test_a_by_hand_effect_is_carried_out_with_free_moves_and_has_no_coach(begin):
    page = begin(BY_HAND)
    press(page, "Reveal a card", "Go on")
    expect(page.locator("#question")).to_have_text("Carry this out by hand: Gain 5 EP & flip <Ann>.")
    assert_in_view(page)
    assert_accessible(page)
    press(page, "+5 EP", "Flip Ann", "Move a card")
    page.get_by_role("button", name="Set <i>Hall</i> aside").click()
    expect(page.locator(".score-leaving")).to_have_text("Leaving scores 5 EP")
    press(page, "Done")
    expect(page.locator(".turned")).to_contain_text("Ann")
    page.get_by_role("button", name="Coach").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("no coach.*<i>Hall</i>"))


def test_the_longest_names_and_texts_leave_every_answer_in_view(begin):
    words = f'"by hand: {"Sing a song. " * 23}"'
    deck = re.sub('"by hand.*', words, BY_HAND).replace('"Ann"', f'"Ann {"of Łódź " * 7}"\ncalm = {words}')
    page = begin(deck.replace('"Ben"', f'"Ben {"of Łódź " * 7}"\ncalm = {words}'))
    for name in ("Reveal a card", "Go on", "Done"):
        press(page, name)
        for size in ({"width": 740, "height": 360}, PHONE):
            resize(page, size)
            page.wait_for_function(PROMPT_FITS)
            assert_in_view(page)
    assert_accessible(page)
    resize(page, DESKTOP)
    assert page.locator("#answers").bounding_box()["height"] < DESKTOP["height"] / 4


def test_the_first_game_teaches_and_can_be_skipped(visit):
    page = visit("/deepwail/new", PHONE, reduced_motion="reduce")
    assert_accessible(page)
    page.get_by_role("button", name="Learn to play").click()
    expect(page.locator("#lesson")).to_contain_text("Explore the manor")
    assert_accessible(page)
    press(page, "Reveal a card", "Go on")
    expect(page.locator("#answers button")).to_have_text([re.compile("Leave with 9 EP")])
    expect(page.locator(".spot-score")).to_have_class(re.compile("hinted"))
    page.get_by_role("button", name="Skip the lesson").click()
    expect(page.get_by_role("heading", name="Who goes in?")).to_be_visible()
