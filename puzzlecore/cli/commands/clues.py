"""Say which of a logic puzzle's clues to drop, add or mend.

For a unique puzzle it lists the clues that could go, each by itself. For one with several solutions it lists the single
clues that would make it unique. For one with none it lists a smallest set of clues that clash, with exit status 1.

examples:
  puzzlecore clues sudoku puzzle.txt
  puzzlecore clues slitherlink puzzle.txt -o clues.png
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.console import say_board, show
from puzzlecore.cli.searching import Task, for_each
from puzzlecore.core.errors import PuzzleError, SearchTimeout, printable

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind
    from puzzlecore.logic.setting.findings import Clues

KIND_OPTIONS = ("read",)
PICTURES = (".svg", ".png", ".pdf")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_inputs(parser)
    flags.add_output(parser, PICTURES)
    flags.add_json(parser)
    flags.add_timeout(parser)


def run(args: Namespace) -> int:
    flags.check_output(args.output, PICTURES)
    pictures: list[Clues] = []
    status = for_each(inputs.read_puzzles(args), args, lambda task: _report(task, args, pictures))
    if args.output is not None:
        from puzzlecore import render

        render.save(pictures, args.output)
    return status


def _report(task: Task, args: Namespace, pictures: list[Clues]) -> bool:
    from puzzlecore.logic.puzzle import Kind

    if not isinstance(puzzle := task.puzzle, Kind):
        raise PuzzleError(f"this command is for logic puzzles, and {puzzle.kind} is not one")
    found = puzzle.count(2, timeout=task.timeout)
    verdict, key = (("none", "clashing"), ("unique", "redundant"), ("several", "deciding"))[found]
    clues, heading = (_clashing, _redundant, _deciding)[found](puzzle, task.timeout)
    pictures.append(clues)
    if args.json:
        listed = [{name: getattr(clue, name) for name in ("layer", "cells", "value", "message")} for clue in clues]
        task.show_json(solutions=verdict, **{key: listed}, **({} if found else {"is_minimum": clues.is_minimum}))
    else:
        task.show(f"{verdict}: {heading}")
        for clue in clues:
            show(f"  {clue}")
        if clues and results.wants_boards():
            results.show_board(clues.scene())
    return found > 0


def _redundant(puzzle: Kind, timeout: float | None) -> tuple[Clues, str]:
    clues = puzzle.redundant_clues(timeout=timeout)
    some = f"any one of these {len(clues)} clues could go" if len(clues) > 1 else "this clue could go"
    return clues, some if clues else "no clue could go"


def _deciding(puzzle: Kind, timeout: float | None) -> tuple[Clues, str]:
    clues = puzzle.deciding_clues(timeout=timeout)
    some = f"any one of these {len(clues)} clues" if len(clues) > 1 else "this clue"
    if clues and clues[0].layer in puzzle._answer_layers:
        some = "no single clue would do, but revealing any one of these"
    return clues, f"{some if clues else 'no single clue'} would make it unique"


def _clashing(puzzle: Kind, timeout: float | None) -> tuple[Clues, str]:
    from puzzlecore.logic.setting.clashes import verdict

    try:
        clues = puzzle.clashing_clues(timeout=timeout)
    except SearchTimeout as error:
        if error.found is not None:
            say_board("the smallest clash so far:", error.found.to_text())  # type: ignore[attr-defined]
        raise SearchTimeout from None
    assert clues is not None
    if not clues:
        return clues, printable(puzzle._clash() or "the board's layout allows no solution, whatever the clues are")
    return clues, f"these {len(clues)} clues clash ({verdict(clues)})" if len(clues) > 1 else "this clue cannot hold"
