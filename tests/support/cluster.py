"""Real PostgreSQL and nginx on loopback, in folders of their own."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from tests.support.server import free_port, wait_for

_NGINX_CONF = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_NGINX_FRAME = """
daemon off;
master_process off;
pid {folder}/pid;
events {{ worker_connections 4096; }}
http {{
    access_log off;
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    # As Debian's own site does, this one takes every name that no other claims.
    server {{ listen 127.0.0.1:{port} default_server; return 404; }}
    {site}
}}
"""


def find_initdb() -> str | None:
    if sys.platform == "win32":  # `Postgres` needs Unix users and signals.
        return None
    return shutil.which("initdb") or max(
        map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )


def find_nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self._folder = folder
        self._initdb = Path(find_initdb() or "initdb").resolve()
        # PostgreSQL refuses to run as root.
        self._as: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(folder, "postgres")
        command = [str(self._initdb), "-D", "data", "-U", "manors", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, **self._as)

    def start(self) -> None:
        command = [
            str(self._initdb.with_name("postgres")),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
        ]
        self._process = subprocess.Popen(
            [*command, "-k", ""], cwd=self._folder, stderr=subprocess.DEVNULL, **self._as
        )
        wait_for(self._answers, what="PostgreSQL")

    def stop(self) -> None:
        """At once, as in a crash."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(60)

    def new_database(self) -> str:
        name = f"manors_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name: str) -> str:
        return f"postgresql://manors@127.0.0.1:{self.port}/{name}"

    def _answers(self) -> bool:
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="manors-postgres-") as folder:
        postgres = Postgres(Path(folder))
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()


@contextmanager
def running_nginx(port: int, node_ports: Sequence[int]) -> Iterator[str]:
    """`deploy/nginx.conf`, with only its addresses changed."""
    site = _NGINX_CONF.read_text().replace("listen 80;", f"listen 127.0.0.1:{port};")
    site = site.replace("server_name games.example.org", "server_name 127.0.0.1")
    for example, node_port in zip((8751, 8752), node_ports, strict=True):
        site = site.replace(f":{example} ", f":{node_port} ")

    def answers() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory(prefix="manors-nginx-") as folder:
        Path(folder, "nginx.conf").write_text(_NGINX_FRAME.format(folder=folder, port=port, site=site))
        command = [find_nginx() or "nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
        with subprocess.Popen(command) as process:
            try:
                wait_for(answers, what="nginx")
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()
