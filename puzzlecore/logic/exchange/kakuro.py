"""Kakuro as a typed grid, in janko's layout, and on puzz.link."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, compress
from string import ascii_uppercase
from typing import TYPE_CHECKING, TypeAlias

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.puzzle import cell_name, in_rows
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange.base import Exchange
from puzzlecore.logic.formats import puzzlink, pzprv3, sheets

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.kakuro import Kakuro

BLOCK = "X"
Sums: TypeAlias = tuple[int, int]  # down and across, with 0 for none

_WHITE = (".", "0", "_")
_CELL = re.compile(r"[.0_xX#-]|([0-9]{0,2}|[xX-])\\([0-9]{0,2}|[xX-])")
_WIDE_BLOCK = re.compile(r"[xX]{2,}")
_QUOTED_SUMS = re.compile(r'(?<![^\s,;])"([0-9]{0,2}),([0-9]{0,2})"(?![^\s,;])')
_EXPECTED = "., X for a block, or sums such as 23\\16"
_FILE_SUMS = re.compile(r"(-1|[0-9]{1,2}),(-1|[0-9]{1,2})")
_URL_SUMS = "0123456789abcdefghij" + ascii_uppercase
_URL_WHITES = "klmnopqrstuvwxyz"


@lru_cache(maxsize=4096)
def _meaning(text: str) -> tuple[str | None, int | None, int | None]:
    """A typed cell's block, sum down and sum across."""
    down, _, across = text.partition("\\") if "\\" in text else ("", "", "")
    return None if text in _WHITE else BLOCK, int(down.strip("xX-") or 0) or None, int(across.strip("xX-") or 0) or None


