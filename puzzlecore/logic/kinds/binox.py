"""Binox: two symbols in balance, with no three alike in a row and no line repeated."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache

from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, ladder
from puzzlecore.logic.exchange.binox import BinoxExchange
from puzzlecore.logic.kinds._symbols import _SymbolPuzzle, longest_run
from puzzlecore.logic.language.choices import Symbols
from puzzlecore.logic.language.clues import Setting, Tokens
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Given, Statement
from puzzlecore.logic.tellers.symbol_lines import line_pattern, pair_or_gap


class Binox(_SymbolPuzzle):
    """Put X or O in every cell. Each row and column holds equally many of the two, and never more than two alike
    side by side. No two rows are the same, and no two columns."""

    _symbols = ("X", "O")
    givens = Tokens(*_symbols, key="fixed", blank=".", spellings={"1": "X", "0": "O"})
    max_run = longest_run()
    unique_lines = Setting(True, note=lambda _: "lines may repeat")
    cell = Symbols(*_symbols, given=givens, spellings={"1": "X", "0": "O"})

    usual_side = 10
    _exchange = BinoxExchange
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"waves": 2}),
        (HARD, {"waves": 3}),
        (HARD, {"waves": 5}),
        (EXTREME, {"waves": 8}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def instructions(self) -> Iterator[str]:
        yield from _SymbolPuzzle.instructions(self)
        if self.unique_lines:
            yield "No two rows are the same, and no two columns are the same."
        else:
            yield "Two rows, or two columns, may be the same."

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        for lines, noun in ((board.rows, "rows"), (board.columns, "columns")):
            yield (
                self.cell.runs(lines, most=self.max_run)
                .named(
                    "run",
                    reason=_for_each("{place} may not have {length} %ss in a row"),
                    breach=_for_each("{place} would have {length} %ss in a row"),
                    pattern="line pattern",
                )
                .told_by(pair_or_gap, trials=line_pattern)
            )
            yield (
                self.cell.X.count(lines, exactly=len(lines[0]) // 2)
                .named(
                    "balance",
                    rank="direct",
                    technique="full count",
                    reason=_for_each("{place} has all {n} of its %ss"),
                    breach=_for_each("{place} would have more than {n} %ss"),
                    fault=("{place} has {found} Xs, and room for {n}", "{place} has {others} Os, and room for {n}"),
                    blame=("true", "false"),
                    page="{place} takes {n} Xs and {n} Os.",
                    pattern="line pattern",
                )
                .told_by(trials=line_pattern)
            )
            if self.unique_lines:
                different = self.cell.different_lines(lines).told_by(trials=line_pattern)
                yield different.named("unique-lines", page=f"Two {noun} are the same.")
                if _possible_lines(len(lines[0]), self.max_run) < len(lines):
                    yield Given([(1, -1)]).implied()  # a search would try every way of sharing them out

    def _clash(self) -> str | None:
        return super()._clash() or self._too_few_lines()

    def _too_few_lines(self) -> str | None:
        for what, needed, length in (("rows", self.rows, self.cols), ("columns", self.cols, self.rows)):
            if self.unique_lines and (possible := _possible_lines(length, self.max_run)) < needed:
                return f"there are only {possible} different {what} of {length} cells, and the board needs {needed}"
        return None

    def _why_unsolvable(self, run: Run) -> str | None:
        relaxed = self._with(unique_lines=False)
        if self.unique_lines and not relaxed._clash() and relaxed._count(1, run) and not self._count(1, run):
            return (
                "every way to fill it repeats a row or a column; if its rules allow that, "
                'add the line "unique-lines: no" (in JSON, "unique_lines": false; in a game ID, drop the u)'
            )
        return super()._why_unsolvable(run)


def _for_each(sentence: str) -> tuple[str, str]:
    """Too few Xs are too many Os."""
    return sentence % "X", sentence % "O"


@lru_cache(maxsize=64)
def _possible_lines(length: int, max_run: int) -> int:
    @cache
    def ways(this: int, other: int) -> int:
        """To lay out so many of each symbol, beginning with a run of the first."""
        return sum(ways(other, this - run) for run in range(1, min(this, max_run) + 1)) if this else other == 0

    return 2 * ways(length // 2, length // 2)
