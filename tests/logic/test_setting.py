"""A setter's tools, held to lists of all solutions and to every subset of clues on small boards."""

from itertools import combinations, permutations, product

import pytest

import puzzlecore
from puzzlecore import PuzzleError, SearchTimeout, parse
from puzzlecore.core.randomness import Random
from puzzlecore.logic.reading import logic_kinds
from puzzlecore.logic.setting import parse_pattern
from puzzlecore.logic.setting.findings import clue_in
from puzzlecore.logic.setting.form import Form
from tests.logic import own_kinds

KINDS = [kind for kind in logic_kinds() if kind.puzzle_class.__module__.startswith("puzzlecore.")]
SQUARES = [
    sum(rows, ())
    for rows in permutations(permutations(range(1, 5)), 4)
    if rows[0][0] != rows[1][0] and all(len(set(column)) == 4 for column in zip(*rows, strict=True))
]
GRIDS = [it for it in SQUARES if all(len({it[at], it[at + 1], it[at + 4], it[at + 5]}) == 4 for at in (0, 2, 8, 10))]
LOOSE = {
    "akari": ". . . .\n. x . .\n. . 1 .\n. . . .",
    "calcudoku": "A=6+ A A\nB=3+ B C=3\nD=6* D D",
    "galaxies": None,
    "hashi": "? . 3\n. . .\n2 . ?",
    "kakuro": "X 4\\ X\n\\4 . .\nX . .",
    "nonogram": "+ 1 1\n1 . .\n1 . .",
    "nurikabe": "? . .\n. . .\n. . 2",
    "shikaku": "? . .\n. . ?\n3 . .",
}


def sudoku(givens):
    return parse("".join(str(givens.get(at, ".")) for at in range(16)), "sudoku")


def fitting(givens):
    return [grid for grid in GRIDS if all(grid[at] == value for at, value in givens.items())]


def as_givens(clues):
    return [(4 * clue.cells[0][0] + clue.cells[0][1], clue.value) for clue in clues]


def example(kind):
    return parse(kind.exchange.example, kind.name)


def loosened(kind):
    """The kind's example, less clues until it has several solutions."""
    if kind.name in LOOSE:
        return parse(LOOSE[kind.name], kind.name) if LOOSE[kind.name] else example(kind)
    form = Form(example(kind))
    values = list(form.values)
    for at in form.taken:
        if not form.slots[at].is_muted and form.built(values).count(3) < 3:
            values[at] = None
    return form.built(values)


@pytest.mark.parametrize("seed", range(40))
def test_small_sudokus_against_all_288_grids(seed):
    random = Random(seed)
    grid = random.choice(GRIDS)
    givens = {at: grid[at] for at in random.shuffled(range(16))[: 3 + seed % 6]}
    if seed % 3 == 0:
        givens[random.choice(list(givens))] = 1 + random.below(4)
    puzzle, grids = sudoku(givens), fitting(givens)
    if not grids:
        clash = puzzle.clashing_clues()
        subsets = (some for size in range(9) for some in combinations(givens.items(), size))
        assert len(clash) == len(next(some for some in subsets if not fitting(dict(some))))
        assert clash.is_minimum
        assert not fitting(dict(as_givens(clash)))
        assert puzzle.possibilities() is None
        return
    assert puzzle.clashing_clues() is None
    assert puzzle.why_unsolvable() is None
    values = {divmod(at, 4): tuple(sorted({str(it[at]) for it in grids})) for at in range(16)}
    assert puzzle.possibilities().values == values
    if grids[1:]:
        added = product(range(16), range(1, 5))
        deciding = [(at, value) for at, value in added if sum(it[at] == value for it in grids) == 1]
        assert as_givens(puzzle.deciding_clues()) == deciding
    else:
        spare = [clue for clue in sorted(givens.items()) if len(fitting(dict(givens.items() - {clue}))) == 1]
        assert as_givens(puzzle.redundant_clues()) == spare


