"""The ladder: short levels that teach one trick at a time. docs/ladder.md describes their files."""

from manors.shaky.ladder.level import Group, Level, groups, levels
from manors.shaky.ladder.medals import Medal, Medals, trial_medals

__all__ = ["Group", "Level", "Medal", "Medals", "groups", "levels", "trial_medals"]
