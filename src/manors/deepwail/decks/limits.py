"""How large a deck and its file may be."""

MOST_FILE_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 10_000_000
MOST_CARDS = 300
MOST_DIFFERENT_CARDS = 60
FEWEST_CHARACTERS = 2
MOST_CHARACTERS = 8
MOST_EP = 99
MOST_RANKS = 12
MOST_RANK_EP = 99_999  # More than three rounds of the richest deck can score.
MOST_ENTRIES = MOST_CARDS + MOST_RANKS
LONGEST_NAME = 60
LONGEST_TEXT = 300
LONGEST_EFFECT = 1000  # Six steps that each offer every word are shorter.
