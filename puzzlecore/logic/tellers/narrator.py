"""A teller for a whole puzzle, which also words the steps inside what-ifs, confinements and helpers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from puzzlecore.core.puzzle import cell_name
from puzzlecore.logic.engine.encoding import Encoding, Retold, Use
from puzzlecore.logic.language.lines import INSIDE_AND_OUTSIDE, BoundLines
from puzzlecore.logic.language.statements import OneLoop
from puzzlecore.logic.tellers import loop_sides


class Narrator:
    """A kind may have a subclass. Where a method gives None, the statement's own words stand."""

    def __init__(self, puzzle: Any, encoding: Encoding) -> None:
        self.puzzle, self.encoding = puzzle, encoding

    def sentence(self, use: Use, is_broken: bool) -> str | None:
        if _is_about_sides(use) and not is_broken:
            return loop_sides.reason(use.rule.statement.layer, use)
        if use.wording.technique == "no loose end" and use.forced < 0 and not is_broken:
            return f"a line would come to a dead end at {self.encoding.words(use)['place']}"
        if isinstance(loop := use.rule.statement, OneLoop) and not (is_broken or use.literals):
            is_closed = _is_closed(loop.layer, use.known)
            return "the loop is closed" if is_closed else "a line there would close a loop that leaves other lines out"
        return None

    def retold(
        self, uses: Sequence[Use], decided: Sequence[int], holds: Callable[[int], bool], is_trial: bool
    ) -> Retold | None:
        if not is_trial and _is_about_sides(uses[0]):
            return loop_sides.retold(uses[0].rule.statement.layer, uses[0], holds)
        return None

    def confinement(self, inner: Sequence[Use], outer: Sequence[Use]) -> str | None:
        return None

    def helper_name(self, noun: str, about: Sequence[int]) -> str:
        return f"the {noun} from {cell_name(self.encoding.cells(about[0])[0])}"


def _is_about_sides(use: Use) -> bool:
    return use.wording.technique == INSIDE_AND_OUTSIDE and hasattr(use.rule.statement, "layer")


def _is_closed(layer: BoundLines, lines: Sequence[int]) -> bool:
    ends = layer.ends()
    return len({point for line in lines for point in ends[line - layer.first]}) == len(lines)
