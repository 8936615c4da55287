"""Making puzzles of any kind: one, or a batch with no repeats."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlecore.core.errors import LevelNotFound, PuzzleError, SearchTimeout, quoted, unknown_name
from puzzlecore.core.kind import Kind
from puzzlecore.core.limits import whole_number, width_and_height
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.core.randomness import Random
from puzzlecore.core.registry import KindName, find_kind
from puzzlecore.core.running import Run

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from puzzlecore.core.files import FilePath

Size: TypeAlias = int | tuple[int, int] | str
_Part: TypeAlias = tuple[str | None, tuple[int, ...]]  # a difficulty, and the seeds of some puzzles

MAX_BATCH = 1_000_000
# These two decide a checkpoint's parts, so they may never change.
_PARTS_PER_BATCH = 128
_MAX_PART = 64
# Each part that goes to a worker process waits several times for the GIL, so those are fewer and larger.
_PARTS_PER_LANE = 20
_MAX_LANE_PART = 1024


def generate(
    kind: KindName,
    *,
    size: Size | None = None,
    difficulty: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Puzzle:
    """A new puzzle with one solution. The same arguments and seed give the same puzzle everywhere."""
    recipe = _Recipe.checked(kind, size, options)
    return recipe.make(_known_difficulty(recipe.kind, difficulty), seed, Run(timeout))


def generate_many(
    kind: KindName,
    count: int,
    *,
    size: Size | None = None,
    difficulty: str | Sequence[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    timeout: float | None = None,
    **options: Any,
) -> list[Puzzle]:
    """`count` new puzzles, no two the same up to symmetry. The first is the one that `generate` makes.

    Several difficulties share the count evenly, in the order given. The list does not depend on `threads` or
    `executor`. A SearchTimeout's `found` is the list so far.
    """
    recipe, run = _Recipe.checked(kind, size, options), Run(timeout, threads)
    count = whole_number(count, "the number of puzzles", 0, MAX_BATCH)
    if checkpoint is not None and seed is None:
        raise PuzzleError("a checkpoint needs a seed, so that the next run makes the same puzzles")
    Random(seed)  # refuses a bad seed
    batch = _Batch(recipe, _share_out(recipe.kind, difficulty, count), Random().next_word() if seed is None else seed)
    if executor is None and checkpoint is None and run.threads > 1:
        batch.parts, batch.largest_part = _PARTS_PER_LANE * run.threads, _MAX_LANE_PART
    try:
        if count == 1 and executor is None and checkpoint is None:
            return [recipe.make(batch.levels[0].difficulty, batch.seed, run)]
        with _workers(executor, min(run.threads, count)) as workers:
            # Replacing repeats is a small share of the work, and is done again on resuming.
            batch.run_round(run, workers, checkpoint)
            while len(batch.seen) < count:
                batch.run_round(run, workers, None)
    except SearchTimeout as error:
        error.found = batch.puzzles()
        raise
    return batch.puzzles()


@dataclass(frozen=True)
class _Recipe:
    """What the puzzles of a batch have in common. It travels to the workers."""

    kind: Kind
    size: tuple[int, int] | None
    options: dict[str, Any]

    @classmethod
    def checked(cls, kind: KindName, size: Size | None, options: dict[str, Any]) -> _Recipe:
        found = find_kind(kind)
        found.check_options(options, "generate")
        return cls(found, None if size is None else width_and_height(size), options)

    def make(self, difficulty: str | None, seed: int | None, run: Run) -> Puzzle:
        """With no level named: the kind's usual one, or the next easier that exists at this size."""
        level = difficulty or self.kind.usual_difficulty(self.size, run, self.options)
        while True:
            try:
                puzzle = self.kind.generate(self.size, level, Random(seed), run, **self.options)
                if level:  # nobody else has the puzzle yet, and a copy would check all its clues again
                    object.__setattr__(puzzle, "difficulty", level)
                return puzzle
            except LevelNotFound:
                if difficulty or not level or level == self.kind.difficulties[0]:
                    raise
                level = self.kind.difficulties[self.kind.difficulties.index(level) - 1]

    def make_part(self, part: _Part, run: Run) -> list[tuple[Puzzle, Hashable]]:
        return [(puzzle, puzzle._fingerprint()) for puzzle in self._each(part, run)]

    def make_part_as_json(self, part: _Part, run: Run) -> list[str]:
        return [puzzle.to_text("json") for puzzle in self._each(part, run)]

    def read_part(self, texts: Sequence[str]) -> list[tuple[Puzzle, Hashable]]:
        from puzzlecore.core.loading import parse

        return [(puzzle, puzzle._fingerprint()) for puzzle in (parse(text, self.kind) for text in texts)]

    def _each(self, part: _Part, run: Run) -> Iterator[Puzzle]:
        for seed in part[1]:
            run.check()
            yield self.make(part[0], seed, run)


@dataclass
class _Level:
    """A difficulty's share of a batch: the first `wanted` new puzzles from its own endless run of seeds."""

    difficulty: str | None
    wanted: int
    puzzles: list[Puzzle] = field(default_factory=list)
    seeds_used: int = 0
    repeats_in_a_row: int = 0

    @property
    def missing(self) -> int:
        return self.wanted - len(self.puzzles)


