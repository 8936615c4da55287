"""Parts for a cluster: their balance and overhead.

The job is to count 16 queens as an exact cover problem. Each of its parts is timed alone, as on a worker that has seen
no other. The overhead is what a real Dask cluster on loopback (a scheduler and two workers, each its own process)
takes for a part that has nothing to search. Rows marked "predicted" are not measured: they replay the parts on 100
workers, after the split, with a scheduler that hands out one part in each overhead. The parts of 18 and 19 queens are
not run; their times are Knuth's estimate of their nodes, at the speed measured on 16 queens.
"""

from __future__ import annotations

import heapq
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from bench.harness import Row, best_time, require
from bench.jobs.exact_cover import queens
from puzzlecore.core.parts import run_parts
from puzzlecore.core.running import Run
from puzzlecore.exact_cover.engine import Engine, Part
from puzzlecore.exact_cover.searching import count_part
from puzzlecore.exact_cover.splitting import cluster_parts, estimate_nodes

_CORES = 100
_EMPTY_PARTS = 1000
_START_SECONDS = 120
# Left to itself, Dask listens on every interface, and opens its HTTP port even without a dashboard.
_LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


@contextmanager
def local_cluster(workers: int) -> Iterator[Cluster]:
    """A Dask scheduler and its workers, each a process that listens on loopback alone. The tests use it too."""
    from distributed import Client

    processes: list[subprocess.Popen[bytes]] = []
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "wb") as log:

        def start(*words: str) -> None:
            command = [sys.executable, "-m", "dask", *words, *_LOOPBACK]
            processes.append(subprocess.Popen(command, stdout=log, stderr=log, cwd=folder))

        try:
            card = Path(folder, "scheduler.json")
            start("scheduler", "--port", "0", "--scheduler-file", str(card))
            deadline = time.monotonic() + _START_SECONDS
            while not (card.exists() and card.read_text().endswith("}")):
                if processes[0].poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"the scheduler did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.05)
            address = json.loads(card.read_text())["address"]
            for _ in range(workers):
                start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", folder)
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=_START_SECONDS)
            yield Cluster(address, processes[0], processes[1:])
        finally:
            for process in processes:
                process.kill()
                process.wait()


def _dask_overhead(engine: Engine) -> float:
    from distributed import Client

    empty = [Part((), 0, 0)] * _EMPTY_PARTS
    with local_cluster(2) as cluster, Client(cluster.address, set_as_default=False) as client:
        executor = client.get_executor(pure=False)
        require(queens(12).problem().count(executor=executor) == 14_200, "12 queens on Dask")
        work = partial(count_part, engine, None)
        seconds, found = best_time(lambda: sum(run_parts(work, empty, Run(), executor=executor)), 2)
    require(found == 0, "empty parts")
    return seconds / _EMPTY_PARTS


def _replay(times: Sequence[float], overhead: float) -> float:
    free = [0.0] * _CORES
    for handed_out, seconds in enumerate(times, 1):
        heapq.heapreplace(free, max(free[0], handed_out * overhead) + seconds)
    return max(free)


def _predicted(job: str, times: Sequence[float], splitting: float, overhead: float) -> Row:
    note = f"{len(times):,} parts; the largest is {max(times) / sum(times):.2%} of the job"
    seconds = splitting + _replay(times, overhead)
    return Row(f"{job} on {_CORES} cores, predicted", seconds, "the parts on one core", sum(times), note=note)


def _split(size: int) -> tuple[Engine, list[Part], float, list[int]]:
    engine = queens(size).problem()._engine()
    seconds, parts = best_time(partial(cluster_parts, engine, Run()), 1)
    search = engine.borrow()
    return engine, parts, seconds, [estimate_nodes(search, part.path, 12, Run()) for part in parts]


def measure() -> Iterator[Row]:
    problem = queens(16).problem()
    whole, expected = best_time(partial(problem.count, threads=1), 1)
    engine, parts, splitting, estimates = _split(16)
    timed = [best_time(partial(count_part, problem._engine(), None, part, Run()), 1) for part in parts]
    times = [seconds for seconds, _ in timed]
    require(sum(found for _, found in timed) == expected == 14_772_512, "16 queens")
    note = f"the largest takes {max(times) * len(times) / sum(times):.1f} times the mean"
    yield Row(f"16 queens, split and run as {len(parts)} parts", splitting + sum(times), "whole", whole, note=note)
    if find_spec("distributed") is None:
        print("no overhead or prediction: install the cluster extra", file=sys.stderr)
        return
    overhead = _dask_overhead(engine)
    yield Row("Dask's overhead for a part", overhead)
    yield _predicted("16 queens", times, splitting, overhead)
    seconds_per_node = sum(times) / sum(estimates)
    for size in (18, 19):
        _, _, splitting, estimates = _split(size)
        yield _predicted(f"{size} queens", [nodes * seconds_per_node for nodes in estimates], splitting, overhead)
