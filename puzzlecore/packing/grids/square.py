"""Squares."""

from puzzlecore.packing.grids import Lattice


class Grid(Lattice):
    pass
