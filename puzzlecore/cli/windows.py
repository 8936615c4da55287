"""Where the commands must act differently on Windows. The iqfit command loads this, so its imports wait."""

from __future__ import annotations

import os
import stat
import sys

_ESCAPE_CODES = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def is_closed_pipe(error: OSError) -> bool:
    """Writing to one raises EINVAL. So does a file name that Windows forbids, but that error names the file."""
    import errno

    return error.errno == errno.EINVAL and error.filename is None and any(map(_is_pipe, (sys.stdout, sys.stderr)))


def _is_pipe(stream: object) -> bool:
    try:
        return stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)  # type: ignore[attr-defined]
    except (AttributeError, OSError, ValueError):
        return False


def turn_on_colour() -> bool:
    """A console prints escape codes as text until it is asked not to. False for an old one, and for NUL."""
    import ctypes
    import msvcrt

    kernel = ctypes.windll.kernel32  # type: ignore[attr-defined, unused-ignore]
    try:
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))  # type: ignore[attr-defined, unused-ignore]
    except (OSError, ValueError):  # IDLE's window, for one
        return False
    mode = ctypes.c_ulong()
    if not kernel.GetConsoleMode(console, ctypes.pointer(mode)):
        return False
    return bool(kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES))


def can_name_a_file(word: str) -> bool:
    """Windows drops the dots and spaces that end a name, so it takes a blank row of a puzzle for the present folder."""
    return all(part in (".", "..") or not part.endswith((".", " ")) for part in word.replace("\\", "/").split("/"))


def with_wildcards_expanded(words: list[str]) -> list[str]:
    """The shells leave patterns such as *.txt to the program. Any other word, such as a puzzle, stays as it is."""
    from glob import glob

    def matches(word: str) -> list[str]:
        is_pattern = ("*" in word or "?" in word) and can_name_a_file(word) and "\n" not in word
        return sorted(glob(word.replace("[", "[[]"))) if is_pattern else []

    return [path for word in words for path in matches(word) or [word]]
