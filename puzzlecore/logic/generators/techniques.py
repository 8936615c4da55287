"""The techniques that a kind's grades can name, and the rung of its ladder on which each is first used."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.errors import PuzzleError, closest, quoted
from puzzlecore.logic.engine.encoding import ANY_LENGTH, BOOKKEEPING, PATTERNS, Encoding
from puzzlecore.logic.engine.grading import techniques_in, trial_name
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.logic.puzzle import Kind

_SHAPES = {"turbot fish": ("skyscraper", "two-string kite")}  # of one pattern, which have names of their own


class Technique(NamedTuple):
    name: str
    rung: int


def first_rungs(encoding: Encoding, *, with_hints: bool = True) -> dict[str, int]:
    """By name, easiest first."""
    rules = (encoding.reasoning_model() if with_hints else encoding.model).rules
    sides = [side for rule in rules for side in (rule.at_most, rule.at_least)]
    rungs: dict[str, int] = {}
    for at, rung in enumerate(encoding.rungs):
        names = [side.technique for side in sides if BOOKKEEPING < side.rank <= rung.rank]
        names += _confinements(encoding, rung.confined)
        names += (name for sort in PATTERNS[: rung.patterns + 1] for name in (sort, *_SHAPES.get(sort, ())))
        if 0 < rung.waves < ANY_LENGTH:
            names += (trial_name(encoding, rule, rung.waves) for rule in rules if rule.at_most.rank <= rung.trial_rank)
        rungs |= {name: at for name in names if name and name not in rungs}
    return rungs


def _confinements(encoding: Encoding, most: int) -> Iterator[str]:
    if isinstance(encoding, RulesEncoding):
        rules = encoding.compiled.rules
        for confine in encoding.compiled.confinements:
            for inner, outer in permutations(confine.names, 2):
                yield from (encoding.confinement_name(rules[inner], rules[outer], n) for n in range(1, most + 1))


def techniques_of(samples: Iterable[Kind], run: Run) -> list[Technique]:
    """A kind's rules depend on its clues, so several puzzles are asked."""
    rungs: dict[str, int] = {}
    for puzzle in samples:
        encoding = puzzle._encoded()
        rungs |= first_rungs(encoding)
        # Bookkeeping is a technique only where it fills a cell.
        reasoner = Reasoner(encoding.model, next(solutions(encoding.model, run)), encoding.rungs[:1])
        rungs = dict.fromkeys(filter(None, techniques_in(encoding, reasoner.climb(run)[1])), 0) | rungs
    return sorted(map(Technique._make, rungs.items()), key=lambda technique: technique.rung)


def technique_named(word: object, techniques: list[Technique], label: str) -> Technique:
    for technique in techniques:
        if _plain(technique.name) == _plain(str(word)):
            return technique
    names = [technique.name for technique in techniques]
    guess = closest(str(word), names)
    advice = f"did you mean {guess!r}? It has" if guess else "choose from"
    raise PuzzleError(f"unknown technique for {label} {quoted(word)}; {advice} {', '.join(names)}")


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower()).replace("color", "colour")
