"""A problem in the DLX format as a puzzle, so that loading, saving and the commands serve it like any other.

A solution's grid has a row for each option chosen: its number from 1 with a colon, and then its words.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, SearchTimeout, printable, quoted
from puzzlecore.core.puzzle import Grid, Puzzle, Solution, Violation
from puzzlecore.core.scene import ANSWER_INK, INK, Dot, Scene, Shape, Text, centre_of, grid_lines
from puzzlecore.exact_cover import dlx, dlx_writing, limits
from puzzlecore.exact_cover.encoding import Coloured
from puzzlecore.exact_cover.problem import Problem

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from puzzlecore.core.files import FilePath
    from puzzlecore.core.running import Run
    from puzzlecore.core.text import Source

_LABEL = re.compile(r"([0-9]{1,9}):")
_LIKE_A_HEADING = re.compile(r'^(?="?\[.*\])', re.MULTILINE)
_OPENS_ANOTHER_FORMAT = ("\f", "{", "[", "<", "//", "/*", "```", "sep=")


@dataclass(frozen=True)
class DlxPuzzle(Puzzle):
    """`problem`'s items and colours are words, as they are when it is read from DLX text."""

    problem: Problem

    @property
    def kind(self) -> str:
        return "dlx"

    def _legend(self) -> dict[str, str]:
        ranges = "An item like 2|a or 1:3|a must be in that many options instead."
        return {"ranges": ranges} if self.problem._encoding.ranges else {}

    def __str__(self) -> str:
        return "\n".join(map(printable, dlx_writing.as_text(self.problem._encoding).splitlines()))

    def solutions(
        self,
        limit: int | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        executor: Executor | None = None,
        checkpoint: FilePath | None = None,
    ) -> Iterator[Solution]:
        found = self.problem.solutions(
            limit, threads=threads, timeout=timeout, memory=memory, executor=executor, checkpoint=checkpoint
        )
        return map(self._solution, found)

    def count(self, limit: int | None = None, **options: Any) -> int:
        """Takes what `Problem.count` takes."""
        return self.problem.count(limit, **options)

    def cheapest(self, *, timeout: float | None = None, memory: int | None = None) -> Solution | None:
        """As `Problem.cheapest`."""
        try:
            options = self.problem.cheapest(timeout=timeout, memory=memory)
        except SearchTimeout as error:
            error.found = self._solution(error.found) if isinstance(error.found, tuple) else None
            raise
        return None if options is None else self._solution(options)

    def _solution(self, options: Iterable[int]) -> Solution:
        return Solution(self, tuple(map(self._row, options)))

    def _cost(self, grid: Grid) -> int:
        costs = self.problem._encoding.costs
        return sum(costs[option] for option in self._options_in(grid) if option is not None) if costs else 0

    def _search(self, limit: int | None, run: Run) -> Iterator[Grid]:
        return (each.grid for each in self.solutions(limit, threads=run.threads, timeout=run.seconds_left))

    def _row(self, option: int) -> tuple[str, ...]:
        if option not in self._rows:
            marks = self.problem._encoding.option(option)
            words = [f"{mark.item}:{mark.colour}" if isinstance(mark, Coloured) else str(mark) for mark in marks]
            self._rows[option] = (f"{option + 1}:", *words)
        return self._rows[option]

    @cached_property
    def _rows(self) -> dict[int, tuple[str, ...]]:
        return {}

    @cached_property
    def _options_with_words(self) -> dict[tuple[str, ...], list[int]]:
        options: dict[tuple[str, ...], list[int]] = {}
        for option in range(self.problem._encoding.options):
            options.setdefault(tuple(sorted(self._row(option)[1:])), []).append(option)
        return options

    def _options_in(self, grid: Grid) -> list[int | None]:
        """The option that each row of an answer gives by its number, by its words in any order, or by both."""
        rows = [tuple(word for word in row if not dlx.COST.fullmatch(word)) for row in grid]
        options = [self._numbered_option(row) for row in rows]
        taken = set(options)
        for index, row in enumerate(rows):
            if options[index] is None and (equals := self._options_with_words.get(tuple(sorted(row)))):
                options[index] = next((option for option in equals if option not in taken), equals[0])
                taken.add(options[index])
        return options

    def _numbered_option(self, row: tuple[str, ...]) -> int | None:
        if not row or not (label := _LABEL.fullmatch(row[0])):
            return None
        option = int(label[1]) - 1
        if 0 <= option < self.problem._encoding.options and sorted(row[1:]) in ([], sorted(self._row(option)[1:])):
            return option
        return None

    def _violations(self, grid: Grid) -> Iterator[Violation]:
        primary, ranges = set(self.problem.primary), self.problem.multiplicities
        options = self._options_in(grid)
        colours: dict[str, list[str]] = {}
        for number, (row, option) in enumerate(zip(grid, options, strict=True), 1):
            if option is None:
                yield Violation("option", (), f"line {number} of the answer, {quoted(' '.join(row))}, is no option")
                continue
            uses = [word.partition(":") for word in self._row(option)[1:]]
            if primary.isdisjoint(item for item, _, _ in uses):
                yield Violation("option", (), f"option {option + 1} has no primary item, so it cannot be chosen")
            for item, _, colour in uses:
                colours.setdefault(item, []).append(colour)
        # Without multiplicities, an option that is chosen twice shows as an overlap.
        for option, times in Counter(options if ranges else ()).items():
            if option is not None and times > 1:
                yield Violation("option", (), f"option {option + 1} is chosen {times} times")
        for item, (least, most) in ranges.items():
            if not least <= (times := len(colours.pop(item, ()))) <= most:
                wanted = f"{least} to {most}" if least < most else least
                message = f"the item {quoted(item)} is in {times} of the options, not {wanted}"
                yield Violation("cover" if times < least else "overlap", (), message)
        for missing in self.problem.primary:
            if missing not in colours and missing not in ranges:
                yield Violation("cover", (), f"the item {quoted(missing)} is not covered")
        for item, given in colours.items():
            if len(given) > 1 and "" in given:
                yield Violation("overlap", (), f"the item {quoted(item)} is covered {len(given)} times")
            elif len(set(given)) > 1:
                both = " and ".join(map(quoted, sorted(set(given))[:2]))
                yield Violation("colour", (), f"the item {quoted(item)} is coloured both {both}")

    def _why_unsolvable(self, run: Run) -> str | None:
        encoding = self.problem._encoding
        holders = Counter(encoding.entries)
        for item, name in enumerate(self.problem.primary):
            if holders[item] < (least := encoding.range_of(item)[0]):
                too_few = f"the item {quoted(name)} must be in {least} options, but is in only {holders[item]}"
                return too_few if holders[item] else f"no option has the item {quoted(name)}"
        return None

    def _text(self, format: str) -> str:
        # A line such as "[a] b" would be taken for a heading, but not after a form feed, which DLX reads as a space.
        text = _LIKE_A_HEADING.sub("\f", self.problem.to_dlx())
        return f"| exact cover\n{text}" if text.startswith(_OPENS_ANOTHER_FORMAT) else text

    def _json(self) -> dict[str, Any]:
        options = [list(self._row(option)[1:]) for option in range(self.problem._encoding.options)]
        ranges = {item: list(wanted) for item, wanted in self.problem.multiplicities.items()}
        amounts = {"multiplicities": ranges, "costs": list(self.problem._encoding.costs or ())}
        items = {"primary": list(self.problem.primary), "secondary": list(self.problem.secondary)}
        return {**items, "options": options, **{key: value for key, value in amounts.items() if value}}

    def _read_answer(self, source: Source) -> Grid:
        return tuple(tuple(line.split()) for _, line in dlx.content(source))

    def _answer_text(self, grid: Grid) -> str:
        return "".join(printable(" ".join(row)) + "\n" for row in grid)

    def _scene(self, grid: Grid | None) -> Scene:
        """The matrix, under a row of its items; with an answer, only the rows chosen."""
        encoding = self.problem._encoding
        chosen = range(encoding.options) if grid is None else self._options_in(grid)
        options = [option for option in chosen if option is not None]
        if (len(options) + 1) * (encoding.items + 1) > limits.MAX_DRAWN_CELLS:
            raise PuzzleError(f"the matrix is too large to draw; the limit is {limits.MAX_DRAWN_CELLS:,} cells")
        ink = INK if grid is None else ANSWER_INK
        column = {str(item): index for index, item in enumerate(encoding.marks[: encoding.items])}
        shapes: list[Shape] = [*grid_lines(len(options), encoding.items)]
        for item, index in column.items():
            heading = dlx_writing.with_range(item, *encoding.range_of(index)) if index < encoding.primary else item
            shapes.append(_word((-1, index), heading, INK, index < encoding.primary))
        for row, option in enumerate(options):
            shapes.append(_word((row, -1), str(option + 1), INK))
            if encoding.costs:
                shapes.append(_word((row, encoding.items), f"|{encoding.costs[option]}", INK))
            for word in self._row(option)[1:]:
                item, _, colour = word.partition(":")
                cell = (row, column[item])
                shapes.append(_word(cell, colour, ink) if colour else Dot(centre_of(cell), 0.25, ink))
        return Scene(tuple(shapes))


def _word(cell: tuple[int, int], text: str, ink: str, bold: bool = False) -> Text:
    return Text(centre_of(cell), text, min(0.5, 1.1 / len(text)), ink, bold)
