"""A numba type for the 16 character states of a position: one LLVM vector.

LLVM maps it to what the processor has: one AVX-512 register, two of AVX2, or four of SSE or NEON.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils, types
from numba.extending import models, overload, register_model

from manors.deepwail.solver.problem import LANES

VECTOR = ir.VectorType(ir.FloatType(), LANES)
INDEX = ir.IntType(32)

intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, VECTOR)


Lanes = LanesType()


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, VECTOR.as_pointer()), [arguments[1]])


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(INDEX, LANES), lanes))


def _better(builder: Any, first: Any, second: Any) -> Any:
    """Not a compare and select, which LLVM turns into masked stores that are slow on AMD processors."""
    signature = ir.FunctionType(VECTOR, [VECTOR, VECTOR])
    maximum = cgutils.get_or_insert_function(builder.module, signature, f"llvm.maxnum.v{LANES}f32")
    return builder.call(maximum, [first, second], fastmath=["nnan", "nsz"])


@intrinsic
def load(_: Any, rows: Any, row: Any) -> Any:
    """`rows[row]`, unchecked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row(context, builder, signature, arguments), align=4)

    return Lanes(rows, types.intp), generate


@intrinsic
def store(_: Any, rows: Any, row: Any, lanes: Any) -> Any:
    """`rows[row] = lanes`, unchecked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=4)

    return types.void(rows, types.intp, Lanes), generate


@intrinsic
def every(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(VECTOR, None), arguments[0], INDEX(0))
        return _shuffled(builder, first, [0] * LANES)

    return Lanes(types.float32), generate


@intrinsic
def better(_: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _better(builder, *arguments)

    return Lanes(Lanes, Lanes), generate


@intrinsic
def any_greater(_: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *arguments), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(Lanes, Lanes), generate


def _swapping(keeps_better: bool) -> Any:
    """A loop for each of the 16 swaps, so that its shuffle is fixed at compile time and chosen only once."""

    @intrinsic
    def swap_rows(_: Any, rows: Any, target: Any, source: Any, count: Any, bits: Any, bias: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            rows, target, source, count, bits, bias = arguments
            targets, sources = (_row(context, builder, signature, (rows, row)) for row in (target, source))
            done = builder.append_basic_block()
            switch = builder.switch(bits, done)
            for case in range(LANES):
                builder.position_at_end(builder.append_basic_block())
                switch.add_case(case, builder.block)
                with cgutils.for_range(builder, count) as loop:
                    value = builder.load(builder.gep(sources, [loop.index]), align=4)
                    value = builder.fadd(_shuffled(builder, value, [n ^ case for n in range(LANES)]), bias)
                    row = builder.gep(targets, [loop.index])
                    if keeps_better:
                        value = _better(builder, value, builder.load(row, align=4))
                    builder.store(value, row, align=4)
                builder.branch(done)
            builder.position_at_end(done)

        return types.void(rows, types.intp, types.intp, types.intp, types.int32, Lanes), generate

    return swap_rows


# For `count` rows and each lane n: rows[target][n] = rows[source][n ^ bits] + bias[n] ...
set_rows = _swapping(keeps_better=False)
improve_rows = _swapping(keeps_better=True)  # ... where that is more than it was.


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, first: Any, second: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])

        return Lanes(Lanes, Lanes), generate

    @overload(operation)
    def for_lanes(first, second):  # type: ignore[no-untyped-def]
        return (lambda first, second: apply(first, second)) if first == second == Lanes else None


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
