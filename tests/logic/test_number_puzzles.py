"""Killer Sudoku, Jigsaw Sudoku, Calcudoku and Futoshiki."""

import random
import re
from itertools import permutations, product
from math import prod

import pytest

from puzzlecore import PuzzleError, generate, load, parse
from puzzlecore.logic.geometry import connected_parts

JANKO = "3 3\n2- - -\n- 12x 2/\n. 3* -\n7 7 5\n2 2 5\n2 9 9\n"
KINDS = ("killer-sudoku", "jigsaw-sudoku", "calcudoku", "futoshiki")
BOXES = [(0, 1, 4, 5), (2, 3, 6, 7), (8, 9, 12, 13), (10, 11, 14, 15)]


def all_differ(square, groups):
    return all(len({square[at] for at in group}) == len(group) for group in groups)


@pytest.fixture(scope="module")
def squares():
    """Every Latin square of side 4, in reading order."""
    found = [()]
    for _ in range(4):
        rows = product(found, permutations((1, 2, 3, 4)))
        found = [top + row for top, row in rows if all(row[at % 4] != digit for at, digit in enumerate(top))]
    assert len(found) == 576
    return found


def counted(kind, cells):
    return parse("\n".join(" ".join(cells[at : at + 4]) for at in range(0, 16, 4)), kind).count()


def test_killer_counts_agree_with_trying_every_square(squares):
    """The cages are scattered, and some sums are one too many."""
    chance, sudokus = random.Random(1), [square for square in squares if all_differ(square, BOXES)]
    counts = set()
    for _ in range(60):
        answer, cages = chance.choice(sudokus), [[]]
        for at in sorted(range(16), key=lambda at: at + 6 * chance.random()):
            if not all_differ(answer, [[*cages[-1], at]]):
                cages.append([])
            cages[-1].append(at)
        sums = [sum(answer[at] for at in cage) + (chance.random() < 0.03) for cage in cages]
        cells = {at: chr(65 + index) for index, cage in enumerate(cages) for at in cage}
        cells |= {cage[0]: f"{cells[cage[0]]}={total}" for cage, total in zip(cages, sums, strict=True)}
        wanted = sum(all_differ(s, cages) and [sum(s[at] for at in cage) for cage in cages] == sums for s in sudokus)
        assert counted("killer-sudoku", [cells[at] for at in range(16)]) == wanted
        counts.add(min(wanted, 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("names", ["ABBBAABCADCCDDDC", "AAABCABBCCDBCDDD", "AAAABBCCBBCCDDDD", "AAABABBBCCDDCCDD"])
@pytest.mark.parametrize("givens", [{}, {0: 1, 15: 2}, {3: 4, 6: 4}])
def test_jigsaw_counts_agree_with_trying_every_square(squares, names, givens):
    regions = [[at for at in range(16) if names[at] == name] for name in "ABCD"]
    wanted = sum(all_differ(s, regions) and all(s[at] == givens[at] for at in givens) for s in squares)
    cells = [f"{name}={givens[at]}" if at in givens else name for at, name in enumerate(names)]
    assert counted("jigsaw-sudoku", cells) == wanted


@pytest.mark.parametrize("seed", range(20))
def test_futoshiki_counts_agree_with_trying_every_square(squares, seed):
    chance, cells = random.Random(seed), ["."] * 16
    for step, signs in ((1, "<>"), (4, "^v")):
        for at in chance.sample([at for at in range(16 - step) if step == 4 or at % 4 < 3], 3):
            is_less = chance.random() < 0.5
            cells[at] += signs[not is_less]
            squares = [square for square in squares if (square[at] < square[at + step]) == is_less]
    assert counted("futoshiki", cells) == len(squares)


@pytest.mark.parametrize(
    ("game_id", "answer"),
    [
        ("2x2k:p,_a_abab_______aa,3_6a4a7b8b7_5c", "1423/2341/4132/3214"),
        ("4j:c3b1b2b4c,_b___a__dc__b", "1423/2314/3241/4132"),
        ("3:a_3aab_,m3s1s1a4", "132/213/321"),
        ("4:0D,0,0,1,0R,0R,0,0,0,0U,0,0,0,0,0,0,", "4321/3214/1432/2143"),
    ],
)
def test_game_ids(game_id, answer):
    puzzle = parse(game_id)
    assert ["/".join(map("".join, each.grid)) for each in puzzle.solutions()] == [answer]
    assert parse(puzzle.to_text("tatham")) == puzzle


@pytest.mark.parametrize("pair", ["2", "3", "1-", "2/", "4+", "6x"])
@pytest.mark.parametrize("corner", ["4", "6", "7+", "12*"])
def test_calcudoku_counts_agree_with_arithmetic(pair, corner):
    def makes(clue, *digits):
        made = {"+": sum(digits), "*": prod(digits), "x": prod(digits)}
        if len(digits) == 2:
            made |= {"-": max(digits) - min(digits), "/": max(digits) / min(digits)}
        return int(clue) in made.values() if clue.isdigit() else made[clue[-1]] == int(clue[:-1])

    squares = [
        rows for rows in permutations(permutations((1, 2, 3)), 3) if {len({*c}) for c in zip(*rows, strict=True)} == {3}
    ]
    wanted = sum(
        makes(pair, a[0], a[1]) and makes(corner, a[2], b[2], b[1]) and b[0] + sum(c) == 7 for a, b, c in squares
    )
    assert parse(f"A={pair} A B={corner}\nC=7+ B B\nC C C", "calcudoku").count() == wanted


def test_a_killer_cage_has_no_repeat_where_sudoku_would_allow_one():
    rest = "\nD=10 D D D\nE=10 E E E"
    puzzle = parse("A=5 A B=2 C=13\nC B C C" + rest, "killer-sudoku")
    assert puzzle.count() == 0
    assert [fault.rule for fault in puzzle.check("2 3 1 4\n4 1 3 2\n1 2 4 3\n3 4 2 1")] == ["cage", "cage"]


def test_killer_givens_and_boxes_survive_every_format():
    rows = "".join(f"{name}=21=1 {name} {name} {name} {name} {name}=.=2\n" for name in "ABCDEF")
    puzzle = parse(f"box-rows: 3\n{rows}", "killer-sudoku")
    assert (puzzle.box, puzzle.givens.at((0, 0)), puzzle.givens.at((0, 5))) == ((3, 2), 1, 2)
    assert {parse(puzzle.to_text(format), puzzle.kind) for format in ("text", "json")} == {puzzle}


def test_janko_puzzles_follow_each_other_with_their_titles(tmp_path):
    path = tmp_path / "two.txt"
    path.write_bytes(f"{JANKO}\nThe second\n{JANKO}".replace("\n", " \r\n").encode())
    puzzles = load(path, "calcudoku")
    assert puzzles == [parse("A=2- A B=2/\nC=12* C B\nC D=3* D", "calcudoku")] * 2
    assert [puzzle.title for puzzle in puzzles] == ["", "The second"]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("calcudoku", JANKO.replace("12x", "12%"), "line 3, column 3: expected a target"),
        ("calcudoku", JANKO.replace("12x", "2-"), "2-, which needs two cells"),
        ("calcudoku", JANKO.replace("12x", "-"), "the cage at row 2, column 1 needs one target, but has none"),
        ("calcudoku", JANKO[:-6], "but found 5 rows"),
        ("calcudoku", "3:a_3aab_,m3s1s1", "3 clues for 4 cages"),
        ("calcudoku", "3:a_99999,m3", "go on past"),
        ("jigsaw-sudoku", "4j:p,z", "unexpected 'z'"),
        ("jigsaw-sudoku", "A A A\nB B A\nC C C", "has 4 cells, but each needs 3"),
        ("killer-sudoku", "A=3 A\nB=1 .", "row 2, column 2 is in no cage"),
        ("futoshiki", "1 . .>\n. . .\n. . .", "the sign at row 1, column 3 has no cell"),
        ("futoshiki", "2:0U,0,0,0,", "off the board"),
        ("futoshiki", ". < .\n  v\n.   .", "line 2, column 3: this sign does not stand"),
    ],
)
def test_bad_input_names_its_cause(kind, text, message):
    with pytest.raises(PuzzleError, match=re.escape(message)):
        parse(text, kind)


