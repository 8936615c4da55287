"""Troix: three symbols in balance, with no three alike in a row."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from puzzlecore.logic._symbols import SymbolPuzzle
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

    @classmethod
    def _from_sheet(cls, sheet: Sheet) -> Self:
        return cls(*cls._read_sheet(sheet))

    @classmethod
    def _from_json(cls, fields: Fields) -> Self:
        return cls(*cls._read_json(fields))
