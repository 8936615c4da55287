"""Files as each release wrote them, in tests/stored/RELEASE. They are never edited, and must always open whole."""

import shutil
from pathlib import Path

import pytest

import puzzlecore
from puzzlecore import exact_cover, iqlove, packing
from puzzlecore.cli.book_plan import read_plan
from puzzlecore.core.answers import read_answers
from puzzlecore.core.text import Source
from puzzlecore.logic.setting import parse_pattern

FIRST = Path(__file__).parent / "stored" / "0.1"
SECOND = FIRST.with_name("0.2")


@pytest.mark.parametrize("name", ["puzzles.txt", "puzzles.json"])
def test_collections_of_every_kind_with_their_answers(name):
    puzzles = puzzlecore.load(FIRST / name)
    assert len({puzzle.kind for puzzle in puzzles}) == len(puzzles) == 23
    assert all(puzzle.title.startswith("Nº ") for puzzle in puzzles)
    assert all(puzzle.difficulty for puzzle in puzzles[:21])
    for puzzle, answer in zip(puzzles, read_answers(Source.from_file(FIRST / name), puzzles), strict=True):
        assert (puzzle.check(answer), puzzle.count()) == ([], 1)


def test_text_and_json_hold_the_same_puzzles():
    assert puzzlecore.load(FIRST / "puzzles.txt") == puzzlecore.load(FIRST / "puzzles.json")


@pytest.mark.parametrize("path", sorted(FIRST.glob("*.*.txt")), ids=lambda path: path.name)
def test_exchange_formats(path):
    kind, format, _ = path.name.split(".")
    (puzzle,) = puzzlecore.load(path, kind)
    assert puzzle.is_unique()
    assert format == "line" or puzzle in puzzlecore.load(FIRST / "puzzles.json")


def test_lines_of_solutions_and_starts():
    solutions, starts = (iqlove.load_boards(FIRST / f"iqlove-{name}.txt") for name in ("solutions", "starts"))
    assert [iqlove.puzzle().check(solution) for solution in solutions] == [[]] * 4
    assert [start.count() for start in starts] == [1] * 4


def test_a_jigsaw_and_an_exact_cover_problem():
    assert puzzlecore.load(FIRST / "jigsaw.zip")[0].is_unique()
    assert exact_cover.Problem.from_file(FIRST / "colours.dlx").count() == 1


def test_checkpoints_resume(tmp_path):
    soma, batch = (Path(shutil.copy(FIRST / f"{name}.checkpoint", tmp_path)) for name in ("soma", "batch"))
    assert packing.load_game("soma").count(checkpoint=soma) == 11_520
    puzzles = puzzlecore.generate_many("numbrix", 4, size=4, difficulty="easy", seed=1, checkpoint=batch)
    assert [puzzle.count() for puzzle in puzzles] == [1] * 4
    for resumed in (soma, batch):
        kept = (FIRST / resumed.name).read_bytes().rpartition(b"\n")[0]
        assert resumed.read_bytes().startswith(kept)


@pytest.mark.parametrize(
    ("name", "game", "size", "total"),
    [
        ("box-count-half-done", "pentominoes", "6x5x2", 2112),
        ("box-solutions-half-done", "pentominoes", "6x5x2", 2112),
        ("iqlove-ranks", "iqlove", None, 404),
    ],
)
def test_packing_checkpoints_resume_to_the_exact_total(tmp_path, name, game, size, total):
    game, stored = packing.load_game(game, size=size), (FIRST / f"{name}.checkpoint").read_bytes()
    path = Path(shutil.copy(FIRST / f"{name}.checkpoint", tmp_path))
    if "count" in name:
        assert game.count(checkpoint=path) == total
    else:
        lines = list(game.all_solutions(checkpoint=path).lines())
        assert len(lines) == len(set(lines)) == total
    assert path.read_bytes().startswith(stored)
    parts = [line.split()[1] for line in path.read_bytes().splitlines()[1:]]
    assert len(parts) == len(set(parts)), "a part that was on record was done again"


@pytest.mark.parametrize("path", sorted(SECOND.glob("*.json")), ids=lambda path: path.stem)
def test_the_second_releases_kinds_open_alike_from_json_and_text(path):
    puzzles = puzzlecore.load(path)
    assert puzzles == puzzlecore.load(path.with_suffix(".txt"), puzzles[0].kind)
    assert all(puzzle.is_unique() for puzzle in puzzles)


def test_the_second_releases_link_pattern_pencil_marks_and_plan():
    assert puzzlecore.load(SECOND / "sudoku-variants.link") == puzzlecore.load(SECOND / "sudoku-variants.json")[:1]
    assert sum(map(bool, parse_pattern((SECOND / "sudoku.pattern").read_text(), "sudoku").givens)) == 8
    killer, pencilled = (
        puzzlecore.load(SECOND / "killer-sudoku.json")[0],
        (SECOND / "killer-sudoku.pencilled").read_text(),
    )
    assert puzzlecore.Solution(killer, killer._grid_of(pencilled)).to_text() == pencilled
    assert not killer.hint(pencilled).mistake
    assert len(read_plan(Source.from_file(SECOND / "press-plan.toml"), str(SECOND)).sections) == 9
