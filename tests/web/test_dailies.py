"""Today's result and the streak, on the home page."""

import html
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from manors.adapters.deepwail import Deepwail
from manors.web.dailies import daily_of, streak
from tests.support.client import Visitor
from tests.support.coaching import play
from tests.support.records import deepwail_game, trial
from tests.web.deepwail.test_play import begin


@pytest.mark.parametrize(
    ("days_ago", "length"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 2, 4), 3), ((2, 3), 0), ((0, 2), 1)]
)
def test_a_streak_ends_with_the_first_whole_day_that_was_missed(days_ago, length):
    today = date(2028, 3, 1)
    assert streak({today - timedelta(days=each) for each in days_ago}, today) == length


def test_the_streak_counts_the_days_in_a_players_own_records_of_that_game(store):
    today = datetime.now(UTC).date()
    for days_ago in (-1, 0, 1, 2, 4):  # With tomorrow's, midnight may pass during the test.
        deepwail_game(store, "ada", 10, f"daily:{today - timedelta(days=days_ago)}")
    deepwail_game(store, "ada", 10, "daily:damaged")
    gap = str(today - timedelta(days=3))
    deepwail_game(store, "bo", 10, f"daily:{gap}")
    trial(store, "ada", [1] * 5, day=gap)
    daily = daily_of(store, Deepwail(), "ada")
    assert daily.streak == 3 + (daily.day - today).days


def test_the_home_page_has_todays_first_score_and_a_text_that_spoils_nothing(server):
    visitor = Visitor(server.url)
    table = begin(visitor, mode="daily")
    assert "daily-note" not in visitor.request("GET", "/").text
    total = play(visitor, table)
    with visitor.connect(table) as line:
        board = line.view["table"]["settings"]["challenge"]["id"]
    home = visitor.request("GET", "/").text
    assert 'aria-label="1 day in a row"' in home
    title, result, link = html.unescape(re.search('data-result="([^"]*)"', home)[1]).splitlines()
    assert title.startswith("A Night in Deepwail Manor · ")
    assert (result, link) == (f"Deepwail Manor · {total} EP", f"{server.url}/c/{board}")
    assert "daily-note" not in Visitor(server.url).request("GET", "/").text
