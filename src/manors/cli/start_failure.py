"""Telling someone who has no terminal why Manors did not start.

The page is served, not saved: the disk may be what failed, and a sandboxed browser cannot read our files.
It uses nothing of `manors.web`, which may be what failed too.
"""

import re
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from babel import negotiate_locale

from manors.cli.common import BadInput
from manors.messages import ENGLISH, languages, msg, translate

BROWSER_SECONDS = 30

_WORDS = {
    "heading": msg("Manors could not start"),
    "lead": msg("This is what went wrong:"),
    "advice": msg(
        "Put that right, and start Manors again. If a file of the app is missing, unpack it again."
    ),
}
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{heading}</title>
<body style="background: #1d1533; color: #fbf1dc; font: 1.1rem/1.5 system-ui, sans-serif">
<main style="max-width: 36rem; margin: 15vh auto 0; padding: 0 1rem; overflow-wrap: anywhere">
<h1 style="color: #ffc857; line-height: 1.2">{heading}</h1>
<p>{lead}</p>
<p lang="en" translate="no" style="background: #3a2d5e; padding: 1rem; border-radius: 1rem">{cause}</p>
<p>{advice}</p>
</main>
"""


@contextmanager
def shown_in_browser() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        _show(cause[:1].upper() + cause[1:])
        raise


def _show(cause: str) -> None:
    seen = threading.Event()

    class FailurePage(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(_page(cause, self.headers.get("Accept-Language", "")).encode(errors="replace"))
            seen.set()

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), FailurePage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if webbrowser.open(f"http://127.0.0.1:{server.server_port}/"):
            seen.wait(BROWSER_SECONDS)
        server.shutdown()


def _page(cause: str, accept_language: str) -> str:
    wanted = re.findall(r"[A-Za-z-]{2,}", accept_language)
    ours = {language.lower(): language for language in languages()}
    language = ours[(negotiate_locale(wanted, ours, sep="-", aliases={}) or ENGLISH).lower()]
    words = {**translate(_WORDS, language), "cause": cause}
    return _PAGE.format(language=language, **{key: escape(text) for key, text in words.items()})
