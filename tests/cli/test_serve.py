import socket
import sys

import psutil
import pytest

from tests.support.server import running_server


def assert_one_line(result, cause):
    code, out, err = result
    assert (code, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) == 1


def test_a_taken_port_gets_one_clear_line(run_cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_line(run_cli("--port", port), f"port {port} is taken")


def test_an_unwritable_data_folder_gets_one_clear_line(run_cli, tmp_path):
    (tmp_path / "file").touch()
    assert_one_line(
        run_cli("--port=0", "--data-dir", tmp_path / "file" / "data"), "cannot write to the data folder"
    )


def test_a_file_that_is_no_database_gets_one_clear_line_and_is_left_alone(run_cli, tmp_path):
    (tmp_path / "manors.db").write_text("My shopping list. " * 50)
    assert_one_line(run_cli("--port=0", "--data-dir", tmp_path), "not a database")
    assert (tmp_path / "manors.db").read_text() == "My shopping list. " * 50


def test_a_database_that_is_away_is_named_without_its_password(run_cli):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run_cli(
            "--port=0", f"--db=postgresql://ann:hunter2@127.0.0.1:{deaf.getsockname()[1]}/manors"
        )
    assert_one_line(result, "cannot open the database")
    assert "hunter2" not in result[2]


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--db=mysql://somewhere", "--db must look like"),
        ("--public-url=games.example.org", "--public-url must look like"),
        ("--public-url=https://example.org/games", "no path"),
        ("--limit=cheese=1", "no limit called"),
        ("--limit=tables=0", "above 0"),
        ("--trusted-proxy=nginx", "--trusted-proxy must look like"),
        ("--allowed-host=[", "--allowed-host must look like"),
        ("--port=70000", "65535"),
        ("--colour", "--colour"),
    ],
)
def test_a_bad_flag_gets_one_clear_line(run_cli, flag, cause):
    assert_one_line(run_cli("--port=0", flag), cause)


def test_the_server_listens_on_loopback_alone_and_stops_cleanly(tmp_path):
    with running_server(tmp_path) as server:
        started = psutil.Process(server.process.pid)  # On Windows, a venv's Python hands over to a child.
        sockets = [each for process in (started, *started.children()) for each in process.net_connections()]
        assert [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
        assert "#" not in server.output  # The private link goes to a terminal, never to a log.
    assert server.process.returncode == (1 if sys.platform == "win32" else 0)  # Windows has no SIGTERM.


def test_export_and_import_say_what_they_did(run_cli, tmp_path, client):
    client.post("/api/tables", json={"game": "deepwail", "start": True})
    file, elsewhere = tmp_path / "games.manors", f"--data-dir={tmp_path / 'elsewhere'}"
    assert "Exported 1 game and 0 decks" in run_cli("export", file, "--data-dir", tmp_path / "data")[1]
    assert "Imported 1 game " in run_cli("import", file, elsewhere)[1]
    assert "Imported 0 games" in run_cli("import", file, elsewhere)[1]
    assert_one_line(run_cli("import", tmp_path / "nothing", elsewhere), "cannot read")
    backup = file.read_bytes()
    assert_one_line(run_cli("export", file, "--data-dir", tmp_path / "typo"), "no game or deck to export")
    assert file.read_bytes() == backup
    assert_one_line(run_cli("export", tmp_path / "no" / "folder", elsewhere), "cannot write")
    assert_one_line(run_cli("export", tmp_path / "elsewhere" / "manors.db", elsewhere), "the database itself")
