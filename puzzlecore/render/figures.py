"""A scene that is neither a puzzle nor an answer, such as a key, as something to save."""

from __future__ import annotations

from dataclasses import dataclass

from puzzlecore.core.scene import Scene


@dataclass(frozen=True)
class Figure:
    drawing: Scene

    def scene(self) -> Scene:
        return self.drawing

    def to_text(self) -> str:
        return ""
