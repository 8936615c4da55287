"""The headline ratios, drawn from the tables in docs/performance.md, as a short table and a chart."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from bench.harness import figure

# What is done, beside what, and where its rows are: the job, and a pattern for "Job | puzzlecore | Beside".
HEADLINES = (
    ("Write all 301,350 IQ FIT solutions", "the C original", "iqfit", r"^`iqfit -p 0.*one thread"),
    ("Other packing puzzles", "xcover, miniexact", "packing", "xcover|miniexact"),
    ("General exact cover", "miniexact", "exact_cover", "miniexact"),
    ("9x9 Sudoku in batches", "tdoku", "sudoku", r"puzzles \|.*default build"),
    ("9x9 Sudoku one at a time", "tdoku", "sudoku", "one at a time"),
    ("Hard large Sudoku", "CaDiCaL", "sudoku_large", "CaDiCaL"),
    ("Prove published logic puzzles unique, by kind", "CP-SAT", "logic_solve", "cases.*CP-SAT"),
    ("Generate logic puzzles, by kind", "Simon Tatham's", "logic_generate", r"^\*\*(?!All).*Tatham"),
    ("Count loops", "TdZdd", "logic_loops", "TdZdd"),
    ("Generate path puzzles", "kixote, Ascent", "paths_puzzles", r"\| (kixote|Ascent)"),
    ("An open knight's tour", "a bare walk in C", "paths_tours", "bare walk"),
)
_LEFT, _DECADE, _PITCH = 330, 95, 26  # pixels
_DECADES = range(-1, 5)
_AHEAD, _BEHIND = "#1d5fa8", "#c2410c"


class Headline(NamedTuple):
    job: str
    peer: str
    least: float
    most: float

    @property
    def ratio(self) -> str:
        return " to ".join(dict.fromkeys(f"{figure(float(f'{end:.2g}'))}x" for end in (self.least, self.most)))


def headlines(page: str) -> Iterator[Headline]:
    for label, peer, job, pattern in HEADLINES:
        section = page.partition(f"<!-- bench {job} -->")[2].partition(f"<!-- end {job} -->")[0]
        rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("|")]
        chosen = (row[4] for row in rows if row[4:] and re.search(pattern, " | ".join(row[:3])))
        if ratios := [float(cell[:-1].replace(",", "")) for cell in chosen if cell.endswith("x")]:
            yield Headline(label, peer, min(ratios), max(ratios))


def table(lines: list[Headline]) -> str:
    rows = [("Job", "Beside", "Times as fast"), ("---",) * 3, *((it.job, it.peer, it.ratio) for it in lines)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def chart(lines: list[Headline]) -> str:
    def x_of(ratio: float) -> float:
        return round(_LEFT + _DECADE * (math.log10(ratio) - _DECADES[0]), 1)

    width, foot = x_of(10 ** _DECADES[-1]) + 40, _PITCH * len(lines) + 10
    parts = [f'<rect width="{width}" height="{foot + 45}" fill="white"/>']
    for ratio in (10.0**decade for decade in _DECADES):
        parts.append(f'<path d="M{x_of(ratio)} 5V{foot}" stroke="{"#222" if ratio == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{x_of(ratio)}" y="{foot + 16}" text-anchor="middle">{figure(ratio)}x</text>')
    parts.append(f'<text x="{x_of(1)}" y="{foot + 36}">puzzlecore is faster to the right of the dark line</text>')
    for at, line in enumerate(lines):
        y = _PITCH * at + 20
        parts.append(f'<text x="{_LEFT - 10}" y="{y + 4}" text-anchor="end">{escape(line.job)}</text>')
        for start, end, colour in ((line.least, min(line.most, 1), _BEHIND), (max(line.least, 1), line.most, _AHEAD)):
            if start <= end:
                pen = f'stroke="{colour}" stroke-width="10" stroke-linecap="round"'
                parts.append(f'<path d="M{x_of(start)} {y}H{x_of(end) + 0.1}" {pen}/>')
        is_far = line.most > 1000
        place = f'x="{x_of(line.least) - 12}" text-anchor="end"' if is_far else f'x="{x_of(max(line.most, 1)) + 12}"'
        parts.append(f'<text {place} y="{y + 4}" fill="#555">{escape(line.peer)}</text>')
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{foot + 45}" font-family="sans-serif"'
    return "\n".join([f'{opening} font-size="13">', *parts, "</svg>\n"])
