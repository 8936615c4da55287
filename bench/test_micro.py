"""Short in-process timings, to compare before and after a change: pytest bench --benchmark-autosave."""

from collections.abc import Callable
from typing import Any

import pytest

import puzzlecore
from puzzlecore import iqfit, iqlove, packing

_START = puzzlecore.generate("iqfit", difficulty="wizard", seed=1).to_text()
_JOBS: dict[str, tuple[Callable[[], int], int]] = {
    "count IQ FIT": (lambda: iqfit.count(threads=1), 301_350),
    "list IQ FIT": (lambda: len(iqfit.all_solutions(threads=1)), 301_350),
    "count IQ FIT with gaps": (lambda: iqfit.count(gaps=True, threads=1), 91_155_374),
    "list IQ Love": (lambda: len(iqlove.all_solutions(threads=1)), 404),
    "prove a start unique": (lambda: iqfit.count(_START, limit=2), 1),
    "two-piece starts": (lambda: len(iqfit.unique_starts(2, threads=1)), 27_578),
    "count pentominoes": (lambda: packing.load_game("pentominoes").count(threads=1), 9_356),
    "count Soma": (lambda: packing.load_game("soma").count(threads=1), 11_520),
}


@pytest.mark.parametrize("job", _JOBS)
def test_speed(benchmark: Any, job: str) -> None:
    work, expected = _JOBS[job]
    assert benchmark(work) == expected
