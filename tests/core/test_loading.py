import pytest

from puzzlecore import PuzzleError, load, parse
from puzzlecore.core.answers import read_answers
from puzzlecore.core.loading import read_puzzles
from puzzlecore.core.text import Source
from tests.core.toy import TOY, Toy

PAIR = [Toy("1."), Toy("2.")]


def read(text, kind=TOY):
    return read_puzzles(Source(text, "f"), kind)


@pytest.mark.parametrize(
    "text",
    [
        "1.\n\n2.\n",
        "# a book\n[toy]\n1.\n[answer]\n10\n\n[ Toy ]\n2.",
        "My book\n\n[toy]\n1.\n\n2.\n",
        '[{"cells": "1."}, {"kind": "toy", "cells": "2.", "answer": [["2", "0"]]}]',
        '{"cells": "1."}\n\n{"cells": "2."}\n',
        '{"puzzlecore": 1, "puzzles": [{"cells": "1."}, {"cells": "2."}]}',
        '[ // two\n{"cells": "1."},\n{"cells": "2."},\n]',
    ],
)
def test_every_form_of_a_collection(text):
    assert read(text) == PAIR


@pytest.mark.parametrize(
    "text",
    [
        "[toy, hard] Day 1, [am]\n1.",
        '"[toy, hard] Day 1, [am]",,\n1,.',
        '{"title": "Day 1, [am]", "difficulty": "hard", "cells": "1."}',
    ],
)
def test_labels(text):
    (puzzle,) = read(text)
    assert (puzzle.title, puzzle.difficulty) == ("Day 1, [am]", "hard")


def test_brackets_that_name_no_kind_are_a_title():
    assert parse("[Monday]\n1.", TOY).title == "[Monday]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "f: there is no puzzle here"),
        ("[]", "f: there is no puzzle here"),
        ("1.\n[toy]\n2.", "f:1: this line stands before"),
        ("[toy]\n1.\n\n[toy]\n\n2x", "f:6:2: expected a digit"),
        ("[toy]\n1.\n[toy]\n", "f:3: there is no puzzle under"),
        ("[toy]\n1.\n[sudoku]\n1", "f:3: this puzzle's kind is sudoku, not toy"),
        ("[toy]\n1.\n[sudoko]\n1", "f:3: unknown kind of puzzle 'sudoko'; did you mean 'sudoku'"),
        ('{"cells": "1."}\n{"cells": }', "f:2:11: invalid JSON"),
        ('[{"cells": "1."}, 5]', "f, puzzle 2: a puzzle is a JSON object"),
        ('{"title": 5, "cells": "1."}', "f: title must be text"),
        ('{"puzzlecore": 2, "puzzles": []}', "f: this file has format version 2; upgrade"),
        ('{"puzzlecore": 1, "puzles": []}', "f: a collection has two keys"),
    ],
)
def test_faults_are_placed(text, message):
    with pytest.raises(PuzzleError) as caught:
        read(text)
    assert str(caught.value).startswith(message)


def test_a_file_cannot_send_the_reader_to_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("game", "game.json"):
        (tmp_path / name).write_text("{ broken")
        with pytest.raises(PuzzleError, match="unknown kind of puzzle"):
            parse(f'{{"kind": "{name}"}}')


def test_the_kind_may_be_left_out_only_where_the_text_shows_it():
    assert parse("2x2:a1d2b3d3a").kind == parse("[sudoku]\n.1..\n..2.\n.3..\n..3.").kind == "sudoku"
    with pytest.raises(PuzzleError, match="name the kind"):
        parse("1 2\n2 1")


def test_parse_reads_one_and_load_reads_many(tmp_path):
    (tmp_path / "two.txt").write_text("1.\n\n2.\n", "utf-16")
    assert load(tmp_path / "two.txt", TOY) == PAIR
    with pytest.raises(PuzzleError, match="holds 2 puzzles"):
        parse("1.\n\n2.\n", TOY)


@pytest.mark.parametrize(
    "text",
    [
        "1 0\n\n2 1\n",
        "10\n21\n",
        "[toy]\n1.\n[answer]\n10\n[toy]\n2.\n[Answer]\n21",
        "[toy]\n10\n[toy]\n21",
        '{"answer": [[1, 0]]}\n{"grid": [["2", "1"]]}',
    ],
)
def test_every_form_of_answers(text):
    assert read_answers(Source(text), PAIR) == [(("1", "0"),), (("2", "1"),)]


def test_an_answer_as_bare_rows():
    assert read_answers(Source("[[1, 0]]"), PAIR[:1]) == [(("1", "0"),)]


@pytest.mark.parametrize(
    ("text", "message"),
    [("10", "2 puzzles, but this holds 1 answer"), ('{"answer": null}', "no .answer"), ('{"answer": [1]}', "of rows")],
)
def test_bad_answers(text, message):
    with pytest.raises(PuzzleError, match=message):
        read_answers(Source(text), PAIR)
