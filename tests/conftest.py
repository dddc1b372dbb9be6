import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from tests.support.server import running_server

pytest_plugins = ["tests.support.pseudo_language"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _skips_fail_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _skips_fail_in_ci((yield))


def _skips_fail_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Under CI a skipped test is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """No test reads or writes the user's real games."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MANORS_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.delenv("MANORS_DB", raising=False)
        yield


@pytest.fixture
def store(tmp_path):
    from manors.storage import open_store

    with closing(open_store(tmp_path / "data")) as store:
        yield store


@pytest.fixture
def client(tmp_path, store):
    from fastapi.testclient import TestClient

    from manors.web.app import create_app
    from manors.web.options import Options

    app = create_app(Options(tmp_path / "data", allowed_hosts=("testserver",)), store)
    with TestClient(app) as client:
        yield client


@pytest.fixture
def run_cli(capsys):
    from manors.cli import main

    def run(*arguments):
        code = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return (code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    from tests.support.cluster import find_initdb, running_postgres

    if not find_initdb():
        pytest.skip("PostgreSQL is not installed")
    with running_postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """A new, empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'either.db'}"
    return request.getfixturevalue("postgres").new_database()
