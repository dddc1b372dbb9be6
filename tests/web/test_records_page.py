import html
import json
import re

import pytest
from sqlalchemy import event

from manors.adapters.deepwail.records_summary import summarise_records as deepwail_records
from manors.adapters.record_entries import LATEST
from manors.adapters.shaky.names import format_time
from manors.adapters.shaky.records_summary import summarise_records as shaky_records
from manors.storage import schema
from manors.tables.names import READY_MADE
from manors.tables.opening import open_table
from manors.tables.protocol import TableRequest
from tests.adapters.deepwail.offline_table import Table
from tests.adapters.shaky.bench import GAMES, StoredBench
from tests.support.records import a_long_career, deepwail_game, keep, match, trial


@pytest.fixture
def player(client, store):
    client.get("/records")
    return store.players.identify(client.cookies["manors"])


def test_a_newcomer_is_offered_both_games(client):
    page = client.get("/records").text
    assert "No nights in the manor yet" in page
    assert "No boxes shaken yet" in page
    assert 'href="/me"' in page


def test_the_record_of_a_real_deepwail_game_is_understood(store):
    (record,) = Table(store).choose().finish().records
    keep(store, "ada", "deepwail", (record.category, record.score, record.detail))
    (best,) = deepwail_records(store, "ada").bests
    assert (best.total, best.players, best.coach) == (record.score, 1, True)


def test_the_records_of_a_real_daily_trial_and_a_real_match_are_understood(store):
    trials = [({"mode": "trial", "daily": daily}, 5) for daily in (True, False)]
    for settings, cards in [*trials, ({"points": 1}, 1)]:
        request = TableRequest(game="shaky", settings=settings, start=True)
        bench = StoredBench(store, open_table(store, GAMES, "ada", request).id)
        for _ in range(cards):
            bench.until("flip").move(0, "flip")
            bench.win(0, after=29)
        bench.until("over")
    records = shaky_records(store, "ada")
    assert [run.time for run in (records.bests["1"], *records.trials, *records.dailies)] == ["5.0\u00a0s"] * 3
    assert [game.won for game in records.matches] == [True]
    assert records.matches[0].standings[0][0] in READY_MADE.values()


def test_another_players_records_are_not_shown(client, store):
    a_long_career(store, "someone")
    assert "/t/" not in client.get("/records").text


def test_best_scores_are_kept_apart_by_deck_house_rule_and_players(store):
    for total, setting in [
        (30, {}),
        (50, {}),
        (20, {"calm": True}),
        (21, {"players": 2}),
        (22, {"deck": "Tiny"}),
    ]:
        deepwail_game(store, "ada", total, **setting)
    bests = deepwail_records(store, "ada").bests
    assert [(best.deck, best.players, best.calm, best.total) for best in bests] == [
        ("Starter", 1, False, 50),
        ("Starter", 1, True, 20),
        ("Starter", 2, False, 21),
        ("Tiny", 1, False, 22),
    ]


def test_an_unranked_game_is_listed_but_is_no_best_and_reaches_no_rank(store):
    deepwail_game(store, "ada", 90, "unranked", unranked="The tutor was on.")
    records = deepwail_records(store, "ada")
    assert [game.total for game in records.latest] == [90]
    assert not records.bests
    assert not any(rank.reached for rank in records.ranks)


def test_a_rank_is_reached_from_its_lowest_score(store):
    for total in (0, 45, 31, 46):
        deepwail_game(store, "ada", total)
    ranks = deepwail_records(store, "ada").ranks
    assert [(rank.reached, rank.games) for rank in ranks] == [
        *[(True, 0), (True, 0), (True, 2), (True, 1)],
        *[(False, 0), (False, 0)],
    ]


def test_an_old_best_outlasts_the_latest_games(store):
    deepwail_game(store, "ada", 86)
    for _ in range(LATEST):
        deepwail_game(store, "ada", 10)
    records = deepwail_records(store, "ada")
    assert max(game.total for game in records.latest) == 10
    assert records.bests[0].total == 86
    assert records.ranks[-1].reached


def test_the_chart_has_each_reviewed_game_oldest_first(client, store, player):
    first, _, third = (deepwail_game(store, player, total) for total in (10, 20, 30))
    store.records.annotate(third, {"mistakes": 0.0, "exact": False})
    store.records.annotate(first, {"mistakes": 7.5, "exact": True})
    games = json.loads(html.unescape(re.search("data-games='(.*)'", client.get("/records").text)[1]))
    assert [(game["lost"], game["exact"]) for game in games] == [(7.5, True), (0, False)]


def test_a_game_links_to_its_review_unless_its_deck_has_no_coach(client, store, player):
    coached, by_hand = deepwail_game(store, player, 10), deepwail_game(store, player, 20, coach=False)
    page = client.get("/records").text
    assert f"/t/{coached}/review" in page
    assert by_hand not in page


def test_a_daily_game_that_was_begun_has_no_score_and_can_be_opened(client, store, player):
    begun = deepwail_game(store, player, None, "daily:2026-03-02")
    page = client.get("/records").text
    assert "No score" in page
    assert f'href="/t/{begun}"' in page


def test_a_daily_game_with_advice_is_charted_once(store, player):
    detail = {"deck": "D", "players": 1, "calm": False, "characters": [], "coach": True, "mistakes": 4}
    finished = detail | {"total": 9, "unranked": "The coach gave advice."}
    keep(store, player, "deepwail", ("daily:2026-03-02", None, detail), ("unranked", None, finished))
    assert [point["lost"] for point in deepwail_records(store, player).mistakes] == [4]


