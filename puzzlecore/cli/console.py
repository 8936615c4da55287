"""What every command shares: exit statuses, one-line errors, colour and the progress bar.

The iqfit command starts here, so this module imports nothing that is slow to load.
"""

from __future__ import annotations

import codecs
import os
import sys
import time
import warnings

from puzzlecore.core.errors import PuzzleError, PuzzleWarning, SearchTimeout, printable
from puzzlecore.core.running import reporting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

    from tqdm import tqdm

DONE = 0
NO_SOLUTION = 1
BAD_INPUT = 2
OUT_OF_TIME = 3
INTERRUPTED = 130

_QUIET_SECONDS = 0.7
_LOOK_ALIKES = {
    "─╴╶┄┈╌": "-",
    "━═╸╺": "=",
    "│╵╷┆┊╎": "|",
    "┃║╹╻█▓▒░■▀▄◢◣◤◥": "#",
    "╱": "/",
    "╲": "\\",
    "╳×": "x",
    "★☆✱●": "*",
    "○◯•": "o",
    "·": ".",
}


def run_command(program: str, command: Callable[[], int]) -> int:
    """Run `command` with a progress bar, and turn what it raises into one line and an exit status."""
    try:
        _prepare_streams()
        with reporting(_progress.show), warnings.catch_warnings():
            warnings.simplefilter("default", PuzzleWarning)
            warnings.showwarning = lambda message, *_, **__: say(f"{program}: warning: {message}")
            try:
                status = command()
            finally:
                _progress.clear()
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        _flush_or_discard()
        return DONE
    except KeyboardInterrupt:
        status, message = INTERRUPTED, "interrupted"
    except SearchTimeout as error:
        so_far = f", with {error.found} found so far" if isinstance(error.found, int) else ""
        status, message = OUT_OF_TIME, f"{error}{so_far}"
    except PuzzleError as error:
        status, message = BAD_INPUT, str(error)
    except OSError as error:
        status, message = (
            BAD_INPUT,
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error),
        )
    except MemoryError:
        status, message = BAD_INPUT, "out of memory"
    _flush_or_discard()
    say(f"{program}: {message}")
    return status


def _prepare_streams() -> None:
    """Make stdout take any text: what its encoding lacks is drawn in ASCII."""
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    codecs.register_error("puzzlecore.ascii", _in_ascii)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="puzzlecore.ascii")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_look_alike, error.object[error.start : error.end])), error.end


def _look_alike(char: str) -> str:
    import unicodedata

    for chars, plain in _LOOK_ALIKES.items():
        if char in chars:
            return plain
    if "\u2500" <= char <= "\u257f":
        return "+"
    return unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()[:1] or "?"


def _flush_or_discard() -> None:
    """Python flushes stdout once more as it exits, and would complain of a closed pipe or a full disk again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def show(text: str) -> None:
    """Write a result to stdout."""
    if _progress.is_waiting and sys.stdout.isatty():
        _progress.clear()
    sys.stdout.write(text if text.endswith("\n") else text + "\n")


def say(message: str) -> None:
    """Write a one-line message to stderr."""
    _progress.clear()
    if sys.stderr is not None:
        sys.stdout.flush()  # keeps the two in order where they go to one place
        print(printable(message), file=sys.stderr)


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


class _Progress:
    """A bar on a terminal's stderr, once a search has gone quiet for long enough to need one."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._quiet_since: float | None = None

    @property
    def is_waiting(self) -> bool:
        return self._quiet_since is not None

    def show(self, share: float | None) -> None:
        if self._bar is None:
            self._quiet_since = self._quiet_since or time.monotonic()
            if time.monotonic() - self._quiet_since < _QUIET_SECONDS or not (sys.stderr and sys.stderr.isatty()):
                return
            from tqdm import tqdm

            self._bar = tqdm(total=1.0, leave=False, miniters=0, bar_format="searching {elapsed}")
        if share is not None:
            self._bar.bar_format = "{percentage:3.0f}%|{bar}| {elapsed}"
        self._bar.update(0 if share is None else min(share, 1.0) - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = self._quiet_since = None


_progress = _Progress()
