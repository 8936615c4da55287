"""The puzzlecore command: finds the command that was named, gives it its flags and runs it."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from puzzlecore import __version__
from puzzlecore.cli import commands, flags, special, windows
from puzzlecore.cli.console import DONE, run_command, show
from puzzlecore.core.errors import PuzzleError, unknown_name
from puzzlecore.core.kind import Kind
from puzzlecore.core.registry import find_kind

_FIRST = ("solve", "count", "check", "hint", "grade", "generate", "draw")
_HELP = """\
usage: puzzlecore COMMAND [KIND] [INPUT...] [flags]

Solve, count, generate and print puzzles.

commands:
{commands}

examples:
  puzzlecore solve iqfit
  puzzlecore generate sudoku --difficulty hard | puzzlecore solve sudoku
  puzzlecore generate slitherlink -n 12 -o book.pdf

'puzzlecore COMMAND --help' lists a command's flags, and
'puzzlecore COMMAND KIND --help' adds the kind's own.

exit status: 0 done, 1 no solution or a wrong answer, 2 bad input,
3 out of time, 70 an unexpected error, 130 interrupted
"""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    return run_command("puzzlecore", lambda: _dispatch(words))


def command_names() -> list[str]:
    import pkgutil

    names = sorted(module.name for module in pkgutil.iter_modules(commands.__path__) if module.name[0] != "_")
    return sorted(names, key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST))


def build_parser(name: str, words: Sequence[str] = ()) -> flags.Parser:
    """A command's parser, with the flags of the kind that `words` name."""
    command = _command(name)
    summary, _, details = (command.__doc__ or "").partition("\n")
    parser = flags.Parser(f"puzzlecore {name}", summary, _wrapped(details))
    uses = getattr(command, "KIND_OPTIONS", None)
    if uses is not None:
        word = parser.add_argument("kind", metavar="KIND", help="one of 'puzzlecore kinds', or a game file")
    command.add_arguments(parser)
    if uses is not None and (kind := _named_kind(parser, words)):
        word.type = lambda _: kind  # a game file is read once
        for add_arguments in special.hooks(kind, f"{name}_arguments"):
            add_arguments(parser)
        flags.add_kind_options(parser, kind, uses)
    parser.shorten_usage()
    return parser


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if not words or words[0] in ("-h", "--help"):
        summaries = [(name, (_command(name).__doc__ or "").partition("\n")[0]) for name in command_names()]
        show(_HELP.format(commands="\n".join(f"  {name:<10}{summary}" for name, summary in summaries)))
        return DONE
    name, *words = words
    if name in ("-V", "--version"):
        show(f"puzzlecore {__version__}")
        return DONE
    try:
        args = build_parser(name, words).parse_words(words)
    except flags.HelpShown:
        return DONE
    if sys.platform == "win32" and hasattr(args, "inputs"):
        args.inputs = windows.with_wildcards_expanded(args.inputs)
    command = _command(name)
    for take_over in special.hooks(args.kind, name) if hasattr(command, "KIND_OPTIONS") else ():
        if (status := take_over(args)) is not None:
            return status
    return int(command.run(args))


def _wrapped(help_text: str) -> str:
    """Prose fitted to a terminal. Paragraphs with indented lines are examples, and stay as they are."""
    paragraphs = help_text.strip().split("\n\n")
    return "\n\n".join(
        text if "\n " in f"\n{text}" else textwrap.fill(text, 79, break_on_hyphens=False) for text in paragraphs
    )


def _command(name: str) -> ModuleType:
    path = f"{commands.__name__}.{name}"
    if name.isascii() and name.isalpha():
        try:
            return import_module(path)
        except ModuleNotFoundError as error:
            if error.name != path:
                raise
    raise PuzzleError(unknown_name("command", name, command_names()))


def _named_kind(parser: flags.Parser, words: Sequence[str]) -> Kind | None:
    """The kind has flags of its own, so it has to be found before the flags can be parsed."""
    failure = None
    for before, word in zip(["", *words], words, strict=False):
        if word.startswith("-") or parser.takes_value(before):
            continue
        try:
            return find_kind(word)
        except PuzzleError as error:
            if error.file is None and os.path.exists(word) and not word.endswith(".py"):
                error = PuzzleError(f"the kind comes before the file, as in: {parser.prog} sudoku {word}")
            # After a flag that is not known yet, the word may be that flag's value.
            failure = failure or error
            if not before.startswith("-") or parser.has_flag(before):
                raise error from None
    if failure:
        raise failure
    return None
