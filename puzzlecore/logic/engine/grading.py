"""Grades: the highest rung of its kind's ladder that a puzzle drives a person to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grade
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import ANY_LENGTH, EXTREME, HARD, LEVELS, Encoding, Rule, Rung
from puzzlecore.logic.engine.searching import solutions

SEARCH = "search"
_WHAT_IFS = {HARD: "short what-if", EXTREME: "long what-if"}


def grade(encoding: Encoding, run: Run) -> Grade:
    found = list(islice(solutions(encoding.model, run), 2))
    if len(found) != 1:
        raise PuzzleError(f"a puzzle with {'more than one' if found else 'no'} solution has no grade")
    reasoner = Reasoner(encoding.reasoning_model(), found[0], encoding.rungs, is_unique=True)
    uses, steps = reasoner.climb(run, search=True)
    run.raise_if_stopped()
    return Grade(*_level_and_score(encoding.rungs, uses), tuple(techniques_in(encoding, steps).most_common()))


def techniques_in(encoding: Encoding, steps: Mapping[Any, int]) -> Counter[str]:
    techniques: Counter[str] = Counter()
    for (means, rule, other, number), times in steps.items():
        if means == "ruled":
            name = (rule.at_least if number else rule.at_most).technique
        elif means == "confined":
            name = encoding.confinement_name(rule, other, number)
        elif means == "spotted":
            name = encoding.pattern_name(*rule)
        else:
            name = trial_name(encoding, rule, number) if means == "refuted" else SEARCH
        techniques[name] += times
    return techniques


def _level_and_score(rungs: Sequence[Rung], uses: Sequence[int]) -> tuple[str, float]:
    """The fraction closes half of its gap to the next level each time that the effort grows 32-fold."""
    rungs = [*rungs, rungs[-1]._replace(level=EXTREME, cost=2 * rungs[-1].cost)]  # search
    level = rungs[max((rung for rung, times in enumerate(uses) if times), default=0)].level
    least = next(rung.cost for rung in rungs if rung.level == level)
    spent = sum(times * rung.cost for times, rung in zip(uses, rungs, strict=True))
    return level, round(1 + LEVELS.index(level) + min(0.999, 1 - max(1, spent / least) ** -0.2), 3)


def effort(uses: list[int]) -> int:
    """Each use of a rung counts for twice one of the rung below."""
    return sum(times << rung for rung, times in enumerate(uses))


def trial_name(encoding: Encoding, broken: Rule, waves: int) -> str:
    if waves > ANY_LENGTH:
        return "nested what-if"
    level = next((rung.level for rung in encoding.rungs if rung.waves >= waves), EXTREME)
    return _WHAT_IFS.get(level) or broken.pattern or "pattern"
