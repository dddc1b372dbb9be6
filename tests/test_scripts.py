import os
import subprocess
import venv

import pytest

from scripts import environment
from scripts.environment import why_no_wheels


@pytest.mark.parametrize(
    ("version", "system", "bits", "abi", "said"),
    [
        ((3, 10), "linux-x86_64", 64, ".so", "Python 3.10. Use Python 3.11 to 3.15"),
        ((3, 16), "win-amd64", 64, ".pyd", "Python 3.16"),
        ((3, 14), "macosx-x86_64", 64, ".so", "Python 3.14 on an Intel Mac. Use Python 3.11 to 3.13"),
        ((3, 13), "win-arm64", 64, ".pyd", "Windows on Arm"),
        ((3, 13), "win32", 32, ".pyd", "32-bit"),
        (
            (3, 13),
            "linux-aarch64",
            32,
            ".so",
            "32-bit",
        ),  # A Raspberry Pi's 32-bit system on its 64-bit kernel.
        ((3, 13), "linux-x86_64", 64, ".cpython-313-x86_64-linux-musl.so", "Alpine"),
        ((3, 14), "macosx-arm64", 64, ".cpython-314t-darwin.so", "free-threaded"),
    ],
)
def test_a_platform_with_no_wheels_is_named(version, system, bits, abi, said):
    assert said in why_no_wheels(version, system, bits, abi)


@pytest.mark.parametrize(
    ("version", "system"), [((3, 11), "win-amd64"), ((3, 15), "macosx-arm64"), ((3, 13), "macosx-x86_64")]
)
def test_a_platform_with_wheels_is_let_through(version, system):
    assert why_no_wheels(version, system, 64, ".so") is None


def test_the_checkout_is_found_from_an_accented_folder_with_or_without_the_pth_file(tmp_path, monkeypatch):
    root = tmp_path / "Łucja"
    (root / "src").mkdir(parents=True)
    (root / "src" / "manors.py").touch()
    venv.create(root / ".venv")
    pth = next(root.rglob("site-packages")) / "_editable_impl_manors.pth"
    monkeypatch.setattr(environment, "ROOT", root)
    monkeypatch.setattr(environment, "fingerprint", lambda *_: "any")
    monkeypatch.setattr(environment, "succeeds", lambda *_: pth.write_bytes(bytes(root / "src")))
    monkeypatch.setenv("PYTHONPATH", "")
    importing = [environment.python_in(root / ".venv"), "-c", "import manors"]

    environment.install(venv=root / ".venv")
    assert pth.read_bytes().isascii()
    subprocess.run(importing, check=True, env=os.environ | {"PYTHONPATH": ""})
    pth.unlink()
    subprocess.run(importing, check=True)
