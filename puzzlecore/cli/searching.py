"""What the commands that search share: one time limit, the search's keywords, and a report for each puzzle."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from puzzlecore.cli import flags
from puzzlecore.cli.cluster import cluster_options
from puzzlecore.cli.console import DONE, NO_SOLUTION, say, show
from puzzlecore.cli.results import show_json
from puzzlecore.core.errors import PuzzleError, SearchTimeout, printable
from puzzlecore.core.running import Run

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle

# The verdict is already in, so the search for its reason must not keep the user waiting.
_REASON_SECONDS = 5.0


class Task:
    """One puzzle of a command's input. Where there are several, all that is said of it carries its name."""

    def __init__(self, puzzle: Puzzle, number: int | None, clock: Run) -> None:
        self.puzzle = puzzle
        self.number = number
        self._clock = clock

    @property
    def timeout(self) -> float | None:
        """What is left of --timeout, which covers the whole command."""
        return self._clock.seconds_left

    @property
    def name(self) -> str:
        return printable(self.puzzle.title or f"puzzle {self.number or 1}")

    def check_time(self) -> None:
        """Call between quick steps, none of which lasts long enough to look at the clock or show progress itself."""
        self._clock.check()

    def show(self, text: str) -> None:
        show(self._named(text))

    def say(self, message: str) -> None:
        say(self._named(message))

    def show_json(self, **fields: object) -> None:
        title = {"title": self.puzzle.title} if self.puzzle.title else {}
        show_json({"puzzle": self.number or 1, **title, **fields})

    def reason(self) -> str | None:
        """Why the puzzle has no solution, where that is plain."""
        try:
            return self.puzzle.why_unsolvable(timeout=self._briefly())
        except SearchTimeout:
            return None

    def no_solution(self) -> str:
        reason = self.reason()
        return f"no solution: {printable(reason)}" if reason else "no solution"

    def is_plainly_unsolvable(self) -> bool:
        try:
            return self.puzzle.solve(timeout=self._briefly()) is None
        except SearchTimeout:
            return False

    def report_unsolvable(self, args: Namespace, **fields: object) -> bool:
        if args.json:
            self.show_json(**fields, reason=self.reason())
        else:
            self.say(self.no_solution())
        return False

    def _briefly(self) -> float:
        return _REASON_SECONDS if self.timeout is None else min(self.timeout, _REASON_SECONDS)

    def _named(self, text: str) -> str:
        return text if self.number is None else f"{self.name}: {text}"


def for_each(puzzles: Sequence[Puzzle], args: Namespace, work: Callable[[Task], bool]) -> int:
    """Do `work` on every puzzle. The exit status is NO_SOLUTION if it returned False for any."""
    clock, status = Run(args.timeout), DONE
    for number, puzzle in enumerate(puzzles, 1):
        task = Task(puzzle, number if len(puzzles) > 1 else None, clock)
        try:
            if number > 1:
                task.check_time()
            if not work(task):
                status = NO_SOLUTION
        except SearchTimeout as error:
            raise SearchTimeout(
                task._named(f"the search ran out of time after {args.timeout:g} s"), error.found
            ) from None
        except PuzzleError as error:
            if error.file is not None or task.number is None:
                raise
            raise PuzzleError(task._named(str(error))) from None
        clock.progress = number / len(puzzles)
    return status


@contextmanager
def search_options(args: Namespace, puzzles: Sequence[Puzzle], method: str) -> Iterator[dict[str, Any]]:
    """The keywords for a puzzle's `method`: threads, the kind's own, and the cluster's where it takes them."""
    for flag, keyword in (("scheduler", "executor"), ("checkpoint", "checkpoint")):
        if getattr(args, flag) is not None and not _takes(getattr(puzzles[0], method), keyword):
            raise PuzzleError(f"--{flag} does not apply here: this {args.kind.name} search is not split into parts")
    if args.checkpoint is not None and len(puzzles) > 1:
        raise PuzzleError(f"a checkpoint records one search, but the input holds {len(puzzles)} puzzles")
    with cluster_options(args) as cluster:
        yield {"threads": args.threads, **flags.kind_options(args, "search"), **cluster}


def _takes(method: Callable[..., object], keyword: str) -> bool:
    from inspect import signature

    parameters = signature(method).parameters
    return keyword in parameters or any(each.kind is each.VAR_KEYWORD for each in parameters.values())
