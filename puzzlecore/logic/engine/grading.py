"""Grades: the highest rung of its kind's ladder that a puzzle drives a person to."""

from __future__ import annotations

import math
from collections import Counter
from itertools import islice

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grade
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import EXTREME, HARD, LEVELS, Encoding, Rule
from puzzlecore.logic.engine.searching import solutions

SEARCH = "search"
_WHAT_IFS = {HARD: "short what-if", EXTREME: "long what-if"}


def grade(encoding: Encoding, run: Run) -> Grade:
    found = list(islice(solutions(encoding.model, run), 2))
    if len(found) != 1:
        raise PuzzleError(f"a puzzle with {'more than one' if found else 'no'} solution has no grade")
    uses, steps = Reasoner(encoding.reasoning_model(), found[0], encoding.rungs).climb(run, search=True)
    run.raise_if_stopped()
    techniques: Counter[str] = Counter()
    for (means, rule, other, number), times in steps.items():
        if means == "ruled":
            name = (rule.at_least if number else rule.at_most).technique
        elif means == "confined":
            name = encoding.confinement_name(rule, other, number)
        else:
            name = trial_name(encoding, rule, number) if means == "refuted" else SEARCH
        techniques[name] += times
    levels = [rung.level for rung in encoding.rungs] + [EXTREME]
    level = levels[max((rung for rung, times in enumerate(uses) if times), default=0)]
    within = math.log2(1 + effort(uses))
    return Grade(level, round(1 + LEVELS.index(level) + within / (within + 10), 3), tuple(techniques.most_common()))


def effort(uses: list[int]) -> int:
    """Each use of a rung counts for twice one of the rung below."""
    return sum(times << rung for rung, times in enumerate(uses))


def trial_name(encoding: Encoding, broken: Rule, waves: int) -> str:
    level = next((rung.level for rung in encoding.rungs if rung.waves >= waves), EXTREME)
    return _WHAT_IFS.get(level) or broken.pattern or "pattern"
