"""Play puzzles in a browser.

With no INPUT it makes new ones. The page is one file that needs no network: -o keeps it, ready to send on.

examples:
  puzzlecore play sudoku --difficulty easy
  puzzlecore play iqlove --setup
  puzzlecore play kixote --tourist --size 6
  puzzlecore play zukei -n 20 --title "Shape hunt" -o shapes.html --no-open
"""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.console import DONE, say, show
from puzzlecore.cli.families import family_of
from puzzlecore.core.errors import PuzzleError, SearchTimeout, printable
from puzzlecore.core.files import replacing
from puzzlecore.core.play import MAX_PLAYED_PUZZLES, SET_UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle
    from puzzlecore.render.play_data import PageData, Sheet

KIND_OPTIONS = ("generate", "read")

_USUAL_COUNT = 5
_MODES = {
    "setup": ("packing", "for packing games: put down a challenge from your booklet, then play it or copy it as text"),
    "tourist": ("paths", "for kixote, hidato and numbrix: walk a tour of your own"),
    "explorer": ("paths", "for kixote, hidato and numbrix: hide numbers and see what else fits"),
    "reveal": ("zukei", "for zukei: scatter dots, and step through the shapes among them"),
}


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_inputs(parser)
    flags.add_size(parser)
    flags.add_difficulty(parser)
    flags.add_count(parser, MAX_PLAYED_PUZZLES, _USUAL_COUNT)
    parser.set_defaults(count=None)
    flags.add_seed(parser)
    for mode, (_, about) in _MODES.items():
        parser.add_argument(f"--{mode}", action="store_true", help=about)
    flags.add_output(parser, (".html",))
    parser.add_argument("--open", action=BooleanOptionalAction, default=True, help="open the page (default: yes)")
    parser.add_argument("--title", metavar="TEXT", default="", help="a heading for the page")
    parser.add_argument("--answers", action="store_true", help="add the tabs that show each answer")
    parser.add_argument("--hints", action=BooleanOptionalAction, default=True, help="offer hints (default: yes)")
    flags.add_timeout(parser)
    flags.add_threads(parser)


def run(args: Namespace) -> int:
    from puzzlecore.render import check_save
    from puzzlecore.render.html import to_html

    mode = _mode(args)
    flags.check_output(args.output, (".html",))
    check_save(args.output or "play.html", title=args.title)
    seed = flags.chosen_seed(args)
    bare_board = None if args.inputs else {"tourist": _tourist, "setup": _set_up}.get(mode)
    days_board = None if bare_board else _days_board(args)
    data = _bare_data(args, bare_board(args)) if bare_board else _data(args, days_board or _puzzles(args, seed))
    page = to_html(data, args.title, SET_UP if mode == "setup" else mode.capitalize()).encode()
    path = _write(args.output, page) if args.output else _keep(data, page)
    show(printable(path))
    if not (args.inputs or bare_board or days_board):
        results.say_seed(args, seed)
        if family_of(args.kind) == "packing":
            say(f'for a challenge from your booklet, choose "{SET_UP}" on the page, or add --setup')
    if args.open:
        import webbrowser

        if not webbrowser.open(Path(path).resolve().as_uri()):
            say("no browser could be started; open that file in one")
    return DONE


def _mode(args: Namespace) -> str:
    flags.refuse_together(args, "tourist", ("explorer",))
    chosen = [mode for mode in _MODES if getattr(args, mode)]
    for mode in chosen:
        family, about = _MODES[mode]
        if family_of(args.kind) != family:
            raise PuzzleError(f"--{mode} is {about.partition(':')[0]}, not {args.kind.name}")
    return chosen[0] if chosen else ""


def _refuse_unused(args: Namespace, names: list[str], where: str) -> None:
    for name in names:
        if getattr(args, name, None) is not None:
            raise PuzzleError(f"{flags.flag_of(name)} has no meaning {where}")


def _days_board(args: Namespace) -> list[Puzzle] | None:
    """A calendar's own puzzle is the day's empty board, unless challenges are asked for."""
    is_dated = any(option.name == "date" for option in args.kind.options)
    if args.inputs or not is_dated or any(value is not None for value in (args.difficulty, args.count, args.seed)):
        return None
    blank = args.kind.blank(**flags.kind_options(args, "read"))
    return None if blank is None else [blank]


