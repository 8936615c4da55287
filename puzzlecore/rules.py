"""The language that logic puzzles are written in. docs/rules.md is its reference, and docs/own-kind.md a tutorial."""

from puzzlecore.core.scene import Dot, Line, Polygon, Text
from puzzlecore.logic.language.bridges import Bridges
from puzzlecore.logic.language.choices import Digits, Shading, Symbols
from puzzlecore.logic.language.clues import Cages, Margins, Numbers, Setting, Tokens
from puzzlecore.logic.language.lines import Edges, Links
from puzzlecore.logic.language.margin_lists import MarginLists
from puzzlecore.logic.language.open_numbers import OpenNumbers
from puzzlecore.logic.language.regions import Regions
from puzzlecore.logic.language.signs import Signs
from puzzlecore.logic.language.terms import confine, count, even
from puzzlecore.logic.problem import Problem
from puzzlecore.logic.puzzle import Kind

__all__ = [
    "Bridges",
    "Cages",
    "Digits",
    "Dot",
    "Edges",
    "Kind",
    "Line",
    "Links",
    "MarginLists",
    "Margins",
    "Numbers",
    "OpenNumbers",
    "Polygon",
    "Problem",
    "Regions",
    "Setting",
    "Shading",
    "Signs",
    "Symbols",
    "Text",
    "Tokens",
    "confine",
    "count",
    "even",
]
