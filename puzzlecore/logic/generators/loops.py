"""Slitherlinks: grow a winding region, number every cell, and thin the numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import EASY, EXTREME, RANKS
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.frame import Stated
from puzzlecore.logic.language.lines import BoundEdges
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.slitherlink import Slitherlink

Kind = TypeVar("Kind", bound="Slitherlink")
Patterns = Callable[[BoundEdges, Sequence[int], Sequence[str], Sequence[int], Sequence[int]], Iterable[Statement]]

_SIDES = 0b01010101  # of the eight cells round one, clockwise from the one above
# A cell can change sides, and leave one simple loop, where those round it are one stretch of inside and one of outside.
CAN_FLIP = [
    (ring ^ (ring << 1 & 255 | ring >> 7)).bit_count() == 2 and 0 < (ring & _SIDES).bit_count() < 4
    for ring in range(256)
]


class Region:
    """The inside of the loop, on a board with a margin of one cell."""

    def __init__(self, rows: int, cols: int) -> None:
        width = cols + 2
        self.cells = [row * width + col for row in range(1, rows + 1) for col in range(1, cols + 1)]
        self.inside = bytearray(width * (rows + 2))
        self.rings = bytearray(len(self.inside))
        self.steps = (-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1)

    def flip(self, cell: int) -> None:
        self.inside[cell] ^= 1
        for place, step in enumerate(self.steps):
            self.rings[cell - step] ^= 1 << place

    def grow(self, random: Random, run: Run) -> None:
        """Mostly by thin arms, from the newest cells as often as from any, until no arm has room."""
        board, frontier = set(self.cells), [random.choice(self.cells)]
        while frontier:
            luck = random.next_word()
            choices = len(frontier) if luck & 1 else min(len(frontier), 4)
            cell = frontier.pop(-1 - (luck >> 8) % choices)
            if cell not in board or self.inside[cell]:
                continue
            ring = self.rings[cell]
            if not ring or (CAN_FLIP[ring] and ((ring & _SIDES).bit_count() == 1 or luck & 0b1110 == 0)):
                run.check()
                self.flip(cell)
                frontier += [cell + step for step in self.steps[::2]]

    def clues(self) -> tuple[int, ...]:
        return tuple(((self.rings[cell] ^ 255 * self.inside[cell]) & _SIDES).bit_count() for cell in self.cells)

    def solution(self, line: BoundEdges) -> list[int]:
        true = []
        for at, (cell, sides) in enumerate(zip(self.cells, line.faces, strict=True)):
            if self.inside[cell]:
                true.append(line.first_face + at)
                true += [edge for side, edge in enumerate(sides) if not self.rings[cell] >> 2 * side & 1]
        return true


def drafts(cls: type[Kind], request: Request, patterns: Patterns) -> Iterator[Kind | None]:
    rows, cols, random = request.rows, request.cols, request.random
    # An extreme puzzle's what-ifs find what the patterns would, and are quicker without them.
    ranks = () if request.level == EXTREME else RANKS[: request.rungs[-1].rank + 1]

    def with_patterns(puzzle: Kind, solution: list[int], switched: str = "") -> RulesEncoding:
        encoding = puzzle._switched(switched)
        figures = patterns(puzzle.line, puzzle.clues, ranks, encoding.switches, solution)
        encoding.compiled.add(Stated(lambda _: figures, puzzle._frame.board, 0))
        return encoding

    def is_of_its_level(puzzle: Kind, solution: list[int]) -> bool:
        reasoner = Reasoner(with_patterns(puzzle, solution).model, solution, request.rungs)
        uses, _ = reasoner.climb(request.run)
        request.run.raise_if_stopped()
        return (request.level == EASY or request.is_needed(uses)) and not reasoner.open_answers()

    while True:
        region = Region(rows, cols)
        region.grow(random, request.run)
        for _ in range(8 + (rows + cols) // 4):
            full = cls(rows, cols, region.clues())
            solution = region.solution(full.line)
            encoding = with_patterns(full, solution, "clue")
            request.run.check()
            kept = request.thin(encoding, solution, request.shuffled_groups(encoding.switches))
            if kept is not None:
                clues = zip(full.clues, encoding.switches, strict=True)
                draft = cls(rows, cols, tuple(clue if switch in kept else cls.clues.blank for clue, switch in clues))
                yield draft if request.level not in cls._proven_levels or is_of_its_level(draft, solution) else None
                break
            # Even every number is too few for this level: reshape the loop where the reasoning stops.
            stuck = {
                cell
                for edge in request.undecided(with_patterns(full, solution), solution)
                for cell in encoding.cells(edge)
            }
            for row, col in random.shuffled(sorted(stuck))[: 1 + len(stuck) // 6]:
                if CAN_FLIP[region.rings[cell := region.cells[row * cols + col]]]:
                    region.flip(cell)
        else:
            yield None
