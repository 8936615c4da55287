"""What holds for every logic kind. A new kind's file enrols it here, through its example."""

import pickle
import re
import subprocess
import sys
import warnings
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlecore
from puzzlecore import PuzzleError, Solution
from puzzlecore.logic import kinds
from tests.logic.oracles import tokens_of

pytestmark = pytest.mark.parametrize("name", kinds.names())


def example(name):
    return puzzlecore.parse(kinds.find(name).exchange.example, name)


@cache
def answer(name):
    (solution,) = example(name).solutions()
    return solution.grid


def texts_of(puzzle):
    texts = {}
    for format in ("text", "json", *kinds.find(puzzle.kind).formats):
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Simon Tatham's .* will refuse")
                texts[format] = puzzle.to_text(format)
        except PuzzleError as error:
            if "cannot hold" not in str(error):
                raise
    return texts


def test_every_format_reads_back_equal_and_shows_its_kind(name):
    puzzle = example(name)
    for format, text in texts_of(puzzle).items():
        assert {puzzlecore.parse(text, name), pickle.loads(pickle.dumps(puzzle))} == {puzzle}
        if format != "text":
            assert puzzlecore.parse(text) == puzzle


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "commas": lambda text: text.replace(" ", ","),
    "spreadsheet": lambda text: text.replace(" ", ";").replace(".", ""),
    "spreadsheet with tabs": lambda text: text.replace(" ", "\t").replace(".", ""),
    "compact": lambda text: text.replace(" ", ""),
    "lower case": str.lower,
    "title": lambda text: "Monday's puzzle\n" + text,
    "title apart": lambda text: "Puzzle 12\n\n" + text,
    "title in capitals": lambda text: "WEEKEND\n\n" + text,
    "comment": lambda text: "# page 4\n" + text,
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_grids_as_people_save_them(name, way):
    text = re.sub(r"(?m)^ +| +(?= )", "", example(name).to_text())  # less what lines the columns up
    if way == "compact" and re.search(r"(?m)^[^:\n]*[^\s:]{2}[^:\n]*$", text):
        pytest.skip("cells of several characters need something between them")
    assert puzzlecore.parse(SAVED_AS[way](text), name) == example(name)


def test_several_in_a_file_keep_their_titles(name, tmp_path):
    path = tmp_path / "puzzles.txt"
    for format, text in texts_of(example(name)).items():
        if "json" not in format:
            path.write_text(f"First one\n{text}\n{text}\nThird one\n{text}")
            puzzles = puzzlecore.load(path, name)
            assert puzzles == [example(name)] * 3
            assert [puzzle.title for puzzle in puzzles] == ["First one", "", "Third one"]


def test_a_slip_in_a_grid_is_placed(name):
    lines = example(name).to_text().splitlines()
    second = list(re.finditer(r"\S+", lines[-2]))[1]
    lines[-2] = lines[-2][: second.start()] + "%" + lines[-2][second.end() :]
    with pytest.raises(PuzzleError, match="'%'") as caught:
        puzzlecore.parse("\n".join(lines), name)
    assert (caught.value.line, caught.value.column) == (len(lines) - 1, second.start() + 1)


def test_misspelt_keys_and_huge_boards_are_refused(name):
    text = example(name).to_text("json")
    with pytest.raises(PuzzleError, match="did you mean 'shape'"):
        puzzlecore.parse(text.replace('"shape"', '"shap"'))
    with pytest.raises(PuzzleError, match="limit"):
        puzzlecore.parse('{"shape": 600000000}', name)


def test_the_checker_passes_the_answer_and_no_change_of_one_cell(name):
    puzzle, grid = example(name), answer(name)
    assert puzzle.check(grid) == puzzle.check(Solution(puzzle, grid).to_text()) == []
    for row, tokens in enumerate(grid):
        for col, right in enumerate(tokens):
            for wrong in {*tokens_of(puzzle), "%"} - {right}:
                changed = [list(line) for line in grid]
                changed[row][col] = wrong
                assert puzzle.check(changed)


def test_a_partial_answer_is_only_incomplete(name):
    puzzle, grid = example(name), answer(name)
    done = 1 + (set(grid[0]) == {"#"} and name == "kakuro")  # its top row is all blocks
    partial = (*grid[:done], *(("?",) * len(row) for row in grid[done:]))
    assert [violation.rule for violation in puzzle.check(partial)] == ["incomplete"]
    assert len({puzzle.scene(), puzzle.scene(partial), puzzle.scene(grid)}) == 3
    with pytest.raises(PuzzleError, match="rows"):
        puzzle.check(grid[1:])


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@pytest.mark.filterwarnings("ignore::puzzlecore.PuzzleWarning")
@given(data=st.data())
def test_damaged_text_gives_a_puzzle_or_a_puzzle_error(name, data):
    text = data.draw(st.sampled_from(list(texts_of(example(name)).values())))
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text('019azAXv²é.-+/:,;|"[]{} \t\n', max_size=3))
    try:
        puzzle = puzzlecore.parse(text[:start] + damage + text[start + data.draw(st.integers(0, 3)) :], name)
    except PuzzleError:
        return
    assert {puzzlecore.parse(again, name) for again in texts_of(puzzle).values()} == {puzzle}


def test_finding_a_kind_loads_no_other_and_nothing_slow(name):
    others = [f"puzzlecore.logic.kinds.{other.replace('-', '_')}" for other in kinds.names() if other != name]
    code = f"from puzzlecore.logic import kinds; import sys; kinds.find({name!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert set(loaded).isdisjoint([*others, "numpy", "msgspec"])
