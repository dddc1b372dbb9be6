import pytest

from manors.adapters.shaky.names import format_time


@pytest.mark.parametrize(
    ("seconds", "written"), [(0, "0.0\u00a0s"), (18.44, "18.4\u00a0s"), (59.96, "1:00.0"), (135.5, "2:15.5")]
)
def test_a_time_is_written_in_tenths(seconds, written):
    assert format_time(seconds) == written
