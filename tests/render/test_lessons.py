"""Pictures of hints, and illustrated solutions."""

import pickle
import re
from functools import cache

import pytest

import puzzlecore
from puzzlecore import PuzzleError
from puzzlecore.cli.main import main
from puzzlecore.core import marking
from puzzlecore.core.running import Run
from puzzlecore.core.scene import INK, Line, Polygon, Text, rectangle
from puzzlecore.logic import kinds
from puzzlecore.logic.geometry import with_tokens
from puzzlecore.render import lessons, terminal
from puzzlecore.render.document import Document
from puzzlecore.render.lesson_pages import lesson_pages
from puzzlecore.render.lettering import estimate
from puzzlecore.render.paper import find_paper

WINGS = "9..24.....5.69.231.2..5..9..9.7..32...29356.7.7...29...69.2..7351..79.622.7.86..9"
SUDOKU = puzzlecore.parse(WINGS)


@cache
def example(kind):
    if kind not in kinds.names():
        return puzzlecore.generate(kind, size=5, seed=1)
    return puzzlecore.parse(kinds.find(kind).exchange.example, kind)


def tinted(scene, role):
    """The left, top, right and bottom of what has this role's colour."""
    shapes = [it for it in scene.shapes if isinstance(it, Polygon) and it.fill == role.tint]
    return {(*min(it.points), *max(it.points)) for it in shapes}


def tinted_cells(scene, role):
    return {(top, left) for left, top, right, bottom in tinted(scene, role) if right - left == bottom - top == 1}


