"""The self-signed certificate that gives phones HTTPS, and so their motion sensors."""

import os
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_LIFETIME = timedelta(days=820)  # Apple refuses more than 825.


def certificate_for(address: str, folder: Path) -> Path:
    """A PEM file of key and certificate. It is kept, because a new one warns every guest again."""
    path = folder / f"{address.replace(':', '-')}.pem"
    if not _is_usable(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(_make(address))
    return path


def _is_usable(path: Path) -> bool:
    try:
        text = path.read_bytes()
        serialization.load_pem_private_key(text, None)
        return x509.load_pem_x509_certificate(text).not_valid_after_utc > datetime.now(UTC) + timedelta(
            days=7
        )
    except (OSError, ValueError):
        return False


def _make(address: str) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Manors at {address}")])
    begins = datetime.now(UTC) - timedelta(days=1)  # A phone's clock may be behind.
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), begins, begins + _LIFETIME
        )
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
