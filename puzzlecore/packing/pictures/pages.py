"""A board with what stands round it: the solid in perspective, the pieces to use, and the marks of a hint."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from math import cos, radians, sin
from typing import TYPE_CHECKING

from puzzlecore.core.scene import INK, PAPER, Dot, Line, Point, Scene, Shape, Text, moved, outlines
from puzzlecore.packing.coaching.places import printed_points
from puzzlecore.packing.pictures import key, paints
from puzzlecore.packing.pictures.characters import caption
from puzzlecore.packing.pictures.perspective import Lump, in_perspective
from puzzlecore.packing.pictures.scenes import (
    MAY_STAY_EMPTY,
    PEG,
    QUIET_INK,
    Picture,
    bounds,
    picture_of,
    pieces_in,
    scene,
)

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Grid, Hint
    from puzzlecore.packing.model.layout import Layout
    from puzzlecore.packing.puzzle import PackingPuzzle

_NEW, _WRONG, _RING = "●", "×", "○"
_WRONG_INK = "#c81e1e"
_NEARLY_WHOLE = 0.98
_WIDEST_BESIDE = 14  # board units of layers, past which a page has no room for the solid beside them
_MARKED = ""  # the token of a hint's piece, which no other has


def start_scene(puzzle: PackingPuzzle) -> Scene:
    """With the pieces that are left, where a solver could not know them."""
    return _printable(partial(_start, puzzle))


def answer_scene(layout: Layout, grid: Grid, without: str) -> Scene:
    return _printable(partial(_board, layout, grid, without))


def _printable(draw: Callable[[bool], Scene]) -> Scene:
    shown = draw(False)
    return replace(shown, for_print=cache(lambda: (_fitted(draw(True), shown),)))


def _fitted(printed: Scene, shown: Scene) -> Scene:
    """Letters and larger notes take more room than a page has set aside for the scene, unless the whole is shrunk."""
    left, top, right, bottom = bounds(moved(printed.shapes, turn=printed.turn))
    room = bounds(moved((shape for shape in shown.shapes if shape.medium != "label"), turn=shown.turn))
    scale = min((room[2] - room[0]) / (right - left), (room[3] - room[1]) / (bottom - top))
    if scale > _NEARLY_WHOLE:
        return printed
    by = (room[0] + room[2] - scale * (left + right)) / 2, room[1] - scale * top
    return Scene(tuple(moved(printed.shapes, turn=printed.turn, scale=scale, by=by)))


def _start(puzzle: PackingPuzzle, in_print: bool) -> Scene:
    layout = puzzle.game._layout
    board = _board(layout, puzzle.start, puzzle.without, in_print)
    if not (puzzle.without or _has_unknown_pieces(layout)):
        return board
    picture, left_out = picture_of(layout, in_print), layout.left_out(puzzle.without)
    used = Counter(layout.piece_of(token) for token in pieces_in(layout, puzzle.start))
    left_over = {
        piece: (max(0, piece.least - used[index]), piece.copies and piece.copies - used[index])
        for index, piece in enumerate(layout.pieces)
        if piece.letter not in left_out and piece.copies != used[index]
    }
    if not left_over:
        return board
    left, _, right, bottom = bounds(moved(board.shapes, turn=picture.turn))
    under: list[Shape] = []
    if not any(least for least, _ in left_over.values()):
        size = picture.legible(0.32) * picture.unit
        under.append(Text((0, 0.1 * picture.unit), "Choose from", size, QUIET_INK, medium="picture"))
    under += moved(key.tray(picture, left_over, right - left), by=(0, 0.55 * picture.unit * len(under)))
    under = moved(under, by=((left + right) / 2, bottom + 0.5 * picture.unit))
    return replace(board, shapes=(*board.shapes, *moved(under, turn=-picture.turn)))


def _board(layout: Layout, grid: Grid, without: str, in_print: bool) -> Scene:
    board = scene(layout, grid, without, in_print)
    if not (layout.layers[1:] or layout.optional_cells):
        return board
    picture = picture_of(layout, in_print)
    shapes, pieces = [*board.shapes], pieces_in(layout, grid)
    if layout.optional_cells - {
        cell for spots in pieces.values() for spot in spots for cell in layout.spot_cells[spot]
    }:
        left, _, right, bottom = bounds(moved(shapes, turn=picture.turn))
        place, size = ((left + right) / 2, bottom + 0.5 * picture.unit), picture.legible(0.3) * picture.unit
        note = Text(place, "Dashed cells may stay empty", size, QUIET_INK, medium="picture")
        shapes += [*moved([note], turn=-picture.turn), caption(f"{MAY_STAY_EMPTY} may stay empty", 1)]
    colours = picture.colours(pieces)
    lumps = [_lump(picture, token, spots, colours[token]) for token, spots in pieces.items()]
    if in_print:
        # The solid's letters would be the smallest type by far, and the layers have them all.
        lumps = [lump._replace(token="") for lump in lumps]
    return picture.scene([*shapes, *_beside_layers(picture, lumps)])


def hint_scene(puzzle: PackingPuzzle, hint: Hint, so_far: Grid | None) -> Scene:
    """The hint's piece stands out from the faded others, with a ring on the place that the words name."""
    layout = puzzle.game._layout
    picture, pieces = picture_of(layout), pieces_in(layout, hint.grid)
    spots = [row * layout.width + col for row, col in hint.cells]
    (row, col), (ring_row, ring_col) = hint.cells[0], (hint.because or hint.cells)[0]
    ringed = ring_row * layout.width + ring_col
    shown = (layout.piece_of(grid[row][col]) for grid in (hint.grid, so_far or puzzle.start, puzzle.start))
    piece = layout.pieces[next(index for index in shown if index is not None)]
    pieces.pop(hint.grid[row][col], None)
    letters = max(map(len, [*pieces, piece.letter]))
    characters, glyph = picture.characters(letters), _WRONG if hint.mistake else _NEW
    shapes = [*picture.board, *picture.empty_spots({**pieces, _MARKED: spots}, letters)]
    lumps = []
    for token, others in pieces.items():
        faded = paints.colour_of(layout, token, is_faded=True)
        shapes += picture.piece(token, others, faded)
        shapes += characters.piece({layout.marks[spot]: token for spot in others}, faded)
        lumps.append(_lump(picture, token, others, faded)._replace(token=""))
    shapes += picture.piece(piece.letter, spots, piece.rgb)
    shapes += _frame(picture, spots, _WRONG_INK if hint.mistake else INK)
    shapes += _ring(picture.spot_centre(ringed), 0.74 * layout.lattice.CELL_RADIUS)
    shapes += characters.piece({layout.marks[s]: _RING if s == ringed else glyph for s in spots}, piece.rgb, bold=True)
    shapes += _beside_layers(picture, [*lumps, _lump(picture, piece.letter, spots, piece.rgb, True)])
    action = "take off" if hint.mistake else "put on"
    shapes.append(caption(f"{glyph} {action} {piece}; {_RING} marks the place in the hint"))
    if picture.turn:
        angle = radians(picture.turn)
        corner = f"{'bottom' if cos(angle) > 0 else 'top'} {'right' if sin(angle) > 0 else 'left'}"
        shapes.append(caption(f"The board is tilted here, with its tip at the {corner}.", 1))
    return picture.scene(shapes)


