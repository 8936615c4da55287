"""From the arguments of `generate` to a Request, and to the first of a kind's drafts that meets it."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import LevelNotFound, PuzzleError
from puzzlecore.core.randomness import Random
from puzzlecore.core.wishes import clue_counts, counts_named
from puzzlecore.logic.engine.encoding import EASY, LEVELS, MEDIUM
from puzzlecore.logic.generators import wishes
from puzzlecore.logic.generators.aims import least_side
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.symmetries import HALF_TURN, NONE
from puzzlecore.logic.generators.techniques import Technique, technique_named, techniques_of
from puzzlecore.logic.generators.thinning import Effort
from puzzlecore.logic.limits import check_shape

if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.logic.puzzle import Kind

_SMALLEST_SIDE = 3
_CELLS_TRIED = 40_000  # over all drafts, before a level is given up
_FEWEST_DRAFTS, _MOST_DRAFTS = 200, 1000
_CHANGES, _CHANGES_FOR_A_TECHNIQUE = 30, 100  # for each draft, on average
_GLANCE = 5  # a symmetry that was not asked for gets one try in so many
_SAMPLES = 3
_techniques: dict[tuple[object, ...], list[Technique]] = {}


class Order:
    """The arguments, checked."""

    def __init__(self, cls: type[Kind], size: tuple[int, int] | None, run: Run, options: Mapping[str, Any]) -> None:
        cols, rows = size or (cls.usual_side,) * 2
        check_shape(rows, cols, cls.max_side)
        if min(rows, cols) < _SMALLEST_SIDE:
            raise PuzzleError(f"a new {cls.label} needs at least {_SMALLEST_SIDE} cells a side, not {cols}x{rows}")
        if cls.square and rows != cols:
            raise PuzzleError(f"a {cls.label} board is square, not {cols}x{rows}")
        wished = wishes.wishes_in(cls, options)
        self.cls, self.rows, self.cols, self.run = cls, rows, cols, run
        self.options = {name: value for name, value in options.items() if name not in wished}
        self.clues = None if wished.get("clues") is None else clue_counts(wished["clues"])
        self.symmetries = wishes.symmetries(cls, rows, cols, wished, self.clues)
        word = wished.get("technique")
        self.technique = None if word is None else technique_named(word, self._techniques(), cls.label)
        if self.technique and (side := least_side(self.technique.name)) > max(rows, cols):
            raise PuzzleError(f"a {self.technique.name} needs a side of at least {side}, not {cols}x{rows}")

    @property
    def usual_level(self) -> str:
        return self.cls._rungs[self.technique.rung].level if self.technique else MEDIUM

    def _techniques(self) -> list[Technique]:
        cls = self.cls
        key = cls, self.rows, self.cols, repr(self.options)
        if key not in _techniques:
            request = Request(self.rows, self.cols, MEDIUM, Random(0), self.run, self.options, cls._rungs)
            samples = list(islice(filter(None, islice(cls._drafts(request), _FEWEST_DRAFTS)), _SAMPLES))
            if not samples:
                raise PuzzleError(f"found no {cls.label} of size {self.cols}x{self.rows} to take techniques from")
            _techniques[key] = techniques_of(samples, self.run)
        return _techniques[key]

    def made(self, level: str, random: Random) -> Kind:
        cls, technique, clues = self.cls, self.technique, self.clues
        if technique and LEVELS.index(level) < LEVELS.index(self.usual_level):
            raise PuzzleError(f"no {level} {cls.label} needs {technique.name}, which makes it {self.usual_level}")
        most = min(_MOST_DRAFTS, max(_FEWEST_DRAFTS, _CELLS_TRIED // (self.rows * self.cols)))
        for symmetry in self.symmetries:
            is_last = symmetry == self.symmetries[-1]
            tries = most if is_last else most // _GLANCE
            effort = Effort(tries * (_CHANGES_FOR_A_TECHNIQUE if technique else _CHANGES) if is_last else most)
            wanted = symmetry, clues, technique, effort
            request = Request(self.rows, self.cols, level, random, self.run, self.options, cls._rungs, *wanted)
            is_proven = level in cls._proven_levels and not request.has_wishes
            for draft in islice(cls._drafts(request), tries):
                is_fit = not effort.is_off_level and (clues is None or (effort.last_count or 0) in clues)
                if draft is not None and is_fit and (is_proven or request.is_met_by(draft)):
                    return draft
                self.run.check()
        raise self._not_found(level, most)

    def _not_found(self, level: str, tries: int) -> PuzzleError:
        wanted = [counts_named(self.clues)] if self.clues else []
        wanted += [f"the technique {self.technique.name}"] if self.technique else []
        wanted += [f"the symmetry {self.symmetries[-1]}"] * (self.symmetries[-1] not in (NONE, HALF_TURN))
        what = f"found no {level} {self.cls.label} of size {self.cols}x{self.rows}"
        if wanted:
            error = PuzzleError if self.technique else LevelNotFound  # an easier level would not have the technique
            return error(f"{what} with {' and '.join(wanted)} in {tries} tries; ask for less, or another size or level")
        advice = "a larger size or an easier" if level != EASY else "another size or"
        return LevelNotFound(f"{what} in {tries} tries; choose {advice} level")
