"""Writing a file so that a failed or terminated run leaves the old one whole, and nothing else behind."""

from __future__ import annotations

import io
import os
import stat
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import BinaryIO, TypeAlias

    from _typeshed import ReadableBuffer

    FilePath: TypeAlias = str | os.PathLike[str]
else:
    import _signal as signal  # loaded already, whereas its wrapper would add to the iqfit command's start-up

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_MOST_LINKS = 40
_PAUSES_FOR_A_HELD_FILE = (0.01, 0.03, 0.1, 0.3, 0.6)
_LARGE_WRITE = 1 << 15
_MOST_RESERVED = 64 << 20  # where a file system cannot reserve room, the C library does it slowly by writing


class undoing:
    """`with undoing(undo):` calls `undo()` if the block fails, or if a signal ends the process within it.

    Those signals are SIGTERM, SIGHUP and Windows' SIGBREAK, and they still end the process. One that the program
    handles or ignores is left to it, and only the main thread can catch one. A signal can come at any point, even
    within `undo`, so `undo` must be safe to call early or twice.
    """

    def __init__(self, undo: Callable[[], object]) -> None:
        self.undo = undo
        self.process = os.getpid()
        self._caught: list[int] = []

    def __enter__(self) -> None:
        _unfinished.append(self)
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                try:
                    signal.signal(number, _undo_and_end)
                except ValueError:  # this is not the main thread
                    return
                self._caught.append(number)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is not None:
                self.undo()
        finally:
            _unfinished.remove(self)
            for number in self._caught:
                if signal.getsignal(number) is _undo_and_end:
                    signal.signal(number, signal.SIG_DFL)


_unfinished: list[undoing] = []


def _undo_and_end(number: int, _: object) -> None:
    try:
        for block in _unfinished[::-1]:
            if block.process == os.getpid():  # a forked child must leave its parent's files alone
                block.undo()
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # a container's first process outlives that signal


class replacing:
    """`with replacing(path) as file:` writes beside `path`, and renames over it only if the block succeeds.

    A device, a pipe or a stream that is open already cannot be replaced, so it is written directly. A link is followed
    and stays a link.

    `in_bulk` is for long output that can be made again. It is renamed at once, not after the file system has begun to
    store it, so a power cut in the next seconds may lose it.
    """

    def __init__(self, path: FilePath, *, in_bulk: bool = False) -> None:
        self._path, self._in_bulk = os.fspath(path), in_bulk
        self._temporary: str | None = None
        self._guard = undoing(self._remove_temporary)

    def __enter__(self) -> BinaryIO:
        try:
            self._guard.__enter__()
            self._file = self._open()
        except BaseException as error:
            self._guard.__exit__(type(error))
            if isinstance(error, OSError):
                raise OSError(error.errno, error.strerror, self._path) from None
            raise
        return self._file

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            self._file.close()
            if kind is None and self._temporary is not None:
                if self._mode is not None:
                    os.chmod(self._temporary, stat.S_IMODE(self._mode))
                _replace(self._temporary, self._target)
                self._temporary = None
        except OSError as late:
            if kind is None:
                raise OSError(late.errno, late.strerror, self._path) from None
        finally:
            try:
                self._remove_temporary()
            finally:
                self._guard.__exit__(None)

    def _open(self) -> BinaryIO:
        if (stream := stream_named(self._path)) is not None:
            return _open_stream(stream)
        try:
            self._mode: int | None = os.stat(self._path).st_mode
        except FileNotFoundError:
            self._mode = None
        if self._mode is not None and not stat.S_ISREG(self._mode):
            return open(self._path, "wb")
        self._target = os.path.realpath(self._path)
        self._temporary = hidden_name(os.path.dirname(self._target))
        if self._in_bulk and sys.platform == "linux":
            return _BulkFile(io.FileIO(self._temporary, "x"))
        return open(self._temporary, "xb")

    def _remove_temporary(self) -> None:
        if self._temporary is not None and os.path.lexists(self._temporary):
            try:
                os.unlink(self._temporary)
            except PermissionError:  # Windows removes neither an open file nor a read-only one
                if raw := getattr(getattr(self, "_file", None), "raw", None):
                    raw.close()
                os.chmod(self._temporary, stat.S_IWRITE)
                os.unlink(self._temporary)


def _replace(new: str, target: str) -> None:
    """Windows refuses while either file is open: briefly for a virus scanner, and for good in many PDF viewers."""
    if sys.platform != "win32":
        return os.replace(new, target)
    for pause in _PAUSES_FOR_A_HELD_FILE:
        try:
            return os.replace(new, target)
        except PermissionError:
            time.sleep(pause)
    try:
        return os.replace(new, target)
    except PermissionError as error:
        raise PermissionError(error.errno, "it is open in another program, or read-only") from None


def hidden_name(folder: str) -> str:
    """A new path in `folder`, for work that is not finished."""
    return os.path.join(folder, f".puzzlecore-{os.urandom(6).hex()}.part")


def stream_named(path: str) -> str | None:
    """Where `path` leads by any links to an open descriptor, as /dev/stdout does: its entry in a folder of them."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        folder = os.path.realpath(folder)
        path = os.path.join(folder, name)
        if name.isdecimal() and (folder == "/dev/fd" or (folder.startswith("/proc/") and folder.endswith("/fd"))):
            return path if os.path.lexists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _open_stream(entry: str) -> BinaryIO:
    """Opening a descriptor by its name would start the file behind it afresh, and lose what `>>` was to keep."""
    if not entry.startswith(("/dev/fd/", os.path.realpath("/proc/self") + "/")):
        return open(entry, "ab")  # another process's
    descriptor = int(os.path.basename(entry))
    os.write(descriptor, b"")  # fails now if it is open for reading only
    return _SharedStream(io.FileIO(descriptor, "w", closefd=False))


class _SharedStream(io.BufferedWriter):
    """Keeps its writes in order with what the program prints, which may go to the same place."""

    def write(self, data: ReadableBuffer, /) -> int:
        if sys.stdout is not None:
            sys.stdout.flush()
        written = super().write(data)
        self.flush()
        return written


class _BulkFile(io.BufferedWriter):
    """Reserves the room for each write. Otherwise ext4 finds it during the rename, which takes longer than writing."""

    _is_reserving = False

    def write(self, data: ReadableBuffer, /) -> int:
        size = memoryview(data).nbytes
        self._is_reserving |= size >= _LARGE_WRITE
        if self._is_reserving and size and (start := self.tell()) < _MOST_RESERVED:
            try:
                os.posix_fallocate(self.fileno(), start, size)
            except OSError:  # if it matters, the write will say so
                self._is_reserving = False
        return super().write(data)
