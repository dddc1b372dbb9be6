import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, launch

PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: while Playwright runs, no other test on this thread can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Open a path, or a whole URL, as a new player. A console error fails the test.

    `expected_errors` holds parts of messages that the test means to cause. `script` runs before each page.
    """
    contexts, errors = [], []

    def visit(path, size=DESKTOP, expected_errors=(), script=None, **options):
        def note(text):
            if not any(part in text for part in expected_errors):
                errors.append(text)

        context = browser.new_context(viewport=size, base_url=server.url, ignore_https_errors=True, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on(
            "console",
            lambda message: message.type == "error" and note(f"{message.text} {message.location['url']}"),
        )
        context.on("weberror", lambda error: note(f"{error.error.message}\n{error.error.stack}"))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(path)
        return page

    yield visit
    seen = list(errors)
    for context in contexts:
        context.close()
    assert not seen
