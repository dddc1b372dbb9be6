from dataclasses import replace

import pytest

from manors.deepwail.effects import Effect
from tests.deepwail.strategies import sample_deck

SMALL = sample_deck("small")


def with_hall(**changes):
    return replace(SMALL, locations=(replace(SMALL.locations[0], **changes), *SMALL.locations[1:]))


def test_the_fingerprint_ignores_what_does_not_matter_to_play():
    assert (
        replace(with_hall(name="HALL", text="Cold.", art="attic"), name="Mine").fingerprint
        == SMALL.fingerprint
    )


@pytest.mark.parametrize("change", [{"copies": 4}, {"ep": 3}, {"effect": Effect.parse("panic")}])
def test_the_fingerprint_follows_what_does(change):
    assert with_hall(**change).fingerprint != SMALL.fingerprint


def test_the_fingerprint_stays_as_released_because_records_are_kept_under_it():
    assert SMALL.fingerprint == "be2f0cbfc59f4190988f"


def test_a_character_is_found_however_the_name_is_typed():
    assert SMALL.character(" ａNN") is SMALL.characters[0]
    with pytest.raises(ValueError, match='Did you mean "Ben"'):
        SMALL.character("Benn")
