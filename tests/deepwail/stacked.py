"""Small decks written in a line, and games in which the test says which card comes next."""

from manors.deepwail.cards import Character, Deck, Encounter, Entrance, Location
from manors.deepwail.effects import Effect, Standing
from manors.deepwail.game import Rules
from manors.deepwail.sentences import label, narrate, question

HALL_EP, CELLAR_EP = 2, 5


def deck_of(*, entrance="", entrance_ep=0, hall="", ghost="", ann=("", ""), ben=("", ""), copies=3):
    """Halls and Cellars, Wails that PANIC, and a Ghost with any effect."""
    parse = Effect.parse
    return Deck(
        "test",
        Entrance(ep=entrance_ep, effect=Standing.parse(entrance)),
        (Location("Hall", copies, HALL_EP, parse(hall)), Location("Cellar", copies, CELLAR_EP)),
        (Encounter("Wail", copies, parse("panic")), Encounter("Ghost", copies, parse(ghost))),
        (Character("Ann", *map(parse, ann)), Character("Ben", *map(parse, ben))),
    )


class Stacked:
    """Actions are named by their labels, as a player reads them."""

    def __init__(self, calm_between_rounds=False, **cards):
        self.rules = Rules(deck_of(**cards), None, calm_between_rounds)
        self.state = self.rules.start()
        self.moves = []

    @property
    def labels(self):
        return [label(self.rules, self.state, action) for action in self.rules.actions(self.state)]

    @property
    def question(self):
        return question(self.rules, self.state)

    @property
    def log(self):
        return [line for move in self.moves for line in narrate(self.rules, move)]

    def card(self, name):
        return [card.name for card in self.rules.cards].index(name)

    def do(self, *labels):
        for each in labels:
            self._keep(self.rules.play(self.state, self.rules.actions(self.state)[self.labels.index(each)]))
        return self

    def draw(self, name):
        self._keep(self.rules.draw(self.state, self.card(name)))
        return self

    def reveal(self, *names):
        for name in names:
            self.do("Go on" if self.state.started else "Reveal a card").draw(name)
        return self

    def terrify_both(self):
        return self.reveal("Wail").do("Terrify Ann").reveal("Wail")

    def _keep(self, move):
        self.moves.append(move)
        self.state = move.after
