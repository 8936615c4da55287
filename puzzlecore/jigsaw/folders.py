"""Piece files in a folder."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.files import hidden_name, undoing
from puzzlecore.core.running import Run
from puzzlecore.jigsaw.limits import MAX_FILES, MAX_PIECE_BYTES
from puzzlecore.jigsaw.pieces import BATCH, Batch, in_batches, in_name_order

ANSWER_FILE, CUTS_FILE = "solution.txt", "solution.svg"
_BINARY = getattr(os, "O_BINARY", 0)


def is_piece_file(name: str) -> bool:
    """Hidden files are none: macOS leaves a "._" file beside each that it copies."""
    return name[-4:].lower() == ".pbm" and name[0] != "."


def read_folder(folder: str) -> Iterator[Batch]:
    return in_batches(_each_piece(folder))


def _each_piece(folder: str) -> Iterator[tuple[str, bytes]]:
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
    for index, name in enumerate(in_name_order(names)):
        if index % BATCH == 0:
            run.poll(index / len(names))
        file = os.open(prefix + name, os.O_RDONLY | _BINARY)
        try:
            data = os.read(file, MAX_PIECE_BYTES + 1)
        finally:
            os.close(file)
        yield name, data


def write_folder(folder: str, files: Iterable[tuple[str, bytes]], count: int, overwrite: bool) -> None:
    """Write about `count` files. If that fails or is terminated, the folder is left as it was."""
    if not os.path.isdir(folder):
        with undoing(lambda: _remove_if_empty(folder)):
            os.mkdir(folder)
            _create_all(folder, files, count)
        return
    old = sorted(name for name in os.listdir(folder) if is_piece_file(name) or name in (ANSWER_FILE, CUTS_FILE))
    if not old:
        _create_all(folder, files, count)
        return
    if not overwrite:
        raise PuzzleError(f"this folder already holds a jigsaw ({old[0]}); choose another, or ask to overwrite", folder)
    staging = hidden_name(folder)
    with undoing(lambda: shutil.rmtree(staging, ignore_errors=True)):
        os.mkdir(staging)
        _swap(folder, staging, old, _create_all(staging, files, count))
        shutil.rmtree(staging)


def _remove_if_empty(folder: str) -> None:
    with suppress(OSError):
        os.rmdir(folder)


def _create_all(folder: str, files: Iterable[tuple[str, bytes]], count: int) -> list[str]:
    prefix, run = os.path.join(folder, ""), Run()
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
    made: list[str] = []

    def remove_all() -> None:
        for name in made:
            with suppress(OSError):
                os.unlink(prefix + name)

    with undoing(remove_all):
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
        except OSError as error:
            if error.filename is None:
                error.filename = prefix + made[-1]
            if isinstance(error, FileExistsError):
                made.pop()  # somebody else's
            raise
    return made


def _swap(folder: str, staging: str, old: list[str], new: list[str]) -> None:
    """Move the old files aside and the new ones in, or else every one back."""
    aside = os.path.join(staging, ".old")
    os.mkdir(aside)
    for name in old:
        if os.path.isdir(os.path.join(folder, name)):
            raise PuzzleError("this is a folder, and will not be overwritten", os.path.join(folder, name))
    begun: list[tuple[str, str]] = []

    def move_back() -> None:
        while begun:
            with suppress(FileNotFoundError):
                os.rename(begun[-1][1], begun[-1][0])
            begun.pop()

    with undoing(move_back):
        for source, target, names in ((folder, aside, old), (staging, folder, new)):
            for name in names:
                begun.append((os.path.join(source, name), os.path.join(target, name)))
                os.rename(*begun[-1])