class KakuroExchange(Exchange["Kakuro"]):
    code = "KK"
    example = "X 4\\ 3\\\n\\3 . .\n\\4 . .\n"
    puzzlink_types = ("kakuro",)

    def _from_cells(self, rows: int, cols: int, cells: Sequence[Sums | None]) -> Kakuro:
        down, across = ([(sums and sums[way]) or None for sums in cells] for way in (0, 1))
        return self.kind(rows, cols, [sums and BLOCK for sums in cells], down, across)

    def _cells(self, puzzle: Kakuro) -> list[Sums | None]:
        cells = zip(puzzle.blocks, puzzle.down, puzzle.across, strict=True)
        return [(down or 0, across or 0) if block else None for block, down, across in cells]

    def prepared(self, source: Source) -> Source:
        """Janko's comma would part the cells, and a block typed as XXX would make its row a title."""

        def plain(line: str) -> str:
            if "\\" in line:
                line = _WIDE_BLOCK.sub(lambda block: BLOCK.ljust(len(block[0])), line)
            swapped = _QUOTED_SUMS.sub(r'"\1\\\2"', line) if '"' in line else line.replace(",", "\\")
            cells = re.findall(r'[^\s;,"]+', swapped)
            return swapped if cells[1:] and all(map(_CELL.fullmatch, cells)) else line

        lines = sheets.without_hash_cells(source, BLOCK).lines()
        return source.excerpt([(number, plain(line)) for number, line in lines])

    def _from_texts(self, rows: int, cols: int, texts: Sequence[str]) -> Kakuro:
        meant = {text: _meaning(text) for text in set(texts)}
        blocks, down, across = zip(*map(meant.__getitem__, texts), strict=True)
        puzzle = self.kind(rows, cols, blocks, down, across)
        for way, sums, step in (("down", down, cols), ("across", across, 1)):
            for at in compress(range(len(sums)), sums):
                if at + step >= len(blocks) or blocks[at + step] or (way == "across" and not (at + 1) % cols):
                    raise PuzzleError(
                        f"the sum {way} at {cell_name(divmod(at, cols))} has no white cell after it; "
                        "write sums as DOWN\\ACROSS, and a white cell as ."
                    )
        return puzzle

    def from_own_layout(self, source: Source) -> list[Kakuro]:
        """One faultless puzzle in janko's layout. The common reader takes it too, but at several times the cost."""
        header, *lines = source.text.strip().replace(",", "\\").split("\n")
        grid = [line.split() for line in lines]
        if grid and all(header.split() == [str(len(grid)), str(width)] for width in set(map(len, grid))):
            texts = list(chain(*grid))
            if "#" not in source.text and all(map(_CELL.fullmatch, set(texts))):
                return [self._from_texts(len(grid), len(grid[0]), texts)]
        return []

    def from_sheet(self, sheet: sheets.Sheet) -> Kakuro:
        return self._from_texts(*sheet.cells(_CELL.fullmatch, _EXPECTED, self.fit))

    def sheet(self, puzzle: Kakuro) -> str:
        texts = (
            "." if sums is None else f"{sums[0] or ''}\\{sums[1] or ''}" if any(sums) else "X"
            for sums in self._cells(puzzle)
        )
        return sheets.write(in_rows(texts, puzzle.cols))

    def shows_in_json(self, data: object) -> bool:
        return isinstance(data, dict) and ("down" in data or "across" in data)

    def from_pzprv3(self, file: pzprv3.File) -> Kakuro:
        """Its size leaves out the top row and left column, which have one sum a cell. Others are ACROSS,DOWN."""
        cells: list[Sums | None] = []
        for row, texts in enumerate(file.cells(file.rows + 1, file.cols + 1)):
            for col, text in enumerate(texts):
                sums = text if row and col else f"{text},0" if row else f"0,{text}"
                if found := _FILE_SUMS.fullmatch(sums):
                    cells.append((max(0, int(found[2])), max(0, int(found[1]))))
                elif text == ".":
                    cells.append(None if row and col else (0, 0))
                else:
                    raise PuzzleError(f"expected . or sums at {cell_name((row, col))}, not {quoted(text)}")
        return self._from_cells(file.rows + 1, file.cols + 1, cells)

    def from_puzzlink(self, link: puzzlink.Link) -> Kakuro:
        body, at, size = link.body.replace("-", "0"), 0, link.rows * link.cols

        def total() -> int:
            nonlocal at
            at += 1
            if (character := body[at - 1 : at] or "0") not in _URL_SUMS:
                raise puzzlink.unexpected(character, at - 1)
            return _URL_SUMS.index(character)

        inner: list[Sums | None] = []
        while len(inner) < size and at < len(body):
            if body[at] == "." or body[at] in _URL_WHITES:
                inner += [(0, 0)] if body[at] == "." else [None] * (1 + _URL_WHITES.index(body[at]))
                at += 1
            else:
                inner.append((total(), total()))
        inner = (inner + [None] * size)[:size]
        cells: list[Sums | None] = [(0, 0), *((0 if sums else total(), 0) for sums in inner[: link.cols])]
        for first in range(0, size, link.cols):
            cells += [(0, 0 if inner[first] else total()), *inner[first : first + link.cols]]
        puzzlink.check_finished(body[at:])
        return self._from_cells(link.rows + 1, link.cols + 1, cells)

    def text(self, puzzle: Kakuro, format: str) -> str:
        if format != "puzzlink":
            return super().text(puzzle, format)
        return puzzlink.url("kakuro", puzzle.rows - 1, puzzle.cols - 1, self.to_puzzlink(puzzle)) + "\n"

    def to_puzzlink(self, puzzle: Kakuro) -> str:
        cells, cols = self._cells(puzzle), puzzle.cols
        if None in cells[:cols] + cells[::cols] or min(puzzle.shape) < 2:
            raise puzzlink.cannot_hold("a Kakuro without a top row and a left column of blocks round its cells")
        inner = (sums for at, sums in enumerate(cells) if at >= cols and at % cols)
        body = "".join(
            " " if sums is None else "".join(_URL_SUMS[n] for n in sums) if any(sums) else "." for sums in inner
        )
        totals = [puzzle.down[at] for at in range(1, cols) if cells[at + cols] is None]
        totals += [puzzle.across[at] for at in range(cols, len(cells), cols) if cells[at + 1] is None]
        body = re.sub(" {1,16}", lambda run: _URL_WHITES[len(run[0]) - 1], body)
        return body + "".join(_URL_SUMS[total or 0] for total in totals)
