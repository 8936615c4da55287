"""An executor that uses every core for work that is partly Python, which threads alone cannot do.

One lane is a thread of this process and starts at once; each of the others is a worker process that joins in when
it is ready. Unlike multiprocessing this neither forks its host nor imports the user's script again, so it needs no
`__main__` guard. A lane whose process fails, or whose work does not pickle, carries on as a plain thread.
"""

from __future__ import annotations

import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from subprocess import Popen

_Task: TypeAlias = tuple[Future[Any], Callable[[], Any]]

# A job that is over sooner than this starts no process.
_DELAY_SECONDS = 0.015
# A lane waits for the GIL between tasks, so a worker is sent quick ones ahead.
_QUICK_SECONDS = 0.1
_QUICK_AHEAD = 3
_START = f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); import {__name__} as me; me.serve()"


class Lanes(Executor):
    """Runs up to `count` tasks at once. Shutting down abandons the tasks that are left."""

    def __init__(self, count: int) -> None:
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._closed = Event()
        self._lock = Lock()
        self._processes: list[Popen[bytes]] = []
        self._threads: list[Thread] = []
        for lane in range(count):
            thread = Thread(target=self._drive, args=(lane,), name="puzzlecore-lane", daemon=True)
            try:
                thread.start()
            except RuntimeError:  # the system has no more threads to give
                if lane:
                    break
                raise
            self._threads.append(thread)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            self._closed.set()
        for process in self._processes:
            process.kill()
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads if wait else ():
            thread.join()

    def _drive(self, lane: int) -> None:
        sent: deque[_Task] = deque()
        if lane and not self._closed.wait(_DELAY_SECONDS * lane.bit_length()):
            # Whatever went wrong on the way there or back, the same task can still be done here.
            with suppress(Exception):
                self._use_process(sent)
        while not self._closed.is_set() and (task := sent.popleft() if sent else self._next_task(wait=True)):
            _settle(task[0], _outcome(task[1]))

    def _next_task(self, wait: bool) -> _Task | None:
        with suppress(Empty):
            while task := self._tasks.get(wait):
                if task[0].set_running_or_notify_cancel():
                    return task
            self._tasks.put(None)
        return None

    def _use_process(self, sent: deque[_Task]) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        # Where Python is embedded or frozen, sys.executable is some other program.
        if not os.path.basename(sys.executable).lower().startswith("python"):
            return
        with self._lock:
            if self._closed.is_set():
                return
            command = [sys.executable, "-P", "-c", _START]
            process = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env={"OPENBLAS_NUM_THREADS": "1", **os.environ}
            )
            self._processes.append(process)
        with process:
            assert process.stdin
            assert process.stdout
            try:
                _send(process.stdin, sys.path)
                pickle.load(process.stdout)
                self._exchange(process.stdin, process.stdout, sent)
            finally:
                process.kill()

    def _exchange(self, requests: IO[bytes], replies: IO[bytes], sent: deque[_Task]) -> None:
        ahead = 1
        while True:
            while len(sent) < ahead and (task := self._next_task(wait=not sent)):
                sent.append(task)
                _send(requests, pickle.dumps(task[1]))
            if not sent:
                return
            outcome, seconds = pickle.load(replies)
            _settle(sent.popleft()[0], outcome)
            ahead = _QUICK_AHEAD if seconds < _QUICK_SECONDS else 1


def serve() -> None:
    """A worker's whole life. It ends when its requests do, even in mid-task, so it cannot outlive its parent."""
    requests: SimpleQueue[bytes] = SimpleQueue()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not pass for a reply
    # On Windows, loading a library such as numpy can hang while another thread waits on standard input itself.
    incoming = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    try:
        _send(replies, "ready")
        while True:
            call = pickle.loads(requests.get())
            began = time.monotonic()
            _send(replies, (_outcome(call), time.monotonic() - began))
    finally:
        os._exit(1)


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _outcome(call: Callable[[], Any]) -> tuple[Any, BaseException | None]:
    try:
        return call(), None
    except BaseException as error:
        return None, error


def _settle(future: Future[Any], outcome: tuple[Any, BaseException | None]) -> None:
    result, error = outcome
    if error is None:
        future.set_result(result)
    else:
        future.set_exception(error)
