import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.test_decks import press, upload
from tests.deepwail.decks.files import read
from tests.support.browser import PHONE, assert_accessible, assert_fits, assert_translated
from tests.support.pictures import BLUE, GREEN, QUARTERS, YELLOW, opened, photo, quarters, station_zip
from tests.support.pseudo_language import PSEUDO, pseudo

DROP = """(target, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "photo.jpg"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def choose_file(page, data, words=str):
    with page.expect_file_chooser() as chooser:
        press(page, words("Upload a picture"))
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data})


def use(page):
    press(page, "Use this picture")
    expect(page.locator(".crop")).to_be_hidden()


def downloaded(page):
    press(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("link", name="ZIP").click()
    return read(download.value.path().read_bytes(), "a.zip")


@pytest.mark.slow
def test_pictures_are_dropped_and_cropped_by_mouse_and_keys_and_the_look_is_played_with(visit):
    page = visit("/decks/new", reduced_motion="reduce")
    frame = page.locator(".crop")
    page.locator("#preview .card").evaluate(DROP, list(photo(orientation=6)))
    expect(frame).to_be_focused()
    assert_accessible(page)
    page.get_by_label("Zoom").fill("2")
    frame.hover()
    page.mouse.down()
    page.mouse.move(0, 700, steps=3)
    page.mouse.up()
    assert quarters(opened(frame.screenshot())) == [GREEN] * 4
    use(page)
    expect(page.get_by_role("button", name="Picture: Your picture")).to_be_visible()

    page.get_by_role("button", name="Mabel").first.click()
    page.locator("#preview .card-terrified").evaluate(DROP, list(photo()))
    expect(frame).to_be_focused()
    for key in ["+"] * 8 + ["ArrowRight", "ArrowUp"] * 13:
        page.keyboard.press(key)
    use(page)

    press(page, "Colours and backs")
    page.get_by_role("dialog").get_by_label("Entrance", exact=True).fill("#ffee00")
    expect(page.locator(".samples .card-entrance .card-top")).to_have_css("color", "rgb(42, 27, 51)")
    page.get_by_label("Back of the cards").click()
    choose_file(page, photo())
    use(page)
    assert_accessible(page)
    page.reload()

    deck = downloaded(page)
    names = (deck.locations[0].art, deck.characters[0].terrified_art, deck.look.back)
    assert [quarters(opened(deck.pictures[name])) for name in names] == [[GREEN] * 4, [BLUE] * 4, QUARTERS]
    assert opened(deck.pictures[deck.look.back]).size == (430, 600)
    page.keyboard.press("Escape")
    press(page, "Play")
    press(page, "Begin")
    for name in ("Mabel. Calm", "Otis. Calm", "In we go"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(f'img[src="/pictures/{deck.look.back}"]').first).to_be_attached()


@pytest.mark.slow
def test_a_zip_is_uploaded_a_picture_pinched_and_the_cards_downloaded_on_a_phone(visit):
    page = visit("/decks", size=PHONE, has_touch=True, reduced_motion="reduce")
    upload(page, "station.zip", station_zip())
    press(page, "Picture: Your picture")
    choose_file(page, photo())
    box = page.locator(".crop").bounding_box()
    x, y, touch = (
        box["x"] + box["width"] / 2,
        box["y"] + box["height"] / 2,
        page.context.new_cdp_session(page),
    )
    for kind, apart, moved in (("Start", 20, 0), ("Move", 60, 0), ("Move", 60, -50), ("Move", 60, -100)):
        points = [{"x": x + side * apart + moved, "y": y + moved, "id": side + 1} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert_fits(page)
    use(page)
    deck = downloaded(page)
    assert quarters(opened(deck.pictures[deck.locations[0].art]))[3] == YELLOW
    assert opened(deck.pictures[deck.locations[0].art]).width < 400

    page.keyboard.press("Escape")
    press(page, "Print")
    expect(page.get_by_role("dialog")).to_contain_text('"Ann" has 87 dpi')
    page.get_by_label("PNG").check()
    expect(page.get_by_label("A4")).to_be_hidden()
    with page.expect_download() as download:
        press(page, "Download the ZIP file")
    assert "02-bridge-front-x3.png" in zipfile.ZipFile(download.value.path()).namelist()


def test_the_sheets_are_translated_and_a_bad_file_is_explained(visit):
    page = visit("/decks/new?copy=little", size=PHONE, locale=PSEUDO, expected_errors=["422"])
    press(page, pseudo("Colours and backs"))
    assert_translated(page)
    page.get_by_label(pseudo("Back of the cards")).click()
    assert_translated(page)
    choose_file(page, b"no picture", pseudo)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("photo.jpg")
    page.keyboard.press("Escape")
    choose_file(page, photo(), pseudo)
    expect(page.locator(".crop")).to_be_visible()
    assert_translated(page)
