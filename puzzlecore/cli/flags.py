"""The flags that commands share, so that each is spelt, explained and checked in one way."""

from __future__ import annotations

import argparse
import math
import os
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from puzzlecore.cli.console import show
from puzzlecore.core.errors import PuzzleError, closest, quoted
from puzzlecore.core.files import stream_named
from puzzlecore.core.limits import MAX_THREADS, whole_number, width_and_height

if TYPE_CHECKING:
    from puzzlecore.core.kind import Kind, Use

# Listed in --help. Left as the default it stands for every format that `save` knows, listed here or not.
SUFFIXES = (".txt", ".json", ".svg", ".png", ".pdf", ".html", ".xmpuzzle")
_PAGE_FLAGS = ("answers", "title", "paper", "rows", "columns", "letters", "font", "press", "large_print")


class HelpShown(Exception):
    """--help was given and answered, so there is nothing more to do."""


class Parser(argparse.ArgumentParser):
    """Takes flags anywhere among the words, and raises PuzzleError where argparse would print its usage and exit."""

    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        # An abbreviation that works today would stop working when a like flag is added.
        super().__init__(
            prog, None, description, epilog, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
        )

    def has_flag(self, flag: str) -> bool:
        return flag in self._option_string_actions

    def takes_value(self, flag: str) -> bool:
        return self.has_flag(flag) and self._option_string_actions[flag].nargs != 0

    def shorten_usage(self) -> None:
        """The words alone, since the flags are listed below them."""
        forms: dict[object, str] = {"?": "[{}]", "*": "[{}...]", "+": "{}..."}
        words = [
            forms.get(word.nargs, "{}").format(word.metavar or word.dest) for word in self._get_positional_actions()
        ]
        self.usage = " ".join([self.prog, *words, "[flags]"])

    def parse_words(self, words: Sequence[str]) -> argparse.Namespace:
        args, extra = self.parse_known_intermixed_args(words)
        if extra:
            self._refuse(extra)
        return args

    def _refuse(self, extra: list[str]) -> NoReturn:
        flag = next((word.partition("=")[0] for word in extra if word.startswith("-") and word != "-"), None)
        if flag is None:
            self.error(f"one word too many: {quoted(extra[0])}")
        guess = closest(flag, self._option_string_actions)
        self.error(f"unknown flag {quoted(flag)}" + (f"; did you mean {guess}?" if guess else ""))

    def error(self, message: str) -> NoReturn:
        message = message.removeprefix("argument ").replace("the following arguments are required:", "missing")
        raise PuzzleError(message if message.endswith("?") else f"{message} (see {self.prog} --help)")

    def print_help(self, file: object = None) -> NoReturn:
        show(self.format_help())
        raise HelpShown


def checked(convert: Callable[[str], object]) -> Callable[[str], object]:
    """`convert` as a flag's type. argparse would drop a PuzzleError's message."""

    def convert_word(word: str) -> object:
        try:
            return convert(word)
        except PuzzleError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        except ValueError:
            expected = {int: "a whole number", float: "a number"}.get(convert, "another value")  # type: ignore[call-overload]
            raise argparse.ArgumentTypeError(f"expected {expected}, not {quoted(word)}") from None

    return convert_word


def number(least: int = 0, most: int | None = None) -> Callable[[str], object]:
    """The type of a flag that takes a whole number."""
    to_int = checked(int)
    return checked(lambda word: whole_number(to_int(word), "it", least, most))


def add_inputs(parser: argparse.ArgumentParser, *, many: bool = True) -> None:
    """`args.inputs`, a list; or without `many`, `args.input`, which may be None."""
    about = "a file, - for standard input, or the puzzle itself (a line, a game ID, a URL)"
    if many:
        parser.add_argument("inputs", metavar="INPUT", nargs="*", default=[], help=about)
    else:
        parser.add_argument("input", metavar="INPUT", nargs="?", help=about)


def add_output(parser: argparse.ArgumentParser, suffixes: Collection[str] = SUFFIXES) -> None:
    """`args.output`. Call `check_output` before the work starts."""
    parser.add_argument("-o", "--output", metavar="FILE", help=f"write a file, by suffix: {' '.join(suffixes)}")


def check_output(path: str | None, suffixes: Collection[str] | None = SUFFIXES, **page: Any) -> None:
    """Refuse now a file that could not be written after the search. With `suffixes` None, any will do."""
    if path is None:
        return
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path):
        raise PuzzleError("this is a folder; -o takes a file's name", path)
    if not os.path.isdir(folder) and not os.path.exists(path):  # a device such as NUL is in no folder
        raise PuzzleError(f"there is no folder {quoted(os.path.dirname(path))}", path)
    if suffixes is SUFFIXES:
        from puzzlecore.render import check_save

        check_save(path, **page)
    elif suffixes is not None and os.path.splitext(path)[1].lower() not in suffixes:
        raise PuzzleError(f"the suffix says what to write; choose from {', '.join(suffixes)}", path)
    is_replaced = stream_named(path) is None and (os.path.isfile(path) or not os.path.exists(path))
    if is_replaced and not os.access(folder, os.W_OK):
        raise PuzzleError("its folder cannot be written to", path)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def add_timeout(parser: argparse.ArgumentParser, what: str = "the search") -> None:
    parser.add_argument("--timeout", metavar="SECONDS", type=_seconds, help=f"give up on {what} after this long")


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", metavar="N", type=number(1, MAX_THREADS), help="cores to use (default: all)")


