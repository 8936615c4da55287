"""A setter's tools, for any kind in the rules language. They are methods of Kind; docs/setting.md is their manual.

slots.py finds the places for clues in each sort of layer, and form.py builds the puzzle with other clues in them.
The tools ask the engine about such puzzles: possibilities.py, uniqueness.py, clashes.py and filling.py.
For filling, deriving.py and choosing.py find clues, reshaping.py changes a layout, and judging.py scores a draft.
"""

from puzzlecore.logic.setting.patterns import parse_pattern

__all__ = ["parse_pattern"]