def peers(row, col):
    rows = [WINGS[at : at + 9] for at in range(0, 81, 9)]
    box = "".join(line[col // 3 * 3 :][:3] for line in rows[row // 3 * 3 :][:3])
    return set(rows[row] + WINGS[col::9] + box)


@pytest.mark.parametrize("kind", [*kinds.names(), "hidato", "numbrix", "kixote"])
def test_each_kinds_hints_are_marked_in_pictures_and_in_a_terminal(kind):
    puzzle, before = example(kind), None
    for hint, _ in zip(puzzle._hints(None, Run()), range(5), strict=False):
        scene = puzzle._hint_scene(hint, before)
        words = {shape.text for shape in scene.shapes if isinstance(shape, Text)}
        assert {"r1", "c1", f"r{len(hint.grid)}", f"c{len(hint.grid[0])}"} <= words
        assert ("decided" in words) == ("decided" in terminal.to_text(scene)) == (hint.technique != "finish")
        before = hint.grid


def test_a_wing_shows_the_candidates_that_a_player_sees_and_its_links():
    hint = SUDOKU.hint()
    scene = SUDOKU._hint_scene(pickle.loads(pickle.dumps(hint)), None)
    assert hint.technique == "XY-wing"
    assert tinted_cells(scene, marking.DECIDED) == set(hint.cells)
    assert tinted_cells(scene, marking.GROUND) == set(hint.because)
    small = [it for it in scene.shapes if isinstance(it, Text) and it.size < 0.3 and it.text.isdigit()]
    shown = {(int(it.centre[1]), int(it.centre[0]), it.text) for it in small}
    empty = [divmod(at, 9) for at in range(81) if WINGS[at] == "."]
    assert shown == {(r, c, digit) for r, c in empty for digit in set("123456789") - peers(r, c)}
    struck = [it for it in small if it.fill == marking.WRONG.ink]
    assert [(int(it.centre[1]), int(it.centre[0])) for it in struck] == list(hint.cells)
    arrows = [it for it in scene.shapes if isinstance(it, Line) and it.stroke == marking.CHAIN_INK]
    assert [arrow.dashed for arrow in arrows[:5]] == [False, True, False, True, False]


@pytest.mark.parametrize("kind", ["slitherlink", "masyu", "hashi"])
def test_a_line_is_marked_and_not_its_cell(kind):
    puzzle = example(kind)
    scene = puzzle._hint_scene(puzzle.hint(), None)
    assert not tinted_cells(scene, marking.DECIDED)
    assert any(max(right - left, bottom - top) > 0.9 for left, top, right, bottom in tinted(scene, marking.DECIDED))


def test_a_mistake_stays_in_view():
    wrong = with_tokens(SUDOKU._start(), {(0, 1): "9"})
    board = terminal.to_text(SUDOKU._hint_scene(SUDOKU.hint(wrong), wrong))
    assert re.search(r"r1 ┃ \(9\) │ \[9\]", board)
    assert board.endswith("[ ] mistake   ( ) follows from")


@pytest.mark.parametrize("kind", ["hitori", "nurikabe", "nonogram"])
def test_shading_lies_under_the_frame(kind):
    puzzle = example(kind)
    polygons = [shape for shape in puzzle.solve().scene().shapes if isinstance(shape, Polygon)]
    frames = [at for at, it in enumerate(polygons) if it.points == rectangle(0, 0, *puzzle.shape[::-1])]
    assert polygons[frames[0]].stroke == INK
    assert any(it.fill for it in polygons[: frames[0]])
    assert not any(it.fill for it in polygons[frames[0] :])


@pytest.mark.parametrize("paper", ["a4", "6x9"])
def test_a_solution_tells_each_step_once_within_a_few_pages(paper):
    lesson = lessons.of_solution(SUDOKU, Run())
    first, *middle, last = lesson.passages
    assert first.paragraphs[0].text == SUDOKU.rules
    assert "hard" in first.paragraphs[1].text
    assert last.scene == SUDOKU.solve().scene()
    grid = None
    for number, paragraph in enumerate((each for passage in middle for each in passage.paragraphs), 1):
        hint = SUDOKU.hint(grid)
        assert paragraph[:2] == (hint.message, f"{number}.")
        grid = hint.grid
    assert SUDOKU.check(grid) == []
    assert [passage.heading for passage in middle[:2]] == ["Step 1: XY-wing", "Step 2: XY-wing"]
    pages = list(lesson_pages(Document((), paper=paper, lessons=(lesson,)), estimate))
    assert len(pages) <= 5
    for label in (label for page in pages for label in page.labels if label.align == "left"):
        assert label.x + estimate(label.text, label.bold) * label.size < find_paper(paper).width - 30
        assert label.baseline < find_paper(paper).height - 30


def test_the_commands_draw_and_text_files_still_get_the_answer(tmp_path):
    for command, name in (("hint", "hint.svg"), ("solve --explain", "walk.svg"), ("solve --explain", "answer.txt")):
        assert main([*command.split(), "sudoku", WINGS, "-o", str(tmp_path / name)]) == 0
    assert "strong link" in (tmp_path / "hint.svg").read_text()
    assert "The answer" in (tmp_path / "walk.svg").read_text()
    assert SUDOKU.solve().to_text().strip() in (tmp_path / "answer.txt").read_text()


def test_what_cannot_be_explained_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(PuzzleError, match=r"an illustrated solution is one of \.pdf"):
        puzzlecore.save(SUDOKU, tmp_path / "walk.txt", explain=True)
    with pytest.raises(PuzzleError, match="no solution"):
        puzzlecore.save(puzzlecore.parse("99" + WINGS[2:]), tmp_path / "walk.pdf", explain=True)
    assert not list(tmp_path.iterdir())


def test_a_loops_pattern_marks_its_clues():
    puzzle = puzzlecore.parse(". . . .\n. 3 3 .\n. . . .\n. . . 1", "slitherlink")
    hints = list(puzzle._hints(None, Run()))
    at = next(at for at, hint in enumerate(hints) if hint.technique == "adjacent 3s")
    assert tinted_cells(puzzle._hint_scene(hints[at], hints[at - 1].grid if at else None), marking.GROUND) == {
        (1, 1),
        (1, 2),
    }
