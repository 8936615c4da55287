"""Jigsaws of bitmap pieces: cut them, write them to a folder or a zip, check an answer, and solve them."""

from puzzlecore.jigsaw.cutting import cut
from puzzlecore.jigsaw.laser import laser_svg
from puzzlecore.jigsaw.puzzle import Jigsaw
from puzzlecore.jigsaw.writing import write

__all__ = ["Jigsaw", "cut", "laser_svg", "write"]
