import io
import os
from contextlib import closing
from pathlib import Path

import pytest

from manors.adapters import all_adapters
from manors.adapters.shaky.trials import daily_category, trial_category
from manors.storage import Conflict, Pruned, open_store
from manors.storage.archive import export_all, import_all
from manors.storage.pruning import plan_pruning, prune
from manors.storage.schema import tables
from tests.storage.furnished import furnish
from tests.storage.samples import commit, new_table, record
from tests.support.server import running_server

BEST = {"points": "highest", "time": "lowest", "match": None}


def age(store, days):
    with store.database.writing() as connection:
        connection.execute(tables.update().values(updated_at=tables.c.updated_at - days * 24 * 3600))


def plan(store):
    return plan_pruning(store.database, 30, lambda _game, category: BEST[category])


def played(store, *scores, size=10):
    return new_table(
        store, "ann", "ben", records=[record(*each) for each in scores], blobs={"r": os.urandom(size)}
    )


def test_every_score_stays_and_so_do_the_games_behind_bests(store):
    kept = [
        played(store, ("ann", "points", 9)),
        played(store, ("ann", "points", 9)),
        played(store, ("ann", "points", 1), ("ben", "points", 1)),
        played(store, ("ann", "time", 20)),
    ]
    pruned = [
        played(store, each) for each in [("ann", "points", 0), ("ann", "time", 30), ("ann", "match", 5)]
    ]
    pruned.append(played(store, ("ben", "time", None)))
    unfinished = played(store)
    age(store, 2)
    resumed = played(store)
    age(store, 29)
    kept.append(played(store, ("ann", "match", 1)))
    assert (len(plan(store).table_ids), plan(store).kept_as_bests) == (5, 4)
    age(store, 2)
    planned = plan(store)
    store.log.append(resumed, commit("played on"))

    assert prune(store.database, planned) == 5
    for head in (pruned[0], unfinished, resumed):
        store.log.keep_blob(head.id, "r", b"later")
    assert store.log.blob(resumed.id, "r") == b"later"
    assert all(store.log.read(head.id) and store.log.blob(head.id, "r") for head in [*kept, resumed])
    assert store.log.read(unfinished.id) is None
    for head in pruned:
        assert store.log.blob(head.id, "r") is None
        with pytest.raises(Pruned):
            store.log.read(head.id)
        with pytest.raises(Conflict):
            store.log.append(head, commit("from a server that still had it loaded"))
    scores = store.records.recent("ann", "nim")
    assert len(scores) == 8
    assert {each.table_id for each in scores if each.pruned} == {head.id for head in pruned[:3]}
    assert {each.id for each in store.log.unfinished("ann")} == {head.id for head in [*kept, resumed]}
    assert not plan(store).table_ids


def test_a_pruned_game_is_exported_and_comes_back_from_an_earlier_export(store, tmp_path):
    head = played(store, ("ann", "match", 1))
    log = store.log.read(head.id)
    age(store, 31)
    export_all(store.database, tmp_path / "before")
    prune(store.database, plan(store))
    assert export_all(store.database, tmp_path / "after").counts == {"scores": 1}
    with closing(open_store(tmp_path / "copy")) as copy:
        assert import_all(copy.database, tmp_path / "after") == {"scores": 1}
        assert import_all(copy.database, tmp_path / "after") == {"same": 1}
        assert copy.records.recent("ann", "nim") == store.records.recent("ann", "nim")
    import_all(store.database, tmp_path / "before")
    assert import_all(store.database, tmp_path / "after") == {"same": 1}
    assert store.log.read(head.id) == log


def test_an_export_of_version_2_opens_whole(store):
    sample = Path(__file__).parents[1] / "fixtures" / "exports" / "version-2.manors"
    assert import_all(store.database, sample) == {"game": 1, "scores": 1}
    assert [(each.score, each.pruned) for each in store.records.recent("ann", "nim")] == [
        (2, False),
        (1, True),
    ]
    assert [each.summary for each in store.log.unfinished("ann")] == [{"round": 2}]


def test_the_command_asks_first_and_gives_the_space_back(store, database_url, tmp_path, run_cli, monkeypatch):
    for score in range(4):
        played(store, ("ann", "points", score), size=1_000_000)
    age(store, 31)
    size = store.database.size()
    command = ["prune", "--older-than", 30, "--data-dir", tmp_path, "--db", database_url]
    for answer, flags in [("", []), ("n\n", []), ("y\n", ["--dry-run"])]:
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        code, said, _ = run_cli(*command, *flags)
        assert code == 0
        assert "of 3 games last played over 30 days ago (3.0 MB)" in said
        assert not any(each.pruned for each in store.records.recent("ann", "nim"))
    assert "Pruned 3 games." in run_cli(*command)[1]
    assert store.database.size() < size - 2_800_000
    assert sum(path.stat().st_size for path in tmp_path.glob("either.db*")) < 1_500_000
    assert "nothing to remove" in run_cli(*command, "--yes")[1]
    assert run_cli("prune", "--older-than", -1)[0] == 2


def test_each_game_says_which_of_its_scores_are_bests():
    deepwail, shaky = all_adapters()["deepwail"], all_adapters()["shaky"]
    assert [deepwail.best_score(each) for each in ("solo:a:calm", "duo:a:carry", "daily:2020-01-01")] == [
        "highest",
        "highest",
        None,
    ]
    categories = (trial_category("1"), daily_category("1", "2020-01-01"), "match")
    assert [shaky.best_score(each) for each in categories] == ["lowest", None, None]


def test_a_running_server_lists_a_pruned_match_and_says_why_it_has_no_replay(tmp_path, run_cli):
    with running_server(tmp_path) as server:
        made = furnish(server)
        replay, review = f"/t/{made.match}/replay/1", f"/t/{made.night}/review"
        assert replay in made.visitor.request("GET", "/records").text
        said = run_cli("prune", "--older-than", 0, "--yes", "--data-dir", tmp_path)[1]
        assert "as bests or ghosts: 1 game" in said
        assert "Pruned 1 game." in said
        records = made.visitor.request("GET", "/records").text
        assert ("Ada" in records, replay in records, review in records) == (True, False, True)
        assert made.visitor.request("GET", review).status_code == 200
        gone = made.visitor.request("GET", replay)
        assert gone.status_code == 404
        assert "Only its score was kept" in gone.json()["reason"]
