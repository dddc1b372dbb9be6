"""A game that shuffles and draws for itself: the short way to play from Python."""

import random
from collections.abc import Callable, Sequence

from manors.deepwail.cards import Deck
from manors.deepwail.game import Rules, active_player
from manors.deepwail.ranks import rank
from manors.deepwail.state import Action, Draw, Move, State


class Game:
    """One game from its first reveal. The same `seed` and the same actions give the same cards."""

    def __init__(
        self,
        deck: Deck,
        characters: Sequence[str] | None = None,
        *,
        calm_between_rounds: bool = False,
        seed: int | random.Random | None = None,
    ) -> None:
        self.rules = Rules(deck, characters, calm_between_rounds)
        self.state: State = self.rules.start()
        self.history: list[Move] = []
        """Every action and every drawn card so far."""
        self.reveals = 0
        """In this round."""
        self._all_reveals = 0
        if not isinstance(seed, random.Random):
            seed = random.Random(None if seed is None else int(seed))  # NumPy's integers are no seeds.
        self._random = seed

    @property
    def actions(self) -> tuple[Action, ...]:
        """What may be played now. A choice with one option has been made already."""
        return self.rules.actions(self.state)

    @property
    def is_over(self) -> bool:
        return self.rules.is_over(self.state)

    @property
    def score(self) -> int:
        """The total of the rounds that are over."""
        return sum(self.state.scores)

    @property
    def leaving_score(self) -> int:
        return self.rules.leaving_score(self.state)

    @property
    def rank(self) -> str | None:
        return rank(self.score, self.rules.deck.ranks)

    @property
    def active(self) -> int:
        """With two players, who revealed the last card, or who reveals the first of a new round."""
        return active_player(self.state, self._all_reveals)

    def player(self, action: Action) -> int:
        """With two players, whose action this is. Player 0 owns the first character."""
        owner = self.rules.owner(self.state, action)
        return self.active if owner is None else owner

    def play(self, action: Action) -> None:
        """Take an action, and draw any card that it calls for. Raises `IllegalMove`."""
        self._record(self.rules.play(self.state, action))
        while self.state.drawing:
            cards, chances = zip(*self.rules.outcomes(self.state), strict=True)
            self._record(self.rules.draw(self.state, self._random.choices(cards, chances)[0]))

    def finish(self, bot: Callable[["Game"], Action]) -> int:
        """Let `bot` take every action that is left, and return the score."""
        while not self.is_over:
            self.play(bot(self))
        return self.score

    def _record(self, move: Move) -> None:
        self.history.append(move)
        self.state = move.after
        revealed = move.before.drawing is Draw.REVEAL
        self._all_reveals += revealed
        self.reveals = self.reveals + revealed if self.state.started else 0
