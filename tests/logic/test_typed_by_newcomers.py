"""Puzzles as people copy them from a newspaper or save them from a spreadsheet."""

import re

import pytest

from puzzlecore import PuzzleError, PuzzleWarning, load, parse
from puzzlecore.logic.setting import parse_pattern

KILLER = "A=6 B=4 C=7 D=3\nA A C D\nE=6 F=3 F G=7\nE H=4 H G"
JIGSAW = "A=4 B B B=2\nA A B C\nA D C C\nD=2 D D C=1"
FUTOSHIKI = ".<v . .\n. . 2\n. . ."
PRINTED = ". < .   .\nv\n.   .   2\n.   .   ."
KAKURO = "X 4\\ 3\\\n\\3 . .\n\\4 . ."
NONOGRAM = "+ + . 1 .\n+ + 3 1 1\n. 2 . . .\n1 1 . . .\n. 2 . . ."
GRID = "\n....\n2...\n....\n...."


@pytest.mark.parametrize(
    ("kind", "plain", "typed"),
    [
        ("akari", "x . .\n. 1 .\nx x x", "# a comment\n#..\n.1.\n###"),
        ("akari", "x . .\n. 1 .\nx . .", "# 7\n# . .\n. 1 .\n# . ."),
        ("kakuro", KAKURO, "#,4\\,3\\\n\\3,,\n\\4,,"),
        ("kakuro", KAKURO, "XXX 4\\- 3\\-\n-\\3 . .\nX\\4 . ."),
        ("kakuro", KAKURO, '3,3\n-,"4,","3,"\n",3",0,0\n",4",0,0'),
        ("kakuro", KAKURO, "3;3\n-;4,;3,\n,3;0;0\n,4;0;0"),
        ("killer-sudoku", KILLER, "A=6 B=4 C=7 D=3\nA A C D\nB=6 F=3 F A=7\nB C=4 C A"),
        ("killer-sudoku", KILLER, "A=6 B=4 C=7 D=3\nA=6 A=6 C=7 D=3\nE=6 F=3 F=3 G=7\nE=6 H=4 H=4 G=7"),
        ("killer-sudoku", KILLER, "A=6 B=4 | C=7 D=3\nA A | C D\n----+----\nE=6 F=3 | F G=7\nE H=4 | H G"),
        ("killer-sudoku", KILLER, "4,4,,\n6,4,7,3\n,,,\n6,3,,7\n,4,,\nA,B,C,D\nA,A,C,D\nE,F,F,G\nE,H,H,G"),
        ("jigsaw-sudoku", JIGSAW, "4002\n0000\n0000\n2001\n\n1222\n1123\n1433\n4443"),
        ("futoshiki", FUTOSHIKI, "3 3\n_ < _   _\n \u2228\n_   _   2\n_   _   _"),
        ("futoshiki", FUTOSHIKI, ",<,,,\nv,,,,\n,,,,2\n,,,,\n,,,,"),
        ("futoshiki", FUTOSHIKI, ".<V,,\n,,2\n,,"),
        ("nonogram", NONOGRAM, "3 3\nRows\n2\n1 1\n2\nColumns\n3\n1 1\n1"),
        ("nonogram", NONOGRAM, 'title "P"\nwidth 3\nheight 3\n\nrows\n2\n1,1\n2\n\ncolumns\n3\n1,1\n1\ngoal "110"'),
        ("nonogram", NONOGRAM, "3,3\n3,\n1,1\n1,\n2,\n1,1\n2,"),
        ("hashi", "1 . 1", '{"shape": [1, 3], "islands": [{"row":0,"col":0,"val":"1"}, {"row":0,"col":2,"val":1}]}'),
        ("sudoku", "diagonals: yes" + GRID, "Diagonals = yes  # both" + GRID),
        ("sudoku", "anti-king: yes" + GRID, '"anti-king: yes",,,\n,,,\n2,,,\n,,,\n,,,'),
        ("sudoku", "cages: 7 = r1c1 r1c2" + GRID, "cage 7: r1c1, r1c2" + GRID),
        ("sudoku", "cages: 7 = r1c1 r1c2; 3 = r3c3 r3c4" + GRID, "cages: r1c1 r1c2 = 7, r3c3 r3c4 = 3" + GRID),
        ("sudoku", "thermometers: r1c4 r1c3 r1c2" + GRID, "Thermo R1C4-R1C3-R1C2" + GRID),
    ],
)
def test_other_spellings_give_the_same_puzzle(kind, plain, typed):
    assert parse(typed, kind) == parse(plain, kind)


@pytest.mark.parametrize(
    ("kind", "typed", "message"),
    [
        ("akari", "# . .\n. 1 . .\n. . . .", "line 1: this row has 3 cells"),
        ("kakuro", "X \\4 \\3\n3\\ . .\n4\\ . .", "the sum down at row 2, column 1 has no white cell after it"),
        ("futoshiki", PRINTED + " <", "line 4, column 11: this sign has no cell on its other side"),
        ("futoshiki", PRINTED.replace("2", "x"), "line 3, column 9: expected a number"),
        ("futoshiki", PRINTED.replace("v", "  v"), "line 2, column 3: this sign does not stand right under a cell"),
        ("nonogram", "rows\n1\n\n1\ncolumns\n2", "line 3: an empty line stands among the clues"),
        ("nonogram", "height 3\nrows\n1\n1\ncolumns\n2", "line 1: this line says 3 rows"),
        ("nonogram", "rows\n1\n1", "no clues under a heading 'columns'"),
        ("nonogram", "##.\n#.#", "this is a picture"),
        ("sudoku", "anti-knight" + GRID, "line 1: anti-knight needs its value"),
        ("sudoku", "diagonals: main" + GRID, "line 1: diagonals: expected both"),
        ("sudoku", "anti-knight: yes, anti-king: yes" + GRID, "a line of its own"),
        ("sudoku", "thermometers: A1 A2" + GRID, "not 'A1'"),
        ("sudoku", "thermometers: r1c1 > r1c2" + GRID, "not '>'"),
        ("sudoku", "thermometers: r1c1 r1c2\nr3c1 r3c2" + GRID, "line 2: each line of cells needs its rule's name"),
        ("sudoku", "regions:\nAAAB\nCABB\nCCDB\nCDDD" + GRID, "line 1: regions needs its value on the same line"),
    ],
)
def test_slips_are_named_and_placed(kind, typed, message):
    with pytest.raises(PuzzleError, match=re.escape(message)):
        parse(typed, kind)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        ("futoshiki", PRINTED),
        ("nonogram", "3 3\n3\n1 1\n1\n2\n1 1\n2"),
        ("jigsaw-sudoku", "4..2\n....\n....\n2..1\nABBB\nAABC\nADCC\nDDDC"),
    ],
)
def test_puzzles_follow_each_other_with_their_titles(kind, typed, tmp_path):
    (tmp_path / "two.txt").write_text(f"Monday\n{typed}\n\nTuesday\n{typed}\n")
    found = load(tmp_path / "two.txt", kind)
    assert found == [parse(typed, kind)] * 2
    assert [puzzle.title for puzzle in found] == ["Monday", "Tuesday"]


def test_a_pattern_may_use_a_name_twice():
    assert len(parse_pattern("AABB\nBCCA\nBDDA\nAABB", "killer-sudoku").cages.groups) == 8


def test_an_empty_row_is_no_part_of_a_hitori():
    with pytest.warns(PuzzleWarning, match="left out"):
        assert parse("Monday,,,\n,,,\n1,2,2,3\n2,1,3,4\n4,4,1,2", "hitori").shape == (3, 4)
