import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.deepwail.decks.files import SMALL_CSV, read, rows_of, xlsx
from tests.deepwail.strategies import SAMPLES, sample_deck
from tests.support.browser import PHONE, assert_accessible, assert_fits, assert_translated
from tests.support.pseudo_language import PSEUDO, pseudo


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a file")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


@pytest.mark.slow
def test_a_spreadsheet_is_uploaded_mended_played_and_printed(visit):
    rows = rows_of(sample_deck("small"))
    rows[2][1], rows[2][rows[0].index("effect")] = "Sień", "exhaust or panik"
    page = visit("/decks", reduced_motion="reduce")
    upload(page, "Our house.xlsx", xlsx(notes=[["To do"]], cards=rows))

    expect(page.get_by_text('"panik" is not an effect word. Did you mean "panic"?')).to_be_visible()
    expect(page.get_by_label("step 1, option 2", exact=True)).to_be_focused()
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Sień · row 3 · Effect")
    assert_accessible(page)
    page.get_by_role("dialog").get_by_text("Sień").click()
    assert_accessible(page)
    page.get_by_label("step 1, option 2", exact=True).select_option("panic")
    expect(page.locator("#preview")).to_contain_text("Exhaust a character or PANIC.")

    press(page, "Play")
    expect(page.get_by_label("Deck", exact=True).locator(":checked")).to_contain_text("Our house")
    press(page, "Begin")
    page.get_by_role("button", name="Reveal a card").first.click()
    expect(page.locator("body")).to_contain_text(re.compile("You reveal (Sień|Café|Maze|Wail|Hearth)"))

    page.goto("/decks")
    page.get_by_role("listitem").filter(has_text="Our house").get_by_role("button", name="Print").click()
    page.get_by_label("A4").check()
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "Download the PDF")
    assert download.value.suggested_filename == "Our house.pdf"
    pages = PdfReader(download.value.path()).pages
    assert len(pages) == 4
    assert "Sień" in pages[0].extract_text()


@pytest.mark.slow
def test_a_card_is_made_from_menus_on_a_phone_and_unsaved_work_is_kept(visit):
    page = visit("/decks/new", size=PHONE)
    press(page, "Add a card")
    press(page, "New encounter")
    page.keyboard.type("<b>=Bats")
    press(page, "Or: add a choice to step 1")
    press(page, "Add a step")
    page.get_by_label("step 2", exact=True).select_option("hurry")
    press(page, "Picture: Shadow")
    assert_accessible(page)
    press(page, "Bats")
    expect(page.locator("#preview")).to_contain_text("<b>=BatsPANIC or calm a character. Then hurry on.")
    assert_accessible(page)
    assert_fits(page)

    page.goto("/decks")
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("link", name="Carry on").click()
    press(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    bats = read(download.value.path().read_bytes()).encounters[-1]
    assert (bats.name, str(bats.effect), bats.art) == ("<b>=Bats", "panic or calm, hurry", "bats")

    page.goto("/decks")
    expect(page.get_by_role("heading", name="Not saved yet")).to_be_hidden()
    press(page, "Delete")
    press(page, "Delete it")
    expect(page.get_by_text("None yet.")).to_be_visible()


def test_the_editor_works_by_keyboard_undoes_and_outlasts_a_lost_connection(visit):
    page = visit("/decks/new", expected_errors=["ERR_INTERNET_DISCONNECTED"])
    name = page.get_by_label("Name", exact=True)
    page.get_by_role("button", name="Long Gallery Location").press("ArrowDown")
    page.keyboard.press("Tab")
    expect(name).to_be_focused()
    expect(name).to_have_value("Library")
    page.get_by_label("Copies").fill("x")
    expect(page.get_by_label("Copies")).to_have_accessible_description(re.compile("whole number"))
    press(page, "Undo")
    press(page, "Remove this card")
    expect(page.get_by_role("heading", name="31 cards")).to_be_visible()
    press(page, "Undo")
    expect(name).to_have_value("Library")
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("Saved")

    press(page, "Use my own words")
    expect(page.get_by_label("What to do")).to_have_value("Exhaust a character or PANIC.")
    page.get_by_label("What to do").fill("Sing.")
    press(page, "Use the menus")
    expect(page.get_by_label("step 1, option 2", exact=True)).to_have_value("panic")
    expect(page.locator("#status")).to_have_text("Saved")

    page.context.set_offline(True)
    press(page, "Use my own words")
    expect(page.get_by_label("What to do")).to_have_value("Sing.")
    page.get_by_label("What to do").fill("Read aloud.")
    expect(page.locator("#status")).to_contain_text("Offline")
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_text("your unsaved changes")).to_be_visible()
    page.get_by_role("button", name="Library Location").click()
    expect(page.locator("#preview")).to_contain_text("Read aloud.")
    press(page, "Go back to the saved version")
    expect(page.locator("#status")).to_have_text("Saved")


