"""Files of 9x9 Sudoku lines, streamed: through the bulk kernel where it can answer, and otherwise one by one."""

from __future__ import annotations

import io
import json
import os
import sys
from argparse import Namespace
from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from string import ascii_uppercase
from typing import BinaryIO

from puzzlecore._native.sudoku_text import write_grids
from puzzlecore.cli import inputs, results
from puzzlecore.cli.console import DONE, NO_SOLUTION, say, show
from puzzlecore.cli.searching import Task
from puzzlecore.core.errors import PuzzleError, SearchTimeout
from puzzlecore.core.files import replacing
from puzzlecore.core.limits import MAX_FILE_BYTES
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.running import Run
from puzzlecore.core.text import Source
from puzzlecore.logic.bulk.lines import CHUNK_BYTES, Batch, count_lines, read_batches
from puzzlecore.logic.engine.nines import CELLS, solve_grids
from puzzlecore.logic.kinds.sudoku import Sudoku

_MOST_BOARDS_ON_A_TERMINAL = 20
_LINE = b"?" * CELLS + b"\n"
_NO_SOLUTION = "0" * CELLS
_JSON_GRID = json.dumps([["?"] * 9] * 9).encode() + b"\n"


@dataclass(frozen=True)
class _Solved:
    first_number: int
    solutions: memoryview
    counts: list[int]
    batch: Batch
    other: Grid | None = None  # the solution of the batch's `other`


def solve(args: Namespace) -> int | None:
    if args.all or args.limit or args.explain or args.format == "board":
        return None
    if args.output is not None and not args.output.lower().endswith(".txt"):
        return None
    if args.format and (args.json or args.output):  # the generic command refuses these
        return None
    results.check_saving(args)
    for_a_person = not args.json and args.output is None and results.wants_boards(args)
    files = _line_files(args, _MOST_BOARDS_ON_A_TERMINAL + 1 if for_a_person else 2)
    if files is None:
        return None
    tally = _Tally(2, len(files) > 1)
    with ExitStack() as stack:
        output = None if args.output is None else stack.enter_context(replacing(args.output))
        for solved in stack.enter_context(closing(_solve_files(files, tally, args))):
            if output is not None:
                output.write(_answer_lines(solved).encode())
            if args.json or output is None:
                show(_answer_objects(solved) if args.json else _answer_lines(solved))
    return tally.report()


def count(args: Namespace) -> int | None:
    files = _line_files(args, 2)
    if files is None:
        return None
    tally = _Tally(args.limit, len(files) > 1)
    for solved in _solve_files(files, tally, args):
        show(_count_objects(solved, args.limit) if args.json else "\n".join(map(str, solved.counts)))
    return tally.report()


def check(args: Namespace) -> int | None:
    from puzzlecore.cli.commands.check import check_answer, check_puzzle

    if args.output is not None:
        return None
    if args.answer is not None:
        return _check_answers(args, check_answer)
    files = _line_files(args, 2)
    if files is None:
        return None
    tally, clock = _Tally(2, False), Run(args.timeout)
    for solved in _solve_files(files, tally, args):
        batch, start = solved.batch, 0
        # The kernel's count is all there is to say of a puzzle with one solution and no title.
        singled_out = [at for at, found in enumerate(solved.counts) if found != 1 or at in batch.titles]
        for at in [*singled_out, len(solved.counts)]:
            if numbers := range(solved.first_number + start, solved.first_number + at):
                pattern = '{{"puzzle": {}, "solutions": "unique"}}' if args.json else "puzzle {}: unique"
                show("\n".join(map(pattern.format, numbers)))
            if at < len(solved.counts):
                task = Task(batch.puzzle(at), solved.first_number + at, clock)
                _work_on(task, lambda task: check_puzzle(task, args), files[0], batch.line_numbers[at], args)
            start = at + 1
    return tally.report()


def grade(args: Namespace) -> int | None:
    from puzzlecore.cli.commands.grade import grade_puzzle

    files = _line_files(args, 2)
    return None if files is None else _for_each(files, args, lambda task: grade_puzzle(task, args))


def hint(args: Namespace) -> int | None:
    from puzzlecore.cli.commands.hint import hint_puzzle

    files = _line_files(args, 2) if args.so_far is None and args.output is None else None
    return None if files is None else _for_each(files, args, lambda task: hint_puzzle(task, None, args))


