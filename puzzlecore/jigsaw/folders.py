"""Piece files in a folder."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.running import Run
from puzzlecore.jigsaw.limits import MAX_FILES, MAX_PIECE_BYTES
from puzzlecore.jigsaw.pieces import BATCH, name_order

ANSWER_FILE, CUTS_FILE = "solution.txt", "solution.svg"
_BINARY = getattr(os, "O_BINARY", 0)


def is_piece_file(name: str) -> bool:
    """Hidden files are none: macOS leaves a "._" file beside each that it copies."""
    return name[-4:].lower() == ".pbm" and name[0] != "."


def read_folder(folder: str) -> Iterator[tuple[str, bytes]]:
    names = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_piece_file(entry.name):
                if not entry.is_file():
                    raise PuzzleError("a piece must be an ordinary file", entry.path)
                names.append(entry.name)
                if len(names) > MAX_FILES:
                    raise PuzzleError(f"there are over {MAX_FILES:,} pieces", folder)
    prefix, run = os.path.join(folder, ""), Run()
    for index, name in enumerate(sorted(names, key=name_order)):
        if index % BATCH == 0:
            run.poll(index / len(names))
        file = os.open(prefix + name, os.O_RDONLY | _BINARY)
        try:
            data = os.read(file, MAX_PIECE_BYTES + 1)
        finally:
            os.close(file)
        yield name, data


def write_folder(folder: str, files: Iterable[tuple[str, bytes]], count: int, overwrite: bool) -> None:
    """Write about `count` files. If that fails, the folder is left as it was."""
    is_new = not os.path.isdir(folder)
    if is_new:
        os.mkdir(folder)
    old = sorted(name for name in os.listdir(folder) if is_piece_file(name) or name in (ANSWER_FILE, CUTS_FILE))
    if old and not overwrite:
        raise PuzzleError(f"this folder already holds a jigsaw ({old[0]}); choose another, or ask to overwrite", folder)
    if not old:
        try:
            _create_all(folder, files, count)
        except BaseException:
            if is_new:
                with suppress(OSError):
                    os.rmdir(folder)
            raise
        return
    staging = tempfile.mkdtemp(prefix=".puzzlecore-", dir=folder)
    try:
        _swap(folder, staging, old, _create_all(staging, files, count))
    finally:
        shutil.rmtree(staging)


def _create_all(folder: str, files: Iterable[tuple[str, bytes]], count: int) -> list[str]:
    prefix, run = os.path.join(folder, ""), Run()
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
    made: list[str] = []
    try:
        for name, data in files:
            if len(made) % BATCH == 0:
                run.poll(len(made) / count)
            made.append(name)
            file = os.open(prefix + name, flags, 0o666)
            try:
                while data:
                    data = data[os.write(file, data) :]
            finally:
                os.close(file)
    except BaseException as error:
        if isinstance(error, OSError) and error.filename is None:
            error.filename = prefix + made[-1]
        for name in made[:-1] if isinstance(error, FileExistsError) else made:
            with suppress(OSError):
                os.unlink(prefix + name)
        raise
    return made


def _swap(folder: str, staging: str, old: list[str], new: list[str]) -> None:
    """Move the old files aside and the new ones in, or else every one back."""
    aside = os.path.join(staging, ".old")
    os.mkdir(aside)
    for name in old:
        if os.path.isdir(os.path.join(folder, name)):
            raise PuzzleError("this is a folder, and will not be overwritten", os.path.join(folder, name))
    moves = [(folder, aside, name) for name in old] + [(staging, folder, name) for name in new]
    begun = 0
    try:
        for source, target, name in moves:
            begun += 1
            os.rename(os.path.join(source, name), os.path.join(target, name))
    except BaseException:
        for source, target, name in reversed(moves[:begun]):
            with suppress(FileNotFoundError):
                os.rename(os.path.join(target, name), os.path.join(source, name))
        raise
