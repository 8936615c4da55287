from hypothesis import given
from hypothesis import strategies as st

from puzzlecore.core.scene import cell_outlines, outlines


def area(ring):
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(ring, (*ring[1:], ring[0]), strict=True)) / 2


def test_a_bar_has_four_corners():
    (ring,) = cell_outlines([(0, 0), (0, 1), (0, 2)])
    assert sorted(ring) == [(0, 0), (0, 1), (3, 0), (3, 1)]


def test_a_hole_runs_the_other_way():
    frame = [(row, col) for row in range(3) for col in range(3) if (row, col) != (1, 1)]
    assert sorted(map(area, cell_outlines(frame))) == [-1, 9]


def test_cells_that_touch_at_a_corner_keep_their_own_rings():
    assert [len(ring) for ring in cell_outlines([(0, 0), (1, 1)])] == [4, 4]
    assert [len(ring) for ring in cell_outlines([(1, 1), (0, 2), (0, 0), (2, 0)])] == [4] * 4


def test_two_triangles_make_a_square():
    (ring,) = outlines([((0, 0), (1, 0), (1, 1)), ((0, 0), (1, 1), (0, 1))])
    assert (len(ring), area(ring)) == (4, 1)


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_rings_enclose_the_cells_and_run_along_their_free_sides(cells):
    rings = cell_outlines(cells)
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    free_sides = sum((row + down, col + across) not in cells for row, col in cells for down, across in steps)
    sides = [(ring[index - 1], point) for ring in rings for index, point in enumerate(ring)]
    assert sum(map(area, rings)) == len(cells)
    assert sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in sides) == free_sides
