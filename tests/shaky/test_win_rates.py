import pytest

from manors.shaky.win_rates import wilson_interval


@pytest.mark.parametrize(("wins", "trials"), [(0, 20), (1, 29), (15, 148), (81, 263), (5, 5)])
def test_the_interval_ends_where_the_result_is_two_standard_errors_away(wins, trials):
    low, high = wilson_interval(wins, trials)
    assert 0 <= low <= wins / trials <= high <= 1
    assert low < high
    for rate in (low, high):
        assert abs(wins / trials - rate) == pytest.approx(
            1.96 * (rate * (1 - rate) / trials) ** 0.5, abs=1e-4
        )
