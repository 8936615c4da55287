"""A typed pattern: a puzzle's text grid with * wherever a clue is to be chosen."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from puzzlecore.core import loading
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.registry import KindName, find_kind
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange.caged import CagedExchange
from puzzlecore.logic.language.clues import Cages, CellLayer

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_STAR = re.compile(r"(?<![0-9])\*")  # after a number it means "times"
_CAGE = re.compile(rf"(?<![^\s,])(?:{Cages.NAME.pattern})(?![^\s,])")


def parse_pattern(text: str, kind: KindName) -> Kind:
    """A puzzle to `fill`. Any clue stands in for each *, and for the clue of each cage where none is typed."""
    if not isinstance(text, str):
        raise PuzzleError(f"a pattern is text, not {quoted(text)}")
    first, *others = read_patterns(text, kind)
    if others:
        raise PuzzleError(f"the text holds {1 + len(others)} patterns; give one")
    return first


def read_patterns(text: str, kind: KindName, file: str | None = None) -> list[Kind]:
    found: Any = find_kind(kind)
    if not hasattr(found, "exchange"):
        raise PuzzleError(f"only logic puzzles have patterns to fill, and {found.name} is not one")
    layers = found.exchange.kind._clue_layers
    cells = [layer for layer in layers if isinstance(layer, CellLayer)]
    has_numbers = found.exchange.margins or any(layer.read("1") is not None for layer in cells)
    clue = "1" if has_numbers else next((token for layer in cells for token in layer.listed()), "1")
    if not any(layer.read("*") for layer in cells):
        text = _STAR.sub(clue, text)

    def read(text: str) -> Any:
        return loading.read_puzzles(Source(text, file), found)

    try:
        return list(read(text))
    except PuzzleError:
        if "=" in text or not cells or not any(isinstance(layer, Cages) for layer in layers):
            raise
    return list(read(_with_cage_clues(text, clue, isinstance(found.exchange, CagedExchange))))


def _with_cage_clues(text: str, clue: str, in_every_cell: bool) -> str:
    """`in_every_cell` suits a reader that allows it, and lets two cages have one name."""
    seen: set[str] = set()

    def marked(name: re.Match[str]) -> str:
        is_first = name[0] not in seen
        seen.add(name[0])
        return name[0] + f"={clue}" * (is_first or in_every_cell)

    def line(text: str) -> str:
        if text.startswith(("#", "[")) or ":" in text:
            return text
        return _CAGE.sub(marked, " ".join(text.strip()) if text.strip().isalnum() else text)

    return "\n".join(map(line, text.splitlines()))
