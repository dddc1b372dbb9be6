import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.deepwail.decks.files import read, rows_of, xlsx
from tests.deepwail.strategies import sample_deck
from tests.support.browser import PHONE, assert_accessible, assert_fits


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a file")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_a_spreadsheet_is_uploaded_mended_played_and_printed(visit):
    rows = rows_of(sample_deck("small"))
    rows[2][1], rows[2][4] = "Sień", "exhaust or panik"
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

    page.context.set_offline(True)
    press(page, "Use my own words")
    page.get_by_label("What to do").fill("Read aloud.")
    expect(page.locator("#status")).to_contain_text("Offline")
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_text("your unsaved changes")).to_be_visible()
    page.get_by_role("button", name="Library Location").click()
    expect(page.locator("#preview")).to_contain_text("Read aloud.")
    press(page, "Go back to the saved deck")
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