@pytest.mark.parametrize("seed", range(8))
def test_cage_targets_against_all_576_squares(seed):
    random = Random(seed)
    square, cages = random.choice(SQUARES), [(0, 1), (2, 3, 7), (4, 8), (5, 6), (9, 13), (10, 11), (12,), (14, 15)]
    sums = {cage: sum(square[at] for at in cage) for cage in cages}
    sums[cages[seed]] += seed % 2
    names = [next(name for name, cage in enumerate(cages) if at in cage) for at in range(16)]
    targets = {divmod(cage[0], 4): f"{total}+" for cage, total in sums.items()}
    puzzle = puzzlecore.core.registry.find_kind("calcudoku").puzzle_class(4, names, targets)

    def count(kept):
        return sum(all(sum(it[at] for at in cage) == sums[cage] for cage in kept) for it in SQUARES)

    def cages_of(clues):
        return [tuple(4 * row + col for row, col in clue.cells) for clue in clues]

    if not count(cages):
        clash = cages_of(puzzle.clashing_clues())
        assert not count(clash)
        assert all(map(count, combinations(cages, len(clash) - 1)))
    elif count(cages) == 1:
        assert cages_of(puzzle.redundant_clues()) == [cage for cage in cages if count(set(cages) - {cage}) == 1]
    else:
        assert len(puzzle.possibilities().values[0, 0]) == len({it.grid[0][0] for it in puzzle.solutions()})


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_possibilities_are_those_of_the_listed_solutions(kind):
    puzzle = loosened(kind)
    grids, found = [solution.grid for solution in puzzle.solutions()], puzzle.possibilities()
    tokens = {(row, col): {grid[row][col] for grid in grids} for row, col in puzzle._frame.board.cells}
    if kind.name == "shikaku":
        tokens = {
            (row, col): {tuple(it for it in tokens if grid[it[0]][it[1]] == grid[row][col]) for grid in grids}
            for row, col in tokens
        }
    if kind.name == "hashi":
        for (start, end), values in found.values.items():
            assert set(values) == {token[start[0] != end[0]] for token in tokens[start]}
    else:
        assert found.cells == tuple(cell for cell, own in tokens.items() if len(own) > 1)
        assert all(set(found.values[cell]) == own for cell, own in tokens.items() if kind.name != "masyu")
    assert [it for it in puzzle.check(found.grid) if it.rule != "incomplete"] == []
    assert str(found) != str(puzzle)
    if grids[1:]:
        form, clues = Form(puzzle), puzzle.deciding_clues()
        for clue in (clue for clue in clues if clue.layer not in puzzle._answer_layers):
            slots = (clue_in(slot, clue.value) == clue for slot in form.slots)
            added = form.built([clue.value if it else old for it, old in zip(slots, form.values, strict=True)])
            assert [solution.grid in grids for solution in added.solutions()] == [True]
        assert "<svg" in clues._repr_svg_()


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_pattern_is_filled_in_its_own_places(kind):
    pattern = example(kind)
    puzzle = pattern.fill(seed=3, timeout=20)
    assert puzzle.count(2) == 1
    assert puzzle.difficulty == puzzle.grade().difficulty
    assert Form(puzzle).taken == Form(pattern).taken
    assert puzzle == pattern.fill(seed=3)


def test_a_clue_that_is_also_structure_loses_only_its_number():
    sizes = [size for size in range(1, 10) if parse(f"{size} . .\n. . .\n. . 1", "nurikabe").is_unique()]
    assert [clue.value for clue in parse("? . .\n. . .\n. . 1", "nurikabe").deciding_clues()] == sizes != []
    assert parse("x . x\n. 4 .\nx . x", "akari").redundant_clues().to_text() == "the 4 at row 2, column 2"
    killer = parse("A=3 A B=7 B\nC=7 C D=3 D\nE=5 E F=5 F\nG=5 G H=6 H", "killer-sudoku")
    assert [clue.value for clue in killer.clashing_clues()] == [5, 6]


def test_cages_clash_where_there_are_no_other_clues():
    clash = parse("stars: 1\nA A B B\nC C C C\nC C D D\nD D D D", "star-battle").clashing_clues()
    assert [clue.cells for clue in clash] == [((0, 0), (0, 1)), ((0, 2), (0, 3))]


