"""The app that `scripts/bundle` has built, unpacked from its archive far from the checkout."""

import io
import json
import os
import shutil
import stat
import subprocess
import sys
import zipfile
from contextlib import closing

import httpx
import pytest
from pypdf import PdfReader

from manors import __version__
from manors.messages import FOLDER
from scripts.environment import ROOT
from tests.deepwail.decks.files import rows_of, xlsx
from tests.deepwail.strategies import SAMPLES, sample_deck
from tests.support.client import Visitor
from tests.support.coaching import open_game, play, when_ready
from tests.support.desktop import Desktop, follow
from tests.support.pictures import QUARTERS, opened, quarters, station_zip
from tests.support.server import MANORS, running_server, wait_for

pytestmark = pytest.mark.slow

DOUBLE_CLICKED = {"win32": "Play Manors.exe", "darwin": "Manors.app/Contents/MacOS/Play Manors"}


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def archive():
    [archive] = (ROOT / "dist").glob(f"Manors-{__version__}-*")
    return archive


@pytest.fixture(scope="module")
def folder(archive, tmp_path_factory):
    """Read-only. That does not stop root or Windows from writing, so it must also stay as it was."""
    place = tmp_path_factory.mktemp("Jeux de Łucja")
    shutil.unpack_archive(archive, place, **({} if archive.suffix == ".zip" else {"filter": "tar"}))
    before = contents(place)
    for path in before:
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(place))
        patch.delenv(
            "MANORS_CATALOGUES", raising=False
        )  # The app has no locale data for the pseudo-language.
        yield place / "Manors"
    assert contents(place) == before
    for path in before:
        path.chmod(path.stat().st_mode | stat.S_IWUSR)


@pytest.fixture(scope="module")
def program(folder):
    return [str(folder / "manors")]


@pytest.fixture(scope="module")
def app(program, tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("data"), "--lan", "--host=127.0.0.1", program=program) as app:
        yield app


@pytest.fixture
def desktop(folder, tmp_path):
    with closing(Desktop(tmp_path, [folder / DOUBLE_CLICKED.get(sys.platform, "manors")])) as desktop:
        yield desktop


def test_the_archive_is_small_enough_and_has_the_licences(archive, folder):
    assert archive.stat().st_size <= 140e6
    licences = (folder / "Licences.txt").read_text(encoding="utf-8")
    for part in ("\npymunk ", "\nllvmlite ", "\npyinstaller ", "PYTHON SOFTWARE FOUNDATION", "SIL OPEN FONT"):
        assert part in licences


def test_a_double_click_opens_the_games_a_second_opens_the_same_and_the_page_quits(desktop):
    with running_server(desktop.data_dir) as from_source:
        earlier = Visitor(from_source.url)
        table = earlier.open("deepwail", start=True)
    _, link = desktop.double_click()
    player = follow(link)
    try:
        earlier.url = player.url
        assert earlier.request("GET", table["url"]).status_code == 200
        second, second_link = desktop.double_click()
        assert (second.wait(60), follow(second_link).url) == (0, player.url)
        assert {each["libraries"] for each in desktop.opened} == {os.environ.get("LD_LIBRARY_PATH", "")}
    finally:
        assert player.request("POST", "/api/quit").status_code == 204
    wait_for(lambda: not (desktop.data_dir / "server.json").exists())


def test_a_failure_to_start_is_shown_in_the_browser(desktop):
    desktop.data_dir.touch()
    _, url = desktop.double_click()
    assert "Cannot write to the data folder" in httpx.get(url).text


def test_an_expert_wins_a_race(app):
    visitor = Visitor(app.url)
    table = visitor.open("shaky", settings={"points": 1}, seats=[{"bot": "expert"}] * 2, start=True)
    with visitor.connect(table["id"]) as line:
        [replay, *_] = line.until(lambda view: view["game"]["replays"], seconds=330)["game"]["replays"]
    assert visitor.request("GET", replay["url"]).json()["winner"] in (0, 1)


def test_a_deck_with_pictures_is_uploaded_and_made_into_png_cards(app):
    visitor = Visitor(app.url)
    upload = visitor.request("POST", "/api/deepwail/files/archive?filename=a.zip", content=station_zip())
    cards = visitor.request("GET", f"/api/deepwail/decks/{upload.json()['id']}/pdf?format=png").content
    assert quarters(opened(zipfile.ZipFile(io.BytesIO(cards)).read("02-bridge-back.png"))) == QUARTERS[::-1]


def test_a_workbook_is_uploaded_played_with_the_coach_reviewed_and_printed(app):
    visitor, workbook = Visitor(app.url), xlsx(cards=rows_of(sample_deck("small")))
    deck = visitor.request("POST", "/api/deepwail/decks/upload?filename=a.xlsx", content=workbook).json()[
        "id"
    ]
    table = open_game(visitor, deck=deck, tutor=True)
    assert when_ready(visitor, f"/api/deepwail/tables/{table}/advice")["exact"]
    play(visitor, table)
    when_ready(visitor, f"/api/deepwail/tables/{table}/review")
    pdf = visitor.request("GET", f"/api/deepwail/decks/{deck}/pdf").content
    assert "Café" in "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


@pytest.mark.parametrize("language", ["en", *(file.stem.replace("_", "-") for file in FOLDER.glob("*.po"))])
def test_phones_get_https_in_every_language(app, language):
    page = Visitor(app.secure_url).request("GET", "/rules/deepwail", {"Accept-Language": language})
    assert f'<html lang="{language}"' in page.raise_for_status().text


@pytest.mark.parametrize(
    "command",
    [
        "deepwail solve --deck {deck}",
        "deepwail check {csv}",
        "shaky simulate --matches 1 --seed 1 --bots easy,normal",
    ],
)
def test_commands_answer_as_they_do_from_the_source(program, command, tmp_path):
    csv = tmp_path / "old.csv"
    csv.write_bytes((SAMPLES / "small.csv").read_text(encoding="utf-8-sig").encode("cp1252"))
    arguments = [word.format(deck=SAMPLES / "small.toml", csv=csv) for word in command.split()]

    def answer(program, data):
        environment = os.environ | {"MANORS_DATA_DIR": str(tmp_path / data)}
        printed = json.loads(subprocess.check_output([*program, *arguments, "--json"], env=environment))
        return {key: value for key, value in printed.items() if "second" not in key}

    assert answer(program, "app") == answer(MANORS, "source")
