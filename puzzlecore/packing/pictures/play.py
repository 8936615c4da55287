"""The tabs of a flat game's page: a challenge to play, and the empty board on which to set up one's own."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from puzzlecore.core import play
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import in_rows
from puzzlecore.packing.coaching import hints, reasoning
from puzzlecore.packing.model.layout import BLOCKED
from puzzlecore.packing.pictures.first_release import former_tab
from puzzlecore.packing.pictures.scenes import scene
from puzzlecore.packing.pictures.table import Table
from puzzlecore.packing.text.placing import grid_of

if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.core.scene import Scene
    from puzzlecore.packing.search.position import Position


def challenge(position: Position, name: str, rules: str, board: Scene, text: str, run: Run) -> play.Pieces:
    """`text` is the puzzle, written out."""
    table = _table(position, name)
    solution = reasoning.a_solution(position, position.placed, run)
    if solution is None:
        guide = play.Guide.unsolvable(hints.why_unsolvable(position, run))
    else:
        guide = play.Guide([table.marks(solution)], exhaustive=False)
    identity = play.Identity(text, formerly=former_tab(position, table, rules, guide, run))
    layout, doubtful = position.layout, tuple[play.Slot, ...]()
    if solution is None and (mended := _mended(position, run)):
        freed, rows, solution = mended
        table, board = Table(freed, table), scene(layout, grid_of(layout, freed.placed), position.without)
        guide, doubtful = play.Guide([table.marks(solution)], exhaustive=False), tuple(table.marks(rows))
    parts = (table.spots, table.optional, table.faces, table.pieces, layout.lattice.LAYOUT_STEP)
    return play.Pieces("Play", rules, board, *parts, guide, identity, doubtful=doubtful)


def _mended(position: Position, run: Run) -> tuple[Position, list[int], set[int]] | None:
    """For a start with no solution: the board without its pieces, those pieces, and an answer that keeps most of them.

    The wrong ones come last, where the page looks first. None if taking pieces off does not help.
    """
    layout = position.layout
    rows = tuple(row for row in position.placed if layout.piece_of_row[row] != layout.gap)
    freed = position._replace(placed=tuple(row for row in position.placed if row not in rows))
    if not rows or reasoning.a_solution(freed, freed.placed, run) is None:
        return None
    wrong = hints.fewest_to_take_off(freed, freed.placed, rows, run)
    sound = [row for row in rows if row not in wrong]
    solution = reasoning.a_solution(freed, (*freed.placed, *sound), run)
    return None if solution is None else (freed, [*sound, *wrong], {*solution, *sound})


@lru_cache(maxsize=8)
def set_up(blank: Position, name: str, settings: str, blockers: int) -> play.SetUp:
    """`settings` are the lines that stand before a board of this game."""
    layout, table = blank.layout, _table(blank, name)
    places = [
        ("" if layout.lattice.SPACED and token == BLOCKED else token, () if -1 in cells else cells)
        for token, cells in zip(layout.blank, layout.spot_cells, strict=True)
    ]
    things = "blockers and pieces" if blockers else "pieces"
    return play.SetUp(
        name=play.SET_UP,
        rules=f"Put the {things} where your booklet shows them. Then play that challenge, or copy it as text.",
        scene=scene(layout, in_rows(layout.blank, layout.width), blank.without),
        spots=table.spots,
        optional=table.optional,
        faces=table.faces,
        pieces=table.pieces + ([table.blocker(blockers)] if blockers else []),
        unit=layout.lattice.LAYOUT_STEP,
        guide=play.Guide(),
        identity=play.Identity(f"{name}\n{settings}{blockers} blockers", is_shared=True),
        settings=settings,
        rows=[places[first : first + layout.width] for first in range(0, len(places), layout.width)],
        interlocked=layout.lattice.SPACED,
    )


def _table(position: Position, name: str) -> Table:
    layout = position.layout
    if len(layout.layers) > 1:
        raise PuzzleError(f"only flat games can be played, and {name} has {len(layout.layers)} layers")
    play.check_playable_size(len(layout.points) // layout.lattice.CELLS_PER_UNIT)
    table = Table(position)
    if table.too_thick:
        raise PuzzleError(f"only flat games can be played, and {layout.pieces[table.too_thick[0]]} cannot lie flat")
    return table