def test_a_clash_that_is_not_plain_is_the_reason():
    assert sudoku({0: 1, 1: 2, 6: 3}).why_unsolvable() == (
        "these 3 clues clash: the 1 at row 1, column 1; the 2 at row 1, column 2, and the 3 at row 2, column 3 "
        "(no fewer clues clash)"
    )


def test_a_variant_s_marks_are_clues():
    plain = sudoku({})
    wrong = plain._with(extras={"thermometers": [[(2, 0), (2, 1), (2, 2)]], "even": [(2, 0)], "odd": [(2, 2)]})
    assert [clue.value for clue in wrong.clashing_clues()] == ["thermometer", "grey square", "grey circle"]


@pytest.mark.parametrize(
    ("kind", "text", "level"),
    [
        ("sudoku", "**..*....*..***....**....*.*...*...**..*.*..**...*...*.*....**....***..*....*..**", "medium"),
        ("jigsaw-sudoku", "A B B B\nA A B C\nA D C C\nD D D C", "easy"),
        ("killer-sudoku", "ABCD\nAACD\nEFFG\nEHHG", "easy"),
        ("kakuro", "X X X X\nX . . X\nX . . .\nX X . .", "easy"),
        ("kakuro", "X *\\ *\\\n\\* . .\n\\* . .", "easy"),
        ("slitherlink", "* . * *\n. * . *\n* . * .\n* * . *", "medium"),
    ],
)
def test_own_patterns_at_a_level(kind, text, level):
    puzzle = parse_pattern(text, kind).fill(difficulty=level, seed=1)
    assert (puzzle.count(), puzzle.grade().difficulty) == (1, level)


def test_a_user_s_own_kind():
    pattern = puzzlecore.generate(own_kinds.Tents, size=5, difficulty="easy", seed=1)
    puzzle = pattern.fill(seed=2)
    assert (puzzle.trees, puzzle.count()) == (pattern.trees, 1)
    spare = puzzle.redundant_clues()
    assert {clue.layer for clue in spare} == {"totals"}


def test_refusals():
    with pytest.raises(PuzzleError, match="several solutions"):
        sudoku({}).redundant_clues()
    with pytest.raises(PuzzleError, match="unique already"):
        sudoku(dict(enumerate(GRIDS[0]))).deciding_clues()
    with pytest.raises(PuzzleError, match="difficulty"):
        sudoku({}).fill(difficulty="nasty")
    with pytest.raises(SearchTimeout):
        sudoku({0: 1}).fill(timeout=0.02)
    with pytest.raises(PuzzleError, match="only logic puzzles"):
        parse_pattern("* *", "hidato")


def test_fill_moves_a_few_cells_of_a_star_battle():
    drawn = parse("stars: 1\nAAABBB\nAAABBB\nCCCDDD\nCCCDDD\nEEEFFF\nEEEFFF", "star-battle")
    puzzle = drawn.fill(difficulty="medium", seed=1)
    assert (puzzle.count(), puzzle.grade().difficulty) == (1, "medium")
    assert sum(max(len(set(old) & set(new)) for new in puzzle.cages.groups) for old in drawn.cages.groups) >= 24
    for cells in map(set, puzzle.cages.groups):
        reached = [min(cells)]
        for row, col in reached:
            reached += (cells - set(reached)) & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        assert set(reached) == cells
    assert puzzle.fill(difficulty="medium", seed=2) == puzzle


def test_fill_adds_centres_to_a_galaxies():
    drawn = parse("o . . . .\n. . . . .\n. . o . .\n. . . . .\n. . . o .", "galaxies")
    puzzle = drawn.fill(seed=1)
    assert (drawn.count(), puzzle.count()) == (0, 1)
    assert set(drawn.centres) < set(puzzle.centres)


def test_fill_colours_a_crowded_pattern_of_pearls():
    drawn = puzzlecore.generate("masyu", size=10, difficulty="easy", seed=1)
    puzzle = drawn.fill(difficulty="easy", seed=1)
    assert (puzzle.pearls.cells, puzzle.count(), puzzle.grade().difficulty) == (drawn.pearls.cells, 1, "easy")
    with pytest.raises(PuzzleError, match="no solution, whatever its clues are"):
        parse_pattern("***\n***\n***", "masyu").fill()
