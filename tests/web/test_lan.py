import ssl
import stat
import sys
from contextlib import ExitStack, closing
from datetime import timedelta
from ipaddress import ip_address
from unittest.mock import Mock

import httpx
import pytest
from cryptography import x509

from manors.storage import open_store
from manors.web.addresses import Address, ranked
from manors.web.certificate import certificate_for
from manors.web.lan import Lan
from manors.web.listeners import CannotListen, bind
from manors.web.options import Options
from tests.support.client import Visitor
from tests.support.server import running_server


def local_player(server):
    visitor = Visitor(server.url)
    with closing(open_store(server.data_dir)) as store:
        token = store.players.new_link(store.players.local(), 60)
    visitor.request("POST", "/api/me/link/follow", json={"token": token}).raise_for_status()
    return visitor


def test_the_certificate_is_one_that_apple_takes_and_it_is_kept(tmp_path):
    path = certificate_for("192.0.2.7", tmp_path / "certificates")
    kept = path.read_bytes()
    certificate = x509.load_pem_x509_certificate(kept)
    extension = certificate.extensions.get_extension_for_class
    assert extension(x509.SubjectAlternativeName).value.get_values_for_type(x509.IPAddress) == [
        ip_address("192.0.2.7")
    ]
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value
    assert certificate.signature_hash_algorithm.name == "sha256"
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    assert certificate_for("192.0.2.7", path.parent).read_bytes() == kept
    path.write_bytes(kept[:100])
    assert x509.load_pem_x509_certificate(certificate_for("192.0.2.7", path.parent).read_bytes())


def test_the_wifi_address_comes_before_a_vpns_or_dockers():
    adapters = {
        "docker0": "172.17.0.1",
        "Ethernet 3": "192.168.56.1",
        "utun4": "10.8.0.2",
        "lo": "127.0.0.1",
        "eth1": "169.254.3.3",
        "eth0": "192.168.1.20",
        "wlp2s0": "10.0.0.7",
    }
    order = [address.adapter for address in ranked(Address(ip, name) for name, ip in adapters.items())]
    assert order[:2] == ["wlp2s0", "eth0"]
    assert set(order[2:]) == {"docker0", "Ethernet 3", "utun4"}


def test_only_the_local_player_can_let_phones_in_and_then_https_runs_beside_http(tmp_path):
    with running_server(tmp_path, "--host", "127.0.0.1") as server:
        host, guest = local_player(server), Visitor(server.url)
        table = host.open("shaky")
        path = "/api/invitation/phones"
        assert guest.request("POST", path, json={}).status_code == 403  # A loopback address proves nothing.
        assert host.request("POST", path, {"x-forwarded-for": "127.0.0.1"}, json={}).status_code == 403
        assert guest.request("GET", "/party").headers["location"] == "/join"
        assert host.request("POST", path, json={"address": "192.0.2.7"}).status_code == 409
        assert host.request("POST", path, json={}).json()["reaches_others"]

        assert guest.request("GET", "/party").headers["location"] == f"/j/{table['code']}"
        page = guest.request("GET", f"/j/{table['code']}").text
        assert "Play by touch" in page
        secure_url = page.split('data-secure-url="')[1].split('"')[0]
        trusting = ssl.create_default_context(cafile=tmp_path / "certificates" / "127.0.0.1.pem")
        trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
        assert httpx.get(f"{secure_url}/healthz", verify=trusting).status_code == 200
        with guest.connect(guest.join(table["code"])["id"], secure_url) as connection:
            assert connection.command("sit")["ok"]


def test_a_public_url_sets_the_invitation_the_host_and_the_origin(tmp_path):
    public = "https://games.example.org"
    with running_server(tmp_path, "--public-url", f"{public.upper()}:443/") as server:
        host = local_player(server)
        tunnelled = {"host": "games.example.org", "origin": public}
        answer = host.request("GET", "/api/invitation", tunnelled)
        assert (answer.json()["base_url"], answer.json()["may_invite_phones"]) == (public, False)
        assert answer.headers["set-cookie"].endswith("Secure")
        assert host.request("POST", "/api/invitation/phones", tunnelled, json={}).status_code == 403
        assert (
            host.request("POST", "/api/tables", {"origin": public}, json={"game": "shaky"}).status_code == 200
        )


def test_each_address_is_tried_in_turn(tmp_path, monkeypatch):
    def bind_on_loopback_only(host, port):
        if host != "127.0.0.1":
            raise CannotListen(f"cannot listen on {host}.")
        return opened.enter_context(bind(host, 0))

    listed = [Address("192.0.2.7", "unplugged"), Address("127.0.0.1", "Wi-Fi")]
    monkeypatch.setattr("manors.web.lan.home_addresses", lambda: listed)
    monkeypatch.setattr("manors.web.lan.bind", bind_on_loopback_only)
    lan = Lan(Options(tmp_path))
    lan.listeners = Mock()
    with ExitStack() as opened:
        assert lan.open().ip == "127.0.0.1"
        with pytest.raises(CannotListen, match=r"192\.0\.2\.7"):
            lan.open("192.0.2.7")
    assert (lan.shown.ip, list(lan.addresses)) == ("127.0.0.1", ["127.0.0.1"])
