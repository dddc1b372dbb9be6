"""`manors serve`, which is also what `manors` alone does."""

import logging
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import fields
from ipaddress import ip_network
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from manors import __version__
from manors.cli.common import BadInput, Database, DataDir, data_folder, opened_store

if TYPE_CHECKING:
    from manors.cli.instance import Running
    from manors.storage import Store
    from manors.tables.limits import Limits
    from manors.web.options import Options
    from manors.web.services import ServerServices

commands = typer.Typer()

DEFAULT_PORT = 8750


@commands.command()
def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 takes any free one.", show_default=str(DEFAULT_PORT)),
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on your network join, with HTTPS.")] = False,
    data_dir: DataDir = None,
    db: Database = None,
    public_url: Annotated[str | None, typer.Option(help="Where players reach a tunnel or a proxy.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    allowed_host: Annotated[list[str] | None, typer.Option(help="One more name to answer to.")] = None,
    trusted_proxy: Annotated[
        list[str] | None, typer.Option(help="An address or network whose X-Forwarded-For is believed.")
    ] = None,
    node_url: Annotated[str | None, typer.Option(help="Where other nodes reach this one.")] = None,
    ready_made_names: Annotated[
        bool, typer.Option("--ready-made-names", help="Show no typed name at any table or on any board.")
    ] = False,
    limit: Annotated[list[str] | None, typer.Option(metavar="NAME=NUMBER", help="Change one limit.")] = None,
) -> None:
    """Serve both games, and open them in your browser."""
    from manors.web.options import Options

    options = Options(
        data_dir=data_folder(data_dir),
        host=host,
        lan=lan,
        public_url=_origin("--public-url", public_url),
        allowed_hosts=tuple(map(_host_name, allowed_host or ())),
        trusted_proxies=("127.0.0.1", "::1", *map(_network, trusted_proxy or ())),
        node_url=_origin("--node-url", node_url) or "",
        ready_made_names=ready_made_names,
        limits=_limits(limit or []),
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    with ExitStack() as stack:
        if not no_browser and _is_double_clicked():
            from manors.cli.start_failure import shown_in_browser

            stack.enter_context(shown_in_browser())
        _serve_or_open(options, port, db, open_browser=not no_browser)


def _is_double_clicked() -> bool:
    """Windows gives a double-clicked program a terminal, but takes it away the moment that it ends."""
    return hasattr(sys, "frozen") and (len(sys.argv) == 1 or not sys.stderr.isatty())


def _serve_or_open(options: "Options", port: int | None, db: str | None, *, open_browser: bool) -> None:
    from manors.cli.instance import InstanceLock
    from manors.web.listeners import CannotListen
    from manors.web.options import Options

    # Any other flag asks for something that a server which is running may not do.
    is_plain = open_browser and db is None and options == Options(options.data_dir)
    with closing(InstanceLock(options.data_dir)) as lock:
        running = lock.holder() if is_plain else None
        if running and port in (None, urlsplit(running.url).port):
            _open_running(running, options)
            return
        if db is None:
            lock.take()

        @contextmanager
        def while_serving(services: "ServerServices") -> Iterator[None]:
            _welcome(services, open_browser)
            with lock.answering_at(server.local_url(services.options)):
                yield

        try:
            with _bind(options, port, is_plain) as listening, opened_store(options.data_dir, db) as store:
                from manors.web import server

                if store.database.is_shared and options.host in ("0.0.0.0", "::") and not options.node_url:
                    raise BadInput(
                        f"with --host {options.host}, --node-url must say where other nodes reach this one."
                    )
                server.serve(options, listening, store, while_serving)
        except CannotListen as error:
            raise BadInput(str(error)) from None


def _bind(options: "Options", port: int | None, is_plain: bool) -> socket.socket:
    from manors.web.listeners import CannotListen, bind

    host = options.host or "127.0.0.1"
    try:
        return bind(host, DEFAULT_PORT if port is None else port)
    except CannotListen:
        if port is None and is_plain:  # A double click cannot choose another, and the browser will be told.
            return bind(host, 0)
        raise


def _open_running(running: "Running", options: "Options") -> None:
    import webbrowser

    if running.version != __version__:  # Opening the database could upgrade it under that one.
        raise BadInput(f"Manors {running.version} is still running, at {running.url}. Quit it there first.")
    print(f"Manors is running already, at {running.url}", flush=True)
    if running.was_starting:  # It is opening a private link of its own, which a new one would cancel.
        webbrowser.open(running.url)
        return
    with opened_store(options.data_dir, None) as store:
        link = _private_link(store, running.url)
    webbrowser.open(link)


def _private_link(store: "Store", url: str) -> str:
    from manors.web.routes.players import LINK_SECONDS, link_url

    return link_url(url, store.players.new_link(store.players.local(), LINK_SECONDS))


def _origin(flag: str, url: str | None) -> str | None:
    """The URL as a browser would spell it in an Origin header."""
    if url is None:
        return None
    try:
        parts = urlsplit(url.strip().lower())
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.path in ("", "/")
            and not parts.username
        ):
            is_usual_port = parts.port == (443 if parts.scheme == "https" else 80)
            netloc = parts.netloc.rpartition(":")[0] if is_usual_port else parts.netloc
            return f"{parts.scheme}://{netloc.encode('idna').decode()}"
    except ValueError:
        pass
    raise BadInput(f"{flag} must look like https://games.example.org, with no path.")


def _host_name(typed: str) -> str:
    """As a browser would spell it in a Host header, without the port."""
    with suppress(ValueError):
        if name := urlsplit(typed if "//" in typed else f"//{typed}").hostname:
            return name.encode("idna").decode()
    raise BadInput("--allowed-host must look like games.example.org.")


def _network(typed: str) -> str:
    try:
        return str(ip_network(typed, strict=False))
    except ValueError:  # uvicorn would take it without a word, and never match it.
        raise BadInput("--trusted-proxy must look like 10.0.0.5 or 10.0.0.0/24.") from None


def _limits(changes: list[str]) -> "Limits":
    from manors.tables.limits import Limits

    names = [field.name.replace("_", "-") for field in fields(Limits)]
    values = {}
    for change in changes:
        name, _, number = change.partition("=")
        if name not in names:
            raise BadInput(f"there is no limit called {name!r}. There are: {', '.join(names)}.")
        if not number.isdecimal() or not 0 < int(number[:12]) < 10**10:
            raise BadInput(f"--limit {name} needs a whole number above 0, as in {name}=100.")
        values[name.replace("-", "_")] = int(number)
    return Limits(**values)


def _welcome(services: "ServerServices", open_browser: bool) -> None:
    import webbrowser

    from manors.web.server import local_url

    url, at_terminal = local_url(services.options), sys.stdout.isatty()
    lines = [f"Manors is at {url}"]
    if services.options.public_url:
        lines.append(f"Friends join at {services.options.public_url}")
    if shown := services.lan.shown:
        lines += [
            f"Phones join at {shown.url}/party",
            f"Their sensors use {shown.secure_url}",
            _qr_code(f"{shown.url}/party"),
        ]
        lines.append(
            "If no phone gets through: are they on the same Wi-Fi, and does the firewall allow Python?"
        )
    if open_browser or at_terminal:
        link = _private_link(services.store, url)
        if at_terminal:  # Never into a log.
            lines.append(
                f"To play as this computer's own player{', if no browser opens' * open_browser}: {link}"
            )
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    print(*lines, "Ctrl-C stops the server. Your games are kept.", sep="\n", flush=True)


def _qr_code(url: str) -> str:
    import io

    import segno

    picture = io.StringIO()
    has_blocks = "utf" in sys.stdout.encoding.lower()
    segno.make(url, micro=False).terminal(picture, compact=has_blocks, border=2)
    drawn = picture.getvalue().rstrip("\n")
    if has_blocks and sys.stdout.isatty():  # White on black, whatever the terminal's own colours are.
        return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in drawn.splitlines())
    return drawn
