"""Haunted Mirror Maze: vampires that cast no reflection, ghosts seen only in mirrors, and zombies."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.limits import whole_number
from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import THICK, Cell, Line, Shape, Text, centre_of
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.encoding import ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, LEVELS, MEDIUM, ladder
from puzzlecore.logic.engine.symmetry import canonical
from puzzlecore.logic.exchange.mirror_maze import MIRRORS, MONSTERS, MirrorMazeExchange
from puzzlecore.logic.generators.request import CLUES, Request
from puzzlecore.logic.geometry import UNDECIDED, Sides, check_on_board, counted
from puzzlecore.logic.kinds._sight_lines import sight_lines
from puzzlecore.logic.language.choices import Symbols
from puzzlecore.logic.language.clues import Data, Margins, Tokens
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import count
from puzzlecore.logic.puzzle import Kind
from puzzlecore.logic.tellers.monsters import one_to_spare, why_seen

_NOUNS = ("vampire", "ghost", "zombie")
_ONE_MONSTER = {
    "rank": ("bookkeeping", "obvious"),
    "technique": ("", "last monster"),
    "reason": ("", "the other two monsters are ruled out at {cell}"),
    "breach": ("{cell} would hold two monsters", "no monster would fit {cell}"),
    "pattern": "crossing sights",
}


def _mirror(rise: float, glyph: str, cell: Cell, is_given: bool) -> Iterator[Shape]:
    x, y = centre_of(cell)
    yield Line(((x - 0.32, y + rise), (x + 0.32, y - rise)), width=THICK, rounded=True, medium="picture")
    yield Text((x, y), glyph, bold=True, medium="terminal")


class MirrorMaze(Kind):
    """Put a vampire (V), ghost (G) or zombie (Z) in every cell without a mirror. A clue counts the monsters along
    its line of sight, which turns at mirrors: vampires are seen only directly, ghosts only in mirrors, and
    zombies always. Shaded cells, if there are any, hold the same monster."""

    board = Tokens(*MONSTERS, *MIRRORS, blank=".")
    sights = Margins(0, lambda rows, cols: 2 * rows * cols)
    totals: Data[tuple[int | None, ...]] = Data((None, None, None))  # in the order of MONSTERS
    same_cells: Data[tuple[Cell, ...]] = Data((), under=drawing.shaded)  # none or several, in reading order
    cell = Symbols(
        *MONSTERS,
        given=board,
        nouns=[f"a {noun}" for noun in _NOUNS],
        looks={"/": partial(_mirror, 0.32, "╱"), "\\": partial(_mirror, -0.32, "╲")},
        words=_ONE_MONSTER,
    )

    label = "Haunted Mirror Maze"
    usual_side = 6
    _exchange = MirrorMazeExchange
    _options = (CLUES,)
    _proven_levels = LEVELS
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"waves": 2}),
        (HARD, {"waves": 3}),
        (HARD, {"waves": 5}),
        (EXTREME, {"waves": 8}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )
    _example_sides = (4, 5, 6)

    def instructions(self) -> Iterator[str]:
        yield "Put a vampire (V), a ghost (G) or a zombie (Z) in each empty cell. The diagonal lines are mirrors."
        yield (
            "A number outside the grid says how many monsters you see when you look in from there. Your line of "
            "sight turns at every mirror until it leaves the grid, and a monster that you see twice counts twice."
        )
        yield "You see a vampire only before the first mirror, a ghost only after it, and a zombie always."

    def _legend(self) -> dict[str, str]:
        marks = super()._legend()
        if any(total is not None for total in self.totals):
            marks["totals"] = "Totals under the grid say how many of those monsters it holds in all."
        if self.same_cells:
            marks["shaded"] = "All the shaded cells hold the same kind of monster."
        return marks

    def _likenesses(self, draft: Self) -> Iterator[Self]:
        if "totals" not in self._legend():
            yield (draft := draft._with(totals=(None, None, None)))
        if self.same_cells and (answer := draft.solve()):
            for monster in MONSTERS:
                cells = [(row, col) for row, col in draft._frame.board.cells if answer.grid[row][col] == monster]
                yield from [draft._with(same_cells=(cells[0], cells[-1]))] if cells[1:] else ()

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield (
            count(sight_lines(self.board, *self.shape), exactly=self.sights.flat(-1), groups=board.sightlines)
            .named(
                "visibility",
                technique=("full sight", "all in sight"),
                reason=("{place} may see no more than {n}", "{place} needs every monster left on its path to see {n}"),
                breach=("{place} would see more than {n}", "{place} would see fewer than {n}"),
                fault="{place} is {n}, but it sees {found}",
                blame="group",
                page="{place} must see {n:monster}.",
                pattern="crossing sights",
            )
            .told_by(why_seen, trials=one_to_spare)
        )
        rooms = [3 * at for at, content in enumerate(self.board) if content not in MIRRORS]
        yield (
            count([[room + monster for room in rooms] for monster in (1, 2, 3)], exactly=self.totals)
            .named(
                "total",
                place=_NOUNS.__getitem__,
                rank="direct",
                technique="total",
                reason=(
                    "the maze has all the {place}s of its total, {n}",
                    "just enough cells are left to bring the {place}s to {n}",
                ),
                breach=("there would be too many {place}s", "there would be too few {place}s"),
                fault="the number of {place}s must be {n}, and the maze has {found}",
                partly="room for",
                blame="true",
                page="The number of {place}s must be {n}.",
                pattern="sight and total",
            )
            .told_by(trials=one_to_spare)
        )
        if self.same_cells:
            yield self.cell.alike([self.same_cells]).named(
                "same-cells",
                reason="the shaded cells hold the same monster",
                breach="the shaded cells would differ",
                fault="the shaded cells do not all hold the same monster",
                page="The shaded cells must hold the same monster.",
            )

    def draw(self, grid: Grid | None) -> Iterator[Shape]:
        blank = ((row, col) for row, col in self.same_cells if (grid or self._start())[row][col] == UNDECIDED)
        return (Text(centre_of(cell), "=", medium="terminal") for cell in blank)

    def __post_init__(self) -> None:
        super().__post_init__()
        for noun, total in zip(_NOUNS, self.totals, strict=True):
            whole_number(total or 0, f"the number of {noun}s", 0, len(self.board))
        check_on_board(self.same_cells, self.rows, self.cols, "the same cell")
        same = sorted(set(self.same_cells))
        for row, col in same:
            if self.board[row * self.cols + col] in MIRRORS:
                raise PuzzleError(f"{cell_name((row, col))} is one of the same cells, but holds a mirror")
        vars(self)["same_cells"] = tuple(same) if len(same) > 1 else ()

    def _notes(self) -> list[str]:
        return [counted(total, noun) for noun, total in zip(_NOUNS, self.totals, strict=True) if total is not None]

    def _clash(self) -> str | None:
        rooms = sum(content not in MIRRORS for content in self.board)
        monsters = sum(total or 0 for total in self.totals)
        if monsters > rooms or (monsters < rooms and None not in self.totals):
            return f"the totals come to {counted(monsters, 'monster')}, for {counted(rooms, 'cell')}"
        return super()._clash()

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        rows, cols, random = request.rows, request.cols, request.random
        while True:
            mirrors = rows * cols * (28 + random.below(14)) // 100
            monsters = [MONSTERS[at % 3] if at < 3 else random.choice(MONSTERS) for at in range(rows * cols - mirrors)]
            full = random.shuffled(monsters + [random.choice(MIRRORS) for _ in range(mirrors)])
            board = "".join(content if content in MIRRORS else "." for content in full)
            solution = [
                3 * at + (MONSTERS.index(content) + 1 if content in MONSTERS else 3) for at, content in enumerate(full)
            ]
            is_unseen = {-fact for fact in solution}.__contains__
            seen = [len(line) - sum(map(is_unseen, line)) for line in sight_lines(board, rows, cols)]
            maze = cls(rows, cols, board, Sides.from_flat(seen, rows, cols), tuple(map(full.count, MONSTERS)))
            switched = maze._switched("visibility")
            givens = [given for given, content in zip(solution, board, strict=True) if content == "."]
            kept = request.thin_with_sights(switched, solution, givens, switched.switches)
            board = "".join(full[at] if given in kept else board[at] for at, given in enumerate(solution))
            sights = [clue if switch in kept else None for clue, switch in zip(seen, switched.switches, strict=True)]
            yield cls(rows, cols, board, Sides.from_flat(sights, rows, cols), maze.totals)

    def _fingerprint(self) -> Hashable:
        same = {row * self.cols + col for row, col in self.same_cells}
        slash, backslash = (-ord(mirror) for mirror in MIRRORS)
        cells = [-ord(content) - 1000 * (at in same) for at, content in enumerate(self.board)]
        return (
            self.name,
            self.totals,
            canonical(self.sights.round(cells), mirrored={slash: backslash, backslash: slash}),
        )