class _Batch:
    """Makes what is missing, round after round. Results are judged in a fixed order, however they were computed."""

    def __init__(self, recipe: _Recipe, levels: list[_Level], seed: int) -> None:
        self.recipe = recipe
        self.levels = levels
        self.seed = int(seed)
        self.count = sum(level.wanted for level in levels)
        self.parts, self.largest_part = _PARTS_PER_BATCH, _MAX_PART
        self.seen: set[Hashable] = set()

    def puzzles(self) -> list[Puzzle]:
        return [puzzle for level in self.levels for puzzle in level.puzzles]

    def run_round(self, run: Run, executor: Executor | None, checkpoint: FilePath | None) -> None:
        from puzzlecore.core.parts import run_parts

        recipe, plan = self.recipe, list(self._plan())
        work: Any = recipe.make_part if checkpoint is None else recipe.make_part_as_json
        job = None if checkpoint is None else self._job()
        parts = ((level.difficulty, tuple(self._seed(level, index) for index in indexes)) for level, indexes in plan)
        with closing(run_parts(work, parts, run, executor=executor, checkpoint=checkpoint, job=job)) as results:
            for (level, _), result in zip(plan, results, strict=True):
                for puzzle, fingerprint in result if checkpoint is None else recipe.read_part(result):
                    self._judge(level, puzzle, fingerprint)
                run.progress = len(self.seen) / self.count
                if len(self.seen) == self.count:
                    return
                run.check()  # parts that a checkpoint holds come with no other look at the clock

    def _plan(self) -> Iterator[tuple[_Level, range]]:
        """Each part's level, and which of that level's seeds it takes."""
        # The more repeats have come up, the more is asked for.
        asks = [(level, level.missing + level.repeats_in_a_row) for level in self.levels if level.missing]
        step = min(max(sum(ask for _, ask in asks) // self.parts, 1), self.largest_part)
        for level, ask in asks:
            indexes = range(level.seeds_used, level.seeds_used + ask)
            level.seeds_used += ask
            for start in range(0, ask, step):
                yield level, indexes[start : start + step]

    def _seed(self, level: _Level, index: int) -> int:
        from hashlib import blake2b

        if index == 0 and level is self.levels[0]:
            return self.seed
        # Hashed, so that the batches of neighbouring seeds do not overlap.
        name = f"{self.seed} {level.difficulty or self.recipe.kind.default_difficulty} {index}"
        return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), "little")

    def _judge(self, level: _Level, puzzle: Puzzle, fingerprint: Hashable) -> None:
        if not level.missing:
            return
        if fingerprint not in self.seen:
            self.seen.add(fingerprint)
            level.puzzles.append(puzzle)
            level.repeats_in_a_row = 0
            return
        level.repeats_in_a_row += 1
        # One unseen puzzle that is as likely as the others would be missed for this long once in 20,000 times.
        if level.repeats_in_a_row > 100 + 10 * len(level.puzzles):
            what = " ".join(filter(None, (level.difficulty, self.recipe.kind.name)))
            raise PuzzleError(
                f"{level.wanted} different {what} puzzles were asked for, but only {len(level.puzzles)} turned up "
                f"before {level.repeats_in_a_row} repeats in a row; ask for fewer, or for a larger size"
            )

    def _job(self) -> object:
        recipe = self.recipe
        levels = [(level.difficulty, level.wanted) for level in self.levels]
        options = [(name, repr(value)) for name, value in sorted(recipe.options.items())]
        readable = {option.name for option in recipe.kind.options if "read" in option.uses}
        # Every game file is of the one kind "packing", and a calendar's day changes by itself.
        blank = recipe.kind.blank(**{name: recipe.options[name] for name in recipe.options.keys() & readable})
        return ["generate", recipe.kind.name, blank and blank.to_text("json"), recipe.size, options, levels, self.seed]


def _known_difficulty(kind: Kind, difficulty: object) -> str | None:
    if difficulty is None:
        return None
    if not kind.difficulties:
        raise PuzzleError(f"{kind.name} puzzles have no levels of difficulty")
    if not isinstance(difficulty, str) or difficulty.lower() not in kind.difficulties:
        raise PuzzleError(unknown_name(f"difficulty for {kind.name}", difficulty, kind.difficulties))
    return difficulty.lower()


def _share_out(kind: Kind, difficulty: str | Sequence[str] | None, count: int) -> list[_Level]:
    given = list(difficulty) if isinstance(difficulty, Sequence) and not isinstance(difficulty, str) else [difficulty]
    if not given:
        raise PuzzleError(f"difficulty must name at least one level, not {quoted(difficulty)}")
    share, extra = divmod(count, len(given))
    levels: dict[str | None, _Level] = {}
    for index, word in enumerate(given):
        name = _known_difficulty(kind, word)
        levels.setdefault(name, _Level(name, 0)).wanted += share + (index < extra)
    return list(levels.values())


def _workers(executor: Executor | None, lanes: int) -> AbstractContextManager[Executor | None]:
    if executor is not None or lanes < 2:
        return nullcontext(executor)
    # Generators are partly Python, so threads would take turns at the GIL.
    from puzzlecore.core.processes import Lanes

    return Lanes(lanes)
