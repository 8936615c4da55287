"""Jigsaws go to folders, zips and laser cutters, and their search may end with only part of the board laid."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from itertools import chain
from typing import Any

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.console import DONE, show
from puzzlecore.cli.searching import Task, for_each
from puzzlecore.core.errors import PuzzleError, SearchTimeout
from puzzlecore.core.files import replacing
from puzzlecore.core.puzzle import Grid, Solution
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.jigsaw.answers import NO_PIECE, grid_of
from puzzlecore.jigsaw.cutting import DEFAULT_EDGE, DEFAULT_SIZE, cut_pieces
from puzzlecore.jigsaw.laser import laser_svg
from puzzlecore.jigsaw.writing import write_files

# Some jigsaws are beyond any solver, so the search never goes without a limit unless told to.
_DEFAULT_SECONDS = 60.0
_LENGTHS = {
    "cell_size": "the side of one cell (default: 10)",
    "stroke_width": "the width of the lines (default: 0.025, a hairline that cuts; wide lines engrave)",
    "margin": "the room around the board (default: 20)",
    "spacing": "draw each piece as a closed path, this far from the next",
}


def generate_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "-o FOLDER or -o FILE.zip writes the pieces, and the answer unless --no-answers is given.\n"
        "-o FILE.svg writes the cuts for a laser; .png and .pdf show the assembled puzzle.\n"
        "Only --unique promises that there is no other solution."
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the jigsaw in that folder or zip")
    _add_laser_flags(parser)


def solve_arguments(parser: ArgumentParser) -> None:
    parser.epilog = f"INPUT is a folder or a zip. --timeout is {_DEFAULT_SECONDS:g} unless given; inf is no limit."
    parser.add_argument("--partial", metavar="FILE", help="if time runs out, write the best partial layout here")
    _add_laser_flags(parser)


def generate(args: Namespace) -> int | None:
    suffix = os.path.splitext(args.output or "")[1].lower()
    as_files = args.output is not None and (suffix in ("", ".zip") or os.path.isdir(args.output))
    laser = _laser_settings(args, as_files or suffix == ".svg")
    if not as_files and suffix not in (".svg", ".png", ".pdf"):
        return None
    for flag in ("difficulty", "format", "json", "scheduler", "checkpoint"):
        if getattr(args, flag):
            raise PuzzleError(f"--{flag} does not apply to a jigsaw that is written in this form")
    if args.count > 1:
        raise PuzzleError("a folder, a zip or a picture holds one jigsaw; leave out -n")
    if not as_files:
        results.check_saving(args)
    seed, edge = flags.chosen_seed(args), DEFAULT_EDGE if args.edge is None else args.edge
    width, height = args.size or DEFAULT_SIZE
    puzzle, layout = cut_pieces(width, height, edge, bool(args.unique), Random(seed), Run(args.timeout))
    if as_files:
        write_files(puzzle, None if args.answers is False else layout, args.output, args.overwrite, **laser)
    else:
        args.answers = None
        _save(Solution(puzzle, grid_of(layout, puzzle.names, puzzle.width)), args, laser)
    results.say_seed(args, seed)
    return DONE


def solve(args: Namespace) -> int | None:
    args.timeout = _DEFAULT_SECONDS if args.timeout is None else args.timeout
    is_plain = not (args.all or args.limit or args.explain or args.scheduler or args.checkpoint)
    laser = _laser_settings(args, is_plain and (args.output or "").lower().endswith(".svg"))
    flags.refuse_together(args, "partial", ("all", "limit"))
    if not is_plain:
        return None
    flags.refuse_together(args, "format", ("json", "output"))
    results.check_saving(args)
    flags.check_output(args.partial)
    puzzles = inputs.read_puzzles(args)
    if puzzles[1:] and (args.output or args.partial):
        raise PuzzleError(f"a file holds one jigsaw's layout, but the input has {len(puzzles)} jigsaws")
    return for_each(puzzles, args, lambda task: _solve_one(task, args, laser))


def _solve_one(task: Task, args: Namespace, laser: dict[str, Any]) -> bool:
    try:
        solution = task.puzzle.solve(timeout=task.timeout)
    except SearchTimeout as timeout:
        if isinstance(timeout.found, tuple):
            _report_partial(task, timeout.found, args)
        raise
    if solution is None:
        return task.report_unsolvable(args, answer=None)
    if args.output is not None:
        _save(solution, args, laser)
    if args.json:
        task.show_json(answer=solution.grid)
    elif args.output is None and args.format == "board":
        results.show_board(solution.scene())
    elif args.output is None:
        show(solution.to_text())
    return True


def _report_partial(task: Task, grid: Grid, args: Namespace) -> None:
    from puzzlecore import render

    tokens = list(chain.from_iterable(grid))
    placed = len(tokens) - tokens.count(NO_PIECE)
    if args.partial is not None:
        render.save(Solution(task.puzzle, grid), args.partial)
    if args.json:
        task.show_json(answer=None, partial=grid, placed=placed)
    where = "--partial FILE keeps it" if args.partial is None else f"it is in {args.partial}"
    task.say(f"not solved: the best partial layout has {placed:,} of {len(tokens):,} pieces; {where}")


def _save(solution: Solution, args: Namespace, laser: dict[str, Any]) -> None:
    if args.output.lower().endswith(".svg"):
        with replacing(args.output) as file:
            file.write(laser_svg(solution, **laser).encode())
    else:
        results.save([solution], args)


def _add_laser_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for a laser cutter's SVG, in millimetres")
    for name, about in _LENGTHS.items():
        group.add_argument(flags.flag_of(name), metavar="MM", type=flags.checked(float), help=about)
    group.add_argument("--stroke-colour", metavar="COLOUR", help="red (the default), green, blue, black or '#rrggbb'")


def _laser_settings(args: Namespace, writes_svg: bool) -> dict[str, Any]:
    given = {name: value for name in (*_LENGTHS, "stroke_colour") if (value := getattr(args, name)) is not None}
    if given and not writes_svg:
        raise PuzzleError(f"{flags.flag_of(next(iter(given)))} needs -o FILE.svg, for one solution")
    return given
