"""Slow, obvious searches that share nothing with the library, for the tests to compare it with."""

from functools import cache

LEAPS = {"knight": [(1, 2)], "king": [(0, 1), (1, 1)], "orthogonal": [(0, 1)]}
MOVES = {"kixote": "knight", "hidato": "king", "numbrix": "orthogonal"}


@cache
def steps_of(move):
    leaps = LEAPS.get(move, [move])
    return {(y * s, x * t) for a, b in leaps for y, x in ((a, b), (b, a)) for s in (1, -1) for t in (1, -1)}


def open_cells(width, height, holes=()):
    return {(row, col) for row in range(height) for col in range(width)} - set(holes)


def is_move(one, other, move):
    return (other[0] - one[0], other[1] - one[1]) in steps_of(move)


def paths(cells, move, clues=None):
    """Every path through all of `cells` that has each clue's number in its cell."""
    beside = {cell: [other for other in sorted(cells) if is_move(cell, other, move)] for cell in cells}
    cell_of = {number: cell for cell, number in (clues or {}).items()}
    free = set(cells) - set(cell_of.values())
    places = [{cell_of[number]} if number in cell_of else free for number in range(1, len(cells) + 1)]
    for index in reversed(range(len(places) - 1)):
        places[index] = places[index] & {other for cell in places[index + 1] for other in beside[cell]}
    path = []

    def strands_cells():
        # A cell that the path has just passed by needs two ways left, unless it is the last.
        passed = [cell for cell in beside[path[-2]] if cell not in path] if len(path) > 1 else []
        ways = {cell: sum(other not in path[:-1] for other in beside[cell]) for cell in passed}
        ends = [cell for cell in passed if ways[cell] < 2]
        return len(ends) > 1 or any(cell not in places[-1] or not ways[cell] for cell in ends)

    def extend(options):
        if len(path) == len(cells):
            yield tuple(path)
            return
        for cell in options:
            if cell in places[len(path)] and cell not in path:
                path.append(cell)
                if not strands_cells():
                    yield from extend(beside[cell])
                path.pop()

    return extend(sorted(cells))


def paths_of(puzzle):
    return paths(open_cells(puzzle.width, puzzle.height, puzzle.holes), puzzle.move, puzzle.clues)


def path_in(grid):
    numbered = [(int(token), (y, x)) for y, row in enumerate(grid) for x, token in enumerate(row) if token.isdigit()]
    return tuple(cell for _, cell in sorted(numbered))


def text_of(width, height, holes, clues):
    tokens = dict.fromkeys(holes, "#") | clues
    return "\n".join(" ".join(str(tokens.get((row, col), ".")) for col in range(width)) for row in range(height))


def assert_tour(tour, width, height, move="knight", start=None, closed=False, holes=()):
    cells = tour.cells
    assert sorted(cells) == sorted(open_cells(width, height, holes))
    assert all(is_move(one, other, move) for one, other in zip(cells, cells[1:] + cells[:closed], strict=False))
    assert start in (None, cells[0])
