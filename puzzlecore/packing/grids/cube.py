"""A box of cubes. Pieces take the 24 rotations, and with flip_pieces their mirror images too."""

from __future__ import annotations

from puzzlecore.packing.grids import FLAT_MIRRORS, QUARTER_TURNS, Lattice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.packing.grids import Matrix


def _with_each_face_up(upright: tuple[Matrix, ...], upside_down: tuple[Matrix, ...]) -> tuple[Matrix, ...]:
    about_z = (*upright, *((x, y, (0, 0, -1)) for x, y, _ in upside_down))
    return tuple(matrix for x, y, z in about_z for matrix in ((x, y, z), (y, z, x), (z, x, y)))


class Grid(Lattice):
    TURNS = _with_each_face_up(QUARTER_TURNS, FLAT_MIRRORS)
    MIRRORS = _with_each_face_up(FLAT_MIRRORS, QUARTER_TURNS)
    NEIGHBOURS = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    SOLID_PIECES = True

    def layers(self, width: int, height: int, depth: int) -> list[tuple[int, int]]:
        return [(width, height)] * depth
