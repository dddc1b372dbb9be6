"""How a server was asked to run."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from manors.tables.limits import Limits


@dataclass(frozen=True, slots=True)
class Options:
    data_dir: Path
    host: str | None = None  # Loopback, and the home network once phones are invited.
    port: int = 0
    lan: bool = False
    public_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    node_url: str = ""
    ready_made_names: bool = False
    limits: Limits = field(default_factory=Limits)

    @property
    def public_host(self) -> str | None:
        return urlsplit(self.public_url).hostname if self.public_url else None

    @property
    def is_public_https(self) -> bool:
        return (self.public_url or "").startswith("https:")
