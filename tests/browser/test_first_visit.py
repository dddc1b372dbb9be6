import pytest

from benchmarks.first_visit import weigh


@pytest.mark.parametrize("name", ["home", "a Shaky Manor table", "a Deepwail table"])
def test_a_first_visit_loads_under_250_kb_in_german(browser, server, name):
    weight = weigh(browser, server.url, name, "de")
    assert 20_000 < weight.sent < min(250_000, weight.uncompressed)
