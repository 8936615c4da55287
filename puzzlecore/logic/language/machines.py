"""The automata behind sums, orders, tables and run lengths. A step gives the next state, or None for "cannot be"."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, TypeAlias

Sum: TypeAlias = tuple[int, int]  # what is left of the total, and a bit for each digit used
Rows: TypeAlias = frozenset[tuple[Any, ...]]  # the ends of the rows that still fit
Stretches: TypeAlias = tuple[
    Any, tuple[int, ...], int
]  # the value, the runs to come, and how much of the first is done
# The sums and products that the rest of a cage may make; the largest number; and for each cell left, the later ones in
# its row or column and the digits that it may no longer hold, both as bits.
Target: TypeAlias = tuple[tuple[tuple[str, int], ...], int, tuple[int, ...], tuple[int, ...]]


def always(state: object) -> bool:
    return True


def add(state: Sum, digit: int) -> Sum | None:
    return (state[0] - digit, 0) if digit <= state[0] else None


def add_different(state: Sum, digit: int) -> Sum | None:
    left, used = state
    return (left - digit, used | 1 << digit) if digit <= left and not used >> digit & 1 else None


def is_spent(state: Sum) -> bool:
    return state[0] == 0


def make_target(state: Target, digit: int) -> Target | None:
    goals, largest, seen, barred = state
    if barred[0] >> digit & 1:
        return None
    left, rest = [], len(seen) - 1
    for sign, target in goals:
        if sign == "+" and rest <= target - digit <= rest * largest:
            left.append(("+", target - digit))
        elif sign == "*" and target % digit == 0 and target <= digit * largest**rest:
            left.append(("*", target // digit))
        elif sign == "-":
            left += [("+", digit + target), ("+", digit - target)]
        elif sign == "/":
            left += [("+", digit * target), *[("+", digit // target)] * (digit % target == 0)]
    if not left:
        return None
    if rest == 1:  # only the last digit matters now, which merges most states
        taken = barred[1] | seen[0] << digit
        last = tuple([("+", each) for _, each in left if 0 < each <= largest and not taken >> each & 1])
        return (last, largest, (0,), (0,)) if last else None
    later = tuple([bits | (seen[0] >> at & 1) << digit for at, bits in enumerate(barred[1:])])
    return tuple(left), largest, seen[1:], later


def is_made(state: Target) -> bool:
    return ("+", 0) in state[0] or ("*", 1) in state[0]


def rise(last: int, digit: int) -> int | None:
    return digit if digit > last else None


def follow_rows(rows: Rows, value: object) -> Rows | None:
    return frozenset(row[1:] for row in rows if row[:1] == (value,)) or None


def has_ended(rows: Rows) -> bool:
    return () in rows


def follow_stretches(state: Stretches, value: object) -> Stretches | None:
    wanted, lengths, done = state
    if value == wanted:
        return (wanted, lengths, done + 1) if lengths and done < lengths[0] else None
    return state if not done else (wanted, lengths[1:], 0) if done == lengths[0] else None


def has_all_stretches(state: Stretches) -> bool:
    return state[1] in ((), (state[2],))


@lru_cache(maxsize=4096)
def spelled(lengths: tuple[int, ...]) -> str:
    return " ".join(map(str, lengths)) or "0"
