"""scripts/iqfit_starts.py, iqfit_images.py and iqfit_pdf.py, which take the flags of the original's Python helper."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from puzzlecore.cli import flags
from puzzlecore.cli.console import DONE, run_command, say, show
from puzzlecore.core.errors import PuzzleError

if TYPE_CHECKING:
    from puzzlecore.packing.boards import Boards
    from puzzlecore.packing.game import Game

_SIZES = {"one": 1, "two": 2, "three": 3}
_TERMINAL_COLUMNS = 5


def starts(argv: Sequence[str] | None = None) -> int:
    """Find the starts of one, two or three pieces that have exactly one solution."""
    return _script("iqfit_starts.py", starts.__doc__, argv, _starts)


def images(argv: Sequence[str] | None = None) -> int:
    """Draw a whole set of boards as one PNG, a pixel to a cell."""
    return _script("iqfit_images.py", images.__doc__, argv, _image)


def pdf(argv: Sequence[str] | None = None) -> int:
    """Print boards as a PDF booklet."""
    return _script("iqfit_pdf.py", pdf.__doc__, argv, _pdf)


def _script(name: str, about: str | None, argv: Sequence[str] | None, job: Callable[[Game, Namespace], None]) -> int:
    def command() -> int:
        try:
            args = _parser(name, about or "", job is _pdf).parse_words(sys.argv[1:] if argv is None else argv)
        except flags.HelpShown:
            return DONE
        args.max = args.max if args.max >= 0 else None  # the original's "no limit" is -1
        flags.check_output(args.output, None)
        chosen = _image if args.image else _show if args.format and not args.pieces else job
        chosen(_game(args), args)
        return DONE

    return run_command(name, command)


def _parser(name: str, about: str, has_pages: bool) -> flags.Parser:
    parser = flags.Parser(name, about)
    parser.add_argument("--game", help="a bundled game or a game file (default: the one that the boards are from)")
    parser.add_argument("--input", metavar="FILE", help="boards, one a line (default: solve the game)")
    parser.add_argument("--output", metavar="FILE", help="the file to write")
    sizes = parser.add_mutually_exclusive_group()
    for word, size in _SIZES.items():
        about_size = f"the unique starts of {word} piece{'s' * (size > 1)} among those boards"
        sizes.add_argument(f"--{word}", dest="pieces", action="store_const", const=size, help=about_size)
    parser.add_argument("--dedup", action="store_true", help="one of each class under the game's symmetries")
    parser.add_argument("--format", action="store_true", help="show the boards side by side in the terminal")
    parser.add_argument("--image", action="store_true", help="write the boards as a PNG, a pixel to a cell")
    parser.add_argument("--scale", metavar="N", type=flags.number(1), default=1, help="pixels to a cell")
    parser.add_argument("--max", metavar="N", type=flags.number(-1), default=-1, help="no more than N boards")
    parser.add_argument("--width", metavar="N", type=flags.number(1), help="the board's width (default: 10)")
    parser.add_argument("--height", metavar="N", type=flags.number(1), help="the board's height (default: 5)")
    if has_pages:
        flags.add_page(parser)
    else:
        parser.add_argument("--columns", metavar="N", type=flags.number(1), help="boards side by side")
    return parser


def _game(args: Namespace) -> Game:
    from puzzlecore.packing.game import load_game
    from puzzlecore.packing.guessing import bundled_of_size, game_of_file

    if args.game is not None:
        game = load_game(args.game)
        size = (args.width or game.shape[1], args.height or game.shape[0])
        return game if size == game.shape[::-1] else load_game(game, size=size)
    width, height = args.width or 10, args.height or 5
    if args.input is not None:
        return game_of_file(args.input, width, height)
    for game in bundled_of_size(width, height):
        return game
    raise PuzzleError(f"no bundled game is {width}x{height}; name one with --game")


def _boards(game: Game, args: Namespace) -> Boards[Any]:
    if args.pieces:
        if args.input is not None:
            say(f"note: these starts are unique among the boards in {args.input}, which may not be all solutions")
        return game.unique_starts(args.pieces, distinct=args.dedup, solutions=args.input)[: args.max]
    if args.input is None:
        return game.all_solutions(distinct=args.dedup, limit=args.max)
    if args.dedup:
        raise PuzzleError("with --input, --dedup goes with --one, --two or --three")
    return game.load_boards(args.input, args.max)


def _starts(game: Game, args: Namespace) -> None:
    if not args.pieces:
        raise PuzzleError("choose one of --one, --two, --three and --format (see --help)")
    boards = _boards(game, args)
    if args.output is not None:
        boards.write(args.output)
    if args.format:
        _show_boards(boards, args)
    elif args.output is None:
        sys.stdout.writelines(f"{line}\n" for line in boards.lines())
    say(f"{len(boards)} unique start{'s' * (len(boards) != 1)}")


def _show(game: Game, args: Namespace) -> None:
    _show_boards(_boards(game, args), args)


def _show_boards(boards: Boards[Any], args: Namespace) -> None:
    from puzzlecore.cli.letter_boards import LetterBoards

    letters, lines = LetterBoards(boards.game._layout), boards.lines()
    while band := list(islice(lines, args.columns or _TERMINAL_COLUMNS)):
        show(letters.side_by_side(band) + "\n")


def _image(game: Game, args: Namespace) -> None:
    output = args.output or "solutions.png"
    boards = _boards(game, args)
    boards.write_image(output, columns=args.columns, scale=args.scale)
    say(f"wrote {len(boards)} boards to {output}")


def _pdf(game: Game, args: Namespace) -> None:
    from puzzlecore.cli.iqfit_boards import printable_boards
    from puzzlecore.render import save

    output, page = args.output or "solutions.pdf", {"rows": 5, "columns": 4, **flags.page_options(args)}
    flags.check_output(output, **page)
    boards = printable_boards(_boards(game, args), "--max")
    save(boards, output, **page)
    say(f"wrote {len(boards)} boards to {output}")
