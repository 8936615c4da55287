"""iqfit -i: what can be made of a file of boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from puzzlecore.cli.console import DONE, show
from puzzlecore.core.errors import PuzzleError

if TYPE_CHECKING:
    from puzzlecore.cli.iqfit import Flags
    from puzzlecore.packing.boards import Boards
    from puzzlecore.packing.game import Game

MAX_PRINTED_BOARDS = 20_000


def show_coverage(game: Game, flags: Flags) -> int:
    from puzzlecore.packing.native import as_numbers

    layout = game._layout
    boards = game.load_boards(flags["-i"], flags.number("-t", 0) or None)
    if not boards:
        raise PuzzleError("there are no boards here", flags["-i"])
    sums = [0] * len(layout.blank)
    for row in set(as_numbers(boards._records)) - {len(layout.rows)}:
        for spot in layout.spots_of(row):
            sums[spot] |= 2 << layout.piece_of_row[row]
    width = max(6, len(str(max(sums))))
    for first in range(0, len(sums), layout.width):
        show(" ".join(f"{total:{width}}" for total in sums[first : first + layout.width]))
    return DONE


def write_pdf(game: Game, flags: Flags) -> int:
    from puzzlecore.render import save

    if not flags["-P"].lower().endswith(".pdf"):
        raise PuzzleError("-P writes a PDF, so the name must end in .pdf", flags["-P"])
    save(
        printable_boards(game.load_boards(flags["-i"], flags.number("-t", 0) or None), "-t"),
        flags["-P"],
        rows=flags.number("-r", 5, 1),
        columns=flags.number("-c", 4, 1),
        title=flags.get("--title", ""),
        paper=flags.get("--paper", "a4"),
        letters="--letters" in flags,
        answers="--answers" in flags,
    )
    return DONE


def printable_boards(boards: Boards[Any], limit_flag: str) -> list[Any]:
    if not boards:
        raise PuzzleError("there are no boards to draw")
    if len(boards) > MAX_PRINTED_BOARDS:
        raise PuzzleError(
            f"there are {len(boards)} boards; choose up to {MAX_PRINTED_BOARDS} to print with {limit_flag}"
        )
    return list(boards)
