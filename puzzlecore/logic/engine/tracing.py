"""What a picture of a hint needs from its argument, as plain literals."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.arguments import Argument, Step, is_untold
from puzzlecore.logic.engine.encoding import EASY, Encoding, Use
from puzzlecore.logic.language.statements import Figures

_CELL_NAME = re.compile(r"row (\d+), column (\d+)")


class Trace(NamedTuple):
    """`group` are the literals of the rules that decide the step, and `broken` those of the one that a what-if breaks.

    `chain` has each literal of a chain or a what-if, with the place in it of the one that it follows from.
    """

    means: str
    is_easy: bool
    decided: Sequence[int]
    grounds: Sequence[int]
    group: Sequence[int]
    broken: Sequence[int]
    clues: Sequence[Cell]
    broken_clues: Sequence[Cell]
    chain: Sequence[tuple[int, int]]


def trace(encoding: Encoding, argument: Argument, marks: Sequence[int], grounds: Iterable[int]) -> Trace:
    step, steps = argument.alike[0], [argument.alike[0], *argument.lead_up]
    uses = step.uses if step.means != "spotted" else []
    group = [literal for use in uses for literal in use.literals] if step.means != "refuted" else ()
    broken: Sequence[int] = ()
    chain: Sequence[tuple[int, int]] = ()
    if step.means == "refuted" and not argument.retold:  # a pattern that is said outright has no chain to draw
        broken, chain = uses[-1].literals, _consequences(encoding, -step.literal, uses[:-1])
    elif step.spotted:
        chain = [(literal, at - 1) for at, literal in enumerate(step.spotted.chain)]
    clues, broken_clues = tuple(_clues(uses)), tuple(_clues(uses[-1:] if broken else ()))
    decided = [*marks, *(each.literal for each in argument.alike)]
    is_easy = all(_is_easy(encoding, each) for each in steps)
    return Trace(step.means, is_easy, decided, tuple(grounds), group, broken, clues, broken_clues, chain)


def _is_easy(encoding: Encoding, step: Step) -> bool:
    top = next((rung for rung in reversed(encoding.rungs) if rung.level == EASY), encoding.rungs[0])
    if step.means == "ruled":
        return step.uses[0].wording.rank <= top.rank
    return step.means in ("confined", "refuted") and step.size <= (
        top.waves if step.means == "refuted" else top.confined
    )


def _clues(uses: Sequence[Use]) -> Iterator[Cell]:
    """Where the clues stand that the rules' sentences name."""
    for use in uses:
        statement = use.rule.statement
        if isinstance(statement, Figures):  # it has no groups, and knows its clues only by their names
            named = _CELL_NAME.findall(statement.words["place"](use.place))
            yield from ((int(row) - 1, int(col) - 1) for row, col in named)
        groups = getattr(statement, "groups", None)
        is_named = "{place}" in use.wording.reason + use.wording.breach
        if is_named and groups is not None and use.place < len(groups) and (cell := groups.anchor(use.place)):
            yield cell


def _consequences(encoding: Encoding, supposed: int, uses: Sequence[Use]) -> list[tuple[int, int]]:
    """Each follows from the latest one that its rule looks at, perhaps by way of steps that go untold."""
    chain, source = [(supposed, -1)], {abs(supposed): 0}
    for use in uses:
        looked_at = (source[abs(literal)] for literal in use.literals if abs(literal) in source)
        source[abs(use.forced)] = cause = max(looked_at, default=len(chain) - 1)
        if not is_untold(encoding, use) and encoding.cells(use.forced):
            source[abs(use.forced)] = len(chain)
            chain.append((use.forced, cause))
    return chain