def test_signs_that_cannot_all_hold_have_no_solution():
    assert parse(".< .v\n.> .", "futoshiki").count() == 1
    assert parse(".< .^\n. .", "futoshiki").count() == 0


def test_generated_cages_and_regions_are_fit_to_print():
    killer = generate("killer-sudoku", seed=1)
    sizes = list(map(len, killer.cages.groups))
    assert not killer.givens.cells
    assert sum(2 <= size <= 4 for size in sizes) > 0.85 * len(sizes)
    for cells in generate("jigsaw-sudoku", size=7, seed=1).regions.groups:
        assert len(connected_parts(cells)) == 1
        assert min(len(set(axis)) for axis in zip(*cells, strict=True)) > 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "extreme"])
def test_every_level_is_reached_and_survives_every_format(kind, level):
    puzzle = generate(kind, difficulty=level, seed=2)
    assert puzzle.grade().difficulty == level
    assert {parse(puzzle.to_text(format), kind) for format in ("text", "json", "tatham")} == {puzzle}


@pytest.mark.parametrize(
    ("kind", "level", "technique"),
    [
        ("killer-sudoku", "easy", "last cells"),
        ("killer-sudoku", "medium", "innies and outies"),
        ("jigsaw-sudoku", "hard", "law of leftovers"),
        ("calcudoku", "medium", "cage needs it"),
    ],
)
def test_grades_name_the_players_techniques(kind, level, technique):
    assert any(technique in dict(generate(kind, difficulty=level, seed=seed).grade().techniques) for seed in range(8))


@pytest.mark.parametrize("params", ["4jk", "2x2xk", "4jxk"])
def test_an_id_with_several_flags_is_a_sudoku_with_extra_rules(params):
    game_id = f"{params}:p,{'_b___a__dc__b,' * ('j' in params)}_a_abab_______aa,3_6a4a7b8b7_5c"
    puzzle = parse(game_id)
    assert puzzle.kind == "sudoku"
    assert (bool(puzzle.extras.regions), bool(puzzle.extras.diagonals)) == ("j" in params, "xk" in params)
    assert len(puzzle.extras.cages) == 7
    with pytest.raises(PuzzleError, match="sudoku"):
        parse(game_id, "killer-sudoku")


def test_a_terminal_shows_a_killers_boxes_with_gaps_where_cages_cross():
    lines = str(parse("A=6 B=4 C=7 D=3\nA A C D\nE=6 F=3 F G=7\nE H=4 H G", "killer-sudoku")).splitlines()
    assert "━" in lines[4]
    assert "─" not in lines[4]
    assert [lines[row].count("┃") for row in (1, 3, 5, 7)] == [3, 3, 2, 2]
