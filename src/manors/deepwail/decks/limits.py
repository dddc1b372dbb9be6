"""How large a deck and its file may be."""

MOST_FILE_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 10_000_000
MOST_CARDS = 300
MOST_DIFFERENT_CARDS = 60
FEWEST_CHARACTERS = 2
MOST_CHARACTERS = 8
MOST_EP = 99
LONGEST_NAME = 60
LONGEST_TEXT = 300
LONGEST_CELL = 2000  # Far more than any valid cell. A draft keeps no more of one.
