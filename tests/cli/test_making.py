"""generate and draw."""

import os
from importlib.resources import files
from pathlib import Path

import pytest
from pypdf import PdfReader

from puzzlecore import generate, load, parse
from puzzlecore.cli.commands import generate as command
from puzzlecore.core.registry import all_kinds
from tests.cli.samples import CLASH, UNIQUE, records


def test_the_command_and_the_library_agree_on_a_seed(puzzlecore):
    status, out, err = puzzlecore("generate", "zukei", "--seed", 7, "--size", "6x5", "--difficulty", "hard")
    assert (status, parse(out), err) == (0, generate("zukei", seed=7, size=(6, 5), difficulty="hard"), "")


def test_an_unseeded_run_says_its_seed(puzzlecore):
    first = puzzlecore("generate", "zukei", "-n", 2)
    assert puzzlecore("generate", "zukei", "-n", 2, *first.err.split()[:2]) == (0, first.out, "")


def test_a_pipe_gets_what_a_file_would_hold(puzzlecore):
    words = ("generate", "zukei", "--seed", 1, "-n", 3, "--difficulty", "easy,hard", "--answers")
    assert puzzlecore(*words, "-o", "a.txt") == (0, "", "")
    assert puzzlecore(*words).out == Path("a.txt").read_text()
    assert [puzzle.difficulty for puzzle in load("a.txt")] == ["easy", "easy", "hard"]
    assert all("answer" in record for record in records(puzzlecore(*words, "--json")))


def test_a_pdf_has_answers_unless_told(puzzlecore):
    def text(*flags):
        assert puzzlecore("generate", "zukei", "--seed", 1, "--title", "Week 3", "-o", "a.pdf", *flags).status == 0
        return " ".join(page.extract_text() for page in PdfReader("a.pdf").pages)

    assert "Week 3" in text()
    assert "Answer" in text()
    assert "Answer" not in text("--no-answers")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-o a.gif", "unknown suffix '.gif'"),
        ("-o no/a.pdf", "there is no folder 'no'"),
        ("-o .", "this is a folder"),
        ("-o a.pdf --paper a9", "unknown paper"),
        ("-o a.pdf --rows 9999", "the limit is"),
        ("-o a.pdf --format json", "cannot be written to this kind of file"),
        ("--format tatham", "unknown format for zukei"),
    ],
)
def test_bad_output_fails_before_the_search(puzzlecore, monkeypatch, flags, message):
    monkeypatch.setattr(command, "generate_many", lambda *_, **__: pytest.fail("the search began"))
    status, _, err = puzzlecore("generate", "zukei", *flags.split())
    assert (status, os.listdir()) == (2, [])
    assert message in err


def test_a_checkpoint_gives_the_same_batch_again(puzzlecore):
    words = ("generate", "zukei", "-n", 3, "--seed", 1)
    assert puzzlecore(*words) == puzzlecore(*words, "--checkpoint", "job") == puzzlecore(*words, "--checkpoint", "job")
    assert puzzlecore(*words, "--size", 6, "--checkpoint", "job").status == 2


def test_draw_shows_a_board_or_converts(puzzlecore):
    puzzle = parse(UNIQUE, "sudoku")
    assert puzzlecore("draw", "sudoku", UNIQUE).out == f"{puzzle}\n"
    assert puzzlecore("draw", "sudoku", UNIQUE, "--format", "line").out == "1..4.4..2.4....1\n"
    assert records(puzzlecore("draw", "sudoku", UNIQUE, "--json")) == [puzzle.to_json()]


def test_a_warning_is_one_line(puzzlecore):
    assert puzzlecore("draw", "sudoku", CLASH, "--answers", "-o", "a.svg") == (
        0,
        "",
        "puzzlecore: warning: a.svg is written, but puzzle 1 has no solution\n",
    )


# "packing" stands for a game file, and has no pieces of its own.
GRADED = [kind for kind in all_kinds() if kind.difficulties and kind.name != "packing"]


@pytest.mark.parametrize("kind", GRADED, ids=lambda kind: kind.name)
def test_every_command_takes_what_generate_prints(puzzlecore, kind):
    made = puzzlecore("generate", kind.name, "--seed", 1, "--difficulty", kind.difficulties[0])
    assert (made.status, made.err) == (0, "")
    Path("puzzle.txt").write_text(made.out)
    solved = puzzlecore("solve", kind.name, "-", stdin=made.out)
    assert (solved.status, solved.err) == (0, "")
    assert puzzlecore("check", kind.name, "puzzle.txt", "-", stdin=solved.out).out == "correct\n"
    assert puzzlecore("check", kind.name, "puzzle.txt").out == "unique\n"
    assert puzzlecore("count", kind.name, "puzzle.txt").out == "1\n"
    assert puzzlecore("grade", kind.name, "puzzle.txt").out.startswith(kind.difficulties[0])
    first = puzzlecore("hint", kind.name, "puzzle.txt", "-o", "mine.txt")
    second = puzzlecore("hint", kind.name, "puzzle.txt", "--so-far", "mine.txt")
    assert (first.status, second.status) == (0, 0)
    assert not second.out.startswith(first.out)
    assert puzzlecore("draw", kind.name, "puzzle.txt", "--format", "text").out == made.out


def test_a_game_file_is_a_kind_and_its_checkpoint_is_its_own(puzzlecore):
    for name in ("iqfit", "kanoodle"):
        Path(f"{name}.json").write_text(files("puzzlecore.config").joinpath(f"{name}.json").read_text("utf-8"), "utf-8")
    flags = ("-n", 2, "--seed", 1, "--difficulty", "starter", "--checkpoint", "job")
    made = puzzlecore("generate", "iqfit.json", *flags)
    assert puzzlecore("count", "iqfit.json", "-", stdin=made.out) == (0, "puzzle 1: 1\npuzzle 2: 1\n", "")
    assert puzzlecore("generate", "kanoodle.json", *flags).status == 2
