"""Getting machine code. A function that compiles at once stands in for the kernel."""

import numba
import pytest

from manors.deepwail.solver import kernel


def successor(number):
    return number + 1


@pytest.fixture
def compile_into(monkeypatch):
    monkeypatch.setattr(kernel, "_sweep", successor)
    monkeypatch.setattr(kernel, "SIGNATURE", numba.int64(numba.int64))
    monkeypatch.setattr(numba.config, "CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")

    def compile_into(folder):
        monkeypatch.setattr(numba.config, "CACHE_DIR", str(folder))
        return kernel.compiled.__wrapped__()

    return compile_into


def test_it_compiles_once(compile_into, tmp_path):
    assert not compile_into(tmp_path).stats.cache_hits
    assert compile_into(tmp_path).stats.cache_hits


def test_it_compiles_from_a_read_only_install(compile_into, tmp_path):
    (tmp_path / "file").touch()  # Permissions would not stop root, but nobody can make a folder in a file.
    assert compile_into(tmp_path / "file" / "cache")(1) == 2


@pytest.mark.parametrize("part", ["*.nbi", "*.nbc"])
def test_damaged_machine_code_is_compiled_again(compile_into, tmp_path, part):
    compile_into(tmp_path)
    (file,) = tmp_path.rglob(part)
    file.write_bytes(b"damaged")
    assert compile_into(tmp_path)(1) == 2
    assert compile_into(tmp_path).stats.cache_hits
