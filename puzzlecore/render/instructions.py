"""The rules to print over several puzzles, so that no word of them is false for any."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from puzzlecore.core.puzzle import Puzzle
from puzzlecore.render.document import Entry


def rules_for(entries: Sequence[Entry]) -> str:
    """Paragraphs, one a line. What holds for only some of the puzzles opens with their kind or their numbers."""
    by_kind: dict[str, dict[int, Puzzle]] = {}
    for entry in entries:
        if entry.puzzle:
            by_kind.setdefault(entry.label, {})[entry.number] = entry.puzzle
    return "\n".join(
        paragraph
        for label, puzzles in by_kind.items()
        for paragraph in _paragraphs(puzzles, label if len(by_kind) > 1 else "")
    )


def _paragraphs(puzzles: dict[int, Puzzle], label: str) -> Iterator[str]:
    """Each sentence once, in the paragraph of those puzzles that it is true of."""
    everyone = tuple(puzzles)
    holders: dict[str, list[int]] = {}
    places: dict[str, tuple[bool, int]] = {}
    meanings: dict[tuple[str, str], list[int]] = {}
    for number, puzzle in puzzles.items():
        for place, sentence in enumerate(dict.fromkeys(puzzle._instructions())):
            holders.setdefault(sentence, []).append(number)
            places.setdefault(sentence, (False, place))
        for meaning in puzzle._legend().items():
            meanings.setdefault(meaning, []).append(number)
    readings = Counter(term for term, _ in meanings)
    # Where no mark or term is common to all, as in a mix of shapes to find, they are listed below the rest.
    is_glossary = all(len(numbers) < len(puzzles) for numbers in meanings.values())
    glossary = [sentence for term, sentence in meanings if is_glossary and readings[term] == 1]
    for (term, sentence), numbers in meanings.items():
        if sentence not in glossary:
            holders[sentence] = numbers if readings[term] > 1 else list(everyone)
            places[sentence] = True, 0
    groups: dict[tuple[int, ...], list[str]] = {}
    for sentence in sorted(holders, key=places.__getitem__):
        groups.setdefault(tuple(holders[sentence]), []).append(sentence)
    for index, (owners, sentences) in enumerate(groups.items()):
        whose = _numbered(owners) if owners != everyone else _numbered(everyone) if index else ""
        opening = f"{label}, {whose}" if label and whose else label or whose.capitalize()
        yield f"{opening}: {' '.join(sentences)}" if opening else " ".join(sentences)
    yield from glossary


def _numbered(numbers: Sequence[int]) -> str:
    """As in "puzzles 1, 2, 5\u20138"."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}\u2013{run[-1]}"] if run[2:] else run
    return f"puzzle{'s' * (len(numbers) > 1)} {', '.join(parts)}"