def _has_unknown_pieces(layout: Layout) -> bool:
    """A toy's owner has its pieces, each in its own colour, and uses them all as they fall."""
    is_plain = (piece._rgb and piece.least == piece.copies and not piece._cell_colours for piece in layout.pieces)
    return not all(is_plain) or bool(layout.blockers) or not layout.data.get("turn_pieces", True)


def _lump(picture: Picture, token: str, spots: Sequence[int], colour: paints.Colour, stands_out: bool = False) -> Lump:
    points = picture.points(spots)
    colours = paints.colouring(picture.layout, picture.layout.piece_of(token), points)
    return Lump(token, points, colour, {point: picture.badges[name] for point, name in colours.items()}, stands_out)


def _beside_layers(picture: Picture, lumps: Iterable[Lump]) -> list[Shape]:
    """The solid in perspective, right of its layers, or over a long row of them. A flat board has none."""
    layout = picture.layout
    if not layout.layers[1:]:
        return []
    board = printed_points(layout)
    pegs = [Lump("", layout.spot_points[spot], PEG, {}) for spot in sorted(layout.blockers)]
    solid = in_perspective(picture, [*lumps, *pegs], board)
    # Sized by the full board, so that a start and its answer match.
    left, top, right, bottom = _outline_of(picture)
    scale = min(1.0, (layout.height + 1) / (bottom - top))
    if picture.box[2] > _WIDEST_BESIDE:
        return moved(solid, scale=scale, by=((picture.box[2] - (left + right) * scale) / 2, -0.5 - bottom * scale))
    return moved(
        solid, scale=scale, by=(picture.box[2] + 1 - left * scale, (layout.height + 0.8 - (top + bottom) * scale) / 2)
    )


@lru_cache(maxsize=16)
def _outline_of(picture: Picture) -> tuple[float, float, float, float]:
    board = printed_points(picture.layout)
    return bounds(in_perspective(picture, [Lump("", board, PEG, {})], board))


def _frame(picture: Picture, spots: Sequence[int], ink: str) -> Iterator[Shape]:
    for ring in outlines(picture.face(point) for point in picture.points(spots)):
        yield Line((*ring, ring[0]), ink, 0.12 * picture.unit, rounded=True, medium="picture")


def _ring(centre: Point, radius: float) -> Iterator[Shape]:
    """White edged with black, which shows on any colour."""
    yield Dot(centre, radius, None, INK, 0.12, "picture")
    yield Dot(centre, radius, None, PAPER, 0.07, "picture")
