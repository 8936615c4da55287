"""usage: iqfit [flags]

Solve IQ FIT, or any packing game. The flags are those of the C program of the same name.

  -g GAME      a game file, or a bundled game's name (default: iqfit)
  -p N         print every Nth solution; 0 for none (default: 1000, and 1 with -S)
  -t N         stop after N solutions; with -P, after N boards
  -o FILE      write every solution as a line
  -S FILE      solve each example in a file
  -D LETTERS   leave these pieces out
  -s           one solution of each symmetric class
  -O0          allow gaps
  -O1          no gaps, and no pruning of them
  -O2          prune sealed gaps of 1 to 3 cells
  -O3          also those that no piece fits
  -O4          also those of a size that no set of pieces adds up to (the default; -O6 is the same)
  -d           show each step of a depth-first search
  -v           print the nodes that each level of pruning saves
  -i FILE      for each cell, the sum of 2^n over the pieces that cover it in some line
  -i FILE -P OUT [-r ROWS] [-c COLUMNS]
               a PDF of the file's boards, 5 x 4 to an A4 page
  --title TEXT, --paper NAME, --letters, --answers
               for -P: a heading; a4, letter or 6x9; letters on the pieces; answers at the back
  --threads N, --timeout SECONDS
  -h           this help
"""

from __future__ import annotations

import gc
import os
import sys

from puzzlecore.cli.console import DONE, NO_SOLUTION, is_closed_pipe, run_command, show
from puzzlecore.cli.getopt import split_flags
from puzzlecore.core.errors import PuzzleError, SearchTimeout, printable, quoted
from puzzlecore.core.running import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import BinaryIO, NoReturn

    from puzzlecore.packing.game import Game