def _check_answers(args: Namespace, check_answer: Callable[[Task, Grid, Namespace], bool]) -> int | None:
    """A long file of puzzles against one of answers. Short ones are better counted before anything is printed."""
    words = [args.input, args.answer]
    if not all(os.path.isfile(word) and os.path.getsize(word) >= CHUNK_BYTES for word in words):
        return None
    puzzles, answers = files = [_Input(word) for word in words]
    if not all(file.puzzles_seen for file in files):
        return None
    grids = (batch.puzzle(at)._start() for batch, _ in answers.batches() for at in range(len(batch.line_numbers)))

    def work(task: Task) -> bool:
        if (grid := next(grids, None)) is None:
            raise PuzzleError(f"the answers end before puzzle {task.number}", answers.name)
        return check_answer(task, grid, args)

    status = _for_each([puzzles], args, work)
    if next(grids, None) is not None:
        raise PuzzleError("this holds more answers than there are puzzles", answers.name)
    return status


def _for_each(files: list[_Input], args: Namespace, work: Callable[[Task], bool]) -> int:
    clock, status, number = Run(args.timeout), DONE, 0
    for file, batch in _batches(files, clock):
        for at, line in enumerate(batch.line_numbers):
            number += 1
            if not _work_on(Task(batch.puzzle(at), number, clock), work, file, line, args):
                status = NO_SOLUTION
    return status


def _work_on(task: Task, work: Callable[[Task], bool], file: _Input, line: int, args: Namespace) -> bool:
    try:
        task.check_time()
        return work(task)
    except SearchTimeout:
        raise _out_of_time(args, file, line) from None
    except PuzzleError as error:
        raise error if error.file else PuzzleError(f"{task.name}: {error.message}", file.name, line) from None


def _out_of_time(args: Namespace, file: _Input, line: int) -> SearchTimeout:
    return SearchTimeout(f"the search ran out of time after {args.timeout:g} s, at line {line} of {file.name}")


def _answer_lines(solved: _Solved) -> str:
    if solved.other is not None:
        size = len(solved.other)
        symbols = "123456789" if size <= 9 else ascii_uppercase
        return "".join(symbols[int(token) - 1] for row in solved.other for token in row) + "\n"
    text = write_grids(solved.solutions, _LINE).decode()
    return text.replace(_NO_SOLUTION, "no solution") if 0 in solved.counts else text


def _answer_objects(solved: _Solved) -> str:
    grids = write_grids(solved.solutions, _JSON_GRID).decode().splitlines()
    grids = grids if solved.other is None else [json.dumps(solved.other)]
    return "".join(
        f'{{"puzzle": {number}, "answer": {grid}, "unique": {"true" if found == 1 else "false"}}}\n'
        if found
        else f'{{"puzzle": {number}, "answer": null, "reason": null}}\n'
        for number, (grid, found) in enumerate(zip(grids, solved.counts, strict=True), solved.first_number)
    )


def _count_objects(solved: _Solved, limit: int | None) -> str:
    return "".join(
        f'{{"puzzle": {number}, "count": {found}, "exact": {"false" if found == limit else "true"}}}\n'
        for number, found in enumerate(solved.counts, solved.first_number)
    )


class _Input:
    """A file or a pipe whose first chunk has been looked at."""

    def __init__(self, word: str) -> None:
        self.word = word
        self.name = inputs.STDIN_NAME if word == inputs.STDIN else word
        self.is_pipe = word == inputs.STDIN or not os.path.isfile(word)
        self.size = 0 if self.is_pipe else os.path.getsize(word)
        self._file = self._open()
        self._head = self._file.read(CHUNK_BYTES)
        self.puzzles_seen = count_lines(self._head)
        if not self.is_pipe:  # there may be thousands of files
            self._file.close()
            self._head = b""

    def batches(self) -> Iterator[tuple[Batch, int]]:
        """Each batch, with how many of the file's `size` bytes have been read."""
        with ExitStack() as stack:
            file = self._file if self.is_pipe else self._open()
            if self.word != inputs.STDIN:
                stack.enter_context(file)
            for batch in read_batches(self._head or file.read(CHUNK_BYTES), file, self.name):
                yield batch, 0 if self.is_pipe else file.tell()

    def hand_back(self) -> str:
        """The word under which the generic command finds the whole input. A pipe cannot be read twice."""
        if not self.is_pipe:
            return self.word
        chunks = [self._head]
        while len(chunks[-1]) == CHUNK_BYTES and len(chunks) * CHUNK_BYTES <= MAX_FILE_BYTES:
            chunks.append(self._file.read(CHUNK_BYTES))
        data = b"".join(chunks)
        if self.word == inputs.STDIN:
            sys.stdin = io.TextIOWrapper(io.BytesIO(data))
            return self.word
        self._file.close()
        return Source(data, self.name).text + "\n"

    def _open(self) -> BinaryIO:
        return sys.stdin.buffer if self.word == inputs.STDIN else open(self.word, "rb")


