"""Writing a jigsaw's files, to a folder or a zip."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.files import replacing
from puzzlecore.core.puzzle import Solution
from puzzlecore.jigsaw.answers import answer_text, grid_of
from puzzlecore.jigsaw.laser import svg_text
from puzzlecore.jigsaw.pbm import each_pbm
from puzzlecore.jigsaw.pieces import PIECE_NAME, Layout
from puzzlecore.jigsaw.puzzle import Jigsaw, solved_layout

if TYPE_CHECKING:
    from puzzlecore.core.files import FilePath


def write(item: Jigsaw | Solution, path: FilePath, *, overwrite: bool = False) -> None:
    """Write the pieces to a folder, or to a zip if `path` ends in .zip. A Solution adds solution.txt and solution.svg.

    Another jigsaw that is there already is refused, unless `overwrite`.
    """
    puzzle, layout = (item, None) if isinstance(item, Jigsaw) else solved_layout(item)
    if not all(map(PIECE_NAME.fullmatch, puzzle.names)):
        name = next(name for name in puzzle.names if not PIECE_NAME.fullmatch(name))
        raise PuzzleError(f"a piece has a plain file name that ends in .pbm, not {quoted(name)}")
    write_files(puzzle, layout, os.fspath(path), overwrite)


def write_files(puzzle: Jigsaw, layout: Layout | None, path: str, overwrite: bool, **laser: Any) -> None:
    from puzzlecore.jigsaw import archives, folders

    def files() -> Iterator[tuple[str, bytes]]:
        yield from zip(puzzle.names, each_pbm(puzzle.names, puzzle.rims, puzzle.edge), strict=True)
        if layout is not None:
            yield folders.ANSWER_FILE, answer_text(grid_of(layout, puzzle.names, puzzle.width)).encode()
            yield folders.CUTS_FILE, svg_text(puzzle, layout, **laser).encode()

    if not path.lower().endswith(".zip") or os.path.isdir(path):
        folders.write_folder(path, files(), len(puzzle.names), overwrite)
        return
    if os.path.isfile(path) and os.path.getsize(path) and not overwrite:
        raise PuzzleError("this archive exists; choose another name, or ask to overwrite", path)
    with replacing(path) as file:
        archives.write_archive(file, files())
