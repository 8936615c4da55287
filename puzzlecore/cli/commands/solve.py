"""Find a solution, or all of them.

A terminal gets boards; a pipe gets text that 'puzzlecore check' reads back.

examples:
  puzzlecore solve iqfit
  puzzlecore solve sudoku puzzle.txt --explain
  puzzlecore solve sudoku puzzle.txt --explain -o walk.pdf
  puzzlecore solve slitherlink puzzles.txt -o answers.pdf
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.cluster import add_cluster_flags
from puzzlecore.cli.console import show
from puzzlecore.cli.searching import Task, for_each, search_options
from puzzlecore.core.errors import PuzzleError, SearchTimeout

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Hint, Solution

KIND_OPTIONS = ("read", "search")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_inputs(parser)
    parser.add_argument("--all", action="store_true", help="every solution")
    flags.add_limit(parser)
    parser.add_argument(
        "--explain", action="store_true", help="every step, with its reason; -o FILE.pdf illustrates them"
    )
    parser.add_argument("--format", choices=("board", "text"), help="print boards or text, wherever the output goes")
    flags.add_output(parser)
    flags.add_json(parser)
    flags.add_timeout(parser)
    flags.add_threads(parser)
    add_cluster_flags(parser)
    flags.add_page(parser, answers=False)


def run(args: Namespace) -> int:
    flags.refuse_together(args, "explain", ("all", "limit"))
    flags.refuse_together(args, "format", ("json", "output"))
    if not (args.all or args.limit) and (args.scheduler or args.checkpoint):
        raise PuzzleError("--scheduler and --checkpoint go with --all")
    results.check_saving(args)
    puzzles = inputs.read_puzzles(args)
    with search_options(args, puzzles, "solutions") as options:
        report = Report(args, options)
        status = for_each(puzzles, args, report.solve_all if args.all or args.limit else report.solve_one)
    if report.kept:
        from puzzlecore.render.saving import PICTURES

        is_illustrated = args.explain and args.output.lower().endswith(PICTURES)
        results.save(report.kept, args, explain=is_illustrated, timeout=args.timeout)
    return status


class Report:
    def __init__(self, args: Namespace, options: dict[str, Any]) -> None:
        self.args = args
        self.options = options
        self.kept: list[Solution] = []
        self._shown_any = False

    def solve_one(self, task: Task) -> bool:
        solutions = task.puzzle.solutions(2, timeout=task.timeout, **self.options)
        first = next(solutions, None)
        if first is None:
            return task.report_unsolvable(self.args, answer=None)
        steps = _steps(task) if self.args.explain else None
        if self.args.json:
            explained = {} if steps is None else {"steps": [results.hint_fields(step) for step in steps]}
            self.take(task, first, (), unique=_is_last(solutions), **explained)
            return True
        self.take(task, first, steps or ())
        sys.stdout.flush()  # the proof can take far longer than the answer did
        if (unique := _is_last(solutions)) is None:
            task.say("time ran out before this was proved to be the only solution")
        elif not unique:
            task.say("this is not the only solution; --all gives every one")
        return True

    def solve_all(self, task: Task) -> bool:
        found = 0
        try:
            for solution in task.puzzle.solutions(self.args.limit, timeout=task.timeout, **self.options):
                found += 1
                self.take(task, solution)
                if found != self.args.limit:
                    task.check_time()
        except SearchTimeout as error:
            error.found = found
            raise
        if not found:
            return task.report_unsolvable(self.args, answer=None)
        task.say(results.counted(found, "solution") + (", stopping at --limit" if found == self.args.limit else ""))
        return True

    def take(self, task: Task, solution: Solution, chain: Iterable[Hint] = (), **fields: object) -> None:
        if self.args.output is not None:
            self.kept.append(solution)
        if self.args.json:
            task.show_json(answer=solution.grid, **fields)
            return
        if self.args.output is not None and not self.args.explain:
            return
        boards = self.args.output is None and results.wants_boards(self.args)
        if self._shown_any:
            show("")
        self._shown_any = True
        if task.number is not None and (boards or self.args.explain):
            show(task.name)
        for number, step in enumerate(chain, 1):
            show(f"{number:>3}. {results.hint_text(step, 5)}")
        if boards:
            results.show_board(solution.scene())
        elif self.args.output is None:
            show(solution.to_text())


def _is_last(solutions: Iterator[Solution]) -> bool | None:
    """Whether no more follow; None where time ran out first."""
    try:
        return next(solutions, None) is None
    except SearchTimeout:
        return None


def _steps(task: Task) -> Iterator[Hint]:
    grid = None
    while (step := task.puzzle.hint(grid, timeout=task.timeout)) is not None:
        yield step
        grid = step.grid
