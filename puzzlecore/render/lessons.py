"""Hints as things to read: one with its picture, or a puzzle's whole solution, in passages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, Hint, Puzzle
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Scene

_WORDS_BESIDE_A_PICTURE = 200


class Paragraph(NamedTuple):
    """`mark` hangs to its left, and `steps` are listed under it."""

    text: str
    mark: str = ""
    steps: Sequence[str] = ()


class Passage(NamedTuple):
    heading: str
    scene: Scene
    paragraphs: Sequence[Paragraph]


class Lesson(NamedTuple):
    """With no title it is a lone hint."""

    title: str
    passages: Sequence[Passage]


def of_hint(puzzle: Puzzle, hint: Hint, so_far: Grid | None) -> Lesson:
    words = Paragraph(hint.message, steps=hint.steps)
    return Lesson("", [Passage(_capital(hint.technique), puzzle._hint_scene(hint, so_far), [words])])


def of_solution(puzzle: Puzzle, run: Run, title: str = "", number: int | None = None) -> Lesson:
    """`number` tells it from the others in its file."""
    # Asked for one at a time, which a family's quicker way may order differently, so that `hint` gives the same steps.
    hints = list(Puzzle._hints(puzzle, None, run))
    passages = [Passage("The puzzle", puzzle.scene(), _opening(puzzle, hints, run))]
    done = 0
    for group in _groups(puzzle, hints):
        first, last = done + 1, done + len(group)
        if group[1:]:
            heading, scene = f"Steps {first}\u2013{last}", puzzle._run_scene(group, first)
        else:
            heading = f"Step {first}: {group[0].technique}"
            scene = puzzle._hint_scene(group[0], hints[done - 1].grid if done else None)
        words = [Paragraph(hint.message, f"{number}.", hint.steps) for number, hint in enumerate(group, first)]
        passages.append(Passage(heading, scene, words))
        done = last
    answer = hints[-1].grid if hints else solution.grid if (solution := puzzle.solve()) else None
    passages.append(Passage("The answer", puzzle._scene(answer), ()))
    title = title or f"{puzzle.title or puzzle._kind().label}, step by step"
    return Lesson(title if number is None else f"{number}. {title}", passages)


def _opening(puzzle: Puzzle, hints: Sequence[Hint], run: Run) -> list[Paragraph]:
    paragraphs = [Paragraph(puzzle.rules)]
    try:
        grade = puzzle._grade(run)
    except PuzzleError as error:  # such as that it has several solutions
        paragraphs.append(Paragraph(f"{_capital(str(error))}."))
    else:
        paragraphs.append(Paragraph(f"Grade: {grade.difficulty}, with a score of {grade.score:.2f}."))
    if hints:
        techniques = ", ".join(dict.fromkeys(hint.technique for hint in hints if hint.technique != "finish"))
        paragraphs.append(Paragraph(f"This solution takes {len(hints)} step{'s' * (len(hints) > 1)}: {techniques}."))
    if any(map(puzzle._is_routine, hints)):
        paragraphs.append(Paragraph("Where easy steps share a picture, the small numbers show where each one acts."))
    return paragraphs


def _groups(puzzle: Puzzle, hints: Sequence[Hint]) -> Iterator[list[Hint]]:
    """Each harder step alone, and runs of routine ones in even parts that fit beside a picture."""
    run: list[Hint] = []
    for hint in [*hints, None]:
        if hint and puzzle._is_routine(hint):
            run.append(hint)
            continue
        lengths = [4 + sum(len(text.split()) for text in (each.message, *each.steps)) for each in run]
        count = -(-sum(lengths) // _WORDS_BESIDE_A_PICTURE)
        parts: list[list[Hint]] = [[] for _ in range(count)]
        for at, each in enumerate(run):
            parts[sum(lengths[:at]) * count // sum(lengths)].append(each)
        yield from filter(None, parts)
        yield from [[hint]] if hint else ()
        run = []


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
