"""Finding and counting a board's tours."""

from __future__ import annotations

from puzzlecore._native import path as path_kernel
from puzzlecore._native import tour as tour_kernel
from puzzlecore._native import tour_count
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.paths.board import Board, colour_of, packed
from puzzlecore.paths.limits import MAX_COUNT_LAYER_BYTES, MAX_PUZZLE_CELLS
from puzzlecore.paths.obstacles import NoTour, is_inner_of_four, rule_out_by_counting, rule_out_by_shape

_FIRST_ROUNDS = 64
_EXHAUSTED = "a complete search finds none"


def find_tour(board: Board, start: Cell | None, closed: bool, random: Random, run: Run) -> bytes:
    """The cells' indexes in order, packed. Raises NoTour.

    The mended walk nearly always does it. If not, it takes turns with a complete search, each ever more patient.
    """
    rule_out_by_counting(board, start, closed)
    is_plain = not board.holes and isinstance(board.move, str) and min(board.width, board.height) > 3
    pocket = None if is_plain else rule_out_by_shape(board, start, closed, run)
    fixed = -1 if start is None or closed else board.index(start)
    search, attempt = None, 0
    while True:
        patience = _FIRST_ROUNDS << min(attempt // 2, 20)
        first = fixed if fixed >= 0 else board.index(pocket or _first_cell(board, closed, random))
        found = tour_kernel.find(board.for_kernel, first, fixed, -1, closed, random.next_word(), patience, run)
        if found is False:
            raise NoTour("the moves cannot give every cell its own way in and way out")
        if found is None and attempt and board.width * board.height <= MAX_PUZZLE_CELLS:
            search = search or _complete_search(board, start, closed, random, run)
            if search.advance(1, search.nodes + patience // 8):
                found = search.solution
            elif search.exhausted:
                raise NoTour(_EXHAUSTED)
        if found:
            return begun_at(found, board.index(start)) if closed and start is not None else found
        run.check()
        attempt += 1


def count_on(board: Board, closed: bool, run: Run) -> int | None:
    """As `count_tours`, or None where the board is too wide."""
    try:
        rule_out_by_counting(board, None, closed)
        rule_out_by_shape(board, None, closed, run)
    except NoTour:
        return 0
    narrow = board if board.width <= board.height else board.transposed()
    sweep = tour_count.Sweep(narrow.for_kernel, "closed tours" if closed else "open tours", MAX_COUNT_LAYER_BYTES, run)
    sweep.advance()
    run.raise_if_stopped()
    undirected = sweep.count
    return undirected if undirected is None or closed or board.total == 1 else 2 * undirected


def begun_at(loop: bytes, index: int, place: int = 0) -> bytes:
    """A closed tour, turned so that the cell `index` comes at this place."""
    wanted = packed([index])
    found = loop.index(wanted)
    while found % len(wanted):
        found = loop.index(wanted, found + 1)
    cut, view = (found - place * len(wanted)) % len(loop), memoryview(loop)
    return b"".join((view[cut:], view[:cut]))


def _first_cell(board: Board, closed: bool, random: Random) -> Cell:
    """Where to walk from. A walk ends near the centre, so a closed tour begins there."""
    if closed and board.is_open(centre := (board.height // 2, board.width // 2)):
        return centre
    counts = board.colour_counts() if board.changes_colour else (0, 0)
    has_outer_lines = board.move == "knight" and not board.holes
    while True:
        cell = board.cell(random.below(board.width * board.height))
        is_barred = has_outer_lines and is_inner_of_four(board, cell)
        if board.is_open(cell) and counts[colour_of(cell)] == max(counts) and not is_barred:
            return cell


def _complete_search(board: Board, start: Cell | None, closed: bool, random: Random, run: Run) -> path_kernel.Search:
    first = min(board.open_cells(), key=lambda cell: len(board.neighbours(cell))) if closed else start
    clues = [-1 if first is None else board.index(first)] + [-1] * (board.total - 1)
    return path_kernel.Search(board.for_kernel, packed(clues), run, closed, random.next_word())
