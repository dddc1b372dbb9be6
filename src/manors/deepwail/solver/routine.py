"""A loop over the cells of a tile, written as LLVM's assembly text.

A value is the name of one in that text. Most are vectors of all the lanes, which LLVM maps to what the
processor has: for 16, one AVX-512 register, two of AVX2, or four of SSE or NEON.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Value = str

ZERO: Value = "zeroinitializer"

# What every routine is called with. `LAYER` and `TILE` point to records of 4-byte fields.
# A tile's first field is its number of cells.
ROWS, PAYOFFS, LAYER, TILE = "%rows", "%payoffs", "%layer", "%tile"
STEP: Value = "%step"  # Counts the cells of the tile from 0.


def declarations(lanes: int) -> str:
    return f"declare <{lanes} x float> {_maximum(lanes)}(<{lanes} x float>, <{lanes} x float>)\n"


def _maximum(lanes: int) -> str:
    return f"@llvm.maxnum.v{lanes}f32"


class Routine:
    """Each instruction is written once, and before the loop if nothing that it reads changes within it."""

    def __init__(self, lanes: int) -> None:
        self._lanes, self._vector = lanes, f"<{lanes} x float>"
        self._before: list[str] = []
        self._within: list[str] = []
        self._known: dict[str, Value] = {}
        self._changing = {STEP}
        self._rose: Value = "%rose"

    def __len__(self) -> int:
        """The instructions for each cell."""
        return len(self._within)

    def _value(self, instruction: str, *operands: Value) -> Value:
        if instruction not in self._known:
            name = self._known[instruction] = f"%v{len(self._known)}"
            changes = not self._changing.isdisjoint(operands)
            (self._within if changes else self._before).append(f"{name} = {instruction}")
            if changes:
                self._changing.add(name)
        return self._known[instruction]

    # Addresses and single numbers

    def at(self, start: Value, index: Value | int, item: str = "") -> Value:
        if index == 0:
            return start
        return self._value(
            f"getelementptr {item or self._vector}, ptr {start}, i64 {index}", start, str(index)
        )

    def entry(self, array: NDArray[np.int32 | np.float32], index: Value) -> Value:
        """The address of `array[index]`. The array must outlive the code."""
        start = f"inttoptr (i64 {array.ctypes.data} to ptr)"
        return self.at(start, index, f"[{array.strides[0]} x i8]")

    def whole(self, record: Value, field: int = 0) -> Value:
        word = self._value(f"load i32, ptr {self.at(record, int(field), 'i32')}", record)
        return self._value(f"sext i32 {word} to i64", word)

    def real(self, record: Value, field: int = 0) -> Value:
        return self._value(f"load float, ptr {self.at(record, int(field), 'i32')}", record)

    def plus(self, first: Value, second: Value) -> Value:
        return self._value(f"add i64 {first}, {second}", first, second)

    def at_least(self, first: Value, second: Value) -> Value:
        is_more = self._value(f"icmp sgt i64 {first}, {second}", first, second)
        return self._value(f"select i1 {is_more}, i64 {first}, i64 {second}", is_more)

    def one_over_sum(self, first: Value, second: Value) -> Value:
        total = self._value(f"fadd float {first}, {second}", first, second)
        return self._value(f"fdiv float 1.0, {total}", total)

    # Vectors

    def load(self, row: Value) -> Value:
        return self._value(f"load {self._vector}, ptr {row}, align 4", row)

    def store(self, row: Value, vector: Value) -> None:
        self._within.append(f"store {self._vector} {vector}, ptr {row}, align 4")

    def shuffle(self, vector: Value, lanes: Sequence[int]) -> Value:
        """Lane n of the result is lane `lanes[n]` of `vector`, or 0 if that is past its last lane."""
        if list(lanes) == list(range(self._lanes)):
            return vector
        order = ", ".join(f"i32 {lane}" for lane in lanes)
        return self._value(
            f"shufflevector {self._vector} {vector}, {self._vector} {ZERO}, <{self._lanes} x i32> <{order}>",
            vector,
        )

    def best(self, vectors: Sequence[Value]) -> Value:
        """The highest in each lane. No value is below 0."""
        vectors = [vector for vector in vectors if vector != ZERO]
        if len(vectors) < 2:
            return vectors[0] if vectors else ZERO
        first, second = self.best(vectors[: len(vectors) // 2]), self.best(vectors[len(vectors) // 2 :])
        operands = f"{self._vector} {first}, {self._vector} {second}"
        return self._value(f"call nnan nsz {self._vector} {_maximum(self._lanes)}({operands})", first, second)

    def times(self, vector: Value, number: Value) -> Value:
        first = self._value(f"insertelement {self._vector} poison, float {number}, i32 0", number)
        every = self.shuffle(first, [0] * self._lanes)
        return self._value(f"fmul contract {self._vector} {vector}, {every}", vector, every)

    def add(self, first: Value, second: Value) -> Value:
        return self._value(f"fadd contract {self._vector} {first}, {second}", first, second)

    def raise_to(self, row: Value, vector: Value) -> None:
        """Keep the better of the two in `row`. The routine returns whether any rose by more than rounding."""
        old = self.load(row)
        self.store(row, self.best([old, vector]))
        limit = self.times(old, repr(1 + 2**-23))
        above = self._value(f"fcmp ogt {self._vector} {vector}, {limit}", limit)
        bits = self._value(f"bitcast <{self._lanes} x i1> {above} to i{self._lanes}", above)
        self._rose = self._value(f"or i{self._lanes} {self._rose}, {bits}", bits)

    def text(self, name: str) -> str:
        cells = self.whole(TILE)
        before, within = "\n".join(self._before), "\n".join(self._within)
        return f"""
define i1 @{name}(ptr {ROWS}, ptr {PAYOFFS}, ptr {LAYER}, ptr {TILE}) nounwind {{
before:
{before}
br label %within
within:
{STEP} = phi i64 [0, %before], [%next, %within]
%rose = phi i{self._lanes} [0, %before], [{self._rose}, %within]
{within}
%next = add i64 {STEP}, 1
%more = icmp slt i64 %next, {cells}
br i1 %more, label %within, label %after
after:
%any = icmp ne i{self._lanes} {self._rose}, 0
ret i1 %any
}}
"""
