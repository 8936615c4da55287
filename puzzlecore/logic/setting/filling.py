"""New clues for a setter's own pattern, by hill climbing.

A design is an answer with the clues that it gives the pattern. One move changes the answer near a place that is in
doubt; the other empties a few slots and takes another solution of what is left. A design is better if it has fewer
empty slots, and then a better verdict (judging.py).
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlecore._native.logic import Reasoner, Solver
from puzzlecore.core.errors import LevelNotFound, PuzzleError, SearchTimeout, unknown_name
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EASY, LEVELS, Encoding
from puzzlecore.logic.setting.choosing import chooser_for
from puzzlecore.logic.setting.deriving import Answer, Deriver
from puzzlecore.logic.setting.form import Form, P
from puzzlecore.logic.setting.judging import DONE, SLACK, WORST, Judge, Score
from puzzlecore.logic.setting.reshaping import reshaped

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_MOST_MOVES = 20_000  # where there is no time limit
_PATIENCE = 12  # moves in a row that gain nothing, for each slot
_ODDS_OF_SLIPPING = 4  # a stalled climb sometimes takes a design that is a little worse
_MOST_EMPTIED = 5
_MOST_VALUES_TRIED = 24
_MOVES_PER_THINNING = 40
_EASY_SHARE = 0.45  # of the cells, which an easy puzzle has filled in


class _Design(NamedTuple):
    values: list[Any]
    answer: Answer
    score: Score = WORST
    doubts: Sequence[Cell] = ()


def fill(pattern: P, level: str | None, seed: int | None, run: Run) -> P:
    if level is not None and level not in LEVELS:
        raise PuzzleError(unknown_name("difficulty", level, LEVELS))
    random = Random(seed)
    if layout := pattern._layout():
        puzzle: Any = reshaped(pattern, layout, level, random, run)
    else:
        form = Form(pattern)
        climb = _Climb(form, level, random, run)
        try:
            puzzle = form.built(climb.values())
        except SearchTimeout as error:
            raise SearchTimeout(str(error), climb.closest and form.built(climb.closest.values)) from None
    return replace(puzzle, difficulty=level or puzzle._grade(run).difficulty)  # type: ignore[no-any-return]


class _Climb:
    def __init__(self, form: Form[Any], level: str | None, random: Random, run: Run) -> None:
        self.form: Form[Kind] = form
        self.level, self.random, self.run = level, random, run
        self.judge = Judge(form.puzzle, level, run)
        self.chosen = [at for at in form.taken if form.slots[at].choices or form.slots[at].is_muted]
        self.fixed = form.only(set(form.taken).difference(self.chosen))
        self.deriver, self.bare = Deriver(form, self.fixed, random, run), form.encoded(self.fixed)
        self.wanderer = Solver(self.bare.model, seed=random.next_word())
        if (answer := self._any_answer(self.bare)) is None:
            raise PuzzleError("this pattern has no solution, whatever its clues are")
        self.closest: _Design | None = None
        self.is_thinned = False
        if not self.chosen:
            self.chosen = [at for at, slot in enumerate(form.slots) if slot.value is None and self._tells(at, answer)]
            self.is_thinned = any(form.slots[at].given for at in self.chosen)
        self.chooser = chooser_for(form, self.fixed, self.chosen) if form.taken else None
        if self.chooser and self.chooser.filled(self.fixed, random, run) is None:
            raise PuzzleError("this pattern has no solution, whatever its clues are")

    def values(self) -> list[Any]:
        """With a time limit the search goes on until then."""
        wanted = f"{self.level or 'unique'} {self.form.puzzle.label}"
        if not self.chosen:
            if (answer := self._any_answer(self.bare)) and self._scored(_Design(self.fixed, answer)).score == DONE:
                return self.fixed
            raise LevelNotFound(f"this pattern has no clue whose value could be chosen, and as it is makes no {wanted}")
        best, record, idle, moves = None, WORST, 0, 0
        while moves < _MOST_MOVES or self.run.timeout is not None:
            self.run.check()
            idle, moves = idle + 1, moves + (_MOVES_PER_THINNING if self.is_thinned else 1)
            if self.is_thinned or idle > _PATIENCE * len(self.chosen):
                best, record, idle = None, WORST, 0
            design = self._moved(best) if best else self._refilled(self.fixed, self.chosen)
            if design is None or (best and design.values == best.values):
                continue
            design = self._scored(self._thinned(design) if self.is_thinned else design, best)
            if design.score == DONE:
                return design.values
            if design.score < record:
                record, idle = design.score, 0
            if not design.score[0] and design.score < (self.closest.score if self.closest else WORST):
                self.closest = design
            if best is None or design.score <= best.score or self._slips(design, record, idle):
                best = design
        raise LevelNotFound(
            f"found no {wanted} with this pattern; change the number of clues or the level, "
            "or give a timeout to search for longer"
        )

    def _slips(self, design: _Design, record: Score, idle: int) -> bool:
        is_close = not design.score[0] and design.score[1] <= record[1] + SLACK and design.score[2] <= record[2] + SLACK
        is_stalled = idle > len(self.chosen) and record > (0, 0, len(LEVELS))
        return is_close and is_stalled and not self.random.below(_ODDS_OF_SLIPPING)

    def _tells(self, at: int, answer: Answer) -> bool:
        """Whether a clue here would say something of an answer."""
        choices, deriver = self.form.slots[at].choices, self.deriver
        ends = (it for it in (*choices[:1], *choices[-1:]) if deriver.allows(at, it))
        return any(not deriver.fits(at, it, answer) for it in ends) and deriver.clue(at, answer) is not None

    def _any_answer(self, encoding: Encoding) -> Answer | None:
        solver = Solver(encoding.model, seed=self.random.next_word())
        is_found = solver.advance(1, self.run)
        self.run.check()
        return self.deriver.answer(encoding, solver.solution()) if is_found else None

    def _moved(self, design: _Design) -> _Design | None:
        random, slots = self.random, self.form.slots
        row, col = random.choice(design.doubts or self.form.puzzle._frame.board.cells)
        if design.answer.facts and not self.chooser and not design.score[0] and random.below(2):
            return self._nudged(design, (row, col))

        def distance(at: int) -> int:
            return min((abs(y - row) + abs(x - col) for y, x in slots[at].cells), default=2) + random.below(spread)

        spread = random.choice((2, 4, 12))
        nearest = sorted(self.chosen, key=distance)
        if self.chooser:
            return self._answered(self.chooser.turned(design.values, nearest, random, self.run))
        emptied = nearest[: 1 + random.below(_MOST_EMPTIED)]
        values = [None if at in emptied else value for at, value in enumerate(design.values)]
        return self._refilled(values, [at for at in self.chosen if values[at] is None])

    def _nudged(self, design: _Design, cell: Cell) -> _Design | None:
        """A solver keeps to its last values where it can, so one fact turned over gives an answer close by."""
        solver = self.wanderer
        if not (near := [fact for fact in design.answer.facts if cell in self.bare.cells(fact)]):
            return None
        fact = self.random.choice(near)
        rivals = [rival for rival in self.bare.options(-fact) if rival != fact]
        if rivals[4:] and self.random.below(2):  # very low and very high digits make the sums that tell most
            del rivals[2:-2]
        for facts in (design.answer.facts, [self.random.choice(rivals) if rivals else -fact]):
            solver.restart(facts)
            if not solver.advance(1, self.run):
                return None
        answer, values = self.deriver.answer(self.bare, solver.solution()), list(design.values)
        for at in self.chosen:
            values[at] = self.deriver.clue(at, answer, values[at])
            if values[at] is None:
                return None
        return _Design(values, answer)

    def _refilled(self, values: list[Any], empty: list[int]) -> _Design | None:
        if self.chooser:
            return self._answered(self.chooser.filled(values, self.random, self.run))
        if (answer := self._any_answer(self.form.encoded(values))) is None:
            return None
        whole = list(values)
        for at in empty:
            whole[at] = self.deriver.clue(at, answer)
        if all(whole[at] is not None for at in empty) and self._any_answer(self.form.encoded(whole)):
            return _Design(whole, answer)
        # Some slot has no clue for that answer, or the clues bear on each other: so add them one at a time.
        whole = list(values)
        for at in self.random.shuffled(empty):
            for value in islice(self.deriver.values(at, answer), _MOST_VALUES_TRIED):
                whole[at] = value
                if other := self._any_answer(self.form.encoded(whole)):
                    answer = other
                    break
            else:
                whole[at] = None
        return _Design(whole, answer)

    def _answered(self, values: list[Any] | None) -> _Design | None:
        answer = values and self._any_answer(self.form.encoded(values))
        return _Design(values, answer) if values and answer else None

    def _thinned(self, design: _Design) -> _Design:
        """Filled cells go first, and other clues only while the puzzle is too easy."""
        values, order = list(design.values), self.random.shuffled(self.chosen)
        givens = {self.form.fact(at, values[at]): at for at in order if self.form.slots[at].given}
        encoding = self.form.encoded(
            [None if slot.given else it for slot, it in zip(self.form.slots, values, strict=True)]
        )
        solver = Solver(encoding.model)
        solver.restart(givens)
        solver.advance(1, self.run)
        self.run.check()
        kept = Reasoner(encoding.model, solver.solution(), self.judge.rungs).thin(zip(givens), self.run)
        self.run.check()
        needed = set(givens) if kept is None else {fact for (fact,) in kept}
        spare = [fact for fact in givens if fact not in needed]
        for fact in spare[max(0, int(_EASY_SHARE * len(givens)) - len(needed)) if self.level == EASY else 0 :]:
            values[givens[fact]] = None
        design = self._scored(design._replace(values=values))
        for at in (at for at in order if not self.form.slots[at].given and design.score != DONE):
            fewer = self._scored(design._replace(values=[*design.values[:at], None, *design.values[at + 1 :]]))
            design = fewer if fewer.score < (0, 0, len(LEVELS)) else design
        return design

    def _scored(self, design: _Design, best: _Design | None = None) -> _Design:
        empty = [] if self.is_thinned else [at for at in self.chosen if design.values[at] is None]
        if empty:
            return design._replace(
                score=(len(empty), 0, 0), doubts=[it for at in empty for it in self.form.slots[at].cells]
            )
        score, doubts = self.judge.verdict(self.form.encoded(design.values), best.score if best else WORST)
        return design._replace(score=score, doubts=doubts)
