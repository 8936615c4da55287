"""Solves small logic puzzles by trial with the checker alone, so it shares nothing with the engine."""

from puzzlecore.logic.galaxies import Galaxies, touched


def solutions_by_trial(puzzle):
    grid = [list(row) for row in puzzle._start()]
    if isinstance(puzzle, Galaxies):
        if puzzle._clash():
            return []
        # The checker takes any names for the regions, so each is tied to its centre's index here.
        for index, centre in enumerate(puzzle.centres):
            for row, col in touched(centre):
                grid[row][col] = str(index)
    blanks = [(row, col) for row, tokens in enumerate(grid) for col, token in enumerate(tokens) if token == "?"]

    def fill(depth):
        if any(violation.rule != "incomplete" for violation in puzzle._violations(grid)):
            return
        if depth == len(blanks):
            yield tuple(map(tuple, grid))
            return
        row, col = blanks[depth]
        for token in sorted(puzzle._tokens()):
            grid[row][col] = token
            yield from fill(depth + 1)
        grid[row][col] = "?"

    return list(fill(0))
