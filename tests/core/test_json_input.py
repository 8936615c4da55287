import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import PuzzleError
from puzzlecore.core.json_input import convert, looks_like_json, read_json
from puzzlecore.core.text import Source

DATA = {"url": "http://a/*b*/,]", "cells": [1, 2]}


class Cell(msgspec.Struct, forbid_unknown_fields=True):
    row: int


class Board(msgspec.Struct, forbid_unknown_fields=True):
    fixed_cells: list[Cell] = []


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(DATA),
        '// it\'s a note\n{"url": "http://a/*b*/,]", /* [ */ "cells": [1, 2, // last\n ],}',
        "{url: 'http://a/*b*/,]', cells: [1, 2]}",
    ],
)
def test_json_as_people_write_it(text):
    assert looks_like_json(Source(text))
    assert read_json(Source(text)) == DATA


def test_a_large_file_may_have_comments_too():
    assert len(read_json(Source("[" + '{"row": 1,}, // a cell\n' * 10_000 + "]"))) == 10_000


@pytest.mark.parametrize("text", ["[sudoku]\n1", "1 2\n3 4", "/ \\\n\\ /", ""])
def test_what_is_not_json(text):
    assert not looks_like_json(Source(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1,\n "b" 2}', "f:2:6: invalid JSON"),
        ("{“a”: 1}", "f:1:2: .*straight quotes"),
        ('{"a": {"a": 1},\n "a": 2}', "f:2: the key 'a' is given twice"),
        ("{a: 1, a: 2}", "the key 'a' is given twice"),
        ('{"a":\n' + "[" * 40, "f:2: the JSON is nested too deeply"),
        ('{"a": ' + "9" * 5000 + "}", "too many digits"),
        ('{"a": [' + "1, " * 30_000 + "\n x]}", "f:2:2: invalid JSON"),
    ],
    ids=range(7),
)
def test_faults_are_placed(text, message):
    with pytest.raises(PuzzleError, match=message):
        read_json(Source(text, "f"))


def test_numbers_may_be_quoted():
    assert convert({"fixed_cells": [{"row": "3"}]}, Board, Source("")) == Board([Cell(3)])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"fixed_cell": []}, "unknown key 'fixed_cell'; did you mean 'fixed_cells'"),
        ({"tittle": ""}, "did you mean 'title'"),
        ({"fixed_cells": [{"row": 1, "rows": 1}]}, r"unknown key 'rows' at `fixed_cells\[0\]`; did you mean 'row'"),
        ({"fixed_cells": [{"row": "x"}]}, r"expected `int`, got `str` at `fixed_cells\[0\].row`"),
        ({"\ud800": 1}, "cannot be read"),
    ],
)
def test_wrong_keys_and_types_are_named(data, message):
    with pytest.raises(PuzzleError, match=message):
        convert(data, Board, Source(""))


@given(st.recursive(st.text("/*,]}'\"\\\n a", max_size=6), lambda inner: st.lists(inner, max_size=3), max_leaves=8))
def test_strings_are_never_taken_for_comments_or_commas(value):
    assert read_json(Source(json.dumps({"a": value}))) == {"a": value}
