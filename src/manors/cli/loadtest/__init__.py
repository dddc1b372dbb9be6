"""`manors loadtest`."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from manors.cli.common import AsJson, BadInput, print_json

if TYPE_CHECKING:
    from manors.cli.loadtest.driver import Report

commands = typer.Typer()


@commands.command()
def loadtest(
    url: Annotated[str, typer.Option(help="Your own Manors server, as it printed its address.")],
    tables: Annotated[int, typer.Option(help="How many four-seat tables race at once.")] = 10,
    seconds: Annotated[float, typer.Option(help="How long to measure, once all the races are on.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Race Shaky Manor at a running server over real sockets, and report what the players saw."""
    import asyncio

    from manors.cli.loadtest.client import LoadError
    from manors.cli.loadtest.driver import LoadTest

    address = _server_address(url)
    if tables < 1:
        raise BadInput(f"--tables must be at least 1, not {tables}.")
    if not (math.isfinite(seconds) and seconds > 0):
        raise BadInput(f"--seconds must be a positive number, not {seconds}.")

    async def run() -> "Report":
        async with LoadTest(address) as test:
            await test.add_tables(tables)
            return await test.measure(seconds)

    try:
        report = asyncio.run(run())
    except LoadError as error:
        raise BadInput(_printable(str(error))) from None
    if as_json:
        print_json(asdict(report))
    else:
        _print_report(report)


def _server_address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise BadInput(f"--url must look like http://HOST:PORT, not {url!r}.")


def _printable(words: str) -> str:
    """A server's words may not steer the terminal."""
    return "".join(filter(str.isprintable, words))


def _print_report(report: "Report") -> None:
    frames, slowest = report.frames_per_second, report.slowest_frames_per_second
    median, p95 = report.input_to_frame_ms_p50, report.input_to_frame_ms_p95
    print(f"{report.tables} tables, {report.seats} seats, {report.seconds} s")
    print(f"Frames a second to a seat  {frames} (the slowest {slowest})")
    if p95 is not None:
        print(f"Input to frame             {median} ms, p95 {p95} ms")
    print(f"Traffic to a seat          {report.bytes_per_second / 1000:.1f} kB/s")
    if report.game_time_drift_percent is not None:
        print(f"Game time's drift          {report.game_time_drift_percent:+}%")
    print(f"Errors                     {report.errors}")
    for message in report.error_messages:
        print(f"  {_printable(message)}")
