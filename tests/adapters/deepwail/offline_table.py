"""A table without a server: the adapter, a log, and a clock that the test moves."""

import json

import pytest

from manors.adapters.deepwail import Deepwail
from manors.adapters.deepwail.saved_decks import DECKS
from manors.deepwail import Deck
from manors.tables.adapter import Context, Move, Refused, Seat, Viewer
from manors.tables.limits import Limits

GAME = Deepwail()
NAMES = ("Ada", "Bo")


class Table:
    def __init__(self, store, players=1, deck="starter", secret=b"secret", player=None, kept=None, **asked):
        player = player or store.players.local()
        asked["deck"] = DECKS.add(store, player, deck, Limits()) if isinstance(deck, Deck) else deck
        self.settings = kept or GAME.prepare(asked, player, store)
        self.seats = [Seat(name) for name in NAMES[:players]]
        self.secret, self.now, self.away_since = secret, 1000.0, {}
        self.playthrough, self.events, self.records = None, [], []
        self._commit(GAME.start(self.context))

    @property
    def context(self):
        return Context("table", self.settings, self.seats, self.away_since, self.now, self.secret)

    def view(self, *seats):
        return GAME.view(self.playthrough, Viewer(frozenset(seats or range(len(self.seats)))), self.context)

    def labels(self, *seats):
        return [offer["label"] for offer in self.view(*seats)["offers"]]

    def offer(self, label, *seats):
        return self.view(*seats)["offers"][self.labels(*seats).index(label)]["move"]

    def send(self, body, *seats):
        """From a screen that holds `seats`, or else all of them."""
        held = frozenset(seats or range(len(self.seats)))
        self._commit(GAME.decide(self.playthrough, Move(min(held), body, Viewer(held)), self.context))
        return self

    def refusal(self, body, *seats):
        with pytest.raises(Refused) as caught:
            self.send(body, *seats)
        return caught.value

    def press(self, label, *seats):
        return self.send(self.offer(label, *seats), *seats)

    def choose(self, *names):
        return self.send({"type": "choose", "characters": list(names or ("Mabel", "Otis"))})

    def hand_over(self, seat, name):
        """Another player takes a freed seat."""
        earlier = self.seats[seat]
        self.seats[seat] = Seat(name, predecessors=(*earlier.predecessors, earlier))
        self._commit(GAME.seat_taken(self.playthrough, seat, self.context))
        return self

    def finish(self, reveals=3):
        """Take the first option of every choice, and leave once a round has had so many reveals."""
        while (view := self.view())["phase"] != "over":
            leaving = [offer for offer in view["offers"] if offer["label"].startswith("Leave")]
            leaves = leaving and view["board"]["reveals"] >= reveals
            self.send((leaving if leaves else view["offers"])[0]["move"])
        return self

    def cards(self, round_number):
        """What was revealed in a round, in order."""
        lines = [line for line in self.view()["log"] if line["kind"] == "revealed"]
        return [self.playthrough.moves[line["move"]].card for line in lines if line["round"] == round_number]

    def _commit(self, decision):
        for event in json.loads(json.dumps(decision.events)):
            self.events.append(event)
            self.playthrough = GAME.apply(self.playthrough, event)
        self.records += decision.records
