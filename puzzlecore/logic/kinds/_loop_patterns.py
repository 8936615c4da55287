"""The patterns that Slitherlink's players know by name. Each holds turned and mirrored, too.

A picture has a row for the dots and a row for the cells, in turn, parted by "/". A digit is a clue and "+" a dot.
"=" is a line and "x" a cross, or the lack of a side beyond the border. "#" is the line that follows, and "o" the cross.
The {place} of a picture with one clue is the corner that it has at the top left.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from puzzlecore.core.puzzle import cell_name
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language.lines import BoundEdges
from puzzlecore.logic.language.statements import Figures

Figure = tuple[tuple[int, int], ...]

_SAYS = {"=": Figures.IS_TRUE, "x": Figures.IS_FALSE, "#": Figures.GETS_TRUE, "o": Figures.GETS_FALSE}
_SAYS |= {str(clue): clue for clue in range(4)}
_MARGIN = 2  # spots round the board, so that no picture wraps to the next row
_MOST_TWOS = 5


class Pattern(NamedTuple):
    name: str
    rank: str
    reason: str
    pictures: tuple[str, ...]


def _threes_through(twos: int) -> str:
    rows = [" #", "#3", *(row for at in range(1, twos + 1) for row in ("", " " * (2 * at + 1) + "2")), ""]
    return "/".join([*rows, " " * (2 * twos + 3) + "3#", " " * (2 * twos + 3) + "#"])


_ADJACENT_THREES = Pattern(
    "adjacent 3s",
    "direct",
    "{place} are side by side, and the loop can only snake between them like an S",
    ("  o/  +/#3#3#/  +/  o",),
)
# Where a loop round just the two would satisfy every clue, the line between them does not follow.
_LONE_THREES = _ADJACENT_THREES._replace(
    reason="{place} are side by side, and the loop either snakes between them or goes round both",
    pictures=("  o/  +/#3 3#/  +/  o",),
)
PATTERNS = (
    Pattern(
        "3 beside a 0",
        "obvious",
        "{place} are side by side: the loop takes the 3's other sides, and turns away at both ends",
        ("  #/  +#/ 0 3#/  +#/  #",),
    ),
    Pattern(
        "3 diagonal to a 0",
        "obvious",
        "{place} meet at a corner, where the 3 has both sides or neither, and it cannot spare two",
        ("0/ +#/ #3",),
    ),
    _ADJACENT_THREES,
    Pattern(
        "diagonal 3s",
        "direct",
        "{place} share a corner that gives each just one line, so each needs its two far sides",
        (_threes_through(0),),
    ),
    Pattern(
        "1 in a corner",
        "direct",
        "no other line can reach {place}, so one line there would bring a second",
        (" x/x+o/ o1",),
    ),
    Pattern(
        "3 in a corner",
        "direct",
        "no other line can reach {place}, so one cross there would bring a second",
        (" x/x+#/ #3",),
    ),
    Pattern(
        "2 in a corner",
        "direct",
        "no other line can reach {place}, so the 2 has either both sides there or both far ones",
        (" x/x+o/ o2=/  #", " x/x+#/ #2x/  o"),
    ),
    Pattern(
        "2 in a corner",
        "direct",
        "no other line can reach {place}, so either way round the 2, one line leaves each neighbouring corner",
        (" x x/x+ +#/  2/x+/ #", " x x/x+ +#/  2", " x #/x+ +x/  2", " x =/x+ +o/  2", " x o/x+ +=/  2"),
    ),
    Pattern(
        "line reaching a 3",
        "direct",
        "a line reaches {place} and must go on along one of its sides, so the 3 needs both far ones",
        (" =/o+/  3#/  #",),
    ),
    Pattern(
        "line reaching a 1",
        "pattern",
        "a line reaches {place} and can only go on along one of its two sides there",
        (" =/x+/  1o/  o",),
    ),
    Pattern(
        "line leaving a clue",
        "pattern",
        "just one of the two sides at {place} is still needed, so just one line leaves that corner",
        (
            *(" =/o+/  1x/  x", " #/x+/  1x/  x", " #/x+/  3=/  ="),
            *(" =/o+/  2=/  x", " =/o+/  2x/  =", " #/x+/  2=/  x", " #/x+/  2x/  ="),
        ),
    ),
    Pattern(
        "diagonal 3s through 2s",
        "pattern",
        "on the diagonal of {place}, each 2 passes one line on, so each 3 needs its two far sides",
        tuple(map(_threes_through, range(1, _MOST_TWOS + 1))),
    ),
    Pattern(
        "line through a 2",
        "pattern",
        "a line enters at {place}, so just one far side is used, and one line leaves the opposite corner",
        (
            *(f" =/x+/  2{right}/  {bottom}" for right, bottom in ("=o", "o=", "x#", "#x")),
            *(f" =/x+/  2/   +{right}/   {down}" for right, down in ("=o", "o=", "x#", "#x")),
        ),
    ),
    Pattern(
        "line reaching a 2",
        "pattern",
        "a line reaches {place}, and one far side is crossed out, so the 2 needs that line and the other far side",
        (" =/o+/  2x/  #", " =/o+/  2#/  x"),
    ),
    Pattern(
        "line reaching a 2",
        "pattern",
        "lines reach {place} and the opposite corner, so the 2 gets one side from each",
        (" =/o+/  2/   +=/   o", " =/o+/  2/   +o/   ="),
    ),
    Pattern(
        "2 in a corner",
        "pattern",
        "no other line can reach {place}, so at the opposite corner, too, the 2 has both sides or neither",
        (" x/x+/  2/   +#/   =", " x/x+/  2/   +o/   x"),
    ),
    Pattern(
        "3 beside a 1",
        "pattern",
        "{place} lie along an edge, where the 3 needs its side or the 1 would get two, and that line runs on to the 1",
        ("  x/ #+/ 3 1o/   o",),
    ),
    Pattern(
        "adjacent 1s",
        "pattern",
        "{place} lie along an edge, where a line between them would have to turn and give one a second",
        ("  x/  +/ 1o1",),
    ),
    Pattern(
        "diagonal 1s",
        "pattern",
        "{place} share a corner, and one has its line there, which must go on along the other",
        (" x/x1/  +/   1o/   o",),
    ),
    Pattern(
        "3 diagonal to a 1",
        "pattern",
        "{place} share a corner, and one has a single line there, which must go on along the other",
        (" =/=3/  +/   1o/   o", " #/#3/  +/   1x/   x"),
    ),
)


def patterns(
    line: BoundEdges,
    clues: Sequence[int],
    ranks: Sequence[str],
    switches: Sequence[int] = (),
    solution: Iterable[int] | None = None,
) -> Iterator[Figures]:
    """Those of these ranks. With `switches`, a pattern holds only while those of its clues do.

    With a `solution`, only those that can come up on the way to it: a small share, but too few for what-ifs.
    """
    width, cell_spots, facts = _sheet(line)
    if solution is None:
        numbers = array("i", [Figures.BLANK]) * len(facts)
    else:
        true = set(solution)
        numbers = array("i", [Figures.IS_TRUE if fact in true else Figures.IS_FALSE for fact in facts])
    facts = facts[:]
    for spot, clue in zip(cell_spots, clues, strict=True):
        numbers[spot] = clue
    for spot, switch in zip(cell_spots, switches, strict=False):
        facts[spot] = switch
    for pattern in PATTERNS:
        if pattern.rank in ranks:
            if pattern is _ADJACENT_THREES and _allows_small_loop(line, clues):
                pattern = _LONE_THREES
            figures = _figures(pattern.pictures, width)
            place = partial(_place, figures, width, len(facts))
            yield Figures(list(figures), facts, numbers).named(
                pattern.name, rank=pattern.rank, technique=pattern.name, reason=pattern.reason, place=place
            )


def _place(figures: Mapping[Figure, str], width: int, spots: int, place: int) -> str:
    number, anchor = divmod(place, spots)
    figure, corner = list(figures.items())[number]
    by_clue: dict[int, list[str]] = {}
    for offset, clue in figure:
        if clue >= 0:
            y, x = divmod(anchor + offset, width)
            by_clue.setdefault(clue, []).append(cell_name(((y - _MARGIN) // 2, (x - _MARGIN) // 2)))
    clues = listed([f"the {clue}{'s' * (len(at) > 1)} at {listed(at)}" for clue, at in by_clue.items()])
    return clues if figure[1][1] >= 0 else f"the {corner} corner of {clues}"


def _allows_small_loop(line: BoundEdges, clues: Sequence[int]) -> bool:
    if clues.count(3) != 2:  # no other cell could have three of its sides
        return False
    one, other = (set(sides) for sides, clue in zip(line.faces, clues, strict=True) if clue == 3)
    loop = one ^ other
    return all(clue in (-1, len(loop.intersection(sides))) for sides, clue in zip(line.faces, clues, strict=True))


@lru_cache(maxsize=8)
def _sheet(line: BoundEdges) -> tuple[int, list[int], array[int]]:
    """A spot for every dot, side and cell: how many are in a row, those of the cells, and each one's fact."""
    width, height = (2 * cells + 1 + 2 * _MARGIN for cells in (line.board.width, line.board.height))
    cell_spots = [(2 * row + 1 + _MARGIN) * width + 2 * col + 1 + _MARGIN for row, col in line.board.cells]
    facts = array("i", [0]) * (width * height)
    for spot, sides in zip(cell_spots, line.faces, strict=True):
        facts[spot - width], facts[spot + 1], facts[spot + width], facts[spot - 1] = sides
    return width, cell_spots, facts


@lru_cache(maxsize=256)
def _figures(pictures: tuple[str, ...], width: int) -> dict[Figure, str]:
    """Every different way to turn each picture, from its first clue, with where its top left corner goes."""
    figures: dict[Figure, str] = {}
    for picture, down, across, is_turned in product(pictures, (1, -1), (1, -1), (False, True)):
        signs = [(y, x, sign) for y, row in enumerate(picture.split("/")) for x, sign in enumerate(row)]
        turned = [((x, y) if is_turned else (y, x), _SAYS[sign]) for y, x, sign in signs if sign in _SAYS]
        marks = sorted(
            ((down * y * width + across * x, says) for (y, x), says in turned), key=lambda mark: (-mark[1], mark[0])
        )
        corner = f"{'top' if down > 0 else 'bottom'} {'left' if across > 0 else 'right'}"
        figures.setdefault(tuple((offset - marks[0][0], says) for offset, says in marks), corner)
    return figures