def test_the_fastest_trial_of_each_game_is_its_best(store):
    fastest = [trial(store, "ada", [seconds] * 5) for seconds in (20, 10, 30)][1]
    bests = {game: best and best.table_id for game, best in shaky_records(store, "ada").bests.items()}
    assert bests == {"1": fastest, "2": None, "variation": None}


def test_a_daily_set_shows_each_days_fastest_run_and_each_run_once(store):
    for seconds, day in [(20, "2026-03-01"), (10, "2026-03-01"), (30, "2026-03-01"), (40, "2026-03-02")]:
        trial(store, "ada", [seconds] * 5, day=day)
    records = shaky_records(store, "ada")
    assert [(run.daily, run.score) for run in records.dailies] == [("2026-03-02", 200), ("2026-03-01", 50)]
    assert [run.score for run in records.trials] == [200, 150, 50, 100]


def test_a_match_shows_its_standings_and_links_to_its_replay(client, store, player):
    table = match(store, player, {"Ada": 3, "Bo": 5})
    page = client.get("/records").text
    assert "<bdi>Bo</bdi>&nbsp;5, <bdi>Ada</bdi>&nbsp;3" in page
    assert f"/t/{table}/replay/1" in page
    assert "Won 0 of" not in page
    match(store, player, {"Ada": 5, "Bo": 3})
    assert "Won 1 of the last 2" in client.get("/records").text


def test_names_stay_text(client, store, player):
    match(store, player, {"<b>Ada": 5})
    deepwail_game(store, player, 10, deck="<b>Deck", characters=["<b>Mabel", "'><b>Otis"])
    page = client.get("/records").text
    assert "&lt;b&gt;Ada" in page
    assert "<b>" not in page


@pytest.mark.parametrize("detail", [{}, [], {"game": "9", "deck": 4}, {"splits": "many", "total": "lots"}])
def test_a_damaged_record_does_not_hide_the_others(client, store, player, detail):
    sound = deepwail_game(store, player, 10), trial(store, player, [10] * 5, game="2")
    keep(store, player, "deepwail", ("solo:x", 1, detail))
    keep(store, player, "shaky", ("trial:1", 1, detail), ("match", 1, detail))
    page = client.get("/records").text
    assert all(table in page for table in sound)


def test_days_of_daily_play_add_no_queries(client, store, player):
    def count_queries():
        seen = []

        def note(*_):
            seen.append(1)

        event.listen(store.database.engine, "before_cursor_execute", note)
        client.get("/records")
        event.remove(store.database.engine, "before_cursor_execute", note)
        return len(seen)

    a_long_career(store, player)
    before = count_queries()
    for day in range(1, 29):
        deepwail_game(store, player, 30, f"daily:2026-02-{day:02}")
        trial(store, player, [10] * 5, day=f"2026-02-{day:02}")
    assert count_queries() == before > 0


@pytest.mark.parametrize(
    ("seconds", "shown"), [(0, "0.0\u00a0s"), (18.44, "18.4\u00a0s"), (59.96, "1:00.0"), (123.45, "2:03.5")]
)
def test_times_read_as_on_the_table(seconds, shown):
    assert format_time(seconds) == shown


def test_a_daily_game_with_advice_shows_its_total_and_why_it_does_not_count(client, store, player):
    detail = {"deck": "D", "players": 1, "calm": False, "characters": ["A", "B"], "coach": True}
    finished = detail | {"total": 9, "unranked": "The coach gave advice."}
    keep(store, player, "deepwail", ("daily:2026-03-02", None, detail), ("unranked", None, finished))
    (daily,) = deepwail_records(store, player).dailies
    assert (daily.day, daily.total, daily.why_unranked) == ("2026-03-02", 9, "The coach gave advice.")
    assert "No score" not in client.get("/records").text


def test_two_versions_of_a_deck_are_told_apart(client, store, player):
    for fingerprint in ("aaaa1111", "bbbb2222"):
        deepwail_game(store, player, 10, f"solo:{fingerprint}:carry", deck="Attic")
    page = client.get("/records").text
    assert "Version <bdi>AAAA</bdi>" in page
    assert "Version <bdi>BBBB</bdi>" in page


def test_a_deck_with_its_own_ranks_earns_none_of_the_rulebooks(store):
    (record,) = Table(store, deck="little").choose("Juno", "Biscuit").finish().records
    keep(store, "ada", "deepwail", (record.category, record.score, record.detail))
    records = deepwail_records(store, "ada")
    assert records.bests[0].total > 0
    assert records.bests[0].deck_version is None
    assert not any(rank.reached for rank in records.ranks)


def test_a_pruned_game_keeps_its_score_and_leads_nowhere(client, store, player):
    tables = deepwail_game(store, player, 37), match(store, player, {"Ada": 5})
    with store.database.engine.begin() as connection:
        connection.execute(schema.tables.update().values(last_seq=schema.PRUNED))
    page = client.get("/records").text
    assert ">37<" in page
    assert not any(table in page for table in tables)
    assert 'id="reviewing"' not in page


def test_a_trials_splits_add_up_as_they_are_shown(store):
    trial(store, "ada", [10.03] * 5)
    best = shaky_records(store, "ada").bests["1"]
    shown = [float(time.split()[0]) for time in (best.time, *(time for _, time in best.cards))]
    assert shown == [50.2, 10.0, 10.1, 10.0, 10.0, 10.1]