def test_two_tabs_on_one_deck_lose_neither_ones_work(visit):
    first = visit("/decks/new", expected_errors=["409"])
    press(first, "Save")
    expect(first.locator("#status")).to_have_text("Saved")
    second = first.context.new_page()
    second.goto(first.url)
    second.get_by_label("Name of the deck").fill("Second")
    first.get_by_label("Name of the deck").fill("First")
    expect(second).to_have_url(re.compile("draft="))
    press(first, "Save")
    expect(first.locator("#status")).to_have_text("Saved")

    second.reload()
    expect(second.get_by_label("Name of the deck")).to_have_value("Second")
    press(second, "Save")
    expect(second.get_by_role("dialog")).to_contain_text("changed in another window")
    press(second, "Keep both")
    expect(second.locator("#status")).to_have_text("Saved")
    second.goto("/decks")
    expect(second.locator("#own-list h3")).to_have_text(["Second", "First"])
    expect(second.get_by_role("heading", name="Not saved yet")).to_be_hidden()


def test_a_file_that_is_no_deck_says_why(visit):
    page = visit("/decks", expected_errors=["422"])
    upload(page, "letter.txt", b"Dear Mabel,")
    expect(page.get_by_role("alert")).to_contain_text("letter.txt: No row names the columns.")


def own_decks(page):
    page.goto("/decks")
    expect(page.get_by_role("heading", name="Your decks")).to_be_visible()
    expect(page.get_by_role("heading", name="Not saved yet")).to_be_hidden()
    return page.locator("#own-list h3").all_inner_texts()


def test_an_open_quote_is_marked_on_its_card_and_blocks_saving_until_it_is_settled(visit):
    page = visit("/decks", size=PHONE)
    upload(page, "small.csv", SMALL_CSV.replace('"panic, hurry"', '"panic, hurry').encode())
    expect(page.locator("#doubts")).to_contain_text("Row 4 of the file")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Café")
    expect(page.get_by_role("heading", name="15 cards")).to_be_visible()
    assert_accessible(page)
    page.reload()
    press(page, "Save")
    page.get_by_role("dialog").get_by_text("Café").click()
    press(page, "The card is right now")
    press(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert read(download.value.path().read_bytes()) == sample_deck("small")


def test_an_upload_asks_for_its_copies_and_a_sound_one_leaves_no_draft(visit):
    page = visit("/decks")
    upload(page, "anzahl.xlsx", (SAMPLES / "anzahl.xlsx").read_bytes())
    page.get_by_label("Copies").select_option("C")
    assert_accessible(page)
    press(page, "Read the file")
    expect(page.get_by_role("heading", name="15 cards")).to_be_visible()

    header, *rows = SMALL_CSV.splitlines()
    page.goto("/decks")
    upload(page, "mixed.csv", "\n".join([header, *reversed(rows), rows[1], "Total,,18"]).encode())
    expect(page.locator("#notes")).to_contain_text("row 11: This row was passed over")
    expect(page.locator("#status")).to_have_text("Saved")
    assert own_decks(page) == ["mixed", "anzahl"]
    expect(page.locator("#own-list li").first).to_contain_text(re.compile(r"Version \w{4} Saved: .*\d:\d"))


def test_saving_an_untouched_deck_notices_that_it_was_changed_or_deleted_elsewhere(visit):
    first = visit("/decks/new", expected_errors=["409", "404"])
    press(first, "Save")
    expect(first.locator("#status")).to_have_text("Saved")
    second = first.context.new_page()
    second.goto(first.url)
    second.get_by_label("Name of the deck").fill("Second")
    press(second, "Save")
    expect(second.locator("#status")).to_have_text("Saved")
    press(first, "Save")
    with first.expect_response(lambda answer: answer.request.method == "PUT" and answer.ok):
        press(first, "Replace it with mine")
    assert own_decks(second) == ["My manor"]

    press(second, "Delete")
    press(second, "Delete it")
    expect(second.get_by_text("None yet.")).to_be_visible()
    press(first, "Save")
    with first.expect_response(lambda answer: "key=" in answer.url):
        press(first, "Save it again")
    assert own_decks(second) == ["My manor"]


def test_a_lost_reply_to_the_first_save_makes_no_second_deck(visit):
    def lose_reply(route):
        route.fetch()
        route.abort()

    page = visit("/decks/new?copy=little", expected_errors=["ERR_FAILED"])
    page.route(re.compile(r"/decks\?key="), lose_reply, times=1)
    press(page, "Save")
    expect(page.get_by_text("The server cannot be reached").first).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="16 cards")).to_be_visible()
    page.get_by_label("Name of the deck").fill("Once")
    press(page, "Save")
    expect(page.locator("#status")).to_have_text("Saved")
    assert own_decks(page) == ["Once"]


