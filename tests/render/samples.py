"""Things to draw that belong to no family."""

from dataclasses import dataclass, replace
from functools import cache

from pypdf import PdfReader

import puzzlecore
from puzzlecore.core.scene import INK, THICK, Polygon, Scene, Text, grid_lines, rectangle


@dataclass(frozen=True)
class Sketch:
    picture: Scene
    title: str = ""
    difficulty: str = ""

    def scene(self):
        return self.picture

    def to_text(self):
        return "a sketch"


def board(width=9, height=9, **labels):
    frame = Polygon(rectangle(0, 0, width, height), None, INK, THICK)
    return Sketch(Scene((*grid_lines(height, width), frame, Text((0.5, 0.5), "X"))), **labels)


@cache
def puzzles(count):
    return [puzzlecore.generate("zukei", seed=seed, difficulty="easy") for seed in range(count)]


def sudoku(**labels):
    return replace(puzzlecore.parse("1 . . .\n. . 1 .\n. 4 . .\n. . . 3\n", "sudoku"), **labels)


def unsolvable():
    return puzzlecore.parse("1 1 . .\n. . . .\n. . . .\n. . . .\n", "sudoku")


def page_texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
