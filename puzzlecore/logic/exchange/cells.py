"""One cell of a typed grid: the name of its cage, if the kind has cages, and then its clues, with "=" between them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from puzzlecore.logic.formats.sheets import BLANKS
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language.clues import Cages, CellLayer, ClueLayer
from puzzlecore.logic.language.signs import Signs

_JOINER = "="
_BEFORE_SIGNS = re.compile(r"(?<=[\d._?-])=?(?=[<>^vV]{1,2}$)")  # signs need no joiner after a number or a blank


class CellCode:
    """A clue belongs to the first layer left that can read it. A blank passes over one layer."""

    def __init__(self, layers: Sequence[ClueLayer[Any]]) -> None:
        self._cages = [layer for layer in layers if isinstance(layer, Cages)]
        self._clues = [layer for layer in layers if isinstance(layer, CellLayer)]
        self._names = [layer.name for layer in self._cages] + [layer.name for layer in self._clues]
        self._has_signs = any(isinstance(layer, Signs) for layer in self._clues[1:])
        self.read = lru_cache(maxsize=1024)(self._read)
        clues = [part for layer in self._clues for part in layer.typed()]
        self.expected = listed([*clues, "."], "or")
        if self._cages:
            clues = ["a number"] if clues and all(layer.is_numeric for layer in self._clues) else clues
            then = f", then perhaps {_JOINER} and {listed(clues, 'or')}" if clues else ""
            self.expected = f"a {self._cages[0].noun}'s letter or number{then}"

    def layers_of(self, texts: Sequence[str]) -> dict[str, Sequence[Any]]:
        """Each layer's values, from cells that can all be read."""
        meanings = {text: self.read(text) or () for text in set(texts)}
        by_layer = ({text: values[at] for text, values in meanings.items()} for at in range(len(self._names)))
        return {name: list(map(own.__getitem__, texts)) for name, own in zip(self._names, by_layer, strict=True)}

    def written(self, puzzle: Any) -> Iterable[str]:
        layers = [layer.written(getattr(puzzle, layer.name)) for layer in self._cages]
        layers += [getattr(puzzle, layer.name) for layer in self._clues]
        return map(self._write, zip(*layers, strict=True)) if layers else "." * (puzzle.rows * puzzle.cols)

    def _read(self, text: str) -> tuple[Any, ...] | None:
        """A value for each layer, and one more so that it is never empty."""
        text = _BEFORE_SIGNS.sub(_JOINER, text) if self._has_signs else text
        parts = text.split(_JOINER) if self._names[1:] else [text]
        names, parts = parts[: len(self._cages)], parts[len(self._cages) :]
        if len(names) < len(self._cages) or not all(map(Cages.NAME.fullmatch, names)):
            return None
        values = []
        for layer in self._clues:
            value = layer.read(parts[0]) if parts else None
            values.append(layer.blank if value is None else value)
            parts = parts[1:] if value is not None or (parts and parts[0] in BLANKS) else parts
        is_spent = not parts or (not self._names and text in BLANKS)
        return (*names, *values, None) if is_spent else None

    def _write(self, values: tuple[Any, ...]) -> str:
        parts, passed = list(values[: len(self._cages)]), list[CellLayer[Any]]()
        for layer, value in zip(self._clues, values[len(self._cages) :], strict=True):
            if value == layer.blank:
                passed.append(layer)
                continue
            parts += ["."] * len(passed) * any(other.read(str(value)) is not None for other in passed)
            parts.append(str(value))
            passed = []
        text = _JOINER.join(parts) or "."
        if self._has_signs and not self._cages:
            return _BEFORE_SIGNS.sub("", text if text.strip("<>^v") else f".{text}")
        return text
