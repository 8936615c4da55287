"""What the comparisons share: timing, running whole processes, finding peers, and the rows of a table."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

BIN = Path(sys.executable).parent
ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Row:
    """One job's seconds beside another program's, both measured in this run."""

    job: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    megabytes: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Finished:
    seconds: float
    megabytes: float | None
    output: str


class WrongAnswer(Exception):
    """A fast wrong answer is no result."""


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def require(holds: object, what: str) -> None:
    if not holds:
        raise WrongAnswer(what)


def peer_path(variable: str, what: str) -> Path | None:
    """The path in an environment variable. Where there is none, says what will be missing."""
    if value := os.environ.get(variable):
        return Path(value).resolve(strict=True)
    print(f"not compared with {what}: set {variable} to its path", file=sys.stderr)
    return None


def best_time(work: Callable[[], T], repeats: int = 3) -> tuple[float, T]:
    """The least wall-clock time of several calls, and the last call's result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def rank_correlation(one: Sequence[float], other: Sequence[float]) -> float:
    """Spearman's, with ties sharing a rank."""
    ranks = ([sum((x < value) + (x == value) / 2 for x in values) for value in values] for values in (one, other))
    return statistics.correlation(*ranks)


def run_process(words: Sequence[object], *, cwd: Path | None = None, repeats: int = 1) -> Finished:
    """A whole process's least wall-clock time, and its peak memory where GNU time is installed.

    The kernel counts this process's own peak towards a direct child's, hence the go-between.
    """
    command = [str(word) for word in words]
    gnu_time = shutil.which("time") if sys.platform == "linux" else None

    def run(*before: str) -> str:
        return subprocess.run([*before, *command], cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout

    if gnu_time is None:
        seconds, output = best_time(run, repeats)
        return Finished(seconds, None, output)
    with tempfile.NamedTemporaryFile("r") as report:
        seconds, output = best_time(lambda: run(gnu_time, "-f", "%M", "-o", report.name), 1)
        megabytes = int(report.read().split()[-1]) / 1024
    if repeats > 1:
        seconds = min(seconds, best_time(run, repeats - 1)[0])
    return Finished(seconds, megabytes, output)
