"""Deepwail's challenges. A setup is a deck, the house rule, and perhaps the shuffles and characters."""

import secrets
from types import MappingProxyType

from manors.adapters.deepwail import settings
from manors.adapters.deepwail.playthrough import Mode, Playthrough
from manors.adapters.deepwail.records import Unranked
from manors.adapters.deepwail.saved_decks import find_deck
from manors.deepwail.game import ROUNDS
from manors.messages import joined, msg, pmsg
from manors.storage import Store
from manors.tables.adapter import Json, Refused
from manors.tables.challenges import Challenge, ChallengeRules, Column, Standing
from manors.tables.history import History

COACH_NOTE = "coach "  # A challenge has one such note for each pair of characters that the coach has played.


class DeepwailChallenges(ChallengeRules[Playthrough]):
    columns = (Column("mistakes", msg("Mistakes")),)
    unranked = MappingProxyType({Unranked.ADVICE.value: pmsg("on a board", "With advice")})

    def from_run(self, history: History) -> Json:
        game: Playthrough = history.state
        if game.is_exercise or game.mode is Mode.KITCHEN:
            raise Refused("illegal", msg("A kitchen game, a lesson or a retry cannot become a challenge."))
        kept = history.settings
        secret = kept.get("secret") or history.secret.hex()
        return {key: kept[key] for key in settings.OF_THE_DECK} | {
            "secret": secret,
            "characters": list(game.chosen),
        }

    def from_settings(self, asked: Json, player_id: str, store: Store, fresh: bool) -> Json:
        wanted = settings.DeckChoice.model_validate(asked)
        setup = settings.with_cards(wanted, find_deck(store, player_id, wanted.deck))
        return setup if fresh else setup | {"secret": secrets.token_hex(32)}

    def prepare_try(self, challenge: Challenge, player_id: str, store: Store) -> Json:
        return settings.Settings().model_dump() | challenge.setup

    def standing(self, state: Playthrough, settings: Json) -> Standing:
        scores = state.state.scores if state.rules else ()
        return Standing(
            rounds=scores,
            score=sum(scores) if state.is_over else None,
            unranked=Unranked.ADVICE.value if state.advised else None,
            detail={"characters": list(state.chosen), "coach": not state.deck.by_hand}
            if state.is_over
            else {},
        )

    def round_count(self, setup: Json) -> int:
        return ROUNDS

    def describe(self, setup: Json) -> str:
        words = settings.words_of(setup)
        parts = [words(setup["deck_name"])]
        if "characters" in setup:
            first, second = map(words, setup["characters"])
            parts.append(msg("{first} and {second}", first=first, second=second))
        if setup["calm_between_rounds"]:
            parts.append(msg("calm between rounds"))
        return joined(parts, " · ")

    def score_words(self, score: float) -> str:
        return msg("{amount} EP", amount=int(score))

    def facts(self, challenge: Challenge) -> list[str]:
        games = [note for key, note in challenge.notes.items() if key.startswith(COACH_NOTE) and note]
        if not games:
            return []
        best = max(games, key=lambda game: game["total"])
        first, second = map(settings.words_of(challenge.setup), best["characters"])
        wording = msg("With {first} and {second}, the coach scores {total} EP on these cards.")
        return [wording.format(first=first, second=second, total=best["total"])]
