"""List a packing game's starts that have exactly one solution.

Each is a line: the pieces' letters, _ elsewhere, then its number of solutions. With --solutions the starts are unique
within that file; if it holds only some of the game's solutions, a start may have others.

examples:
  puzzlecore starts iqfit --pieces 2 --distinct -o starts.txt
  puzzlecore starts iqlove --minimal --limit 20 -o starts.pdf
  puzzlecore starts iqfit --counts
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from puzzlecore.cli import flags, results
from puzzlecore.cli.console import DONE, say
from puzzlecore.core.errors import PuzzleError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a bundled packing game, or a game file")
    parser.add_argument("--pieces", metavar="K", type=flags.number(1), help="how many pieces a start has")
    parser.add_argument("--distinct", action="store_true", help="one of each class under the game's symmetries")
    parser.add_argument("--minimal", action="store_true", help="only those from which no piece can be dropped")
    parser.add_argument("--counts", action="store_true", help="every one-piece start, with its number of solutions")
    parser.add_argument("--solutions", metavar="FILE", help="look among these solutions, not among all of the game's")
    parser.add_argument("--without", metavar="LETTERS", default="", help="leave out the pieces with these letters")
    parser.add_argument("--size", metavar="WxH", help="another box for the pieces, as in 12x5 or 5x4x3")
    parser.add_argument("--date", help="a calendar's day, as in 2026-01-25 (default: today)")
    parser.add_argument("--limit", metavar="N", type=flags.number(1), help="only the first N")
    flags.add_output(parser)
    flags.add_json(parser)
    flags.add_timeout(parser)
    flags.add_threads(parser)
    flags.add_page(parser)


def run(args: Namespace) -> int:
    from puzzlecore.cli.iqfit_boards import printable_boards
    from puzzlecore.packing.game import load_game

    flags.refuse_together(args, "counts", ("pieces", "distinct", "minimal"))
    flags.refuse_together(args, "json", ("output",))
    if not (args.pieces or args.minimal or args.counts):
        raise PuzzleError("choose --pieces K, --minimal or --counts")
    is_text = args.output is None or args.output.lower().endswith(".txt")
    flags.check_output(args.output, (".txt",) if is_text or args.counts else flags.SUFFIXES, **flags.page_options(args))
    game = load_game(args.game, size=args.size, date=args.date)
    options = {name: getattr(args, name) for name in ("solutions", "without", "threads", "timeout")}
    if args.solutions is not None:
        say(f"note: this is among the boards in {args.solutions}, which may not be all of the game's solutions")
    if args.counts:
        tallies = game.one_piece_starts(**options)[: args.limit]
        _put_lines((f"{_line_of(start.start, game._layout.blank)} {count}" for start, count in tallies), args)
        return DONE
    starts = game.unique_starts(args.pieces, distinct=args.distinct, minimal=args.minimal, **options)
    if not is_text:
        results.save(printable_boards(starts[: args.limit], "--limit"), args)
    elif args.output is not None:
        starts[: args.limit].write(args.output)
    else:
        _put_lines(starts[: args.limit].lines(), args)
    say(results.counted(len(starts), "unique start"))
    return DONE


def _line_of(grid: Iterable[Iterable[str]], blank: str) -> str:
    tokens = [token for row in grid for token in row]
    return "".join("_" if token == bare else token[0] for token, bare in zip(tokens, blank, strict=True))


def _put_lines(lines: Iterable[str], args: Namespace) -> None:
    from puzzlecore.core.files import replacing

    if args.output is not None:
        with replacing(args.output) as file:
            file.writelines(f"{line}\n".encode() for line in lines)
    elif args.json:
        for start, count in map(str.split, lines):
            results.show_json({"start": start, "count": int(count)})
    else:
        sys.stdout.writelines(f"{line}\n" for line in lines)
