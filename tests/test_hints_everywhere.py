"""What a hint promises on any grid, in puzzles with one solution or many, judged against the list of all solutions."""

import random
from itertools import islice

import pytest

import puzzlecore
from puzzlecore.logic import kinds
from puzzlecore.logic.language.regions import touched
from tests.logic.oracles import has_oracle
from tests.logic.test_models import small_boards

LOOSE = {
    "sudoku": ["2x2:p"],
    "binox": [". . . .\n" * 4],
    "slitherlink": [". . .\n. . .\n. . 2"],
    "galaxies": [
        ". . . . .\nv v v + .\n. . . . .\n. . . . .\n. > . . o",
        ". . . . .\n+ . v + .\n. . . . .\n. . . . .",
        "> .\n> .",
    ],
    "hidato": ["1 . .\n. # .\n. . .", ". . .\n. 5 .\n. . ."],
    "numbrix": [". . . #\n. . . .\n. . . ."],
    "kixote": [". . . .\n. . . .\n. . . ."],
    "zukei": ["find: square\no o o\no o o\no o .", "o o . o\n. o o .\no . . o"],
}
BLANK = {"hidato": ".", "numbrix": ".", "kixote": ".", "zukei": "o"}


def solvable_puzzles(name):
    puzzles = [puzzlecore.parse(text, name) for text in LOOSE.get(name, ())]
    if name in kinds.names():
        puzzles += small_boards(name)
    return [puzzle for puzzle in puzzles if puzzle.solve()]


def entries(grid, name):
    """What is decided. A Slitherlink's "?t" only marks a side."""
    blank = BLANK.get(name, "?")
    return {
        (r, c): token for r, row in enumerate(grid) for c, token in enumerate(row) if not token.startswith((blank, "?"))
    }


def played(puzzle, answers, rng):
    """Some of one answer, with up to two tokens from anywhere in another."""
    blank, share = BLANK.get(puzzle.kind, "?"), rng.choice([0.2, 0.6, 1])
    grid = [list(row) for row in rng.choice(answers)]
    start = puzzle._start() if blank == "?" else puzzle._grid() if blank == "o" else puzzle.grid
    for row, col in entries(grid, puzzle.kind):
        if rng.random() > share:
            grid[row][col] = start[row][col]
    if puzzle.kind == "galaxies":  # the circles fix what each name means
        for index, centre in enumerate(puzzle.centres):
            for row, col in touched(centre):
                grid[row][col] = str(index)
    free = [(row, col) for row, tokens in enumerate(grid) for col in range(len(tokens))]
    if puzzle.kind == "galaxies":
        free = [cell for cell in free if not any(cell in touched(centre) for centre in puzzle.centres)]
    tokens = [token for token in entries(rng.choice(answers), puzzle.kind).values() if token != "#"]
    for row, col in rng.sample(free, min(len(free), rng.randrange(3))):
        grid[row][col] = "*" if puzzle.kind == "zukei" else rng.choice(tokens)
    return tuple(map(tuple, grid))


def can_be_finished(grid, answers, name):
    written = entries(grid, name).items()
    return any(all(answer[row][col] == token for (row, col), token in written) for answer in answers)


def follow(puzzle, grid):
    """The hints from `grid` on. None but a mistake changes an entry, and the last leaves a right answer."""
    hints = []
    while hint := puzzle.hint(grid):
        hints.append(hint)
        assert len(hints) < 200, hint
        before, after = entries(grid, puzzle.kind), entries(hint.grid, puzzle.kind)
        changed = {cell for cell in before if after.get(cell) != before[cell]}
        if hint.mistake and puzzle.kind in ("masyu", "hashi"):  # a line may be a mere mark, and shows in two cells
            changed = {(row, col) for row, col in hint.cells if hint.grid[row][col] != grid[row][col]}
        assert changed == (set(hint.cells) if hint.mistake else set()), (grid, hint)
        grid = hint.grid
    assert not puzzle.check(grid), grid
    return hints


@pytest.mark.parametrize("name", sorted({*kinds.names(), *LOOSE}))
def test_a_mistake_is_exactly_what_no_solution_allows(name):
    rng, seen, is_thorough = random.Random(name), set(), has_oracle(name) or name in LOOSE
    for puzzle in solvable_puzzles(name):
        answers = [solution.grid for solution in puzzle.solutions()]
        assert [puzzle.hint(answer) for answer in answers[:300]] == [None] * len(answers[:300])
        for _ in range(40 if len(answers) > 1 and is_thorough else 3):
            grid = played(puzzle, answers, rng)
            hints = follow(puzzle, grid)
            is_right = can_be_finished(grid, answers, name)
            assert is_right != (bool(hints) and hints[0].mistake), (puzzle, grid)
            assert not (is_right and any(hint.mistake for hint in hints))
            seen.add((is_right, len(answers) > 1))
    assert seen >= {(True, True), (False, True)} if is_thorough else seen


def test_one_slip_is_blamed_and_not_the_right_entries_after_it():
    puzzle = puzzlecore.parse("2x2:p", "sudoku")
    for solution in islice(puzzle.solutions(), 0, None, 29):
        grid = [list(row) for row in solution.grid]
        grid[0][0] = grid[0][1]
        assert puzzle.hint(grid).cells == ((0, 0),)


@pytest.mark.parametrize("names", [["0", "1", "2", "3"], ["1", "2", "3", "4"], ["A", "B", "C", "0"]])
def test_no_name_in_a_galaxies_grid_is_overwritten(names):
    rng = random.Random(1)
    for puzzle in solvable_puzzles("galaxies"):
        rows, cols = puzzle.shape
        for _ in range(30):
            grid = [[rng.choice(names + ["?"] * 6) for _ in range(cols)] for _ in range(rows)]
            for row, col in puzzle.holes:
                grid[row][col] = "@"
            follow(puzzle, grid)


def test_two_names_on_one_circle_are_a_mistake():
    hint = puzzlecore.parse("> .\n> .", "galaxies").hint([["0", "1"], ["?", "?"]])
    assert (hint.mistake, hint.cells, hint.grid) == (True, ((0, 1),), (("0", "?"), ("?", "?")))


def test_a_bare_circle_takes_the_name_used_in_its_galaxy():
    hint = puzzlecore.parse(". o .\n. o .", "galaxies").hint([["?", "?", "?"], ["B", "?", "?"]])
    assert hint.grid == (("?", "0", "?"), ("B", "B", "?"))
