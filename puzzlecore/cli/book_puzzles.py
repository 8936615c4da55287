"""Filling a book's plan with puzzles: loaded or made, and none made twice."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from hashlib import blake2b
from itertools import count

from puzzlecore.cli.book_plan import MAX_PUZZLES, Plan, SectionPlan
from puzzlecore.core.errors import PuzzleError, SearchTimeout
from puzzlecore.core.generating import generate_many
from puzzlecore.core.loading import load
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.render.document import Entry, Section

_TRIES_FOR_A_NEW_PUZZLE = 200


def fill(plan: Plan, seed: int, threads: int | None, timeout: float | None) -> tuple[Section, ...]:
    """The plan's sections, with their puzzles numbered through the book."""
    maker = _Maker(seed, threads, timeout)
    puzzles: dict[int, list[Puzzle]] = {}
    # Files come first: a missing one shows at once, and their puzzles are not made again.
    for section in sorted(plan.sections, key=lambda section: section.file is None):
        with section.place.blamed():
            puzzles[section.place.number] = maker.loaded(section, section.file) if section.file else maker.made(section)
    numbers = count(1)
    explained: set[str] = set()
    sections = []
    for section in plan.sections:
        keys = section.keys
        plain = Section(tuple(Entry(puzzle, next(numbers)) for puzzle in puzzles[section.place.number]))
        rules = plain.common_rules() or _rules_by_kind(plain)
        # A kind's rules are printed where it first appears.
        shown = keys.rules if keys.rules is not None else "" if rules in explained else rules
        explained.add(rules)
        heading = keys.title or plain.common_label() or "Mixed puzzles"
        sections.append(replace(plain, heading=heading, rules=shown, rows=keys.rows, columns=keys.columns))
    return tuple(sections)


def _rules_by_kind(section: Section) -> str:
    return "\n".join(dict.fromkeys(f"{entry.label}: {entry.puzzle.rules}" for entry in section.entries if entry.puzzle))


class _Maker:
    def __init__(self, seed: int, threads: int | None, timeout: float | None) -> None:
        self._seed = seed
        self._threads = threads
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._seen: set[tuple[str, Hashable]] = set()
        self._seeds_used: Counter[str] = Counter()

    def loaded(self, section: SectionPlan, file: str) -> list[Puzzle]:
        try:
            puzzles = load(file, section.kind, **section.options)
        except OSError as error:
            raise PuzzleError(error.strerror or str(error), file) from None
        wanted = section.keys.count or len(puzzles)
        if wanted > len(puzzles):
            raise PuzzleError(f"count is {wanted}, but the file holds only {len(puzzles)}", file)
        if wanted > MAX_PUZZLES:
            raise PuzzleError(f"the file holds {wanted:,} puzzles; the limit is {MAX_PUZZLES:,}", file)
        puzzles = puzzles[:wanted]
        self._seen.update((puzzle.kind, puzzle._fingerprint()) for puzzle in puzzles)
        return [replace(puzzle, difficulty=section.levels[0]) for puzzle in puzzles] if section.levels else puzzles

    def made(self, section: SectionPlan) -> list[Puzzle]:
        batch = self._batch(section, section.keys.count or 0, section.levels)
        repeats = [index for index, puzzle in enumerate(batch) if not self._admit(puzzle)]
        for index in repeats:
            other = next(filter(self._admit, self._others(section, batch[index])), None)
            if other is None:
                raise PuzzleError("other sections have used up these puzzles; ask for fewer, or for a larger size")
            batch[index] = other
        return batch

    def _others(self, section: SectionPlan, like: Puzzle) -> Iterator[Puzzle]:
        for _ in range(_TRIES_FOR_A_NEW_PUZZLE):
            yield from self._batch(section, 1, [like.difficulty] if section.levels else [])

    def _admit(self, puzzle: Puzzle) -> bool:
        """Count the puzzle as seen, and say whether it was new."""
        before = len(self._seen)
        self._seen.add((puzzle.kind, puzzle._fingerprint()))
        return len(self._seen) > before

    def _batch(self, section: SectionPlan, wanted: int, levels: list[str]) -> list[Puzzle]:
        assert section.kind is not None
        # The seed comes from what is asked for, not from the section's place: editing one section leaves the others.
        recipe = f"{self._seed} {section.kind.name} {section.size} {','.join(levels)}"
        self._seeds_used[recipe] += 1
        digest = blake2b(f"{recipe} {self._seeds_used[recipe]}".encode(), digest_size=8).digest()
        try:
            return generate_many(
                section.kind,
                wanted,
                size=section.size,
                difficulty=levels or None,
                seed=int.from_bytes(digest, "little"),
                threads=self._threads,
                timeout=None if self._deadline is None else max(0, self._deadline - time.monotonic()),
                **section.options,
            )
        except SearchTimeout:
            raise SearchTimeout(f"time ran out in section {section.place.number}") from None
