"""Set the medal times by the three bots, and record the expert's ghosts. docs/ladder.md describes its use."""

import argparse
import json
import math
import random
import statistics
from typing import NamedTuple

from manors.adapters.shaky.replay import Recorder
from manors.adapters.shaky.wire import BoxPacker, pack_frame
from manors.shaky.bots import LEVELS, make_bot
from manors.shaky.bots.timing import time_card
from manors.shaky.cards import Variant
from manors.shaky.course import Course, trial
from manors.shaky.events import CourseSet, Mode, RaceEnded, Stage
from manors.shaky.ladder import Level, Medals, levels
from manors.shaky.ladder.medals import TIMES_FILE
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.match import Match, Player
from manors.shaky.race import Race, ticks

LIMIT = 300  # As at a table, where a skipped card counts as the whole of it.
FRIENDLY = (*range(3, 11), 12, 15, *range(20, 60, 5), 60, 75, 90, *range(120, 600, 30), *range(600, 3601, 60))


class Run(NamedTuple):
    seconds: float
    replay: bytes


def run(bot: str, manor: Manor, stage: Stage, seed: int) -> Run:
    box = Course.lay_out(CourseSet(Mode.TRIAL, Variant.TWO, (stage,), manor)).laid_out_box()
    packer, frames = BoxPacker(0, box), []

    def record(tick: int) -> None:
        frames.append(pack_frame(0, tick, tick, [packer.pack(0, moving=True)]))

    seconds = time_card(make_bot(bot, random.Random(seed)), box, stage.challenge, LIMIT, record) or LIMIT
    recorder = Recorder(frames[0])
    for frame in frames[1:]:
        recorder.add(frame)
    won = RaceEnded(0, ticks(seconds))
    ended = Match(
        Variant.TWO, (Player(stage.objects),), race=Race(stage.challenge), results=(won,), manor=manor
    )
    return Run(seconds, recorder.blob(ended))


def medals_for(easy: float, normal: float, expert: float) -> Medals:
    """Gold lies between `expert` and `normal`, silver is `normal`'s time and bronze `easy`'s, within bounds.

    The expert tilts by any angle ten times a second, which keys cannot, so gold is well above its time.
    The other two do not know a level's trick, and can take far longer than a person who has read the hint.
    """
    gold = _friendly(math.sqrt(expert * normal), 1.5 * expert + 1, 2.5 * expert + 1)
    silver = _friendly(normal, 1.6 * gold, 2.5 * gold)
    return Medals(gold, silver, _friendly(easy, max(2 * silver, 30), max(3 * silver, 30)))


def _friendly(seconds: float, least: float, most: float) -> int:
    return next(each for each in FRIENDLY if each >= min(max(seconds, least), most))


def _judged(name: str, times: dict[str, list[float]]) -> Medals:
    medians = {bot: statistics.median(seconds) for bot, seconds in times.items()}
    medals = medals_for(**medians)
    print(f"{name:<20}", *(f"{each:7.1f}" for each in (*medians.values(), *medals)), flush=True)
    return medals


def judge_level(level: Level, count: int) -> Medals:
    """This also writes the ghost, which is the expert's median run."""
    runs = {bot: [run(bot, level.manor, level.stage, seed) for seed in range(count)] for bot in LEVELS}
    level.ghost_file.write_bytes(statistics.median_low(runs["expert"]).replay)
    return _judged(level.id, {bot: [each.seconds for each in own] for bot, own in runs.items()})


def judge_trial(game: Variant, count: int) -> Medals:
    def total(bot: str, seed: int) -> float:
        return sum(
            run(bot, RULEBOOK, stage, seed).seconds for stage in trial(game, random.Random(seed)).stages
        )

    return _judged(f"trial {game}", {bot: [total(bot, seed) for seed in range(count)] for bot in LEVELS})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    everything = [*levels(), "trials"]
    parser.add_argument("names", nargs="*", help="levels' ids, or `trials` (default: all)")
    parser.add_argument("--runs", type=int, default=15, help="for each bot (default: %(default)s)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in everything]:
        parser.error(f"There is no level called {unknown[0]!r}.")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1.")
    times = json.loads(TIMES_FILE.read_bytes())
    print(f"{'Seconds':<20}", *(f"{heading:>7}" for heading in (*LEVELS, *Medals._fields)))
    for name in arguments.names or everything:
        if name == "trials":
            times["trials"] = {game: judge_trial(game, arguments.runs) for game in Variant}
        else:
            times["levels"][name] = judge_level(levels()[name], arguments.runs)
    times["levels"] = {name: times["levels"][name] for name in levels() if name in times["levels"]}
    TIMES_FILE.write_text(_one_a_line(times), "utf-8")


def _one_a_line(times: dict[str, dict[str, Medals]]) -> str:
    def entries(part: str) -> str:
        return ",\n".join(f'    "{name}": {list(medals)}' for name, medals in times[part].items())

    return "{\n" + ",\n".join(f'  "{part}": {{\n{entries(part)}\n  }}' for part in times) + "\n}\n"


if __name__ == "__main__":
    main()