def add_limit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--limit", metavar="N", type=number(1), help="stop after this many solutions")


def add_seed(parser: argparse.ArgumentParser) -> None:
    """`args.seed`, or None; `chosen_seed` fills it in."""
    seed = number(-(1 << 63), (1 << 64) - 1)
    parser.add_argument("--seed", metavar="N", type=seed, help="the same seed always gives the same result")


def chosen_seed(args: argparse.Namespace) -> int:
    """The seed given, or a new one that is short enough to type. `results.say_seed` tells the user a new one."""
    return int.from_bytes(os.urandom(4), "little") if args.seed is None else int(args.seed)


def add_size(parser: argparse.ArgumentParser) -> None:
    """`args.size`: (width, height), or None."""
    about = "one number, or width then height as in 10x5"
    parser.add_argument("--size", metavar="WxH", type=checked(width_and_height), help=about)


def add_difficulty(parser: argparse.ArgumentParser) -> None:
    """`args.difficulty`: a list, or None."""
    about = "a level that 'puzzlecore kinds' lists, or several with commas"
    parser.add_argument("--difficulty", metavar="LEVEL", type=lambda word: word.replace(",", " ").split(), help=about)


def add_count(parser: argparse.ArgumentParser, most: int | None = None, default: int = 1) -> None:
    about = f"how many puzzles (default: {default})"
    parser.add_argument("-n", dest="count", metavar="N", type=number(1, most), default=default, help=about)


def add_page(parser: argparse.ArgumentParser, *, answers: bool = True, printing: bool = True) -> None:
    """The flags that `page_options` hands to `puzzlecore.save`."""
    group = parser.add_argument_group("pages and pictures")
    if answers:
        group.add_argument("--answers", action=argparse.BooleanOptionalAction, help="add the answers")
    group.add_argument("--title", metavar="TEXT", help="a heading for the pages")
    group.add_argument("--paper", metavar="NAME", help="a4, a5, letter, or a size such as 8x10 or 148x210mm")
    group.add_argument("--rows", metavar="N", type=number(1), help="rows of boards on a page")
    group.add_argument("--columns", metavar="N", type=number(1), help="boards side by side")
    group.add_argument("--letters", action="store_true", default=None, help="mark the pieces with their letters")
    group.add_argument("--font", metavar="FILE", help="a TrueType font for the lettering")
    if printing:
        add_print(group)


def add_print(parser: argparse._ActionsContainer) -> None:
    """`args.press` and `args.large_print`: True, or None."""
    parser.add_argument("--press", action="store_true", default=None, help="keep a PDF to a print service's rules")
    parser.add_argument("--large-print", action="store_true", default=None, help="fill a PDF's pages with large boards")


def page_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for `puzzlecore.save` that were given."""
    return {name: value for name in _PAGE_FLAGS if (value := getattr(args, name, None)) is not None}


def add_format(parser: argparse.ArgumentParser) -> None:
    about = "text, json, board, or an exchange format that 'puzzlecore kinds KIND' lists"
    parser.add_argument("--format", metavar="NAME", help=about)


def formats_of(kind: Kind) -> tuple[str, ...]:
    return ("text", "json", "board", *kind.formats)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def refuse_together(args: argparse.Namespace, name: str, others: Sequence[str]) -> None:
    for other in others:
        if getattr(args, name, None) and getattr(args, other, None):
            raise PuzzleError(f"{flag_of(name)} cannot be given with {flag_of(other)}")


def add_kind_options(parser: Parser, kind: Kind, uses: Collection[Use]) -> None:
    group = parser.add_argument_group(f"for {kind.name}".replace("%", "%%"))
    for option in kind.options:
        flag, about = flag_of(option.name), option.help.replace("%", "%%")
        if parser.has_flag(flag) or not set(option.uses) & set(uses):
            continue
        if option.convert is None:
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=about)
        else:
            group.add_argument(flag, metavar=option.metavar, type=checked(option.convert), help=about)


def kind_options(args: argparse.Namespace, use: Use) -> dict[str, Any]:
    """The kind's own keyword arguments for this use, where their flags were given."""
    names = [option.name for option in args.kind.options if use in option.uses]
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}


def _seconds(word: str) -> float:
    try:
        seconds = float(word)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise argparse.ArgumentTypeError(f"expected a number of seconds, not {quoted(word)}")
    return seconds
