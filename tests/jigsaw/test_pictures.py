import re
from collections import Counter
from itertools import chain
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import PuzzleError, jigsaw
from puzzlecore.core.scene import cell_outlines

CUTS = st.builds(
    jigsaw.cut, st.integers(2, 5), st.integers(2, 5), st.sampled_from([3, 4, 7, 32]), seed=st.integers(0, 99)
)


def pieces_as_cells(cut):
    bitmaps, pitch = cut.puzzle.bitmaps(), cut.puzzle.edge - 1
    for place, token in enumerate(chain(*cut.grid)):
        name, angle = token.split()
        rows = bitmaps[name]
        for _ in range(int(angle) // 90):
            rows = list(zip(*rows, strict=True))[::-1]
        top, left = (pitch * index for index in divmod(place, cut.puzzle.width))
        yield {(top + r, left + c) for r, row in enumerate(rows) for c, bit in enumerate(row) if bit == "1"}


def unit_lines(start, end):
    (x, y), (last_x, last_y) = sorted((start, end))
    return [((x + n, y), "h") for n in range(last_x - x)] + [((x, y + n), "v") for n in range(last_y - y)]


def boundary(cells):
    rings = cell_outlines(cells)
    return {line for ring in rings for index, end in enumerate(ring) for line in unit_lines(ring[index - 1], end)}


def paths_of(svg):
    """The unit lines that each path draws, for a cell size of 1."""
    for path in ElementTree.fromstring(svg).iterfind(".//{*}path"):
        lines, here = [], None
        for command, numbers in re.findall(r"([Mmhvz])([^Mmhvz]*)", path.get("d")):
            numbers = list(map(int, numbers.split()))
            if command == "M":
                there = start = tuple(numbers)
            elif command == "z":
                there = start
            else:
                dx, dy = {"m": numbers, "h": [*numbers, 0], "v": [0, *numbers]}[command]
                there = here[0] + dx, here[1] + dy
            lines += [] if command in "Mm" else unit_lines(here, there)
            here = there
        yield lines


@given(CUTS)
def test_each_shared_cut_is_drawn_exactly_once(cut):
    paths = list(paths_of(jigsaw.laser_svg(cut, cell_size=1, margin=0)))
    assert Counter(chain(*paths)) == Counter(set(chain(*map(boundary, pieces_as_cells(cut)))))
    assert len(paths) == cut.puzzle.width + cut.puzzle.height - 1


@given(CUTS)
def test_spaced_pieces_are_their_own_outlines(cut):
    paths = paths_of(jigsaw.laser_svg(cut, cell_size=1, margin=0, spacing=2))
    for place, (path, cells) in enumerate(zip(paths, pieces_as_cells(cut), strict=True)):
        down, across = (3 * index for index in divmod(place, cut.puzzle.width))
        assert sorted(path) == sorted(boundary({(row + down, col + across) for row, col in cells}))


def test_the_sheet_is_in_millimetres():
    cut = jigsaw.cut(3, 2, 5, seed=1)
    assert 'width="170mm" height="130mm" viewBox="0 0 170 130"' in jigsaw.laser_svg(cut)
    assert 'width="72.5mm"' in jigsaw.laser_svg(cut, cell_size=2.5)


def test_cuts_are_red_hairlines_unless_set(tmp_path):
    cut = jigsaw.cut(3, 2, 5, seed=1)
    jigsaw.write(cut, tmp_path)
    assert (tmp_path / "solution.svg").read_text() == jigsaw.laser_svg(cut)
    assert 'fill="none" stroke="#ff0000" stroke-width="0.025"' in jigsaw.laser_svg(cut)
    assert 'stroke="#000000" stroke-width="1"' in jigsaw.laser_svg(cut, stroke_width=1, stroke_colour="Black")
    assert 'stroke="#00a0ff"' in jigsaw.laser_svg(cut, stroke_colour="#00A0FF")
    for colour in ('red"/><a', "#f00", "", None):
        with pytest.raises(PuzzleError, match="stroke colour"):
            jigsaw.laser_svg(cut, stroke_colour=colour)


@given(CUTS)
def test_pieces_that_touch_share_no_line(cut):
    steps = Counter(chain(*paths_of(jigsaw.laser_svg(cut, cell_size=1, margin=0, spacing=0))))
    assert set(steps.values()) == {1}


@pytest.mark.parametrize(
    "setting", [{"cell_size": 0}, {"spacing": -1}, {"margin": float("nan")}, {"stroke_width": "1"}]
)
def test_bad_lengths(setting):
    with pytest.raises(PuzzleError, match="millimetres"):
        jigsaw.laser_svg(jigsaw.cut(2, 2, 3), **setting)


def test_scenes_have_a_polygon_for_each_piece_laid():
    cut = jigsaw.cut(3, 2, 5, seed=1)
    partial = "".join(cut.to_text().splitlines(keepends=True)[:4])
    filled = [[shape for shape in cut.puzzle.scene(answer).shapes if shape.fill] for answer in (None, cut, partial)]
    assert list(map(len, filled)) == [6, 6, 4]
    for shape, cells in zip(filled[1], pieces_as_cells(cut), strict=True):
        assert set(shape.points) == set(cell_outlines(cells)[0])
