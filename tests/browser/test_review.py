import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, assert_translated
from tests.support.pseudo_language import PSEUDO

# Leaving after one card is a mistake in each round, whichever card it is.
SAFE = """
name = "AnOverlongNameWithoutAnySpaceInItThatMustStillFitOnAPhone"
entrance = {}
location = [{ name = "Hall", copies = 2, ep = 3 }, { name = "Attic", ep = 8 }]
character = [{ name = "Ida" }, { name = "Jo" }]
"""


def upload(page, toml):
    return page.evaluate(
        """async (toml) => {
          const { api } = await import("/static/api.js");
          return (await api("POST", "/api/deepwail/decks/upload?filename=deck.toml", new Blob([toml]))).id;
        }""",
        toml,
    )


def begin(page, seats=1, **settings):
    table = {"game": "deepwail", "settings": settings, "seats": [{}] * seats, "start": True}
    page.goto(page.request.post("/api/tables", data=table).json()["url"])


def play_on(page, *kinds):
    """To the ending, with the first of these kinds of answer that is on offer."""
    playing = page.locator("#answers:not([data-sending]) button, #over:not([hidden]) a[href$='/review']")
    while playing.first.wait_for() or playing.first.get_attribute("data-kind"):
        offered = (page.locator(f"#answers [data-kind='{kind}']") for kind in kinds)
        next((each for each in offered if each.count()), playing).first.dispatch_event("click")


def answer(page, label):
    page.locator("#answers").get_by_role("button", name=label).click()


@pytest.mark.slow
def test_a_game_is_played_its_review_read_and_a_mistake_tried_again(visit):
    page = visit("/records", PHONE, reduced_motion="reduce")
    begin(page, deck=upload(page, SAFE), seed=1)
    for _ in range(3):
        answer(page, "Reveal a card")
        answer(page, "Leave with 0 EP")
    page.locator("a[href$='/review']").click()

    expect(page.locator("#account h2")).to_have_text("No rank")
    review = page.url
    terms = page.locator(".sum:not(.precise) dd").all_inner_texts()
    expectation, luck, mistakes, score = (Decimal(term.replace("−", "-").strip("=")) for term in terms)
    assert (expectation, expectation + luck + mistakes, score) == (28, 0, 0)
    expect(page.locator("#account")).to_contain_text("Mistakes mattered more than the cards.")
    expect(page.locator("#mistakes li")).to_have_text([re.compile("LeaveBetter: Go on3 times−\\d+ EP")])
    expect(page.locator("#chart .chart-bad")).to_have_count(3)
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#step")).to_contain_text(
        re.compile("Round 1, move 2.*Mistake.*Go on: the next card")
    )
    page.get_by_role("slider").press("End")
    expect(page.locator("#step")).to_contain_text("You scored 0 EP.")
    page.locator("#mistakes .moment").first.click()
    assert_accessible(page)
    assert_fits(page)

    page.locator("#mistakes").get_by_role("button", name="Try again").first.click()
    answer(page, "Leave with 0 EP")
    expect(page.locator("#lesson")).to_contain_text("Try another move.")
    answer(page, "Go on")
    page.get_by_role("link", name="Back to the review").click()
    expect(page.locator("#retried")).to_contain_text("You found the best move. 2 to go.")
    assert_accessible(page)
    page.get_by_role("button", name="Try the next mistake").click()
    answer(page, "Go on")
    page.get_by_role("button", name="Play on from here").click()
    page.goto(review)
    page.locator("#mistakes").get_by_role("button", name="Try again").click()
    answer(page, "Go on")
    page.get_by_role("link", name="Back to the review").click()
    expect(page.locator("#retried")).to_contain_text("That was the last mistake.")
    expect(page.locator("#mistakes li")).to_contain_text("Found")


@pytest.mark.slow
def test_a_player_plays_for_their_record_and_reads_that_review(visit):
    page = visit("/records", PHONE, reduced_motion="reduce")
    deck = upload(page, SAFE)
    begin(page, deck=deck)
    play_on(page, "leave")
    begin(page, deck=deck)
    page.locator("#coach-note").get_by_role("button", name="Goal: the best average").click()
    expect(page.get_by_role("img", name="Best chance of each total")).to_be_visible(timeout=120_000)
    page.get_by_label("Or any total").fill("99")
    expect(page.locator("output")).to_have_text("under 0.1%")
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("button", name="Beat your record 1 EP or more 100%").click()
    expect(page.locator("#coach-note")).to_contain_text("Goal: beat your record of 0 EP")
    play_on(page, "leave")
    page.locator("a[href$='/review']").click()

    expect(page.locator("#account")).to_contain_text("You played for 1 EP, and scored 0.")
    expect(page.locator(".sum:not(.precise) dd")).to_have_text(["100%", "+0%", "−100%", "=0%"])
    expect(page.locator("#mistakes li")).to_have_text([re.compile("Better: Go onRound 3, move 6−100%")])
    assert_accessible(page)
    page.locator("#mistakes").get_by_role("button", name="Try again").click()
    answer(page, "Leave with 0 EP")
    expect(page.locator("#lesson")).to_contain_text("takes 100% off your chance of the goal")
    page.goto("/records")
    expect(page.get_by_text("mistakes cost 100% of the chance of the goal")).to_be_visible()


def test_the_tutor_weighs_a_move_against_what_that_screen_can_do(visit):
    def loss(offered, kinds):
        return page.evaluate(
            """async ([offered, kinds]) => {
              const { weigh } = await import("/static/deepwail/advice.js");
              const action = (kind) => ({ kind, target: null });
              const losses = { ability: 0, reveal: 4, leave: 9 };
              const options = Object.entries(losses).map(([kind, loss]) => ({ action: action(kind), loss }));
              const offer = (kind) => ({ move: kind === "pass" ? { type: kind } : { action: action(kind) } });
              return weigh({ options }, offer(offered), kinds.map(offer)).loss;
            }""",
            [offered, kinds],
        )

    page = visit("/records")
    assert [loss(kind, ["reveal", "leave"]) for kind in ("reveal", "leave")] == [0, 5]
    assert loss("reveal", ["reveal", "ability"]) == 4
    assert loss("pass", ["pass", "ability"]) == 9


def test_advice_in_the_daily_game_says_that_it_spends_the_try(visit):
    page = visit("/records")
    begin(page, mode="daily")
    for name in ("Mabel", "Otis"):
        page.locator(f'.candidate[data-key="{name}"]').click()
    page.locator("#choosing .primary").click()
    page.get_by_role("button", name="Ask the coach").click()
    expect(page.get_by_role("dialog")).to_contain_text("marked on the board, and not ranked")


def test_goals_advice_and_the_review_are_translated_and_fit(visit):
    page = visit("/records", PHONE, locale=PSEUDO, reduced_motion="reduce")
    users_words = ["Ida", "Jo", "Hall", "Attic"]
    begin(page, deck=upload(page, SAFE), tutor=True)
    page.locator("#coach-note .goal-button").click()
    expect(page.locator(".goal-sheet .chart")).to_be_visible(timeout=120_000)
    assert_translated(page, allowed=users_words)
    page.locator(".goals button").last.click()
    page.locator("#open-coach").click()
    page.locator(".coach .wide").click()
    expect(page.locator(".coach table")).to_be_visible()
    assert_translated(page, allowed=users_words)
    page.locator(".coach input").last.uncheck()
    page.keyboard.press("Escape")
    play_on(page, "leave")
    page.locator("a[href$='/review']").click()
    page.locator("#mistakes .moment").first.click()
    assert_translated(page, allowed=users_words)
