"""Playing a logic puzzle: values in its cells, which needs nothing more from a kind, or marks on its edges."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from puzzlecore.core.play import Cells, Edges, Guide, Marks, Slot, Step, check_playable_size, slot, slots
from puzzlecore.core.scene import Cell, Scene
from puzzlecore.logic._board import UNDECIDED, all_cells
from puzzlecore.logic.engine.encoding import with_tokens

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Grid
    from puzzlecore.core.running import Run
    from puzzlecore.logic.base import LogicPuzzle


def in_cells(puzzle: LogicPuzzle, run: Run, values: Sequence[str] | None = None, blank: str | None = None) -> Cells:
    """`values` are those that a player may enter, and a cell left empty counts as `blank`."""
    check_playable_size(puzzle.shape[0] * puzzle.shape[1])
    start, scene = puzzle._start(), puzzle.scene()
    empty = [(row, col) for row, col in all_cells(*puzzle.shape) if start[row][col] == UNDECIDED]
    givens = {slot(cell): token for cell, token, _ in puzzle._entries(None)}
    sample, unmarked = min(empty, default=(0, 0)), set(scene.shapes)

    def drawn(value: str) -> Scene:
        shapes = puzzle._scene(with_tokens(start, {sample: value})).shapes
        return Scene(tuple(shape for shape in shapes if shape not in unmarked))

    def marks_of(grid: Grid) -> Marks:
        return {slot((row, col)): grid[row][col] for row, col in empty if grid[row][col] != UNDECIDED}

    looks = [(value, drawn(value)) for value in values or puzzle._tokens()]
    checks, guide = list(puzzle._checks()), _guide(puzzle, marks_of, run)
    return Cells("Play", puzzle.rules, scene, slots(empty), givens, looks, slot(sample), blank, checks, guide)


def on_edges(
    puzzle: LogicPuzzle, run: Run, edges: Iterable[Slot], marks_of: Callable[[Grid], Marks], joins: bool = False
) -> Edges:
    """`marks_of` gives the edges that a whole or partial grid decides."""
    check_playable_size(puzzle.shape[0] * puzzle.shape[1])
    checks, guide = list(puzzle._checks()), _guide(puzzle, marks_of, run, points_at_cells=joins)
    return Edges("Play", puzzle.rules, puzzle.scene(), list(edges), joins, checks, guide)


def _guide(puzzle: LogicPuzzle, marks_of: Callable[[Grid], Marks], run: Run, points_at_cells: bool = False) -> Guide:
    if not puzzle._count(1, run):
        return Guide.unsolvable(puzzle._why_unsolvable(run))
    steps: list[Step] = []
    known: Marks = {}
    because: list[Cell] = []
    grid, choices, said = None, [], []
    while hint := puzzle._hint(grid, run):
        run.check()
        grid, marks = hint.grid, marks_of(hint.grid)
        choices += [len(steps)] * (hint.technique == "choice")
        said.append(hint.message)
        because += hint.because
        # A step that leaves nothing to mark yet is told with the next one that does.
        if new := {name: value for name, value in marks.items() if name not in known}:
            focus = slots(hint.cells) if points_at_cells else None
            steps.append(Step(" ".join(said), new, slots(dict.fromkeys(because)), focus))
            known, said, because = marks, [], []
    return Guide.of(map(marks_of, puzzle._search(None, run)), steps, min(choices, default=len(steps)))