def test_ranks_are_added_in_the_editor_and_printed_despite_a_hidden_wrong_offset(visit):
    page = visit("/decks/new")
    for name in ("Mouse", "Lion"):
        press(page, "Add a card")
        press(page, "New rank")
        page.keyboard.type(name)
    page.get_by_label("Lowest total").fill("120")
    expect(page.locator("#preview li")).to_have_text(["Lionfrom 120 EP", "Mousefrom 1 EP"])
    expect(page.get_by_role("heading", name="35 cards")).to_be_visible()
    assert_accessible(page)

    press(page, "Print")
    page.get_by_text("If the backs miss their fronts").click()
    page.get_by_label("Move backs right").fill("12")
    page.get_by_label("Fold-over").check()
    with page.expect_download() as download:
        press(page, "Download the PDF")
    assert "120+Lion1–119Mouse" in "".join(PdfReader(download.value.path()).pages[-1].extract_text().split())


SMALLEST_TEXT = """(root) => Math.min(...[...root.querySelectorAll("*")]
  .filter((each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim()))
  .map((each) => Number.parseFloat(getComputedStyle(each).fontSize)))"""


def test_the_longest_card_is_legible_on_the_smallest_phone(visit):
    page = visit("/decks", size={"width": 320, "height": 568})
    upload(page, "long.toml", (SAMPLES / "long.toml").read_bytes())
    expect(page.locator("#status")).to_have_text("Saved")
    for card in page.locator("#cards button").all():
        card.click()
        assert page.locator("#preview").evaluate(SMALLEST_TEXT) >= 9
        assert_fits(page)


@pytest.mark.slow
def test_the_deck_pages_are_wholly_translated_and_have_room(visit):
    page = visit("/decks/new?copy=little", size=PHONE, locale=PSEUDO)

    def check_sheet(button, allowed=()):
        button.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_translated(page, allowed)
        page.keyboard.press("Escape")

    for index in (-1, -5, 0, 1):
        page.locator("#cards button").nth(
            index if index >= 0 else page.locator("#cards li").count() + index
        ).click()
        assert_translated(page)
    for control in ("#add", "#field-art", "#print", "#download"):
        check_sheet(page.locator(control))
    page.goto("/decks")
    assert_translated(page)

    sheet = SMALL_CSV.replace("copies", "Anzahl").replace('"panic, hurry"', '"panic, hurry') + "Total,,15"
    page.locator("#file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    page.get_by_role("dialog").get_by_role("combobox").select_option("C")
    assert_translated(page)
    press(page, pseudo("Read the file"))
    expect(page.locator("#doubts")).to_be_visible()
    check_sheet(page.locator("#problems"), allowed=['location,Café,2,5,"panic, hurry,,', "Café"])


@pytest.mark.parametrize("reopened", ["list", "editor"])
def test_a_draft_goes_when_its_player_deleted_everything_in_another_browser(visit, reopened):
    page = visit("/decks/new")
    page.locator("#design-name").fill("Secret")
    page.wait_for_url("**draft=*")
    page.route("**/api/me/erasure", lambda route: route.fulfill(json={"erased": True}))
    page.goto(page.url if reopened == "editor" else "/decks")
    page.wait_for_url("**/decks")
    page.wait_for_function("() => localStorage.length === 0")
    expect(page.locator("#drafts")).to_be_hidden()


def test_without_cookies_the_editor_says_that_they_are_needed_and_does_not_say_saved(visit):
    page = visit("/decks/new", expected_errors=["403"])

    def without_cookies(route):
        page.context.clear_cookies()
        route.continue_()

    page.route("**/api/**", without_cookies)
    page.locator("#design-name").fill("Mine")
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("needs cookies")
    expect(page.locator("#status")).to_have_text("Not saved yet")
