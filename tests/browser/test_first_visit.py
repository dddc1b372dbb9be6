import pytest

from benchmarks.first_visit import weigh


@pytest.mark.parametrize("name", ["home", "a Shaky Manor table", "a Deepwail table"])
def test_a_first_visit_loads_under_500_kb(browser, server, name):
    weight = weigh(browser, server.url, name)
    assert 20_000 < weight.sent < min(500_000, weight.uncompressed)
