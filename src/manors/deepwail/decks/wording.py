"""Which of a deck's words are ours to translate. Names stay identifiers, and users' words stay as written."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from manors.deepwail.cards import Deck, Entrance
from manors.deepwail.decks.reading import BUILT_IN, built_in_deck
from manors.deepwail.ranks import RANKS
from manors.messages import data_message, pmsg

Words = Callable[[str], str]  # From a name or a text to what is shown: a message, or else the same text.

_RULEBOOK_RANKS = (
    # Translators: the six ranks, from the most timid to the best. Each alliterates in English.
    pmsg("rank", "Cowardly Craven"),
    pmsg("rank", "Dubious Doubter"),
    pmsg("rank", "Passable Pathfinder"),
    pmsg("rank", "Showy Seeker"),
    pmsg("rank", "Wonderful Wanderer"),
    pmsg("rank", "Manor Master"),
)
_RANK_MESSAGES = dict(zip(RANKS, _RULEBOOK_RANKS, strict=True))
_ENTRANCE = {Entrance().name: pmsg("card", "Entrance")}


def deck_words(deck: Deck) -> Words:
    """For the deck's name, its cards' names and texts, and its ranks."""
    for deck_id in BUILT_IN:
        ours = built_in_deck(deck_id)
        # A game keeps its own copy of a deck, whose flavour may be that of an earlier release.
        if deck.name == ours.name and (deck == ours or deck.fingerprint == _fingerprint(deck_id)):
            return _looking_up(_messages(deck_id))
    messages = _ENTRANCE if deck.entrance.name in _ENTRANCE else {}
    if not deck.own_ranks:
        written = {deck.name, *(card.name for card in deck.cards)}
        messages = messages | {name: each for name, each in _RANK_MESSAGES.items() if name not in written}
    return _looking_up(messages)


def recorded_words(deck_name: str, fingerprint: str | None = None, ranks: Iterable[str] = RANKS) -> Words:
    """The same for a record, which keeps only the names of a deck, its characters and its ranks."""
    if deck_id := built_in_id(deck_name, fingerprint):
        return _looking_up(_messages(deck_id))
    return _looking_up(_RANK_MESSAGES if list(ranks) == list(RANKS) else {})


def built_in_id(deck_name: str, fingerprint: str | None = None) -> str | None:
    """The built-in deck that has this name, and this fingerprint if one is given."""
    named = (deck_id for deck_id in BUILT_IN if built_in_deck(deck_id).name == deck_name)
    return next((deck_id for deck_id in named if fingerprint in (None, _fingerprint(deck_id))), None)


def _looking_up(messages: Mapping[str, str]) -> Words:
    return lambda text: messages.get(text, text)


@cache
def _fingerprint(deck_id: str) -> str:
    return built_in_deck(deck_id).fingerprint


@cache
def _messages(deck_id: str) -> dict[str, str]:
    deck = built_in_deck(deck_id)
    texts = [deck.name, *(rank.name for rank in deck.own_ranks)]
    texts += [text for card in deck.cards for text in (card.name, card.text) if text]
    return {**_RANK_MESSAGES, **{text: data_message("card", text) for text in texts}}
