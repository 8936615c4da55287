"""Kakuro and Nonogram against brute force, with their short cuts, levels and files."""

import random
from functools import cache
from itertools import groupby, permutations, product

import pytest

import puzzlecore
from puzzlecore._native.logic import STRETCH_METHODS, SUM_METHODS, Model, Reasoner
from puzzlecore.cli.main import main
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import DIRECT, LEVELS, Rule, Rung, Wording
from puzzlecore.logic.nonogram import from_picture
from puzzlecore.rules import Problem, Shading

RULE = Rule(Wording(DIRECT))


def runs_of(line):
    return [len(list(run)) for is_shaded, run in groupby(line) if is_shaded]


def deductions(model, solution):
    """Each literal that the model's rules force, with the literals that are given as its reason."""
    reasoner = Reasoner(model, solution, [Rung(DIRECT, 0, 0, 0, "easy")])
    return {literal: reasoner.why(literal)[2] for literal in reasoner.next_marks(Run(None))}


def assert_sound(found, ways):
    for literal, grounds in found.items():
        assert all(literal in way for way in ways if way.issuperset(grounds))


@pytest.mark.parametrize("method", STRETCH_METHODS)
def test_a_line_gives_only_what_its_reasons_force(method):
    rng, total = random.Random(method), 0
    lines = {}
    for line in product((0, 1), repeat=9):
        lines.setdefault(tuple(runs_of(line)), []).append({at if on else -at for at, on in enumerate(line, 1)})
    for _ in range(300):
        runs, ways = rng.choice(list(lines.items()))
        answer = rng.choice(ways)
        known = {literal for literal in sorted(answer) if rng.random() < 0.35}
        model = Model()
        model.stretches(RULE, [model.variables(9)], [runs], method)
        model.give(known)
        found = deductions(model, [literal for literal in answer if literal > 0])
        assert_sound(found, ways)
        if not method:
            assert known | set(found) == set.intersection(*(way for way in ways if way >= known))
        total += len(found)
    assert total > 10


@cache
def orders(size, total):
    return [
        {(9 * at + each) * (1 if each == digit else -1) for at, digit in enumerate(digits) for each in range(1, 10)}
        for digits in permutations(range(1, 10), size)
        if sum(digits) == total
    ]


@pytest.mark.parametrize("method", SUM_METHODS)
def test_a_sum_gives_only_what_its_reasons_force(method):
    rng, count = random.Random(method), 0
    for _ in range(100):
        digits = rng.sample(range(1, 10), rng.randint(1, 4))
        ways = orders(len(digits), sum(digits))
        answer, share = rng.choice(ways), rng.choice([0.3, 0.7, 0.93])
        known = {literal for literal in sorted(answer) if literal < 0 and rng.random() < share}
        known |= {literal for literal in sorted(answer) if method and literal > 0 and rng.random() < 0.5}
        model = Model()
        model.variables(9 * len(digits))
        model.digit_sums(RULE, [range(len(digits))], 1, 9, [sum(digits)], method)
        model.give(known)
        found = deductions(model, [literal for literal in answer if literal > 0])
        assert_sound(found, ways)
        if not method:
            forced = set.intersection(*(way for way in ways if way >= known))
            assert known | set(found) == {literal for literal in forced if literal < 0}
        count += len(found)
    assert count > 10


@pytest.mark.parametrize("length", [63, 64, 65, 128, 200, 256])
def test_runs_in_a_line_longer_than_a_word(length):
    for runs, ways in (([length - 40, 1, 35], 10), ([1] * (length // 2), length // 2 + 1), ([length, 1], 0)):
        if len(runs) > 3 and length % 2:
            ways = (len(runs) + 1) * (len(runs) + 2) // 2
        problem = Problem((length, 1), cell=Shading())
        problem.add(problem.cell.stretches(problem.board.rows, [runs], of="shaded"))
        assert problem.count() == ways


def test_kakuro_counts_agree_with_brute_force():
    rng = random.Random(1)
    grids = [
        (top, bottom)
        for top in permutations(range(1, 10), 2)
        for bottom in permutations(range(1, 10), 2)
        if top[0] != bottom[0] and top[1] != bottom[1]
    ]
    sums = [(a + c, b + d, a + b, c + d) for (a, b), (c, d) in grids]
    for _ in range(40):
        clues = [rng.choice([total, total, total, total + 1, ""]) for total in rng.choice(sums)]
        puzzle = puzzlecore.parse("3 3\n- {}\\ {}\\\n\\{} 0 0\n\\{} 0 0".format(*clues), "kakuro")
        assert puzzle.count() == sum(all(c in ("", t) for c, t in zip(clues, each, strict=True)) for each in sums)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["kakuro", "nonogram"])
def test_only_an_extreme_puzzle_needs_what_ifs(kind, level):
    puzzle = puzzlecore.generate(kind, difficulty=level, seed=2)
    grade = puzzle.grade()
    assert puzzle.is_unique()
    assert grade.difficulty == level
    assert any("what-if" in name for name, _ in grade.techniques) == (level == "extreme")


def test_pzprv3_files():
    kakuro = "pzprv3/kakuro/2/3/0 4 3 -1 /3 . . 0,9 /13 . . . /. . . /. . . /"
    assert puzzlecore.parse(kakuro) == puzzlecore.parse("X 4\\ 3\\ X\n\\3 . . 9\\\n\\13 . . .", "kakuro")
    nonogram = "pzprv3\nnonogram\n2\n3\n. . 2 1 .\n. 2 # . .\n. 1 . . +\n"
    assert puzzlecore.parse(nonogram) == puzzlecore.parse("2 3\n2\n1\n0\n2\n1", "nonogram")
    for text in (kakuro.replace("0,9", "0;9"), nonogram.replace("2 1", "2 ?")):
        with pytest.raises(puzzlecore.PuzzleError, match=r"expected \. or"):
            puzzlecore.parse(text)


def test_a_picture_on_the_command_line(tmp_path, capsys):
    (path := tmp_path / "picture.txt").write_text("#..\n.#.\n...\n")
    assert main(["generate", "nonogram", "--picture", str(path)]) == 0
    printed = capsys.readouterr()
    assert puzzlecore.parse(printed.out, "nonogram").is_unique()
    assert "changed 1 cell" in printed.err
    assert "row 1, column 1" in printed.err
    assert main(["generate", "nonogram", "--picture", str(path), "--seed", "1"]) == 2


def test_an_unknown_short_cut_is_refused():
    problem = Problem(3, cell=Shading())
    problem.add(problem.cell.stretches(problem.board.rows, [[1]] * 3, of="shaded", by="overlaps"))
    with pytest.raises(puzzlecore.PuzzleError, match="did you mean"):
        problem.count()


def test_a_thin_outline_is_retouched_to_one_solution():
    ring = [[11 <= abs(complex(row - 12, col - 13)) < 12 for col in range(26)] for row in range(26)]
    made = from_picture(ring)
    grid = [[token == "#" for token in row] for row in made.puzzle.solve().grid]
    assert made.puzzle.is_unique()
    assert made.changed == tuple((r, c) for r in range(26) for c in range(26) if grid[r][c] != ring[r][c])
    assert 0 < len(made.changed) < 40
