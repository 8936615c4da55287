"""Troix: three symbols in balance, with no three alike in a row."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Self

from puzzlecore._native.logic import Model
from puzzlecore.logic._symbols import SymbolPuzzle, windows
from puzzlecore.logic.engine.encoding import (
    ANY_LENGTH,
    BOOKKEEPING,
    DIRECT,
    EASY,
    EXTREME,
    HARD,
    MEDIUM,
    OBVIOUS,
    Encoding,
    Rule,
    TokenEncoding,
    Use,
    Wording,
    columns,
    ladder,
    pieces,
)
from puzzlecore.logic.formats.sheets import Sheet

if TYPE_CHECKING:
    from puzzlecore.logic.formats.fields import Fields


@dataclass(frozen=True)
class Troix(SymbolPuzzle):
    name = "troix"
    label = "Troix"
    code = "T"
    example = "X O .\n. . .\n. . O\n"
    rules_text = (
        "Put X, O or I in every cell. Each row and column holds equally many of the three, "
        "and never more than two alike side by side."
    )
    symbols = ("X", "O", "I")
    settings = ("max-run",)
    json_keys: ClassVar = {"symbol_number": "number", "fixed": "symbol clues"}
    usual_side = 9

    def _encoding(self) -> Encoding:
        model = _blank_model(self.rows, self.cols, self.max_run).copy()
        model.choose(1, 3, self._choices())
        return _Encoding(self, self.symbols, model)

    @classmethod
    def _from_sheet(cls, sheet: Sheet) -> Self:
        return cls(*cls._read_sheet(sheet))

    @classmethod
    def _from_json(cls, fields: Fields) -> Self:
        return cls(*cls._read_json(fields))


_CELL = Rule(
    Wording(BOOKKEEPING, breach="{cell} would hold two symbols"),
    Wording(OBVIOUS, "last symbol", "the other two symbols are ruled out at {cell}", "no symbol would fit {cell}"),
    pattern="line pattern",
)
_RUN = Rule(
    Wording(
        OBVIOUS,
        "no long run",
        "{place} may not have more than {n} {symbol}s in a row",
        "{place} would have too long a run of {symbol}s",
    ),
    pattern="line pattern",
)
_BALANCE = Rule(
    Wording(OBVIOUS, "full count", "{place} has all of its {symbol}s", "{place} would have too many {symbol}s"),
    Wording(
        DIRECT,
        "last places",
        "{place} has just enough places for its {symbol}s",
        "{place} would have too few places for its {symbol}s",
    ),
    pattern="line pattern",
)


@lru_cache(maxsize=16)
def _blank_model(rows: int, cols: int, max_run: int) -> Model:
    model = Model()
    options = model.variables(3 * rows * cols, marks=1)
    model.exactly(_CELL, pieces(options, 3), 1)
    for holds in columns(options, 3):
        for lines in (pieces(holds, cols), columns(holds, cols)):
            model.count(_RUN, windows(lines, max_run + 1), 0, max_run)
            model.exactly(_BALANCE, lines, len(lines[0]) // 3)
    return model


class _Encoding(TokenEncoding):
    rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"waves": 2}),
        (HARD, {"waves": 3}),
        (HARD, {"waves": 4}),
        (EXTREME, {"waves": 6}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def words(self, use: Use) -> dict[str, object]:
        first = use.literals[0]
        return {"place": self.line_name(use), "symbol": self.token(first), "cell": self.subject([first])}
