"""What every command shares: exit statuses, one-line errors, colour and the progress bar.

The iqfit command starts here, so this module imports nothing that is slow to load.
"""

from __future__ import annotations

import codecs
import os
import sys
import time
import warnings

from puzzlecore.cli import windows
from puzzlecore.core.errors import PuzzleError, PuzzleWarning, SearchTimeout, printable
from puzzlecore.core.running import reporting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn, TextIO

    from tqdm import tqdm

DONE = 0
NO_SOLUTION = 1
BAD_INPUT = 2
OUT_OF_TIME = 3
UNEXPECTED = 70  # EX_SOFTWARE. Python's own status for this is 1, which here is a verdict.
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
    "□": "0",
    "◆": "@",
    "◇": "%",
    "▲": "^",
    "△": "<",
    "▼": "&",
    "▽": ">",
}
_display_encoding = "utf-8"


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
    except KeyboardInterrupt:
        status, message = INTERRUPTED, "interrupted"
    except SearchTimeout as error:
        so_far = f", with {error.found} found so far" if isinstance(error.found, int) else ""
        status, message = OUT_OF_TIME, f"{error}{so_far}"
    except PuzzleError as error:
        status, message = BAD_INPUT, str(error)
    except OSError as error:
        if is_closed_pipe(error):
            _flush_or_discard(sys.stdout, sys.stderr)
            return DONE
        status, message = (
            BAD_INPUT,
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error),
        )
    except MemoryError:
        status, message = BAD_INPUT, "out of memory"
    except BaseException as error:
        status, message = UNEXPECTED, _unexpected(error)
    _flush_or_discard(sys.stdout)
    try:
        say(f"{program}: {message}")
    except OSError:
        _flush_or_discard(sys.stderr)
    return status


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has gone away."""
    if sys.platform == "win32" and windows.is_closed_pipe(error):
        return True
    return isinstance(error, BrokenPipeError)


def _unexpected(error: BaseException) -> str:
    import traceback

    if sys.flags.dev_mode:
        for line in "".join(traceback.format_exception(error)).splitlines():
            say(line)
    place = traceback.extract_tb(error.__traceback__)[-1]
    what = traceback.format_exception_only(error)[-1].strip()
    where = f"{os.path.basename(place.filename)}:{place.lineno}"
    return f"unexpected error at {where}: {what} (PYTHONDEVMODE=1 shows the traceback)"


def _prepare_streams() -> None:
    """Make the streams take any text. A file or a pipe gets UTF-8, as -o does; a terminal gets what it can show."""
    global _display_encoding
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    _display_encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    codecs.register_error("puzzlecore.ascii", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            keeps_encoding = stream.isatty() or stream.encoding.lower().startswith("utf")
            stream.reconfigure(encoding=stream.encoding if keeps_encoding else "utf-8", errors="puzzlecore.ascii")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_look_alike(char) or _plain_letter(char) for char in lacking), error.end


def _look_alike(char: str) -> str | None:
    """The ASCII for a character that boards are drawn with."""
    plain = next((plain for chars, plain in _LOOK_ALIKES.items() if char in chars), None)
    return plain or ("+" if "\u2500" <= char <= "\u257f" else None)


def _plain_letter(char: str) -> str:
    """The letter without its accents, or else its code."""
    import unicodedata

    bare = "".join(part for part in unicodedata.normalize("NFKD", char) if not unicodedata.combining(part))
    return bare if bare.isascii() else ascii(char)[1:-1]


def _flush_or_discard(*streams: TextIO | None) -> None:
    """Python flushes its streams once more as it exits, and would complain of a closed pipe or a full disk again."""
    for stream in filter(None, streams):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show_drawing(text: str) -> None:
    """Write a board to stdout. It is for people, so even in a pipe its lines are ones that their display has."""
    lacking = (char for char in set(text) if not char.encode(_display_encoding, "ignore"))
    show(text.translate({ord(char): _look_alike(char) or char for char in lacking}))


def show(text: str) -> None:
    """Write a result to stdout."""
    if _progress.is_waiting and sys.stdout.isatty():
        _progress.clear()
    sys.stdout.write(text if text.endswith("\n") else text + "\n")


def say_board(heading: str, board: str) -> None:
    """`say` would spell out the line ends."""
    for line in (heading, *board.splitlines()):
        say(line)


def say(message: str) -> None:
    """Write a one-line message to stderr."""
    _progress.clear()
    if sys.stderr is not None:
        sys.stdout.flush()  # keeps the two in order where they go to one place
        print(printable(message), file=sys.stderr)


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    can_show = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if can_show and sys.platform == "win32":
        can_show = windows.turn_on_colour()
    return can_show or bool(os.environ.get("FORCE_COLOR"))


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
