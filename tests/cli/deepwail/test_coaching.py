import re
from decimal import Decimal

from tests.cli.deepwail.test_play import LEAVE_AT_ONCE, SMALL, play  # noqa: F401


def test_the_coach_plays_for_the_target_and_reviews_in_chances(play):  # noqa: F811
    out = play(["c", "y", *LEAVE_AT_ONCE, "c"], *SMALL, "--target", 31, "--seed", 1)
    assert "69.4% best" in out
    assert "would lower your chance of 31 EP" in out
    account = r"reaches 31 EP in 69.36% of games. Luck brought (\S+), and mistakes cost (\S+), which makes 0%"
    luck, mistakes = map(Decimal, re.search(account, out).groups())
    assert Decimal("69.36") + luck - mistakes == 0
