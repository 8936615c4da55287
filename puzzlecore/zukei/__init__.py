"""Zukei: among dots on a square grid, find the corners of a named shape, at any tilt."""

from puzzlecore.zukei.finding import find
from puzzlecore.zukei.puzzle import Zukei
from puzzlecore.zukei.shapes import SHAPES, classify

__all__ = ["SHAPES", "Zukei", "classify", "find"]
