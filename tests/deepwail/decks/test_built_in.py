import pytest

from benchmarks.built_in_decks import MOST_FOR_A_BOT, TOP_RANK, WIDEST_GAP, best_bot
from manors.deepwail import Rules, balance
from manors.deepwail.coach import Coach
from manors.deepwail.decks import BUILT_IN, LITTLE, MUSEUM, SHIP, built_in_deck, load_deck
from manors.deepwail.solver import Solver
from tests.deepwail.decks.files import SMALL_TOML
from tests.deepwail.strategies import sample_deck


def test_a_built_in_deck_is_loaded_by_its_id_unless_a_file_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [load_deck(deck_id).name for deck_id in BUILT_IN] == [
        "Deepwail Manor",
        "Little Manor",
        "Midnight Museum",
        "Ghost Ship",
    ]
    (tmp_path / LITTLE).write_text(SMALL_TOML, encoding="utf-8")
    assert load_deck(LITTLE) == sample_deck("small")
    assert built_in_deck(LITTLE).name == "Little Manor"


def test_the_little_deck_is_short_and_has_small_numbers_and_one_word_effects():
    deck = built_in_deck(LITTLE)
    effects = [card.effect for card in (*deck.locations, *deck.encounters)]
    effects += [side for card in deck.characters for side in (card.calm, card.terrified)]
    assert (deck.size, len(deck.own_ranks)) == (16, 4)
    assert {card.ep for card in deck.locations} == {1, 2, 3}
    assert {len(effect.words) for effect in effects} == {1}
    assert all(card.art and card.text for card in deck.cards)


def test_the_little_deck_gets_no_warning_about_its_balance():
    deck = built_in_deck(LITTLE)
    reports = [balance.study(Coach.solve(deck, pair), lambda _: None, 60) for pair in balance.pairs(deck)]
    assert not [
        warning for warning in balance.warnings(deck, reports, []) if "out of reach" not in str(warning)
    ]
    assert all(max(report.scores) >= deck.own_ranks[-1].ep for report in reports)


@pytest.mark.parametrize("deck_id", [MUSEUM, SHIP])
def test_a_full_deck_has_the_rulebooks_components_and_a_look_of_its_own(deck_id):
    deck = built_in_deck(deck_id)
    locations, encounters = (sum(card.copies for card in each) for each in (deck.locations, deck.encounters))
    assert (1 + locations, encounters, len(deck.characters)) == (19, 12, 4)
    assert all(card.text and card.art for card in deck.cards)
    assert len(pictures(deck)) == len(deck.cards) + 2
    assert not any(pictures(deck) & pictures(built_in_deck(other)) for other in BUILT_IN if other != deck_id)


def pictures(deck):
    return {*(card.art for card in deck.cards), deck.look.back_of("entrance"), deck.look.back_of("location")}


@pytest.mark.parametrize("deck_id", [MUSEUM, SHIP])
def test_the_pairs_are_close_and_far_ahead_of_a_bot_that_counts_its_reveals(deck_id):
    deck = built_in_deck(deck_id)
    means = [Solver().stored_average(Rules(deck, pair)) for pair in balance.pairs(deck)]
    assert max(means) <= WIDEST_GAP * min(means)
    assert best_bot(deck, games=100)[0] < MOST_FOR_A_BOT * min(means)


def test_the_museums_coach_uses_every_ability_and_sometimes_earns_the_top_rank():
    deck = built_in_deck(MUSEUM)
    pairs = [("Priya", "Hugo"), ("Mei", "Arlo")]
    reports = [balance.study(Coach.solve(deck, pair), lambda _: None, 100) for pair in pairs]
    assert {ability for report in reports for ability in report.uses} == set(balance.abilities(deck))
    share = sum(report.scores.reaching(deck.own_ranks[-1].ep) for report in reports) / len(reports)
    assert TOP_RANK[0] <= share <= TOP_RANK[1]
