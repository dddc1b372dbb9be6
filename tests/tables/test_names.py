import pytest

from manors.messages import languages, translate
from manors.tables.adapter import Refused
from manors.tables.names import LONGEST_NAME, READY_MADE, clean_code, clean_name, distinct


def test_ready_made_names_share_no_word_and_fit_in_every_language():
    assert len({word for name in READY_MADE.values() for word in name.split()}) == 2 * len(READY_MADE)
    for language in languages():
        names = {translate(name, language) for name in READY_MADE.values()}
        assert len(names) == len(READY_MADE)
        assert max(map(len, names)) <= LONGEST_NAME


@pytest.mark.parametrize(
    "typed", ["\u3164", "\uffa0 \u115f\u1160", "\u2800", "\u200b\ufe0f", "\u0301", "\U000e0041\u00ad"]
)
def test_a_name_that_shows_nothing_is_empty(typed):
    with pytest.raises(Refused, match="cannot be empty"):
        clean_name(typed)


@pytest.mark.parametrize("typed", ["Robin\u200b", "Ro\u00adbin", "\u3164Robin", "Robin \u2800", "Ｒobin"])
def test_a_name_that_looks_like_another_is_numbered(typed):
    assert distinct(clean_name(typed), ["Robin"]).endswith(" 2")
    assert distinct("Robin", [clean_name(typed)]) == "Robin 2"


@pytest.mark.parametrize("typed", ["👩\u200d🚀", "❤\ufe0f", "می\u200cرا", "?"])
def test_a_name_keeps_the_joiners_that_it_needs(typed):
    assert clean_name(typed) == typed


@pytest.mark.parametrize(
    "typed",
    [" BXKT", "bxkt.", "“BXKT”,", "B-X-K-T", "\u200bBXKT\n", "ＢＸＫＴ", "http://192.0.2.7:8750/j/BXKT)."],
)
def test_a_code_is_found_in_what_was_pasted(typed):
    assert clean_code(typed) == "BXKT"


@pytest.mark.parametrize("typed", ["", "BXK", "BXKTT", "BXK7", "BXKT2"])
def test_what_is_not_four_letters_is_no_code(typed):
    with pytest.raises(Refused, match="four letters"):
        clean_code(typed)
