"""Deepwail's actions as numbers, and its states as vectors."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from manors.deepwail.cards import Deck
from manors.deepwail.decks import load_deck
from manors.deepwail.effects import MOST_GAINED, MOST_STEPS, Word, choices
from manors.deepwail.game import BOTH, LEAVE, REVEAL, ROUNDS, Rules
from manors.deepwail.play import Game
from manors.deepwail.state import Act, Action, State

DeckSource = Deck | str | PathLike[str] | None

_FOR_A_CHARACTER = (Act.ABILITY, Word.PANIC, Word.CALM, Word.EXHAUST, Word.UNEXHAUST)
_FOR_NOBODY = (Word.PANIC, Word.HURRY, Word.ESCAPE, Word.PEEK, Word.SHUFFLE, Word.NOTHING)
# Every deck has actions and features for these. Other words have them only where they are used.
_ALWAYS = {*_FOR_A_CHARACTER, *_FOR_NOBODY, Word.SHUFFLE_BACK}


class Coding:
    """The fixed list of `actions` and of `features` for one deck and pair of characters."""

    def __init__(self, deck: DeckSource, characters: Sequence[str] | None, calm_between_rounds: bool) -> None:
        deck = deck if isinstance(deck, Deck) else load_deck(deck)
        if deck.by_hand:
            raise ValueError(f"A program cannot carry out these cards' effects: {', '.join(deck.by_hand)}.")
        self.rules = rules = Rules(deck, characters, calm_between_rounds)
        self.characters = tuple(character.name for character in rules.characters)
        effects = [card.effect for card in rules.cards]
        effects += [side for card in rules.characters for side in (card.calm, card.terrified)]
        used = dict.fromkeys(
            Action(*choice) for each in effects for step in each.steps for choice in choices(step)
        )
        kinds = {action.kind for action in used}
        self._words = [word for word in Word if word in _ALWAYS or word in kinds]
        self._depths = range(1, max((each.target or 1 for each in used if each.kind is Word.PEEK), default=1))
        self.actions = (
            REVEAL,
            LEAVE,
            *(Action(kind, character) for kind in _FOR_A_CHARACTER for character in BOTH),
            *(Action(word) for word in _FOR_NOBODY),
            *(Action(Word.SHUFFLE_BACK, card) for card in rules.locations),
            *(action for action in used if action.kind not in _ALWAYS or action.target),
        )
        self.numbers = {action: number for number, action in enumerate(self.actions)}
        self._most_ep = max(1, deck.ceiling)
        self.features = tuple(self._feature_names())

    def observation_space(self) -> spaces.Box[np.float32]:
        return spaces.Box(0, 1, (len(self.features),), np.float32)

    def describe(self, state: State) -> str:
        """A line for each feature that is not 0."""
        values = zip(self.features, self.observe(state), strict=True)
        return "\n".join(f"{feature} = {value:.2f}" for feature, value in values if value)

    def new_game(self, rng: np.random.Generator) -> Game:
        seed = int(rng.integers(2**63))
        return Game(
            self.rules.deck, self.characters, calm_between_rounds=self.rules.calm_between_rounds, seed=seed
        )

    def mask(self, actions: Iterable[Action]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self.numbers[action] for action in actions]] = 1
        return mask

    def observe(self, state: State) -> NDArray[np.float32]:
        """In the order of `features`."""
        rules = self.rules
        waiting = [word for step in state.steps for word in dict(choices(step))]
        return np.array(
            [
                len(state.scores) / ROUNDS,
                rules.leaving_score(state) / self._most_ep,
                not state.started,
                state.hurried,
                *state.terrified,
                *state.exhausted,
                *(state.acting == character for character in BOTH),
                *(left / card.copies for left, card in zip(state.deck, rules.cards, strict=True)),
                *(state.current == card for card in rules.locations),
                *(state.peeked == card for card in range(len(rules.cards))),
                *(waiting.count(word) / MOST_STEPS for word in self._words),
                *self._optional_features(state).values(),
            ],
            np.float32,
        )

    def _feature_names(self) -> Iterator[str]:
        yield from ("rounds over", "leaving score", "round not started", "hurried")
        for flag in ("terrified", "exhausted", "acting"):
            yield from (f"{flag}: {name}" for name in self.characters)
        yield from (f"in deck: {card.name}" for card in self.rules.cards)
        yield from (f"current: {card.name}" for card in self.rules.deck.locations)
        yield from (f"peeked: {card.name}" for card in self.rules.cards)
        yield from (f"pending: {word.spelling}" for word in self._words)
        yield from self._optional_features(self.rules.start())

    def _optional_features(self, state: State) -> dict[str, float]:
        features = {
            f"peeked {depth + 1}: {card.name}": float(state.known[depth : depth + 1] == (number,))
            for depth in self._depths
            for number, card in enumerate(self.rules.cards)
        }
        if Word.GAIN in self._words or Word.LOSE in self._words:
            features["gained"] = max(0, state.gained) / MOST_GAINED
            features["lost"] = max(0, -state.gained) / MOST_GAINED
        if Word.BANK in self._words:
            features["banked"] = state.banked / self._most_ep
        if Word.SHIELD in self._words:
            features["shield"] = state.shield
        return features
