"""The coach in the terminal: advice beside the offers, and the review at the end."""

from pathlib import Path

from rich.console import Console, Group
from rich.progress import Progress
from rich.text import Text

from manors.adapters.deepwail import Playthrough, action_json
from manors.deepwail.coach import Advice, Coach
from manors.deepwail.review import review
from manors.deepwail.sentences import label
from manors.tables.adapter import Json

_WORST_MISTAKES = 3


def summon(playthrough: Playthrough, solutions: Path, console: Console) -> Coach:
    names = [character.name for character in playthrough.book.characters]
    with Progress(console=console, transient=True) as progress:
        bar = progress.add_task("The coach is thinking", total=1)
        return Coach.solve(
            playthrough.deck,
            names,
            playthrough.calm_between_rounds,
            solutions,
            lambda done: progress.update(bar, completed=done),
        )


def worth(advice: Advice, move: Json) -> Text:
    """What the coach makes of one offered move."""
    for option in advice.options:
        if action_json(option.action) == move.get("action"):
            verdict = ("best", "bold green") if option.best else (f"-{option.loss:.2f}", "red")
            return Text.assemble(f"{'' if advice.exact else 'about '}{option.worth:.1f} EP ", verdict)
    return Text()


def reasons(advice: Advice) -> Text:
    risk = f" The next card ends the round {100 * advice.risk:.3g}% of the time." if advice.risk else ""
    return Text(f"Coach: {advice.why}{risk}" if advice.why else "", "cyan")


def account(coach: Coach, playthrough: Playthrough) -> Group:
    found = review(coach, playthrough.moves)
    lines = [
        f"Best play expects {'' if found.exact else 'about '}{found.expectation} EP. "
        f"Luck brought {found.luck:+}, and mistakes cost {found.mistakes}, which makes {found.score}."
    ]
    for moment in sorted(found.moments, key=lambda each: -each.mistake)[:_WORST_MISTAKES]:
        state, action = moment.move.before, moment.move.action
        if moment.mistake and moment.advice and action:
            chosen = label(coach.rules, state, action)
            lines.append(f"\nRound {len(state.scores) + 1}: “{chosen}” cost {moment.mistake} EP.")
            lines.append(moment.advice.why)
    return Group(*(Text(line, "cyan") for line in lines))
