"""A game's program as machine code for this processor. It is compiled in memory, in about 0.1 s."""

import ctypes
import math
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.solver.layout import Layout
from manors.deepwail.solver.model import LANES, Detail, Model
from manors.deepwail.solver.program import Program, RoutineCall, TileField
from manors.deepwail.solver.routine import declarations
from manors.deepwail.solver.space import ExactSpace, Floats, Ints, RoughSpace

if TYPE_CHECKING:
    from llvmlite.binding import ExecutionEngine

MOST_INSTRUCTIONS = 60_000  # They take some seconds to write and compile. No coarse program needs a bound.
WORTH_OPTIMISING = 2_000  # Cells in a round. With fewer, compiling takes longer than solving.
LONGEST_UNOPTIMISED = 4_000  # Each of a routine's instructions may then take a row of the thread's stack.
CODE_BYTES = 1_000_000  # About what LLVM holds for a program.

CALL = np.dtype([("routine", np.uint64), ("tile", np.int32, len(TileField))])
SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 4, *[ctypes.c_int64] * 3)
# For each layer, for each call: rose |= call.routine(rows, payoffs, layer, call.tile)
ONE_PASS = f"""
define i32 @one_pass(ptr %rows, ptr %payoffs, ptr %layers, ptr %calls,
                     i64 %layer_count, i64 %layer_bytes, i64 %call_count) nounwind {{
start:
  %total = mul i64 %layer_count, %call_count
  br label %loop
loop:
  %count = phi i64 [0, %start], [%next, %loop]
  %earlier = phi i1 [0, %start], [%rose, %loop]
  %layer_number = udiv i64 %count, %call_count
  %call_number = urem i64 %count, %call_count
  %offset = mul i64 %layer_number, %layer_bytes
  %layer = getelementptr i8, ptr %layers, i64 %offset
  %call = getelementptr [{CALL.itemsize} x i8], ptr %calls, i64 %call_number
  %routine = load ptr, ptr %call
  %tile = getelementptr ptr, ptr %call, i64 1
  %risen = call i1 %routine(ptr %rows, ptr %payoffs, ptr %layer, ptr %tile)
  %rose = or i1 %earlier, %risen
  %next = add i64 %count, 1
  %more = icmp ult i64 %next, %total
  br i1 %more, label %loop, label %end
end:
  %result = zext i1 %rose to i32
  ret i32 %result
}}
"""


class Kernel:
    """Raises `TooLarge`. Any number of threads can run it at once, each in rows of its own."""

    def __init__(self, model: Model, detail: Detail, heartbeat: Callable[[], None]) -> None:
        space = ExactSpace if detail is Detail.EXACT else RoughSpace
        is_coarse = detail is Detail.COARSE
        self.layout = layout = Layout(space(model.coarse() if is_coarse else model))
        program = Program(layout, math.inf if is_coarse else MOST_INSTRUCTIONS, heartbeat)
        self.detail = detail
        self.arrival_rows = len(program.views) * layout.arrival_rows
        self.table_rows = len(program.tables) * layout.cells
        self.layer_work = (model.lanes // LANES) * sum(
            len(program.routines[call.routine]) * call.tile[TileField.CELLS] for call in program.calls
        )
        """The instructions that one pass over a layer runs: the unit of all work."""
        self.nbytes = layout.nbytes + CODE_BYTES

        routines = (routine.text(f"routine{number}") for number, routine in enumerate(program.routines))
        is_long = max(map(len, program.routines)) > LONGEST_UNOPTIMISED
        optimise = is_long or layout.cells * len(layout.layers.in_deck) >= WORTH_OPTIMISING
        self._engine = _compile("".join([declarations(model.lanes), ONE_PASS, *routines]), optimise)
        self._one_pass = SIGNATURE(self._engine.get_function_address("one_pass"))
        addresses = [self._engine.get_function_address(f"routine{n}") for n in range(len(program.routines))]

        def table(calls: list[RoutineCall]) -> NDArray[np.void]:
            return np.array([(addresses[call.routine], call.tile) for call in calls], CALL)

        self._calls = table(program.calls), table(program.last_layer_calls)

    def one_pass(self, rows: Floats, payoffs: Floats, layers: Ints, is_last_layer: bool) -> bool:
        """Solve the layers of these records in order. True if a table rose, so they need another pass."""
        calls = self._calls[is_last_layer]
        arrays = (array.ctypes.data for array in (rows, payoffs, layers, calls))
        return bool(self._one_pass(*arrays, len(layers), layers.strides[0], len(calls)))


def _compile(assembly: str, optimise: bool) -> "ExecutionEngine":
    from llvmlite import binding as llvm  # A process that only reads stored numbers does without it.

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = ""
    with suppress(RuntimeError):  # LLVM cannot list them on every system.
        features = llvm.get_host_cpu_features().flatten()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        llvm.get_host_cpu_name(), features, opt=int(optimise), jit=True
    )
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(assembly), machine)
    engine.finalize_object()
    return engine
