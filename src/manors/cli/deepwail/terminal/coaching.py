"""The coach in the terminal: advice beside the offers, and the review at the end."""

from pathlib import Path

from rich.console import Console, Group
from rich.progress import Progress
from rich.text import Text

from manors.adapters.deepwail import Playthrough, action_json
from manors.adapters.deepwail.coaching.review import forced_moves
from manors.cli.deepwail.options import share
from manors.deepwail.coach import Advice, Coach
from manors.deepwail.review import review
from manors.deepwail.sentences import label
from manors.tables.adapter import Json

_WORST_MISTAKES = 3


def summon(playthrough: Playthrough, solutions: Path, console: Console) -> Coach:
    names = [character.name for character in playthrough.chosen_rules.characters]
    with Progress(console=console, transient=True) as progress:
        bar = progress.add_task("The coach is thinking", total=1)
        return Coach.solve(
            playthrough.deck,
            names,
            playthrough.calm_between_rounds,
            solutions,
            lambda done: progress.update(bar, completed=done),
            target=playthrough.goal.target if playthrough.goal else None,
        )


def worth(advice: Advice, move: Json) -> Text:
    """What the coach makes of one offered move."""
    for option in advice.options:
        if action_json(option.action) == move.get("action"):
            loss = f"{100 * option.loss:.2f}" if advice.in_chances else f"{option.loss:.2f}"
            figure = share(option.worth, 1) if advice.in_chances else f"{option.worth:.1f} EP"
            verdict = ("best", "bold green") if option.best else (f"-{loss}", "red")
            return Text.assemble(f"{'' if advice.exact else 'about '}{figure} ", verdict)
    return Text()


def reasons(advice: Advice) -> Text:
    risk = f" The next card ends the round {100 * advice.risk:.3g}% of the time." if advice.risk else ""
    return Text(f"Coach: {advice.why}{risk}" if advice.why else "", "cyan")


def account(coach: Coach, playthrough: Playthrough) -> Group:
    found = review(coach, playthrough.moves, forced_moves(playthrough))
    about, unit = "" if found.exact else "about ", "EP" if found.target is None else "points of chance"
    if found.target is None:
        start, end = f"Best play expects {about}{found.expectation} EP.", str(found.score)
    else:
        start = f"Best play reaches {found.target} EP in {about}{found.expectation}% of games."
        end = f"{found.outcome}%: you {'reached' if found.outcome else 'missed'} it"
    lines = [f"{start} Luck brought {found.luck:+}, and mistakes cost {found.mistakes}, which makes {end}."]
    for moment in sorted(found.moments, key=lambda each: -each.mistake)[:_WORST_MISTAKES]:
        state, action = moment.move.before, moment.move.action
        if moment.mistake and moment.advice and action:
            chosen = label(coach.rules, state, action)
            lines.append(f"\nRound {len(state.scores) + 1}: “{chosen}” cost {moment.mistake} {unit}.")
            lines.append(moment.advice.why)
    return Group(*(Text(line, "cyan") for line in lines))
