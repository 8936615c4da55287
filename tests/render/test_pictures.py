import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

from puzzlecore import PuzzleError, save
from puzzlecore.core.scene import INK, Dot, Line, Polygon, Scene, Text, rectangle
from puzzlecore.render.limits import MAX_PNG_SIDE, MAX_SHEET_BOARDS
from puzzlecore.render.svg import to_svg
from tests.render.samples import Sketch, board, puzzles

RED, BLUE = "#ff0000", "#0000ff"
EVERY_SHAPE = Scene(
    (
        Polygon(rectangle(0, 0, 6, 6), RED, holes=(rectangle(1, 1, 4, 4),)),
        Polygon(((1.5, 1.5), (3, 1.5), (1.5, 3)), BLUE, INK, 0.1),
        Dot((4, 2), 0.6, BLUE, INK, 0.15),
        Line(((1.5, 3.5), (2.5, 3.5), (2.5, 4.5)), INK, 0.3),
        Line(((3, 3), (4.5, 3.3)), BLUE, 0.3, rounded=True),
        Line(((1.2, 4.8), (4.8, 4.8)), INK, 0.1, dashed=True),
        Text((3.8, 4.1), "42", 0.9, bold=True),
    )
)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def png_of(item, tmp_path, **options):
    save(item, tmp_path / "out.png", **options)
    with Image.open(tmp_path / "out.png") as image:
        return image.convert("RGB")


def red_part(image):
    red, green, _ = image.split()
    return image.crop(ImageChops.subtract(red, green).point(lambda level: 255 * (level > 128)).getbbox())


def test_svg_keeps_markup_as_text():
    markup = "</text><script>alert('&')</script>"
    assert texts(to_svg(Scene((Text((0, 0), markup), Text((0, 1), "a\x00\uffff"))))) == [markup, "a\\x00\ufffd"]


def test_a_colour_cannot_carry_markup():
    with pytest.raises(PuzzleError, match="#rrggbb"):
        to_svg(Scene((Dot((0, 0), 1, '"><script>'),)))


def test_labels_show_only_when_letters_are_asked_for():
    scene = Scene(tuple(Text((0, 0), name, medium=name) for name in ("any", "picture", "terminal", "label")))
    assert texts(to_svg(scene)) == ["any", "picture"]
    assert texts(to_svg(scene, letters=True)) == ["any", "picture", "label"]


def test_jupyter_shows_the_svg():
    puzzle = puzzles(1)[0]
    assert puzzle._repr_svg_() == to_svg(puzzle.scene()) != puzzle.solve()._repr_svg_()


def test_a_sheet_numbers_and_labels_its_boards(tmp_path):
    save([board(title="One & all", difficulty="hard"), board()], tmp_path / "out.svg", title="שלום")
    assert sorted(texts((tmp_path / "out.svg").read_bytes())) == sorted(
        ["X", "X", "1", "2", "One & all", "Hard", "שלום"]
    )


def test_a_sheet_follows_rows_and_columns(tmp_path):
    wide, tall = (png_of([board(2, 2)] * 4, tmp_path, **layout) for layout in ({"rows": 1}, {"columns": 1}))
    assert wide.width > 3 * wide.height
    assert tall.height > 2 * tall.width


def test_a_sheet_has_a_limit(tmp_path):
    with pytest.raises(PuzzleError, match=r"save a \.pdf"):
        save([board()] * (MAX_SHEET_BOARDS + 1), tmp_path / "out.svg")


def test_png_has_holes_and_soft_edges(tmp_path):
    image = red_part(png_of(Sketch(EVERY_SHAPE), tmp_path))
    unit = image.width / 6
    pixels = [image.getpixel((x * unit, y * unit)) for x, y in ((0.5, 0.5), (1.2, 1.2), (4, 2))]
    assert pixels == [(255, 0, 0), (255, 255, 255), (0, 0, 255)]
    assert len(image.getcolors(100_000)) > 30


def test_a_ring_outside_the_first_is_an_island(tmp_path):
    image = red_part(png_of(Sketch(Scene((Polygon(rectangle(0, 0), RED, holes=(rectangle(2, 0),)),))), tmp_path))
    assert [image.getpixel((image.width * sixths / 6, 9))[1] for sixths in (1, 3, 5)] == [0, 255, 0]


def test_pictures_turn_clockwise(tmp_path):
    scene = Scene((Polygon(rectangle(0, 0, 4, 1), RED), Polygon(rectangle(3, 0), BLUE)), turn=90)
    image = png_of(Sketch(scene), tmp_path)
    assert image.height > 2 * image.width
    assert image.getpixel((image.width / 2, image.height * 0.85)) == (0, 0, 255)


def test_a_huge_scene_is_scaled_to_the_cap(tmp_path):
    assert png_of(board(3000, 30), tmp_path).width == MAX_PNG_SIDE


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf"])
def test_empty_and_flat_shapes_do_no_harm(tmp_path, suffix):
    flat = Line(()), Line(((1, 1), (1, 1)), width=0.3), Polygon((), RED), Dot((0, 0), 0), Text((0, 0), "")
    save([Sketch(Scene(())), Sketch(Scene(flat))], tmp_path / f"out.{suffix}")
    assert (tmp_path / f"out.{suffix}").stat().st_size > 100


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
def test_pdf_and_png_draw_the_same_picture(tmp_path):
    save(Sketch(EVERY_SHAPE), tmp_path / "out.pdf")
    subprocess.run(["pdftoppm", "-png", "-r", "100", "-singlefile", "out.pdf", "page"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "page.png") as page:
        printed = red_part(page.convert("RGB")).resize((60, 60))
    drawn = red_part(png_of(Sketch(EVERY_SHAPE), tmp_path)).resize((60, 60))
    assert max(most for _, most in ImageStat.Stat(ImageChops.difference(printed, drawn)).extrema) < 70
