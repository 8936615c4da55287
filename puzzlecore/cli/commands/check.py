"""Check an answer, or whether a puzzle has exactly one.

With ANSWER it names each rule that is broken, and where. Without, it says none, unique or several. For a logic
puzzle it then shows every cell that varies, with its possible values, or the clues that clash; for any other, where
two solutions differ. The exit status is 1 for a wrong answer or no solution.

examples:
  puzzlecore check sudoku puzzle.txt
  puzzlecore check sudoku puzzle.txt -o candidates.png
  puzzlecore check sudoku puzzle.txt answer.txt
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.commands.clues import PICTURES
from puzzlecore.cli.console import say, show
from puzzlecore.cli.searching import Task, for_each
from puzzlecore.core.errors import PuzzleError, SearchTimeout, printable

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Grid, Puzzle, Solution
    from puzzlecore.core.scene import Cell
    from puzzlecore.logic.setting.possibilities import Possibilities

KIND_OPTIONS = ("read",)
_SECONDS_FOR_ALL_CELLS = 10.0  # without --timeout; the verdict is already in


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_inputs(parser, many=False)
    parser.add_argument("answer", metavar="ANSWER", nargs="?", help="a file, -, or the answer itself")
    flags.add_output(parser, PICTURES)
    flags.add_json(parser)
    flags.add_timeout(parser)
    flags.add_threads(parser)


def run(args: Namespace) -> int:
    puzzles = inputs.read_puzzles(args)
    if args.output is not None:
        return _check_and_draw(puzzles, args)
    if args.answer is None:
        return for_each(puzzles, args, lambda task: check_puzzle(task, args))
    grids = iter(inputs.read_grids(args, args.answer, puzzles))
    return for_each(puzzles, args, lambda task: check_answer(task, next(grids), args))


def _check_and_draw(puzzles: Sequence[Puzzle], args: Namespace) -> int:
    from puzzlecore import render

    if args.answer is not None or not _is_logic(puzzles[0]):
        raise PuzzleError("-o draws the possible values of a logic puzzle, and takes no ANSWER")
    flags.check_output(args.output, PICTURES)
    pictures = []

    def work(task: Task) -> bool:
        puzzle: Any = task.puzzle
        pictures.append(puzzle.possibilities(timeout=task.timeout) or puzzle.clashing_clues(timeout=task.timeout))
        return check_puzzle(task, args)

    status = for_each(puzzles, args, work)
    render.save(pictures, args.output)
    return status


def check_answer(task: Task, grid: Grid, args: Namespace) -> bool:
    violations = task.puzzle.check(grid)
    if args.json:
        broken = [{"rule": each.rule, "cells": each.cells, "message": each.message} for each in violations]
        task.show_json(correct=not violations, violations=broken)
        return not violations
    task.show(f"wrong: {results.counted(len(violations), 'fault')}" if violations else "correct")
    for violation in violations:
        cells = f" [{results.cell_list(violation.cells)}]" if violation.cells else ""
        show(printable(f"  {violation.rule}: {violation.message}{cells}"))
    return not violations


def check_puzzle(task: Task, args: Namespace) -> bool:
    found = list(task.puzzle.solutions(2, threads=args.threads, timeout=task.timeout))
    verdict = ("none", "unique", "several")[len(found)]
    if not found:
        reason = task.reason()
        if args.json:
            task.show_json(solutions=verdict, reason=reason)
        else:
            task.show(verdict + (f"\n{printable(reason)}" if reason else ""))
    elif found[1:]:
        _report_several(task, found, args)
    elif args.json:
        task.show_json(solutions=verdict)
    else:
        task.show(verdict)
    return bool(found)


def _is_logic(puzzle: Puzzle) -> bool:
    return hasattr(puzzle, "possibilities")


def _possibilities(task: Task) -> Possibilities | None:
    puzzle: Any = task.puzzle
    try:
        seconds = _SECONDS_FOR_ALL_CELLS if task.timeout is None else task.timeout
        return puzzle.possibilities(timeout=seconds) if _is_logic(puzzle) else None
    except SearchTimeout:
        say("there was no time to find all the cells that vary; a longer --timeout allows more")
        return None


def _report_several(task: Task, pair: Sequence[Solution], args: Namespace) -> None:
    possible = _possibilities(task)
    if args.json:
        fields: dict[str, object] = {"cells": _differences(pair)}
        if possible:
            values = [{"place": place, "values": own} for place, own in possible.values.items() if own[1:]]
            fields = {"cells": possible.cells, "possibilities": values}
        task.show_json(solutions="several", answers=[each.grid for each in pair], **fields)
        return
    task.show("several")
    if possible:
        names = results.cell_list(possible.cells)
        show(f"the solutions differ in {results.counted(len(possible.cells), 'cell')}: {names}\n")
        results.show_board(possible.scene())
        show("\ntwo of them:")
    elif pair[0].puzzle.kind == "dlx":  # its answer is a list of numbered options, not a board
        first, second = (Counter(each.grid) for each in pair)
        numbers = sorted(int(row[0].rstrip(":")) for row in (first - second) + (second - first))
        show(f"two solutions differ in {results.counted(len(numbers), 'option')}: {' '.join(map(str, numbers))}")
    elif cells := _differences(pair):
        show(f"two solutions differ in {results.counted(len(cells), 'cell')}: {results.cell_list(cells)}")
    for solution in pair:
        show("")
        if results.wants_boards():
            results.show_board(solution.scene())
        else:
            show(solution.to_text())


def _differences(pair: Sequence[Solution]) -> list[Cell]:
    first, second = (
        {(row, col): token for row, tokens in enumerate(each.grid) for col, token in enumerate(tokens)} for each in pair
    )
    return sorted(cell for cell in first.keys() | second.keys() if first.get(cell) != second.get(cell))
