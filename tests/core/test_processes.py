import os
import sys
import time
from functools import partial

import pytest

from puzzlecore import PuzzleError
from puzzlecore.core.processes import Lanes


def until_away(lanes, work):
    """Submit `work(home)` until a worker process, and not this one, has done it."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for future in [lanes.submit(work, os.getpid()) for _ in range(4)]:
            if future.exception() or future.result() is not None:
                return future
    raise AssertionError("no worker joined in")


def away(then, home):
    time.sleep(0.005)
    return None if os.getpid() == home else then()


def refuse():
    print("noise on stdout", flush=True)
    raise PuzzleError("no", "file", 3)


def die_away(marker, home):
    if os.getpid() != home:
        marker.touch()
        os._exit(9)
    time.sleep(0.005)
    return "done" if marker.exists() else None


def test_a_worker_joins_in_and_ends_with_the_executor():
    with Lanes(2) as lanes:
        assert until_away(lanes, partial(away, os.getpid)).result() != os.getpid()
    assert [process.returncode is not None for process in lanes._processes] == [True]


def test_errors_come_back_whole():
    with Lanes(2) as lanes, pytest.raises(PuzzleError, match=r"^file:3: no$"):
        until_away(lanes, partial(away, refuse)).result()


def test_the_task_of_a_worker_that_dies_is_done_here(tmp_path):
    with Lanes(2) as lanes:
        assert until_away(lanes, partial(die_away, tmp_path / "died")).result() == "done"


def test_work_that_does_not_pickle_is_done_here():
    with Lanes(2) as lanes:
        until_away(lanes, partial(away, os.getpid))
        futures = [lanes.submit(lambda n=n: time.sleep(0.005) or n) for n in range(10)]
        assert [future.result() for future in futures] == list(range(10))


def test_an_embedding_program_is_never_started(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/nowhere/host-program")
    with Lanes(2) as lanes:
        assert [future.result() for future in [lanes.submit(time.sleep, 0.01) for _ in range(8)]] == [None] * 8
        assert lanes._processes == []
