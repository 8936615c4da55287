import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlecore import PuzzleError
from puzzlecore.core.scene import INK, PAPER, THICK, THIN, Dot, Line, Polygon, Scene, Text, grid_lines, rectangle
from puzzlecore.render.terminal import to_text


def drawn(*shapes, colour=False, turn=0):
    return to_text(Scene(shapes, turn), colour).split("\n")


def frame(width, height):
    return Polygon(rectangle(0, 0, width, height), None, INK, THICK)


def test_light_and_heavy_lines_meet_in_the_right_junctions():
    assert drawn(*grid_lines(2, 2), frame(2, 2), Line(((1, 0), (1, 1), (2, 1)), INK, THICK), Text((0.5, 1.5), "7")) == [
        "┏━━━┳━━━┓",
        "┃   ┃   ┃",
        "┠───╄━━━┫",
        "┃ 7 │   ┃",
        "┗━━━┷━━━┛",
    ]


def test_every_junction_has_a_character_of_its_own():
    ends = ((1, 0), (2, 1), (1, 2), (0, 1))
    seen = set()
    for widths in product((0, THIN, THICK), repeat=4):
        arms = [Line(((1, 1), end), INK, width) for end, width in zip(ends, widths, strict=True) if width]
        if arms:
            seen.add(drawn(*(Dot(point, 0.01) for point in ((0, 0), (1, 1), (2, 2))), *arms)[2][4])
    assert len(seen) == 80


def test_lattice_lines_that_nothing_uses_take_no_room():
    letters = [Text((col + 0.5, row + 0.5), "ab"[row]) for row in range(2) for col in range(3)]
    assert drawn(*letters) == ["a a a", "b b b"]
    assert drawn(*letters, frame(3, 2)) == ["┏━━━━━━━┓", "┃ a a a ┃", "┃ b b b ┃", "┗━━━━━━━┛"]


def test_numbers_widen_every_column_and_line_up_on_the_right():
    cells = {(0.5, 0.5): "100", (1.5, 0.5): "2", (0.5, 1.5): "3", (1.5, 1.5): "45"}
    assert drawn(*(Text(*cell) for cell in cells.items())) == ["100   2", "  3  45"]


def test_clues_stand_outside_the_board():
    assert drawn(frame(1, 1), Text((0.5, -0.5), "1"), Text((-0.5, 0.5), "2")) == [
        "    1",
        "  ┏━━━┓",
        "2 ┃   ┃",
        "  ┗━━━┛",
    ]


def test_captions_widen_nothing():
    assert drawn(frame(1, 1), Text((0.5, 1.5), "Find a square"), Text((1.5, 0.5), "2 stars")) == [
        "┏━━━┓",
        "┃   ┃  2 stars",
        "┗━━━┛",
        "Find a square",
    ]


def test_wide_letters_keep_the_frame_straight():
    assert drawn(frame(1, 2), Text((0.5, 0.5), "数"), Text((0.5, 1.5), "12"))[1:3] == ["┃ 数 ┃", "┃ 12 ┃"]


def test_dots_stand_at_centres_edges_and_corners():
    dots = Dot((0.5, 0.5), 0.2), Dot((1, 0.5), 0.2, PAPER, INK), Dot((2, 1), 0.2), Dot((0, 0), 0.05)
    assert drawn(*grid_lines(1, 2), *dots) == ["┌───┬───┐", "│ ● ○   │", "└───┴───●"]


def test_diagonals_show_and_other_slopes_do_not():
    mirrors = Line(((0.1, 0.1), (0.9, 0.9))), Line(((1, 1), (2, 0)))
    assert drawn(*mirrors, Line(((0.5, 0.5), (2.5, 1.5)))) == ["╲ ╱"]


def test_medium_is_honoured_and_turn_is_not():
    media = ("any", "picture", "terminal", "label")
    assert drawn(*(Text((x + 0.5, 0.5), name[0], medium=name) for x, name in enumerate(media)), turn=45) == ["a   t"]


@pytest.mark.parametrize(("missing", "glyph"), [(0, "◢"), (1, "◣"), (2, "◤"), (3, "◥")])
def test_half_squares_are_triangles(missing, glyph):
    corners = tuple(point for index, point in enumerate(rectangle(0, 0)) if index != missing)
    assert f"\x1b[38;5;196m{glyph}" in drawn(Polygon(corners, "#ff0000"), colour=True)[0]


def test_without_colour_only_whole_dark_cells_are_blocks():
    assert drawn(Polygon(((0, 0), (2, 0), (2, 1), (1, 1)), INK)) == ["◥ ██"]


def test_fills_are_backgrounds_with_readable_text_and_respect_holes():
    navy = Polygon(rectangle(0, 0, 3, 3), "#00005f", holes=(rectangle(1, 1),))
    rows = drawn(navy, Text((0.5, 0.5), "A"), Text((1.5, 1.5), "B"), colour=True)
    assert rows[0].startswith("\x1b[38;5;231;48;5;17mA")
    assert "\x1b[0mB " in rows[1]


def test_a_huge_board_is_refused_at_once():
    with pytest.raises(PuzzleError, match="too large"):
        drawn(Polygon(rectangle(0, 0, 1e6, 1e6), INK))


points = st.tuples(*[st.integers(-12, 24).map(lambda quarters: quarters / 4)] * 2)
paths = st.lists(points, max_size=5).map(tuple)
colours = st.sampled_from([None, INK, PAPER, "#e03030"])
shapes = st.one_of(
    st.builds(Polygon, paths, colours, colours),
    st.builds(Line, paths, width=st.sampled_from([THIN, THICK])),
    st.builds(Dot, points, st.sampled_from([0.05, 0.4]), colours, colours),
    st.builds(Text, points, st.text("1a 数\x1b\n\x9b\u202e", max_size=5)),
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(shapes, max_size=6))
def test_any_scene_gives_text_with_no_stray_control_characters(shapes):
    assert all(line.isprintable() for line in drawn(*shapes))
    assert all(re.sub(r"\x1b\[[0-9;]+m", "", line).isprintable() for line in drawn(*shapes, colour=True))
