"""A hint drawn on the board, with the links and the trial numbers of its argument."""

from __future__ import annotations

from puzzlecore.core.marking import BROKEN, CHAIN_INK, DECIDED, GROUND, Marking, node
from puzzlecore.core.puzzle import Hint
from puzzlecore.core.scene import Line, Scene, centre_of
from puzzlecore.paths.board import Board
from puzzlecore.paths.checking import marks_in
from puzzlecore.paths.hints.position import Trace

_CLEAR = 0.28  # of a cell's middle, where its number is
_PITCH = 0.43


def marked_argument(board: Board, scene: Scene, hint: Hint, trace: Trace) -> Scene:
    marking = Marking(board.height, board.width)
    marking.cells(hint.because, GROUND)
    marking.cells(hint.cells, DECIDED)
    marking.cells(map(board.cell, trace.broken), BROKEN)
    for link in trace.links:
        (x, y), (far_x, far_y) = (centre_of(board.cell(index)) for index in link)
        share = _CLEAR / max(abs(far_x - x), abs(far_y - y))
        across, down = share * (far_x - x), share * (far_y - y)
        ends = (x + across, y + down), (far_x - across, far_y - down)
        marking.shapes.append(Line(ends, CHAIN_INK, 0.06, rounded=True, medium="picture"))
    tried: dict[int, list[int]] = {}
    for index, number in trace.tried:
        tried.setdefault(index, []).append(number)
    for index, numbers in tried.items():
        row, col = board.cell(index)
        # Pencil marks fill a cell, so there the numbers stand on its top edge, as do those of several cases.
        is_crowded = len(numbers) > 1 or marks_in(hint.grid[row][col])
        for place, number in enumerate(numbers):
            x, y = (0.5 + _PITCH * (place - (len(numbers) - 1) / 2), -0.05) if is_crowded else (0.22, 0.22)
            marking.on_trial(node((col + x, row + y), str(number + 1), 0.26, holds=index in trace.supposed))
    return marking.on(scene)
