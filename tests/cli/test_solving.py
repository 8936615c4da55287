"""solve, count, check, hint and grade."""

from pathlib import Path

import pytest

from puzzlecore import SearchTimeout, parse
from tests.cli.samples import ANSWER, CLASH, EMPTY, TWO_WAYS, UNIQUE, VAST, records

ROWS = [line.split() for line in ANSWER.splitlines()]
WRONG = ANSWER.replace("1 2 3", "1 3 3")


def test_solve_says_when_there_are_others(puzzlecore):
    status, out, err = puzzlecore("solve", "sudoku", TWO_WAYS)
    assert (status, parse(TWO_WAYS, "sudoku").check(out)) == (0, [])
    assert "not the only solution" in err
    assert records(puzzlecore("solve", "sudoku", UNIQUE, "--json")) == [{"puzzle": 1, "answer": ROWS, "unique": True}]


def test_an_answer_is_kept_when_time_runs_out_on_the_proof(puzzlecore, monkeypatch):
    def one_then_late(puzzle, limit, run):
        yield tuple(map(tuple, ROWS))
        raise SearchTimeout

    monkeypatch.setattr(type(parse(UNIQUE, "sudoku")), "_search", one_then_late)
    status, out, err = puzzlecore("solve", "sudoku", UNIQUE, "--timeout", 9)
    assert (status, out) == (0, ANSWER)
    assert "time ran out" in err
    assert records(puzzlecore("solve", "sudoku", UNIQUE, "--json"))[0]["unique"] is None


def test_all_and_limit(puzzlecore):
    every = puzzlecore("solve", "sudoku", EMPTY, "--all")
    assert (len(set(every.out.strip().split("\n\n"))), every.err) == (288, "288 solutions\n")
    assert len(records(puzzlecore("solve", "sudoku", EMPTY, "--limit", 3, "--json"))) == 3


@pytest.mark.parametrize("command", ["solve", "count", "check", "hint", "grade"])
def test_no_solution_is_status_1_with_the_reason(puzzlecore, command):
    status, out, err = puzzlecore(command, "sudoku", CLASH)
    assert status == 1
    assert parse(CLASH, "sudoku").why_unsolvable() in out + err
    assert len(records(puzzlecore(command, "sudoku", CLASH, "--json"))) == 1


def test_one_unsolvable_puzzle_does_not_stop_the_rest(puzzlecore):
    text = f"[sudoku] Mon\x1b[2Jday\n{CLASH}[sudoku]\n{UNIQUE}"
    assert puzzlecore("count", "sudoku", stdin=text)[:2] == (1, "Mon\\x1b[2Jday: 0\npuzzle 2: 1\n")
    assert puzzlecore("solve", "sudoku", stdin=text)[:2] == (1, ANSWER)


def test_a_failed_solve_leaves_the_old_file(puzzlecore):
    Path("old.txt").write_text("old")
    assert puzzlecore("solve", "sudoku", CLASH, "-o", "old.txt").status == 1
    assert puzzlecore("solve", "sudoku", VAST, "--all", "--timeout", 0.05, "-o", "old.txt").status == 3
    assert Path("old.txt").read_text() == "old"


def test_count(puzzlecore):
    assert puzzlecore("count", "sudoku", EMPTY) == (0, "288\n", "")
    assert records(puzzlecore("count", "sudoku", EMPTY, TWO_WAYS, "--limit", 5, "--json")) == [
        {"puzzle": 1, "count": 5, "exact": False},
        {"puzzle": 2, "count": 2, "exact": True},
    ]


def test_running_out_of_time_is_status_3(puzzlecore):
    status, out, err = puzzlecore("count", "sudoku", VAST, "--timeout", 0.05)
    assert (status, out) == (3, "")
    assert err.startswith("puzzlecore: the search ran out of time after 0.05 s")


def test_check_a_puzzle(puzzlecore):
    assert puzzlecore("check", "sudoku", UNIQUE) == (0, "unique\n", "")
    status, out, _ = puzzlecore("check", "sudoku", TWO_WAYS)
    assert (status, out.splitlines()[:2]) == (0, ["several", "the solutions differ in 4 cells: r1c1 r1c3 r2c1 r2c3"])
    assert records(puzzlecore("check", "sudoku", TWO_WAYS, "--json"))[0]["cells"] == [[0, 0], [0, 2], [1, 0], [1, 2]]


def test_check_an_answer(puzzlecore):
    assert puzzlecore("check", "sudoku", UNIQUE, ANSWER) == (0, "correct\n", "")
    violations = parse(UNIQUE, "sudoku").check(WRONG)
    status, out, _ = puzzlecore("check", "sudoku", UNIQUE, WRONG)
    assert status == 1
    assert all(f"{each.rule}: {each.message}" in out for each in violations)
    assert "r1c2 r1c3" in out
    (record,) = records(puzzlecore("check", "sudoku", UNIQUE, WRONG, "--json"))
    assert (record["correct"], len(record["violations"])) == (False, len(violations))


@pytest.mark.parametrize("saving", [["-o", "a.txt"], ["-o", "a.json"], ["--json"], []])
def test_check_reads_whatever_solve_writes(puzzlecore, saving):
    Path("two.txt").write_text(f"{UNIQUE}\n{TWO_WAYS}")
    solved = puzzlecore("solve", "sudoku", "two.txt", *saving)
    checked = puzzlecore("check", "sudoku", "two.txt", saving[1] if saving[1:] else "-", stdin=solved.out)
    assert checked == (0, "puzzle 1: correct\npuzzle 2: correct\n", "")


def test_hints_lead_to_the_answer_as_explain_says(puzzlecore):
    steps = [
        step["message"] for step in records(puzzlecore("solve", "sudoku", UNIQUE, "--explain", "--json"))[0]["steps"]
    ]
    Path("mine.txt").write_text(UNIQUE)
    hints = [puzzlecore("hint", "sudoku", UNIQUE, "--so-far", "mine.txt", "-o", "mine.txt").out for _ in steps]
    assert hints == [f"{step}\n" for step in steps]
    assert Path("mine.txt").read_text() == ANSWER
    assert puzzlecore("hint", "sudoku", UNIQUE, "--so-far", ANSWER).out == "the puzzle is finished\n"
    numbered = "".join(f"{number:>3}. {step}\n" for number, step in enumerate(steps, 1))
    assert puzzlecore("solve", "sudoku", UNIQUE, "--explain").out == numbered + ANSWER


def test_a_hint_points_out_a_mistake(puzzlecore):
    (record,) = records(puzzlecore("hint", "sudoku", UNIQUE, "--so-far", WRONG, "--json"))
    assert record["hint"]["mistake"]
    assert [0, 1] in record["hint"]["cells"]


def test_grade(puzzlecore):
    grade = parse(UNIQUE, "sudoku").grade()
    assert puzzlecore("grade", "sudoku", UNIQUE).out.startswith(f"{grade.difficulty} (score ")
    assert records(puzzlecore("grade", "sudoku", UNIQUE, "--json"))[0]["techniques"] == dict(grade.techniques)


def test_exact_covers_differ_in_options(puzzlecore):
    assert "differ in 3 options: 1 2 4\n" in puzzlecore("check", "dlx", "-", stdin="a b c\na\nb\nc\na b\n").out
