"""The smallest kind of puzzle: one row of digits whose blanks take 0 or 1."""

import os
import time
from dataclasses import dataclass
from itertools import product

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.grids import read_grid
from puzzlecore.core.kind import Kind, Option
from puzzlecore.core.puzzle import Puzzle, Violation, require_shape
from puzzlecore.core.scene import Scene, Text, centre_of


@dataclass(frozen=True)
class Toy(Puzzle):
    cells: str
    kind = "toy"

    def _kind(self):
        return TOY

    def _search(self, limit, run):
        for row in product(*("01" if cell == "." else cell for cell in self.cells)):
            run.check()
            yield (row,)

    def _violations(self, grid):
        require_shape(grid, 1, len(self.cells))
        for col, (given, cell) in enumerate(zip(self.cells, grid[0], strict=True)):
            if given not in (".", cell):
                yield Violation("given", ((0, col),), "a given digit was changed")

    def _text(self, format):
        return " ".join(self.cells) + "\n"

    def _json(self):
        return {"cells": self.cells}

    def _scene(self, grid):
        return Scene(tuple(Text(centre_of((0, col)), cell) for col, cell in enumerate(grid[0] if grid else self.cells)))

    def _read_answer(self, source):
        return _digits(source).texts

    def _fingerprint(self):
        return min(self.cells, self.cells[::-1])


class ToyKind(Kind):
    name = "toy"
    label = "Toy"
    rules = "Put 0 or 1 in each blank."
    difficulties = ("easy", "hard")
    default_difficulty = "easy"
    options = (Option("pause", "seconds to take over each", ("generate",), float),)

    def read_text(self, source, **options):
        return [Toy("".join(grid.texts[0]), title=grid.title) for grid in map(_digits, source.blocks())]

    def read_json(self, data, source, **options):
        return Toy(data["cells"])

    def generate(self, size, difficulty, random, run, pause=0.0):
        if size == (13, 13):
            raise PuzzleError("13 is unlucky")
        until = time.monotonic() + pause
        while time.monotonic() < until:
            run.check()
            time.sleep(0.002)
        cells = "".join(str(random.below(2)) for _ in range(size[0] if size else 24))
        return Toy(cells, title=str(os.getpid()) if pause else "")


def _digits(source):
    return read_grid(source, lambda text: len(text) == 1 and text in "0123456789.", "a digit or .")


TOY = ToyKind()
