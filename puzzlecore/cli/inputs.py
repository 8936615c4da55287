"""Reading INPUT: a file, - for standard input, or the puzzle itself."""

from __future__ import annotations

import errno
import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from puzzlecore.cli import flags, windows
from puzzlecore.cli.console import say
from puzzlecore.core import answers, loading
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, Puzzle
from puzzlecore.core.text import Source

STDIN = "-"
STDIN_NAME = "standard input"
_SUFFIXES = (
    ".txt",
    ".json",
    ".json5",
    ".jsonl",
    ".csv",
    ".tsv",
    ".dlx",
    ".zip",
    ".pbm",
    ".sdk",
    ".sdm",
    ".ss",
    ".sav",
    ".xml",
    ".xmpuzzle",
    ".opensudoku",
)
_LIKE_A_NAME = re.compile(r"(?:~?/|\.\.?[/\\]|[A-Za-z]:\\|\\\\)?(?:[\w -]+[./\\])*[\w -]*")
_piped: WeakKeyDictionary[object, Source] = WeakKeyDictionary()


def input_words(args: Namespace) -> list[str]:
    """The INPUT words of a command that called `flags.add_inputs`."""
    return list(args.inputs) if hasattr(args, "inputs") else [args.input] * (args.input is not None)


def read_puzzles(args: Namespace, words: Sequence[str] | None = None) -> list[Puzzle]:
    """Every puzzle in the INPUT words. With none: the kind's blank board, or else what is piped in."""
    words = input_words(args) if words is None else words
    # A special command may read and then decline, and a named pipe cannot be read twice.
    request = (list(words), flags.kind_options(args, "read"))
    if getattr(args, "last_request", None) != request:
        args.last_request, args.last_puzzles = request, _read_puzzles(args, words)
    return list(args.last_puzzles)


def read_grids(args: Namespace, word: str, puzzles: Sequence[Puzzle]) -> list[Grid]:
    """The whole or partial answer to each of `puzzles` that `word` holds."""
    # Only text that marks its answers can serve as both.
    if word == STDIN and sys.stdin in _piped and not answers.has_marked_answers(read_source(word)):
        raise PuzzleError("standard input cannot hold both the puzzle and the grid")
    try:
        return answers.read_answers(read_source(word), puzzles)
    except PuzzleError:
        refuse_missing_file(word)
        raise


def is_path(word: str) -> bool:
    """Whether `word` names something on disk, as opposed to standard input or a puzzle."""
    if sys.platform == "win32" and not windows.can_name_a_file(word):
        return False
    return word != STDIN and os.path.exists(word)


def read_source(word: str) -> Source:
    """The text that one word stands for."""
    if word == STDIN:
        if sys.stdin is None:
            raise PuzzleError("standard input is closed")
        if sys.stdin not in _piped:
            _piped[sys.stdin] = Source.from_stream(sys.stdin.buffer, STDIN_NAME)
        return _piped[sys.stdin]
    if is_path(word):
        return Source.from_file(word)
    # Some kinds would read any word as a puzzle. A board on one line shows itself by its runs of blanks or letters.
    is_no_board = _looks_like_a_name(word) and not re.search(r"([^./0-9])\1\1|\.\.[^/]|--|__", word)
    if is_no_board or (word.lower().endswith(_SUFFIXES) and "\n" not in word):
        raise _missing(word)
    return Source(word)


def refuse_missing_file(word: str) -> None:
    """For a word that is no puzzle: where it looks like a file's name, say that the file is missing."""
    if word != STDIN and not is_path(word) and _looks_like_a_name(word):
        raise _missing(word)


def _read_puzzles(args: Namespace, words: Sequence[str]) -> list[Puzzle]:
    options = flags.kind_options(args, "read")
    if not words:
        if (blank := args.kind.blank(**options)) is not None:
            if _is_piped_by_hand():
                say("starting from the empty board; give - as INPUT to read what is piped in")
            return [blank]
        if sys.stdin is None or sys.stdin.isatty():
            raise PuzzleError(f"missing INPUT: a file, - for standard input, or the {args.kind.name} puzzle itself")
        words = [STDIN]
    puzzles = []
    for word in words:
        if is_path(word) or ".xmpuzzle#" in word.lower():  # one problem of a BurrTools file
            puzzles += loading.load(word, args.kind, **options)
            continue
        try:
            puzzles += loading.read_puzzles(read_source(word), args.kind, **options)
        except PuzzleError:
            refuse_missing_file(word)
            raise
    return puzzles


def _looks_like_a_name(word: str) -> bool:
    if len(word) > 255 or not _LIKE_A_NAME.fullmatch(word) or re.search(r"/\d+/\d+/", word):  # a URL less its start
        return False
    return bool(re.search(r"[a-z]{2}", word)) and len(set(word.lower()) - set("xoi.-_ /")) > 1


def _is_piped_by_hand() -> bool:
    """A script's standard input is often a pipe that is meant for nobody; at a terminal it is meant for us."""
    return bool(sys.stdin and sys.stderr) and sys.stderr.isatty() and not sys.stdin.isatty()


def _missing(path: str) -> OSError:
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
