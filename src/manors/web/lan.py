"""Letting phones on the home network in: plain HTTP for touch, and HTTPS beside it for the sensors."""

from dataclasses import dataclass
from ipaddress import ip_address

from manors.messages import msg
from manors.web.addresses import Address, home_addresses
from manors.web.listeners import CannotListen, Listeners, bind, url_of
from manors.web.options import Options


@dataclass(frozen=True, slots=True)
class LanUrls:
    """One address that phones can come in by."""

    ip: str
    url: str
    secure_url: str


class Lan:
    def __init__(self, options: Options) -> None:
        self.addresses: dict[str, LanUrls] = {}
        self.shown: LanUrls | None = None  # The one that invitations show.
        self.listeners: Listeners | None = None
        self._options = options

    def choices(self) -> list[Address]:
        """Where phones could be let in, the likeliest first. `--host` with one address leaves only that."""
        try:
            host = ip_address(self._options.host or "0.0.0.0")
        except ValueError:
            return home_addresses()
        return home_addresses() if host.is_unspecified else [Address(str(host), "--host")]

    def open(self, ip: str | None = None) -> LanUrls:
        """Listen on an address, or else on the likeliest that works. Raises `CannotListen`."""
        choices = [choice.ip for choice in self.choices()]
        if not choices or self.listeners is None:
            raise CannotListen(
                msg("this computer is on no network that phones could join. Connect it to your Wi-Fi.")
            )
        if ip is not None and ip not in choices:
            raise CannotListen(msg("that is not one of this computer's addresses."))
        failures = []
        for choice in [ip] if ip else choices:  # An unplugged adapter may still list its last address.
            try:
                self.shown = self.addresses.get(choice) or self._listen(self.listeners, choice)
            except CannotListen as failure:
                failures.append(failure)
            else:
                self.addresses[choice] = self.shown
                return self.shown
        raise failures[0]

    def _listen(self, listeners: Listeners, ip: str) -> LanUrls:
        from manors.web.certificate import certificate_for  # Slow to import, and most starts never need it.

        try:
            certificate = certificate_for(ip, self._options.data_dir / "certificates")
        except OSError as error:
            reason = msg("the certificate cannot be saved in the data folder ({cause}).")
            raise CannotListen(reason.format(cause=error.strerror)) from None
        port = self._options.port
        if self._options.host not in (ip, "0.0.0.0"):
            listeners.add(bind(ip, port))
        try:
            secure = bind(ip, port % 65535 + 1)
        except CannotListen:
            secure = bind(ip, 0)
        listeners.add(secure, certificate)
        return LanUrls(ip, url_of("http", ip, port), url_of("https", ip, secure.getsockname()[1]))
