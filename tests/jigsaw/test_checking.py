import pytest

import puzzlecore
from puzzlecore import PuzzleError, Solution, jigsaw

CUT = jigsaw.cut(4, 3, 9, seed=3, unique=True)
PUZZLE = CUT.puzzle
LINES = CUT.to_text().splitlines()


def with_line(index, line):
    return "\n".join([*LINES[:index], line, *LINES[index + 1 :]])


def turned_by(line, degrees):
    name, angle = line.split()
    return f"{name} {(int(angle) + degrees) % 360}"


@pytest.mark.parametrize(
    ("answer", "rule", "cell"),
    [
        (with_line(1, LINES[0]), "used-twice", (0, 1)),
        (with_line(5, turned_by(LINES[5], 45)), "angle", (1, 1)),
        (with_line(5, turned_by(LINES[5], 0) + ".0"), "angle", (1, 1)),
        (with_line(2, "../p0001.pbm 0"), "unknown-piece", (0, 2)),
        (with_line(2, "."), "empty", (0, 2)),
        ("\n".join(LINES[:-1]), "empty", (2, 3)),
        (with_line(0, turned_by(LINES[0], 180)), "gap", (0, 0)),
    ],
)
def test_the_first_fault(answer, rule, cell):
    fault = PUZZLE.check(answer)[0]
    assert fault.rule == rule
    assert cell in fault.cells


def test_every_turn_of_one_piece_is_caught_at_that_piece():
    for index, line in enumerate(LINES):
        for degrees in (90, 180, 270):
            faults = PUZZLE.check(with_line(index, turned_by(line, degrees)))
            assert {fault.rule for fault in faults} == {"gap", "overlap"}
            assert all(divmod(index, 4) in fault.cells and line.split()[0] in fault.message for fault in faults)


def test_the_board_may_be_turned_as_far_as_its_size_allows():
    half = "\n".join(turned_by(line, 180) for line in reversed(LINES))
    quarter = "\n".join(turned_by(LINES[row * 4 + col], 90) for col in (3, 2, 1, 0) for row in range(3))
    unsized = puzzlecore.parse(PUZZLE.to_text().partition("\n")[2])
    assert PUZZLE.check(half) == unsized.check(half) == unsized.check(quarter) == []
    assert PUZZLE.check(quarter) != []


@pytest.mark.parametrize("parting", [",", ";", "\t", "   "])
def test_answers_as_people_save_them(parting):
    text = "piece angle\r\n" + "".join(f"{line.replace(' ', parting)} \r\n\r\n" for line in LINES)
    assert PUZZLE.check(text) == []


@pytest.mark.parametrize(
    ("answer", "message"),
    [(with_line(2, "p0001.pbm"), "line 3: expected a piece"), ("\n".join(LINES * 2), "line 13: .*one too many")],
)
def test_unreadable_answers(answer, message):
    with pytest.raises(PuzzleError, match=message):
        PUZZLE.check(answer)


def test_a_wrong_layout_is_never_sent_to_the_laser():
    with pytest.raises(PuzzleError, match="no solution"):
        jigsaw.laser_svg(Solution(PUZZLE, CUT.grid[::-1]))