_SHORT_FLAGS = "g:p:t:o:S:D:O:i:P:r:c:sdvh"
_LONG_FLAGS = ("threads=", "timeout=", "title=", "paper=", "letters", "answers", "help")
_NEEDS = {"-P": "-i", **dict.fromkeys(("-r", "-c", "--title", "--paper", "--letters", "--answers"), "-P")}
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def command() -> NoReturn:
    """The installed program. Collecting garbage during imports and taking Python apart would be a tenth of its time."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os._exit(main())  # every file is closed by now, and both streams are flushed


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("iqfit", lambda: _run(Flags(sys.argv[1:] if argv is None else argv)))


class Flags(dict[str, str]):
    """The command line, by getopt: argparse would take longer to load than IQ FIT takes to count."""

    def __init__(self, words: Sequence[str]) -> None:
        try:
            pairs, extra = split_flags(words, _SHORT_FLAGS, _LONG_FLAGS)
        except PuzzleError as error:
            raise PuzzleError(f"{error} (see iqfit -h)") from None
        if extra:
            raise PuzzleError(f"{quoted(extra[0])} follows no flag (see iqfit -h)")
        super().__init__(pairs)
        self["-D"] = "".join(value for flag, value in pairs if flag == "-D")
        for flag, needed in _NEEDS.items():
            if flag in self and needed not in self:
                raise PuzzleError(f"{flag} goes with {needed}")
        for flag in ("-S", "-o"):
            if flag in self and "-i" in self:
                raise PuzzleError(f"{flag} cannot be given with -i")

    def number(self, flag: str, default: int, least: int = 0) -> int:
        word = self.get(flag)
        if word is not None and not (word.isdecimal() and len(word) < 30 and int(word) >= least):
            raise PuzzleError(f"{flag} takes a whole number from {least}, not {quoted(word)}")
        return default if word is None else int(word)

    def seconds(self, flag: str) -> float | None:
        try:
            return float(self[flag]) if flag in self else None
        except ValueError:
            raise PuzzleError(f"{flag} takes a number of seconds, not {quoted(self[flag])}") from None


def _run(flags: Flags) -> int:
    if "-h" in flags or "--help" in flags:
        show(__doc__)
        return DONE
    from puzzlecore.packing.game import load_game

    game = load_game(flags.get("-g", "iqfit"))
    if "-i" in flags:
        from puzzlecore.cli import iqfit_boards

        return iqfit_boards.write_pdf(game, flags) if "-P" in flags else iqfit_boards.show_coverage(game, flags)
    enumeration = _Enumeration(game, flags)
    if "-o" not in flags:
        return enumeration.run_all(None)
    from puzzlecore.core.files import replacing

    try:
        with replacing(flags["-o"], in_bulk=True) as file:
            return enumeration.run_all(file)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        if os.path.exists(flags["-o"]) and not os.path.isfile(flags["-o"]):
            raise  # -o is the pipe itself
        raise PuzzleError("not written, since the output was closed before the end", flags["-o"]) from None


class _Enumeration:
    def __init__(self, game: Game, flags: Flags) -> None:
        from puzzlecore.packing.search.problem import ALL_PRUNING

        self._game, self._flags = game, flags
        self._every = flags.number("-p", 1 if "-S" in flags else 1000)
        self._limit = flags.number("-t", 0) or None
        level = flags.number("-O", ALL_PRUNING)
        self._gaps, self._pruning = level == 0, min(level, ALL_PRUNING)
        self._without = game._letters(flags["-D"])
        self._run = Run(flags.seconds("--timeout"), flags.number("--threads", 0, 1) or None)
        self._found = 0

    def run_all(self, file: BinaryIO | None) -> int:
        if "-S" not in self._flags:
            return DONE if self._solve((), self._without, self._gaps, file, closing_line=True) else NO_SOLUTION
        from puzzlecore.cli.letter_boards import LetterBoards
        from puzzlecore.core.loading import load
        from puzzlecore.packing.kinds import GameKind
        from puzzlecore.packing.puzzle import PackingPuzzle

        kind, status = GameKind(self._game.kind, self._game), DONE
        for example in load(self._flags["-S"], kind, without=self._without, gaps=self._gaps):
            assert isinstance(example, PackingPuzzle)
            self._game = example.game
            start = LetterBoards(self._game._layout).text_of_rows(example._placed)
            show(f"{printable(example.title)}\n{start}\n")
            if not self._solve(example._placed, example.without, example.gaps, file, closing_line=False):
                reason, status = example.why_unsolvable(), NO_SOLUTION
                show(f"no solution: {printable(reason)}" if reason else "no solution")
            show("-" * 20)
        return status

    def _solve(
        self, placed: tuple[int, ...], without: str, gaps: bool, file: BinaryIO | None, closing_line: bool
    ) -> int:
        from puzzlecore.packing.search.search import Search

        game, flags = self._game, self._flags
        search = Search(game._layout, placed, without, gaps, distinct="-s" in flags, pruning=self._pruning)
        if not search.task.is_feasible and (mismatch := game._area_mismatch(without, gaps)):
            raise mismatch
        self._found = 0
        if "-d" in flags:
            from puzzlecore.cli.iqfit_insight import traced_lines

            self._take(traced_lines(search, self._limit, self._run), file)
        elif file is not None or self._every:
            self._take(game._lines(search, self._limit, self._run), file)
        else:
            self._found = search.count(self._limit, self._run)
        if "-v" in flags:
            from puzzlecore.cli.iqfit_insight import show_statistics

            show_statistics(search, self._run)
        if closing_line:
            # The original counts dead ends that its pruning missed as invalid solutions; here there are none.
            show(f"total solutions {self._found}, invalid solutions 0")
        return self._found

    def _take(self, batches: Iterable[bytes], file: BinaryIO | None) -> None:
        stride = self._game._layout.line_length + 1
        if self._every:
            from puzzlecore.cli.letter_boards import LetterBoards

            boards = LetterBoards(self._game._layout)
        try:
            for lines in batches:
                if file is not None:
                    file.write(lines)
                count = len(lines) // stride
                for index in range(-(self._found + 1) % self._every, count, self._every) if self._every else ():
                    line = lines[index * stride : (index + 1) * stride - 1].decode()
                    show(f"solution {self._found + index + 1}\n{boards.text(line)}\n")
                self._found += count
        except SearchTimeout as timeout:
            timeout.found = self._found
            raise
