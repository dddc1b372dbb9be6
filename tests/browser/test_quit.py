from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, assert_translated
from tests.support.desktop import Desktop
from tests.support.pseudo_language import PSEUDO, pseudo


@pytest.mark.slow
def test_the_browser_that_was_opened_can_quit(visit, tmp_path):
    with closing(Desktop(tmp_path)) as desktop:
        process, link = desktop.double_click("--port=0")
        page = visit(link, PHONE, locale=PSEUDO)
        page.get_by_role("link", name=pseudo("Quit Manors")).click()
        page.wait_for_url("**/quit")
        assert_accessible(page)
        assert_translated(page)
        page.get_by_role("button", name=pseudo("Quit Manors")).click()
        expect(page.get_by_role("heading", name=pseudo("Good night!"))).to_be_visible()
        assert_fits(page)
        assert process.wait(60) == 0
