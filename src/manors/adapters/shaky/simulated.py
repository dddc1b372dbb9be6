"""Replays of rounds that bots played with no table."""

from collections.abc import Iterator, Sequence

from manors.adapters.shaky.plan import plan_view
from manors.adapters.shaky.replay import Recorder, Replay, read_replay
from manors.adapters.shaky.wire import BoxPacker, pack_frame
from manors.shaky.events import Phase
from manors.shaky.simulation import Simulation


def recorded_rounds(simulation: Simulation, names: Sequence[str]) -> Iterator[Replay]:
    """Play a match on, and give each round's replay as it ends. Its `rounds` are those played so far."""
    while (match := simulation.match).phase is not Phase.OVER:
        if match.phase is not Phase.RACE:
            simulation.advance()
            continue
        yield {
            **read_replay(_race(simulation)),
            "table": "",
            "round": match.round,
            "rounds": list(range(1, match.round + 1)),
            "mode": match.mode,
            "game": match.game,
            "names": list(names),
            "carried": 0,
            "manor": match.manor.to_json(),
            "plan": plan_view(match.manor),
        }


def _race(simulation: Simulation) -> bytes:
    """Run a race to its end, and give the blob that a table would store."""
    packers = [BoxPacker(seat, box) for seat, box in enumerate(simulation.boxes)]

    def frame() -> bytes:
        boxes = [packer.pack(0, seat in simulation.moving) for seat, packer in enumerate(packers)]
        return pack_frame(simulation.match.step, simulation.clock, simulation.clock, boxes)

    recorder = Recorder(frame())
    simulation.advance()
    while simulation.match.phase is Phase.RACE:
        recorder.add(frame())
        simulation.advance()
    return recorder.blob(simulation.match)
