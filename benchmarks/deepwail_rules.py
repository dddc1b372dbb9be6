"""Whole games a second through Deepwail's rules, beside merely dealing the same number of cards.

Run with `python -m benchmarks.deepwail_rules`.
"""

import random
import statistics
import time

from manors.deepwail import Game, load_deck
from manors.deepwail.bots import After

GAMES = 10_000
REVEALS = 6
KNOWN_MEANS = {False: 27.717, True: 33.163}  # By house rule, calculated exactly.


def dealing_alone() -> float:
    """Games a second if a game were three shuffles and no rules."""
    shuffler, cards = random.Random(1), list(range(30))
    start = time.process_time()
    for _ in range(3 * GAMES):
        shuffler.sample(cards, REVEALS)
    return GAMES / (time.process_time() - start)


def main() -> None:
    deck, bot = load_deck(), After(REVEALS)
    print(f"{'':24}{'games/s':>10}{'mean score':>16}{'known':>8}")
    print(f"{'dealing alone':24}{dealing_alone():10.0f}")
    for calm, known in KNOWN_MEANS.items():
        shuffler, start = random.Random(1), time.process_time()
        scores = [Game(deck, calm_between_rounds=calm, seed=shuffler).finish(bot) for _ in range(GAMES)]
        rate = GAMES / (time.process_time() - start)
        mean = f"{statistics.mean(scores):.2f} ± {statistics.stdev(scores) / GAMES**0.5:.2f}"
        print(f"{'calm between rounds' if calm else 'the rules':24}{rate:10.0f}{mean:>16}{known:8.2f}")


if __name__ == "__main__":
    main()
