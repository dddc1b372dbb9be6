"""Each seat's lag is measured, and evened out only when the host asks."""

from dataclasses import replace

import pytest

from manors.adapters.shaky.lag import LONGEST_DELAY
from manors.adapters.shaky.wire import SHOWN_TICK
from tests.adapters.shaky.bench import Bench


def lagging(bench, behind, ticks=60):
    """Each seat's screen is so many ticks behind the newest frame."""
    for _ in range(ticks):
        bench.tick()
        for seat, late in behind.items():
            bench.live.steer(seat, SHOWN_TICK.pack((bench.frame().tick - late) % 0x10000))
    return bench


def wait_for(bench, seat, *, even_lag=True):
    seats = list(bench.context.seats)
    seats[seat] = replace(seats[seat], options={"even_lag": even_lag})
    bench.change(seats=seats)


def ticks_until_taken(bench, seat, number):
    bench.steer(seat, x=1000, number=number)
    for waited in range(30):
        bench.tick()
        if bench.frame().boxes[seat].input_number == number:
            return waited
    pytest.fail("The input was lost.")


def test_a_seats_lag_is_shown_while_it_reports():
    bench = Bench(3, start=False)
    assert lagging(bench, {}).live.status() is None
    assert lagging(bench, {0: 0, 1: 5}).live.status() == {"lag": [30, 200, None]}
    assert lagging(bench, {0: 0}, ticks=150).live.status() == {"lag": [30, None, None]}


def test_a_hiccup_or_a_tick_from_before_a_restart_changes_no_lag():
    bench = lagging(Bench(start=False), {0: 2}, ticks=55)
    lagging(bench, {0: 30}, ticks=2)
    assert lagging(bench, {0: -500}, ticks=3).live.status() == {"lag": [100, None]}


@pytest.mark.parametrize(("slowest", "delay"), [(5, 4), (1, 0), (0, 0), (40, LONGEST_DELAY)])
def test_the_quicker_seat_waits_out_the_difference_once_the_host_asks(slowest, delay):
    bench, behind = Bench(start=False), {0: 1, 1: slowest}
    assert ticks_until_taken(lagging(bench, behind), 0, number=1) == 0
    wait_for(bench, 1)
    assert ticks_until_taken(lagging(bench, behind), 0, number=2) == delay
    assert ticks_until_taken(bench, 1, number=3) == 0
    wait_for(bench, 1, even_lag=False)
    assert ticks_until_taken(lagging(bench, behind), 0, number=4) == 0


def test_nobody_waits_for_a_seat_that_has_gone():
    bench = Bench(start=False)
    wait_for(bench, 1)
    lagging(bench, {0: 0, 1: 6})
    assert ticks_until_taken(lagging(bench, {0: 0}, ticks=150), 0, number=1) == 0


def test_inputs_keep_their_order_when_the_delay_ends():
    bench = Bench(start=False)
    wait_for(bench, 1)
    lagging(bench, {0: 0, 1: 6}, ticks=59)
    wait_for(bench, 1, even_lag=False)
    bench.steer(0, x=1000, number=1)
    bench.tick()
    bench.steer(0, number=2)
    bench.tick(10)
    assert bench.frame().boxes[0].input_number == 2
