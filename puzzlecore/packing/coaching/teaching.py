"""A packing puzzle's rules in words, and a worked example of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.randomness import EXAMPLE_SEED, Random
from puzzlecore.core.running import Run
from puzzlecore.packing.coaching import reasoning
from puzzlecore.packing.model import catalogue
from puzzlecore.packing.model.description import DIFFICULTIES
from puzzlecore.packing.model.layout import Layout
from puzzlecore.packing.search.position import Position

_SHOWN_STAY = "The pieces that are shown stay where they are."
_EXAMPLES_TRIED = 4


def instructions(position: Position, kind: str) -> Iterator[str]:
    """A game's own rules speak of all its pieces on its own board, so any other puzzle's come from its settings."""
    layout = position.layout
    own, *details = re.split(r"(?<=\.) ", layout.data.get("rules", "").removesuffix(_SHOWN_STAY).strip())
    bundled = catalogue.read_bundled(kind) if kind in catalogue.BUNDLED else None
    is_resized = bundled and any(
        bundled.get(side, 1) != layout.data.get(side, 1) for side in ("width", "height", "depth")
    )
    lacks_blockers = bundled and bundled.get("blockers", 0) != len(layout.blockers)
    if own and not (position.without or position.gaps or is_resized or lacks_blockers):
        yield " ".join([own, *details])
    else:
        yield from _goal(position)
        # What follows a flat toy's first sentence is about its pieces alone.
        is_flat_toy = bundled and bundled.get("depth", 1) == 1 and not layout.layers[1:]
        yield from details if is_flat_toy and details else [_moves(layout)]
    if position.without:
        yield 'The pieces named after "without" are not used.'
    if position.placed:
        yield "The pieces that are already on the board stay where they are."


def legend(layout: Layout) -> dict[str, str]:
    marks = {}
    if layout.optional_cells:
        marks["optional"] = "Dashed cells may stay empty."
    if layout.blockers:
        marks["blockers"] = "No piece may cover a blocker."
    if layout.cell_colours:
        marks["colours"] = "Where both a piece and the board are marked with a colour, the colours must match."
    return marks


def _goal(position: Position) -> Iterator[str]:
    layout = position.layout
    has_choice = any(piece.least != piece.copies for piece in layout.pieces)
    pieces = "all the pieces drawn under it" if position.without else "all the pieces"
    pieces = "pieces of the shapes drawn under it, as many of each as is shown there" if has_choice else pieces
    if position.gaps:
        yield f"Make room on the board for {pieces}, with no overlap. Cells may stay empty."
    elif layout.optional_cells:
        yield f"Cover the board with {pieces}, with no overlap."
    else:
        yield f"Fill the board with {pieces}, leaving no gap and no overlap."
    if catalogue.is_calendar(layout.data):
        yield "The month and the day stay uncovered."
    if layout.layers[1:]:
        yield "The board is drawn in layers, and layer 1 is the bottom."


def _moves(layout: Layout) -> str:
    if not layout.data.get("turn_pieces", True):
        return "Pieces lie just as they are drawn, and may not be turned or flipped."
    if layout.lattice.SOLID_PIECES:
        mirrored = layout.grid_name == "cube" and layout.data.get("flip_pieces")
        return f"Pieces may be turned in any direction{', and mirrored' if mirrored else ''}."
    if layout.data.get("flip_pieces"):
        return "Pieces may be turned and flipped."
    if any(piece.layouts[1:] for piece in layout.pieces):
        return "Pieces may be turned, and some have more than one face to lie on."
    return "Pieces may be turned, but not flipped."


def example_starts(empty: Position, name: str, run: Run) -> Iterator[Position]:
    """Nearly finished boards: first with the same pieces, and then with those that the game picks for itself."""
    from puzzlecore.packing.coaching.challenges import make_challenge

    if empty.gaps:
        if solution := reasoning.a_solution(empty, (), run):
            yield empty._replace(placed=tuple(solution)[:-2])
        return
    for blank in (empty, empty._replace(without="")) if empty.without else (empty,):
        with suppress(PuzzleError):
            for seed in range(EXAMPLE_SEED, EXAMPLE_SEED + _EXAMPLES_TRIED):
                start = make_challenge(blank, name, DIFFICULTIES[0], Random(seed), run)
                if bool(start.without) == bool(empty.without):
                    yield start
