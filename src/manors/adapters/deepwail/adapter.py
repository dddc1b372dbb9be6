"""The game as a table calls it."""

from functools import reduce
from typing import Literal

from manors.adapters.deepwail import settings, tutorial
from manors.adapters.deepwail.challenges import DeepwailChallenges
from manors.adapters.deepwail.dealing import next_card
from manors.adapters.deepwail.moves import TAKE_OVER_SECONDS, events_for
from manors.adapters.deepwail.playthrough import Mode, Playthrough, apply, drew
from manors.adapters.deepwail.records import records, unranked_by_settings, unranked_reason
from manors.adapters.deepwail.saved_decks import DECKS, find_deck
from manors.adapters.deepwail.view import ChoosingView, GameView, view
from manors.deepwail.cards import Deck
from manors.deepwail.decks import BUILT_IN, recorded_words
from manors.deepwail.game import ROUNDS
from manors.deepwail.reasons import why_no_coach
from manors.messages import joined, listed, msg
from manors.storage import Store
from manors.tables.adapter import Adapter, Context, Decision, Json, Move, Refused, Viewer
from manors.tables.history import no_such_table, read_history

REVIEW = "review"  # The part of a game that can be shared.
LISTED_AS = {Mode.DAILY: msg("Daily game."), Mode.KITCHEN: msg("Kitchen table.")}


class Deepwail(Adapter[Playthrough]):
    name = "deepwail"
    title = msg("A Night in Deepwail Manor")
    challenges = DeepwailChallenges()

    def prepare(self, asked: Json, player_id: str, store: Store) -> Json:
        wanted = settings.Settings.model_validate(asked)
        if wanted.retry is None:
            return settings.prepare(wanted, find_deck(store, player_id, wanted.deck), player_id, store)
        head = store.log.head(wanted.retry.table, player_id)
        if head is None or head.game != self.name:
            raise no_such_table()
        earlier = read_history(store, {self.name: self}, wanted.retry.table, player_id).state
        if earlier is None or not earlier.is_over:
            raise Refused("forbidden", msg("A move can be tried again only once its game is over."))
        return settings.prepare_retry(wanted.retry, earlier)

    def prepare_again(self, asked: Json, earlier: Json, player_id: str, store: Store) -> Json:
        """The table's own copy stands in for a deck that was deleted, or is another player's."""
        wanted = settings.Settings.model_validate(asked)
        is_same_deck = wanted.retry is None and wanted.deck == earlier["deck"] not in BUILT_IN
        if is_same_deck and DECKS.is_gone(store, player_id, wanted.deck):
            return settings.prepare(wanted, Deck.from_dict(earlier["cards"]), player_id, store)
        return self.prepare(asked, player_id, store)

    def public_settings(self, kept: Json) -> Json:
        return {key: kept.get(key) for key in settings.PUBLIC} | {
            "deck_title": settings.words_of(kept)(kept["deck_name"]),
            "fixed_shuffle": "secret" in kept,
            "unranked": unranked_reason(unranked_by_settings(kept)),
        }

    def seat_range(self, kept: Json) -> tuple[int, int]:
        return (1, 2) if kept["mode"] == Mode.NORMAL and "challenge" not in kept else (1, 1)

    def start(self, context: Context) -> Decision:
        kept = context.settings
        began = {
            "type": "began",
            "deck": kept["cards"],
            "mode": kept["mode"],
            "calm_between_rounds": kept["calm_between_rounds"],
            "players": len(context.seats),
            "advised": kept["tutor"] or kept["mode"] in (Mode.RETRY, Mode.KITCHEN),
        }
        if "opening" in kept:
            return Decision([began | {"goal": kept.get("goal")}, *kept["opening"]])
        names = kept.get("characters") or [character["name"] for character in kept["cards"]["character"]]
        if kept["mode"] == Mode.TUTORIAL:
            names = tutorial.CHARACTERS
        no_choice = len(names) == 2 and len(context.seats) == 1
        return Decision([began, {"type": "chose", "characters": names}] if no_choice else [began])

    def decide(self, state: Playthrough, move: Move, context: Context) -> Decision:
        events = events_for(state, move, context)
        after = reduce(apply, events, state)
        while (card := next_card(after, context)) is not None:
            events.append(drew(None, card))
            after = apply(after, events[-1])
        return Decision(events, records(after, context.settings))

    def apply(self, state: Playthrough | None, event: Json) -> Playthrough:
        return apply(state, event)

    def view(self, state: Playthrough, viewer: Viewer, context: Context) -> ChoosingView | GameView:
        return view(state, viewer, context)

    def is_over(self, state: Playthrough) -> bool:
        return state.is_over

    def is_worth_resuming(self, state: Playthrough) -> bool:
        return not (state.is_over or state.is_exercise)

    def shareable(self, state: Playthrough) -> list[str]:
        """Not a retry, which opens with the cards of another game."""
        has_review = state.is_over and why_no_coach(state.deck) is None
        return [REVIEW] if has_review and state.mode is not Mode.RETRY else []

    def best_score(self, category: str) -> Literal["highest"] | None:
        return "highest" if category.startswith(("solo:", "duo:")) else None

    def summary(self, state: Playthrough) -> Json:
        facts: Json = {"mode": state.mode.value}
        if state.rules is not None:
            scores = state.state.scores
            facts |= {"rounds": len(scores), "total": sum(scores), "characters": list(state.chosen)}
        return facts | {"deck": state.deck.name, "fingerprint": state.deck.fingerprint}

    def describe(self, summary: Json) -> str:
        if "rounds" not in summary:
            stage = msg("Choosing characters")
        else:
            wording = (
                msg("Finished, {total} EP, with {characters}")
                if summary["rounds"] == ROUNDS
                else msg("Round {round}, {total} EP, with {characters}")
            )
            words = recorded_words(summary["deck"], summary["fingerprint"])
            characters = listed(map(words, summary["characters"]))
            stage = wording.format(round=summary["rounds"] + 1, total=summary["total"], characters=characters)
        kind = LISTED_AS.get(summary["mode"])
        return joined([kind, stage]) if kind else stage

    def seat_taken(self, state: Playthrough, seat: int, context: Context) -> Decision:
        return Decision([{"type": "took over", "seat": seat}])

    def deadline(self, state: Playthrough, context: Context) -> float | None:
        """The moment from which one partner may play for the other."""
        if state.players == 1 or state.is_over:
            return None
        moments = (since + TAKE_OVER_SECONDS for since in context.away_since.values())
        return min((moment for moment in moments if moment > context.now), default=None)
