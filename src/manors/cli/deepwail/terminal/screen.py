"""The table, drawn with Rich from the same view that the browser gets. Names go in as text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from manors.adapters.deepwail.records import RecordToBeat
from manors.deepwail.effects import MEANINGS
from manors.deepwail.game import ROUNDS
from manors.tables.adapter import Json

KEY = "bold yellow"
_COLOURS = {
    "entrance": "blue",
    "location": "magenta",
    "encounter": "red",
    "calm": "green",
    "terrified": "red",
}
_STORY_LINES = 3
_CARD_HEIGHT = 7


def heading(words: str) -> Rule:
    return Rule(Text(words, "bold"), style="magenta")


def keys(**meanings: str) -> Text:
    return Text("   ").join(Text.assemble((key, KEY), " ", words) for key, words in meanings.items())


def menu(rows: Sequence[Sequence[str | Text]]) -> RenderableType:
    """Numbered from 1. A long one, such as the free moves, keeps only its labels and runs in columns."""
    if len(rows) > 9:
        entries = (Text.assemble((f"{n:>2}", KEY), " ", row[0]) for n, row in enumerate(rows, 1))
        return Columns(entries, padding=(0, 3), column_first=True)
    grid = Table.grid(Column(style=KEY), Column(style="bold", overflow="fold"), padding=(0, 2))
    for number, row in enumerate(rows, 1):
        grid.add_row(f" {number}", *row)
    return grid


def table(view: Json, told: int, *, brief: bool = False) -> Group:
    """`told` is how many moves the player has been shown. Later lines of the story stand out."""
    game = view["game"]
    board, deck = game["board"], game["deck"]
    latest = deck["entrance"] if board["revealed"] is None else deck["cards"][board["revealed"]]
    names = [seat["name"] for seat in view["table"]["seats"]]
    cards = [_card(latest)]
    for place, character in enumerate(board["characters"]):
        side = deck["characters"][character["card"]][character["terrified"]]
        cards.append(_card(side, names[place] if len(names) == 2 else "", character["exhausted"]))
    return Group(
        heading(f"{deck['name']} · Round {board['round']} of {ROUNDS} · {_scores(board['scores'])}"),
        _SideBySide(cards),
        _pile(board, deck),
        _stakes(board, deck),
        Text(),
        _story(game["log"], told, 1 if brief else _STORY_LINES),
    )


def characters(deck: Json) -> RenderableType:
    return menu(
        [
            (calm["name"], f"CALM: {_does(calm)}\nTERRIFIED: {_does(terrified)}")
            for calm, terrified in deck["characters"]
        ]
    )


def cards_left(game: Json) -> Table:
    numbers = (Column(title, justify="right") for title in ("Left", "EP"))
    listing = Table(Column("Card", overflow="fold"), *numbers, "Effect", box=box.SIMPLE_HEAD, show_edge=False)
    for face, left in zip(game["deck"]["cards"], game["board"]["deck"], strict=True):
        ep = "" if face["ep"] is None else str(face["ep"])
        listing.add_row(
            face["name"], f"{left} of {face['copies']}", ep, _does(face), style="" if left else "dim"
        )
    return listing


def rules() -> Group:
    words = Table.grid(Column(style="bold"), padding=(0, 2))
    for word, meaning in MEANINGS.items():
        words.add_row(word.spelling, meaning)
    summary = (
        "Reveal cards to explore, and leave before the children are too frightened. Leaving scores every "
        "location but the current one. A location's effect happens only if you have been there this round. "
        "An ability exhausts its character until the next round, but terror lasts. There are three rounds.\n"
    )
    return Group(heading("How to play"), Text(summary), words)


def ending(game: Json, standing: RecordToBeat) -> Panel:
    result = game["result"]
    if standing["unranked"]:
        remark = f"No record from this game. {standing['unranked']}"
    else:
        remark = "A new record!" if standing["set_here"] else f"Your record is {standing['score']} EP."
    verdict = Text.assemble(
        (f"{result['rank'] or 'No rank'}\n", KEY),
        f"{' + '.join(map(str, game['board']['scores']))} = {result['total']} EP\n{remark}",
        justify="center",
    )
    return Panel(verdict, box.DOUBLE, title="The night is over", border_style="yellow")


def _scores(scores: list[int]) -> str:
    return f"{' + '.join(map(str, scores)) or 0} EP so far"


def _does(face: Json) -> str:
    if not face["effect"]:
        return "No ability." if face["side"] else str(face["bonus_text"])
    if face["kind"] == "location":
        return f"{face['bonus_text']} Again: {face['effect']}".lstrip()
    return str(face["effect"])


def _card(face: Json, player: str = "", exhausted: bool = False) -> Panel:
    """Its state is in words as well as in colour."""
    state = face["side"].upper() if face["side"] else face["kind"].capitalize()
    notes = [state, "" if face["ep"] is None else f"{face['ep']} EP", "exhausted" * exhausted]
    colour = _COLOURS[face["side"] or face["kind"]]
    body = Text.assemble((", ".join(filter(None, notes)) + "\n", f"bold {colour}"), _does(face))
    if exhausted:
        body.stylize("dim")
    elif not face["side"] and face["text"]:
        body.append(f"\n{face['text']}", "italic")
    title, owner = Text(face["name"], "bold"), Text(player)
    return Panel(body, title=title, subtitle=owner or None, border_style="dim" if exhausted else colour)


@dataclass(frozen=True, slots=True)
class _SideBySide:
    """Three cards of one height, which seldom changes, so that the screen stays still."""

    cards: Sequence[Panel]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        narrow = options.max_width * 5 // 16
        widths = (options.max_width - 2 * narrow, narrow, narrow)
        heights = [
            len(console.render_lines(card, options.update_width(width)))
            for card, width in zip(self.cards, widths, strict=True)
        ]
        for card in self.cards:
            card.height = max(_CARD_HEIGHT, *heights)
        grid = Table.grid(*(Column(width=width) for width in widths))
        grid.add_row(*self.cards)
        yield grid


def _pile(board: Json, deck: Json) -> Text:
    faces = [deck["entrance"] if card is None else deck["cards"][card] for card in board["locations"]]
    stops = [Text(f"{face['name']} {face['ep']}") for face in faces]
    stops[-1].stylize("bold")
    return Text.assemble("Path: ", Text(" > ").join(stops))


def _stakes(board: Json, deck: Json) -> Text:
    facts = [f"{sum(board['deck'])} in the deck."]
    for title, cards in (("Next", board["known"]), ("Discarded", board["discards"])):
        if cards:
            facts.append(f"{title}: {', '.join(deck['cards'][card]['name'] for card in cards)}.")
    if board["banked"]:
        facts.append(f"{board['banked']} EP banked.")
    if board["shielded"]:
        facts.append("A shield stops the next PANIC.")
    if board["ending"]:
        return Text(f"The round is over, with {board['scores'][-1]} EP.", "bold")
    return Text.assemble((f"{board['leaving']} EP at stake. ", "bold"), " ".join(facts))


def _story(log: list[Json], told: int, fewest: int) -> Text:
    new = sum(line["move"] >= told for line in log)
    lines = log[-max(new, fewest) :]
    return Text("\n").join(Text(line["text"], "" if line["move"] >= told else "dim") for line in lines)
