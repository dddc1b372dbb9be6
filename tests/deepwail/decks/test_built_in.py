from manors.deepwail import balance
from manors.deepwail.coach import Coach
from manors.deepwail.decks import BUILT_IN, LITTLE, built_in_deck, load_deck
from tests.deepwail.decks.files import SMALL_TOML
from tests.deepwail.strategies import sample_deck


def test_a_built_in_deck_is_loaded_by_its_id_unless_a_file_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [load_deck(deck_id).name for deck_id in BUILT_IN] == ["Deepwail Manor", "Little Manor"]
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
