"""Which of this machine's addresses a phone can most likely reach. Found by listing, never by connecting."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|tun|tap|utun|wg|zt|ppp|lx[cd]|cni|podman)"
    r"|docker|vbox|virtual|vmnet|vmware|vethernet|hyper-v|wsl|vpn|tailscale|zerotier|wireguard|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Address:
    ip: str
    adapter: str


def ranked(addresses: Iterable[Address]) -> list[Address]:
    def doubt(address: Address) -> tuple[bool, ...]:
        return (
            bool(_VIRTUAL.search(address.adapter)) or address.ip.startswith("192.168.56."),  # VirtualBox's
            not IPv4Address(address.ip).is_private,
            not _WIRELESS.search(address.adapter),
            not address.ip.startswith("192.168."),
        )

    usable = (
        each
        for each in addresses
        if not (IPv4Address(each.ip).is_loopback or IPv4Address(each.ip).is_link_local)
    )
    return sorted(usable, key=doubt)


def home_addresses() -> list[Address]:
    adapters = ifaddr.get_adapters()
    return ranked(
        Address(ip.ip, each.nice_name) for each in adapters for ip in each.ips if isinstance(ip.ip, str)
    )
