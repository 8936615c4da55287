"""Make a class set: a different sheet for each pupil, and a key.

Every sheet has the same mix of levels, its rules, a line for a name and date, and its number. No puzzle comes twice.
--with adds another kind to each sheet; in its quotes go the kind, --puzzles, --size, --difficulty and its own flags.

examples:
  puzzlecore sheets sudoku -n 28 --size 6 --difficulty easy,medium -o class.pdf
  puzzlecore sheets zukei -n 28 --puzzles 4 --with "hidato --size 5 --puzzles 2" -o class.pdf
"""

from __future__ import annotations

import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from puzzlecore.cli import flags, results
from puzzlecore.cli.console import DONE
from puzzlecore.core.errors import PuzzleError, SearchTimeout, quoted
from puzzlecore.core.generating import generate, generate_many
from puzzlecore.core.registry import find_kind
from puzzlecore.core.running import Run
from puzzlecore.render.limits import MAX_PUZZLES_ON_A_SHEET, MAX_SHEETS

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle

KIND_OPTIONS = ("generate",)
_USUAL_SHEETS, _USUAL_PUZZLES = 30, 6


def add_arguments(parser: ArgumentParser) -> None:
    about = f"how many sheets (default: {_USUAL_SHEETS})"
    parser.add_argument("-n", dest="sheets", metavar="N", type=flags.number(1, MAX_SHEETS), help=about)
    _add_part(parser)
    parser.add_argument("--with", dest="others", metavar='"KIND FLAGS"', action="append", help="add another kind")
    flags.add_seed(parser)
    flags.add_output(parser, (".pdf",))
    flags.add_timeout(parser, "making the puzzles")
    flags.add_threads(parser)
    flags.add_page(parser, printing=False)


def run(args: Namespace) -> int:
    from puzzlecore.render import check_save, save_sheets

    if args.output is None:
        raise PuzzleError("say where the sheets go, as in -o class.pdf")
    page = flags.page_options(args)
    flags.check_output(args.output, (".pdf",))
    check_save(args.output, **page)
    parts = [args, *map(_other_part, args.others or ())]
    shares = [_share(part, max(_USUAL_PUZZLES // len(parts), 1)) for part in parts]
    seed, sheets = flags.chosen_seed(args), args.sheets or _USUAL_SHEETS
    maker = _Maker(seed, Run(args.timeout, args.threads))
    puzzles = [
        puzzle
        for part, share in zip(parts, shares, strict=True)
        for level, count in share.items()
        for puzzle in maker.new(part, level, count * sheets)
    ]
    save_sheets(puzzles, args.output, sheets, timeout=args.timeout, **page)
    results.say_seed(args, seed)
    return DONE


def _add_part(parser: ArgumentParser) -> None:
    about = f"puzzles of this kind on each sheet (default: about {_USUAL_PUZZLES} in all)"
    parser.add_argument("--puzzles", metavar="N", type=flags.number(1, MAX_PUZZLES_ON_A_SHEET), help=about)
    flags.add_size(parser)
    flags.add_difficulty(parser)


def _words(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash parts folders there
    return list(lexer)


def _other_part(text: str) -> Namespace:
    try:
        name, *words = _words(text) or [""]
        parser, kind = flags.Parser("puzzlecore sheets", ""), find_kind(name)
        _add_part(parser)
        flags.add_kind_options(parser, kind, ["generate"])
        return Namespace(kind=kind, **vars(parser.parse_words(words)))
    except ValueError as error:
        raise PuzzleError(f"--with {quoted(text)}: {error}") from None


def _share(part: Namespace, usual: int) -> Counter[str | None]:
    """How many puzzles of each level a sheet has."""
    levels = part.difficulty or [None]
    generate_many(part.kind, 0, size=part.size, difficulty=part.difficulty, **flags.kind_options(part, "generate"))
    count = part.puzzles or max(usual // len(levels), 1) * len(levels)
    if count < len(levels):
        raise PuzzleError(f"{len(levels)} levels of {part.kind.name} need --puzzles {len(levels)} or more")
    return Counter(islice(cycle(levels), count))


class _Maker:
    """Makes batch after batch from one seed, and no puzzle twice."""

    def __init__(self, seed: int, run: Run) -> None:
        from puzzlecore.core.randomness import Random

        self._random, self._run = Random(seed), run
        self._seen: set[tuple[str, Hashable]] = set()

    def new(self, part: Namespace, level: str | None, wanted: int) -> list[Puzzle]:
        recipe = {"size": part.size, "seed": self._random.next_word(), **flags.kind_options(part, "generate")}
        # Left to itself, a small board may settle for an easier level on some sheets only.
        level = level or generate(part.kind, timeout=self._run.seconds_left, **recipe).difficulty or None
        count = wanted
        while len(fresh := list(self._unseen(part, count, {**recipe, "difficulty": level}))) < wanted:
            count += wanted - len(fresh)
        self._seen.update((puzzle.kind, puzzle._fingerprint()) for puzzle in fresh[:wanted])
        return fresh[:wanted]

    def _unseen(self, part: Namespace, count: int, recipe: dict[str, Any]) -> Iterator[Puzzle]:
        run = self._run
        try:
            batch = generate_many(part.kind, count, threads=run.threads, timeout=run.seconds_left, **recipe)
        except SearchTimeout:
            raise SearchTimeout(f"time ran out while making the {part.kind.name} puzzles") from None
        return (puzzle for puzzle in batch if (puzzle.kind, puzzle._fingerprint()) not in self._seen)
