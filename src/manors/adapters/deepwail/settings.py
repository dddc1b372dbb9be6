"""What a player may ask of a new table, and what the log keeps of it."""

import hmac
from typing import Literal

from pydantic import Field

from manors.adapters.deepwail.playthrough import Mode, Playthrough, acted, drew
from manors.adapters.deepwail.saved_decks import STARTER
from manors.deepwail.cards import Deck
from manors.deepwail.decks import BUILT_IN, Words, recorded_words
from manors.deepwail.reasons import why_no_coach
from manors.messages import msg
from manors.storage import Store
from manors.tables.adapter import Json, Refused
from manors.tables.challenges import daily_try, end_of, today
from manors.tables.protocol import Strict

PUBLIC = ("deck", "deck_name", "calm_between_rounds", "mode", "tutor", "day", "retry", "challenge")
OF_THE_DECK = ("deck", "deck_name", "cards", "calm_between_rounds")


class Retry(Strict):
    table: str = Field(max_length=64)
    move: int = Field(ge=0)


class DeckChoice(Strict):
    deck: str = Field(STARTER, max_length=64)
    calm_between_rounds: bool = False


class Settings(DeckChoice):
    mode: Literal["normal", "daily", "kitchen", "tutorial"] = "normal"
    tutor: bool = False
    seed: int | None = Field(None, ge=0, lt=2**63)
    retry: Retry | None = None


def prepare(asked: Settings, deck: Deck, player_id: str, store: Store) -> Json:
    is_plain = asked.deck == STARTER and not asked.calm_between_rounds and asked.seed is None
    if asked.mode == "daily" and not is_plain:
        raise Refused("illegal", msg("The daily game has the built-in deck, no house rule and no seed."))
    if asked.mode == "tutorial" and not is_plain:
        raise Refused("illegal", msg("The tutorial game has the built-in deck, no house rule and no seed."))
    if asked.tutor and (reason := why_no_coach(deck)):
        raise Refused("illegal", reason)
    settings = with_cards(asked, deck)
    if asked.mode == "daily":
        settings |= _todays_try(deck, player_id, store)
    elif asked.seed is not None:
        settings["secret"] = f"{asked.seed:016x}"
    return settings


def _todays_try(deck: Deck, player_id: str, store: Store) -> Json:
    day = today()
    secret = hmac.digest(store.secret(), f"deepwail/daily/{day}".encode(), "sha256")
    setup = with_cards(DeckChoice(), deck) | {"mode": "daily", "day": str(day), "secret": secret.hex()}
    return setup | daily_try(store, "deepwail", str(day), setup, end_of(day), player_id)


def words_of(kept: Json) -> Words:
    """Shows the deck's names in the reader's language, if it is built in."""
    return recorded_words(kept["deck_name"]) if kept["deck"] in BUILT_IN else str


def with_cards(asked: DeckChoice, deck: Deck) -> Json:
    """The table has its own copy of the cards, so editing a deck never changes a game."""
    return asked.model_dump(mode="json") | {"deck_name": deck.name, "cards": deck.to_dict()}


def prepare_retry(retry: Retry, earlier: Playthrough) -> Json:
    """One player goes back to the position before a move. The cards from there on are drawn afresh."""
    if reason := why_no_coach(earlier.deck):
        raise Refused("illegal", reason)
    if not any(played.index == retry.move and played.move.action for played in earlier.played):
        raise Refused("illegal", msg("No decision was made at that move."))
    opening: list[Json] = [{"type": "chose", "characters": list(earlier.chosen)}]
    for step in (played.move for played in earlier.played if played.index < retry.move):
        if step.action is not None:
            opening.append(acted(0, step.action))
        elif step.card is not None:
            opening.append(drew(None, step.card))
    asked = Settings(retry=retry, calm_between_rounds=earlier.calm_between_rounds)
    goal = earlier.goal and earlier.goal._asdict()
    return with_cards(asked, earlier.deck) | {"mode": Mode.RETRY.value, "opening": opening, "goal": goal}
