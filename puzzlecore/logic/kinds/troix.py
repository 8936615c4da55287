"""Troix: three symbols in balance, with no three alike in a row."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlecore.logic.engine.encoding import ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, ladder
from puzzlecore.logic.exchange.troix import TroixExchange
from puzzlecore.logic.kinds._symbols import _SymbolPuzzle, longest_run
from puzzlecore.logic.language.choices import Symbols
from puzzlecore.logic.language.clues import Tokens
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.tellers.symbol_lines import line_pattern

_ONE_SYMBOL = {
    "rank": ("bookkeeping", "obvious"),
    "technique": ("", "last symbol"),
    "reason": ("", "the other two symbols are ruled out at {cell}"),
    "breach": ("{cell} would hold two symbols", "no symbol would fit {cell}"),
    "pattern": "line pattern",
}


class Troix(_SymbolPuzzle):
    """Put X, O or I in every cell. Each row and column holds equally many of the three,
    and never more than two alike side by side."""

    _symbols = ("X", "O", "I")
    givens = Tokens(*_symbols, key="fixed", blank=".")
    max_run = longest_run()
    cell = Symbols(*_symbols, given=givens, words=_ONE_SYMBOL)

    usual_side = 9
    _exchange = TroixExchange
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"waves": 2}),
        (HARD, {"waves": 3}),
        (HARD, {"waves": 4}),
        (EXTREME, {"waves": 6}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def instructions(self) -> Iterator[str]:
        return _SymbolPuzzle.instructions(self)

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        for symbol in self._symbols:
            for lines in (board.rows, board.columns):
                runs = self.cell.runs(lines, most=self.max_run, of=symbol)
                yield runs.named("run", pattern="line pattern").told_by(trials=line_pattern)
                yield (
                    self.cell[symbol]
                    .count(lines, exactly=len(lines[0]) // 3)
                    .told_by(trials=line_pattern)
                    .named(
                        "balance",
                        rank=("obvious", "direct"),
                        reason=(
                            "{place} has all {n} of its {value}s",
                            "{place} has just enough places for its {value}s",
                        ),
                        breach=(
                            "{place} would have too many {value}s",
                            "{place} would have too few places for its {value}s",
                        ),
                        fault=("{place} has {found} {value}s, and room for {n}", ""),
                        page="{place} takes {n} {value}s.",
                        pattern="line pattern",
                    )
                )