def _line_files(args: Namespace, fewest_puzzles: int) -> list[_Input] | None:
    """The inputs, if they are all files of 9x9 lines."""
    words = inputs.input_words(args) or [inputs.STDIN]
    is_shared_out = getattr(args, "scheduler", None) or getattr(args, "checkpoint", None)
    if is_shared_out or words.count(inputs.STDIN) > 1 or not all(map(_is_stream, words)):
        return None
    files = [_Input(word) for word in words]
    seen = [file.puzzles_seen for file in files]
    if all(seen) and sum(seen) >= fewest_puzzles:
        return files
    words = [file.hand_back() for file in files]
    if hasattr(args, "inputs"):
        args.inputs = words
    else:
        args.input = words[0]
    return None


def _is_stream(word: str) -> bool:
    if word == inputs.STDIN:
        return sys.stdin is not None and not sys.stdin.isatty()
    return inputs.is_path(word) and not os.path.isdir(word)


class _Tally:
    """How many puzzles had no solution, one and several, and where the first of each odd sort stands."""

    def __init__(self, limit: int | None, name_files: bool) -> None:
        self.limit = limit
        self.total = 0
        self._name_files = name_files
        self._sorts = [0, 0, 0]
        self._first: dict[int, str] = {}

    def add(self, counts: list[int], line_numbers: Sequence[int], name: str) -> None:
        none, one = counts.count(0), counts.count(1)
        self.total += len(counts)
        for sort, found in enumerate((none, one, len(counts) - none - one)):
            self._sorts[sort] += found
            if found and sort != 1 and sort not in self._first:
                line = next(line for line, each in zip(line_numbers, counts, strict=False) if min(each, 2) == sort)
                place = f"line {line} of {name}" if self._name_files else f"line {line}"
                self._first[sort] = f" (first on {place})"

    def report(self) -> int:
        words = {1: "a solution" if self.limit == 1 else "one solution", 2: "several solutions", 0: "no solution"}
        parts = [
            f"{self._sorts[sort]:,} with {what}{self._first.get(sort, '')}"
            for sort, what in words.items()
            if self._sorts[sort]
        ]
        say(f"{results.counted(self.total, 'puzzle')}: {', '.join(parts)}")
        return NO_SOLUTION if self._sorts[0] else DONE


def _batches(files: list[_Input], run: Run) -> Iterator[tuple[_Input, Batch]]:
    total_bytes, bytes_before = sum(file.size for file in files), 0
    for file in files:
        for batch, bytes_read in file.batches():
            yield file, batch
            if bytes_read:
                run.progress = (bytes_before + bytes_read) / total_bytes
        bytes_before += file.size


def _solve_files(files: list[_Input], tally: _Tally, args: Namespace) -> Generator[_Solved, None, None]:
    run = Run(args.timeout, args.threads)
    for file, batch in _batches(files, run):
        size = len(batch.line_numbers)
        solutions, counts, other = memoryview(bytearray(CELLS * size)), array("q", bytes(8 * size)), None
        if batch.other is None:
            done = solve_grids(batch.givens, solutions, memoryview(counts), tally.limit, run, is_whole_job=False)
        else:
            done, counts[0], other = _solve_other(batch.other, tally.limit, run)
        solved = _Solved(tally.total + 1, solutions[: CELLS * done], counts[:done].tolist(), batch, other)
        tally.add(solved.counts, batch.line_numbers, file.name)
        if done:
            yield solved
        if done < size:
            raise _out_of_time(args, file, batch.line_numbers[done])


def _solve_other(puzzle: Sudoku, limit: int | None, run: Run) -> tuple[int, int, Grid | None]:
    """How many puzzles were finished, none or this one; its count; and its first solution."""
    try:
        run.check()
        first = puzzle.solve(timeout=run.seconds_left)
        return 1, puzzle.count(limit, threads=run.threads, timeout=run.seconds_left), first.grid if first else None
    except SearchTimeout:
        return 0, 0, None