def _puzzles(args: Namespace, seed: int) -> list[Puzzle]:
    from puzzlecore.core.generating import generate_many

    reading, making = flags.kind_options(args, "read"), flags.kind_options(args, "generate")
    if args.inputs:
        unused = [name for name in ("size", "difficulty", "count", "seed", *making) if name not in reading]
        _refuse_unused(args, unused, "for puzzles that are given")
        return inputs.read_puzzles(args)
    if args.reveal and "inclusive" in reading:
        from puzzlecore.zukei.play import read_inclusively

        return read_inclusively(_puzzles(Namespace(**vars(args) | {"inclusive": None}), seed), reading["inclusive"])
    _refuse_unused(args, [name for name in reading if name not in (*making, "size")], "without INPUT")
    count = args.count or _USUAL_COUNT
    if args.reveal and not (args.difficulty or making):
        from puzzlecore.core.randomness import Random
        from puzzlecore.zukei.generating import scattered

        random, (width, height) = Random(seed), args.size or (5, 5)
        return [scattered(width, height, random) for _ in range(count)]
    limits = {"threads": args.threads, "timeout": args.timeout}
    try:
        return generate_many(
            args.kind, count, size=args.size, difficulty=args.difficulty, seed=seed, **limits, **making
        )
    except SearchTimeout as error:
        error.found = None
        raise


def _data(args: Namespace, puzzles: list[Puzzle]) -> PageData:
    from puzzlecore.render.document import Entry, Help
    from puzzlecore.render.play_data import data_of

    entries = [Entry(puzzle, 0, puzzle.solve(timeout=args.timeout) if args.answers else None) for puzzle in puzzles]
    return data_of(entries, Help(args.hints, args.explorer, args.reveal), args.timeout, args.threads)


def _bare_data(args: Namespace, sheet: Sheet) -> PageData:
    from puzzlecore.render.play_data import PageData

    data = PageData(args.hints)
    data.add(sheet)
    return data


def _tourist(args: Namespace) -> Sheet:
    from puzzlecore.paths.play import tourist
    from puzzlecore.render.play_data import Sheet

    _refuse_unused(args, ["difficulty", "count", "seed", "holes"], "with --tourist")
    (width, height), move = args.size or (8, 8), args.kind.move
    label = "Tour" if move == "orthogonal" else f"{move.capitalize()}'s tour"
    return Sheet(label, "", "", (tourist(width, height, move),))


def _set_up(args: Namespace) -> Sheet:
    from puzzlecore.render.play_data import Sheet

    _refuse_unused(args, ["difficulty", "count", "seed"], "with --setup")
    blank = args.kind.blank(**flags.kind_options(args, "read"))
    if blank is None:
        raise PuzzleError(f"give a game's file in place of {args.kind.name!r}")
    return Sheet(blank.game.name, "", "", (blank._set_up(),))


def _write(path: str, page: bytes) -> str:
    with replacing(path) as file:
        file.write(page)
    return path


def _keep(data: PageData, page: bytes) -> str:
    """Some browsers keep a page's storage by its path, so the same puzzles always get the same one."""
    from hashlib import sha256
    from tempfile import mkstemp

    words = re.findall("[a-z0-9]+", min(data.labels).lower())[:4] or ["puzzles"]
    name = "-".join([*(word[:20] for word in words), sha256("".join(data.ids).encode()).hexdigest()[:12]])
    try:
        folder = _cache_folder() / "puzzlecore"
        folder.mkdir(0o700, parents=True, exist_ok=True)
        return _write(str(folder / f"{name}.html"), page)
    except (OSError, RuntimeError) as error:  # the second is for a user with no home
        say(f"your cache folder cannot be used ({printable(str(error))}), so progress may not last; -o picks a place")
    handle, path = mkstemp(".html", "puzzlecore-")  # other users share that folder, so the name must be random
    os.close(handle)
    return _write(path, page)


def _cache_folder() -> Path:
    named = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", "")
    if os.path.isabs(named):
        return Path(named)
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
