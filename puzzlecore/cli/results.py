"""Showing and saving what a command found."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from puzzlecore.cli import flags
from puzzlecore.cli.console import say, show, show_drawing, wants_colour
from puzzlecore.core.errors import PuzzleError, printable, unknown_name
from puzzlecore.core.registry import renderer

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Hint, Puzzle, Solution
    from puzzlecore.core.scene import Cell, Scene

_NEED_A_FILE = ("title", "paper", "rows", "columns", "font")
_CELLS_LISTED = 16


def wants_boards(args: Namespace | None = None) -> bool:
    """Whether stdout is for a person, who gets boards, or for a program, which gets text that reads back."""
    if (format := getattr(args, "format", None)) is not None:
        return bool(format == "board")
    return sys.stdout.isatty() or wants_colour()


def show_board(scene: Scene, heading: str = "") -> None:
    if heading:
        show(printable(heading))
    show_drawing(renderer("terminal").to_text(scene, colour=wants_colour()))


def show_json(record: Mapping[str, object]) -> None:
    import json

    show(json.dumps(record))


def check_saving(args: Namespace) -> None:
    """Refuse before the work what would fail, or be ignored, after it."""
    flags.check_output(args.output, **flags.page_options(args))
    for name in _NEED_A_FILE:
        if args.output is None and getattr(args, name, None) is not None:
            raise PuzzleError(f"--{name} needs -o FILE")


def save(items: Iterable[Puzzle | Solution], args: Namespace, **defaults: Any) -> None:
    """Write `args.output`, with the page flags that were given over these defaults."""
    from puzzlecore import render

    render.save(list(items), args.output, **defaults | flags.page_options(args))


def check_puzzle_output(args: Namespace) -> None:
    """`check_saving`, and whether `put_puzzles` could honour --format."""
    check_saving(args)
    flags.refuse_together(args, "json", ("format", "output"))
    if args.format is None:
        return
    if args.format not in (formats := flags.formats_of(args.kind)):
        raise PuzzleError(unknown_name(f"format for {args.kind.name}", args.format, formats))
    suffixes = {"board": (), "json": (".txt", ".json")}.get(args.format, (".txt",))
    if args.output is not None and not args.output.lower().endswith(suffixes):
        raise PuzzleError(f"--format {args.format} cannot be written to this kind of file", args.output)
    if args.answers and args.format in args.kind.formats:
        raise PuzzleError(f"--format {args.format} holds puzzles alone, with no answers")


def put_puzzles(puzzles: Sequence[Puzzle], args: Namespace, **defaults: Any) -> None:
    """Save or print puzzles as -o, --json and --format say."""
    if args.output is not None:
        save(puzzles, args, format=args.format, timeout=args.timeout, **defaults)
    elif args.json or args.format == "json":
        for puzzle in puzzles:
            answer = puzzle.solve(timeout=args.timeout) if args.answers else None
            show_json(puzzle.to_json() | ({} if answer is None else {"answer": answer.grid}))
    elif wants_boards(args):
        _show_boards(puzzles, args)
    else:
        show(renderer("saving").saved_text(puzzles, answers=bool(args.answers), format=args.format))


def say_seed(args: Namespace, seed: int | None) -> None:
    """Tell the user a seed that they did not choose."""
    if args.seed is None:
        say(f"--seed {seed} repeats this run")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def cell_list(cells: Sequence[Cell]) -> str:
    """Cells as players write them, from 1: r1c2 is the top row's second."""
    names = " ".join(f"r{row + 1}c{col + 1}" for row, col in cells[:_CELLS_LISTED])
    return names + (f" and {len(cells) - _CELLS_LISTED} more" if cells[_CELLS_LISTED:] else "")


def hint_fields(hint: Hint) -> dict[str, object]:
    return {name: getattr(hint, name) for name in ("message", "technique", "cells", "because", "mistake", "steps")}


def hint_text(hint: Hint, indent: int = 2) -> str:
    return "".join([hint.message, *(f"\n{'':{indent}}- {step}" for step in hint.steps)])


def _show_boards(puzzles: Sequence[Puzzle], args: Namespace) -> None:
    for number, puzzle in enumerate(puzzles, 1):
        if number > 1:
            show("")
        name = puzzle.title or (f"puzzle {number}" if len(puzzles) > 1 else "")
        show_board(puzzle.scene(), ", ".join(filter(None, (name, puzzle.difficulty))))
        if args.answers and (answer := puzzle.solve(timeout=args.timeout)):
            show_board(answer.scene(), "answer")
