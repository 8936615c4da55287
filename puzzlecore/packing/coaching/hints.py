"""A step of the reasoning, or a mistake, put in a player's words."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, Hint
from puzzlecore.packing.coaching import reasoning
from puzzlecore.packing.coaching.places import place_name
from puzzlecore.packing.coaching.shadings import parity_in_words
from puzzlecore.packing.model.area import area_mismatch
from puzzlecore.packing.search.parity import Parity
from puzzlecore.packing.text.placing import grid_of

if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.core.scene import Cell
    from puzzlecore.packing.model.layout import Layout
    from puzzlecore.packing.search.position import Position

_MOST_TAKEN_OFF_EXACTLY = 2


def next_hint(position: Position, so_far: tuple[int, ...], run: Run) -> Hint | None:
    layout, start = position.layout, position.placed
    own = tuple(row for row in so_far if row not in start)
    solution = reasoning.a_solution(position, start + own, run)
    if solution is None:
        return _take_off(position, own, run)
    step = reasoning.next_step(position, start + own, solution, run)
    if step is None:
        return None
    asked = () if step.cell is None else (_place_of(layout, step.cell, step.row),)
    grid = grid_of(layout, (*start, *own, step.row))
    cells = _cells(layout, step.row)
    return Hint(explained(layout, step, _named(layout, (asked or cells)[0], grid)), step.technique, grid, cells, asked)


def explained(layout: Layout, step: reasoning.Step, place: str) -> str:
    """`place` names the cell that the step asks about, or else the first that its piece covers."""
    piece = layout.pieces[layout.piece_of_row[step.row]]
    if step.technique == reasoning.FREE:
        return f"No piece is plainly forced yet. One way on is {piece}, over {place}."
    if step.technique == reasoning.ONLY_FIT:
        return f"Only {piece} can cover {place}, and only one way round."
    if step.technique == reasoning.ONLY_PLACE:
        return f"There is only one place left for {piece}: over {place}."
    others, tried = step.answers - 1, step.trials
    question = f"places for {piece}" if step.cell is None else f"ways to cover {place}"
    answer = f"it goes over {place}" if step.cell is None else f"it takes {piece}"
    strands = f"{'leaves' if others - tried == 1 else 'leave'} a cell that nothing can fill or a piece with no room"
    fails = f"{'comes' if tried == 1 else 'come'} to a dead end " + (
        "within a few pieces" if step.technique == reasoning.TRIAL else "after longer trial"
    )
    if tried in (0, others):
        reason = f"{_how_many(others)} {fails if tried else strands}"
    else:
        reason = f"{_how_many(others - tried)} {strands}, and {_how_many(tried)} {fails}"
    return f"Of the {step.answers} {question}, {reason}. So {answer}."


def _how_many(count: int) -> str:
    return "one" if count == 1 else str(count)


def _take_off(position: Position, own: tuple[int, ...], run: Run) -> Hint:
    """Blame the player's pieces if the start is sound, and otherwise the start's."""
    layout, kept = position.layout, position.placed
    solution = reasoning.a_solution(position, kept, run)
    if solution is None:
        kept, own = (), kept + own
        solution = reasoning.a_solution(position, (), run)
    if solution is None:
        raise PuzzleError(f"there is no hint, since {why_unsolvable(position, run) or 'the game has no solution'}")
    wrong = fewest_to_take_off(position, kept, own, run)
    piece, cells = layout.pieces[layout.piece_of_row[wrong[0]]], _cells(layout, wrong[0])
    more = f", and then {len(wrong) - 1} more" if wrong[1:] else ""
    grid = grid_of(layout, [row for row in kept + own if row != wrong[0]])
    message = f"The board cannot be finished as it is. Take off {piece} at {_named(layout, cells[0], grid)}{more}."
    return Hint(message, "take off", grid, cells, mistake=True)


def fewest_to_take_off(position: Position, kept: tuple[int, ...], own: tuple[int, ...], run: Run) -> tuple[int, ...]:
    def can_finish(rows: list[int]) -> bool:
        return bool(position.search_from((*kept, *rows)).count(1, run))

    for size in range(1, _MOST_TAKEN_OFF_EXACTLY + 1 if len(own) <= 32 else 2):
        for wrong in combinations(own, size):
            if can_finish([row for row in own if row not in wrong]):
                return wrong
    staying: list[int] = []
    for row in own:
        staying += [row] * can_finish([*staying, row])
    return tuple(row for row in own if row not in staying)


def why_unsolvable(position: Position, run: Run) -> str | None:
    layout = position.layout
    if mismatch := area_mismatch(layout, position.without, position.gaps):
        return mismatch
    search = position.search()
    filled = {cell for row in position.placed for cell in layout.rows.cells_of(row)}
    reached = set(filled)
    for index, rows in enumerate(layout.rows_of_piece):
        if search.problem.copies_left[index]:
            fitting = [cells for cells in map(layout.rows.cells_of, rows) if filled.isdisjoint(cells)]
            if not fitting and search.problem.copies_owed(index):
                return f"there is no room for {layout.pieces[index]}"
            reached.update(*fitting)
    for spot, cells in enumerate(layout.spot_cells):
        if any(cell >= 0 and cell not in reached for cell in cells):
            place = _named(layout, divmod(spot, layout.width), grid_of(layout, position.placed))
            return f"no piece that is left can cover {place}"
    parity = Parity(search.problem)
    parity.refutes(run)
    return None if parity.proof is None else parity_in_words(layout, parity.proof, bool(position.placed))


def _cells(layout: Layout, row: int) -> tuple[Cell, ...]:
    return tuple(divmod(spot, layout.width) for spot in layout.spots_of(row))


def _place_of(layout: Layout, cell: int, row: int) -> Cell:
    return divmod(min(set(layout.spots_of_cell[cell]).intersection(layout.spots_of(row))), layout.width)


def _named(layout: Layout, cell: Cell, grid: Grid) -> str:
    return place_name(layout, cell[0] * layout.width + cell[1], [token for row in grid for token in row])
