"""Filling a book's plan with puzzles: loaded or made, and none made twice."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from hashlib import blake2b
from itertools import count, groupby

from puzzlecore.cli.book_plan import MAX_PUZZLES, Plan, SectionPlan
from puzzlecore.core.errors import PuzzleError, SearchTimeout
from puzzlecore.core.generating import generate_many
from puzzlecore.core.loading import load
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.render.document import Entry, Primer, Section
from puzzlecore.render.instructions import rules_for
from puzzlecore.render.page import Picture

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
        # A kind is taught where it first appears, and again where its rules change.
        primers = _primers(plain, explained)
        text = _paragraphs(keys.text)
        if keys.rules and len(primers) == 1:
            primers = [primers[0]._replace(rules=keys.rules)]
        elif keys.rules is not None:
            primers, text = [], f"{text}\n{keys.rules}".strip()
        heading = keys.title or plain.common_label() or "Mixed puzzles"
        sections.append(Section(plain.entries, heading, text, keys.rows, keys.columns, tuple(primers)))
    return tuple(sections)


def _primers(section: Section, explained: set[str]) -> list[Primer]:
    """One for each kind here that has rules not yet `explained`."""
    by_kind: dict[str, list[Entry]] = {}
    for entry in section.entries:
        by_kind.setdefault(entry.label, []).append(entry)
    primers = []
    for label, entries in by_kind.items():
        puzzles = [entry.puzzle for entry in entries if entry.puzzle]
        if new := {puzzle.rules for puzzle in puzzles} - explained - {""}:
            explained |= new
            heading = f"How to play {label}" if len(by_kind) > 1 else "How to play"
            rules, example = rules_for(entries), puzzles[0]._example()
            # Rules that say "1 to 9" would seem false of an example that runs to 4.
            if example and example.puzzle.rules not in new and _area(example.puzzle) < _area(puzzles[0]):
                rules += "\nThe example is a smaller puzzle, which works in the same way."
            primers.append(Primer(heading, rules, example))
    return primers


def _area(puzzle: Puzzle) -> float:
    box = Picture.of(puzzle.scene()).box
    return box.width * box.height


def _paragraphs(text: str) -> str:
    """Text as it is typed, with blank lines between paragraphs, as one line for each paragraph, subheading or item."""
    paragraphs = [""]
    for line in map(str.strip, text.splitlines()):
        if not line or line.startswith(("# ", "- ")) or paragraphs[-1].startswith("# "):
            paragraphs.append(line)
        else:
            paragraphs[-1] = f"{paragraphs[-1]} {line}".lstrip()
    return "\n".join(filter(None, paragraphs))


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
        if section.kind is None:
            return []
        batch = self._batch(section, section.keys.count or 0, section.levels)
        repeats = [index for index, puzzle in enumerate(batch) if not self._admit(puzzle)]
        for index in repeats:
            other = next(filter(self._admit, self._others(section, batch[index])), None)
            if other is None:
                raise PuzzleError("other sections have used up these puzzles; ask for fewer, or for a larger size")
            batch[index] = other
        try:
            levels = groupby(batch, lambda puzzle: puzzle.difficulty)
            return [puzzle for _, level in levels for puzzle in self._rising(list(level))]
        except SearchTimeout:
            raise SearchTimeout(f"time ran out in section {section.place.number}") from None

    def _rising(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        if len(puzzles) < 2 or type(puzzles[0])._grade is Puzzle._grade:
            return puzzles
        return sorted(puzzles, key=lambda puzzle: puzzle.grade(timeout=self._time_left()).score)

    def _time_left(self) -> float | None:
        return None if self._deadline is None else max(0, self._deadline - time.monotonic())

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
                timeout=self._time_left(),
                **section.options,
            )
        except SearchTimeout:
            raise SearchTimeout(f"time ran out in section {section.place.number}") from None
