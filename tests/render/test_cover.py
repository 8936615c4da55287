"""Covers, read back from their PDFs."""

import math
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from puzzlecore import PuzzleError, PuzzleWarning
from puzzlecore.render.cover import CoverKeys, check_cover, write_cover
from puzzlecore.render.document import Cover, Document, Entry, Section
from puzzlecore.render.fonts import Fonts
from tests.render.samples import sudoku

FONTS = Fonts()
BLURB = "Sharpen a pencil (or two) & begin. " * 6
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def cover(tmp_path):
    def made(pages=200, paper="6x9", title="Rainy Days", **keys):
        entries = tuple(Entry(sudoku(difficulty=level), 1) for level in ("hard", "easy", "easy", "medium"))
        document = Document((Section(entries),), title, True, paper, cover=Cover("A subtitle", "An Author"))
        write_cover(document, CoverKeys(**keys), pages, tmp_path / "cover.pdf", str(tmp_path))
        (page,) = PdfReader(tmp_path / "cover.pdf").pages
        return page

    return made


def lettering(page):
    """Each text, with its size and the box that it takes on the sheet."""
    found, stack, matrix, bold = [], [], (1, 0, 0, 1, 0, 0), False
    for operands, operator in page.get_contents().operations:
        a, b, c, d, x, y = matrix
        if operator == b"q":
            stack.append(matrix)
        elif operator == b"Q":
            matrix = stack.pop()
        elif operator == b"cm":
            e, f, g, h, u, v = map(float, operands)
            matrix = e * a + f * c, e * b + f * d, g * a + h * c, g * b + h * d, u * a + v * c + x, u * b + v * d + y
        elif operator == b"Tf":
            bold = "Bold" in page["/Resources"]["/Font"][operands[0]]["/BaseFont"]
        elif operator == b"Tj":
            raw = getattr(operands[0], "original_bytes", operands[0])
            if text := "".join(chr(code) if 32 <= code < 127 else "-" for code in raw).strip():
                corners = [(u, v) for u in (0, FONTS.measure(text, bold)) for v in (-0.24, 0.76)]
                xs, ys = zip(*((u * a + v * c + x, u * b + v * d + y) for u, v in corners), strict=True)
                found.append((text, math.hypot(a, b), (min(xs), min(ys), max(xs), max(ys))))
    return found


def picture_of(page):
    (image,) = page["/Resources"]["/XObject"].values()
    assert "/SMask" not in image
    if "/DCTDecode" in image["/Filter"]:
        return Image.open(BytesIO(image.get_data()))
    return Image.frombytes("RGB", (image["/Width"], image["/Height"]), image.get_data())


@pytest.mark.parametrize(
    ("pages", "stock", "inches"),
    [(200, "white", 12.7004), (200, "cream", 12.75), (200, "colour", 12.7194), (99, "Standard-Color", 12.4752)],
)
def test_the_sheet_is_two_sides_a_spine_and_bleed(cover, pages, stock, inches):
    page = cover(pages, stock=stock)
    assert [side / 72 for side in page.mediabox] == pytest.approx([0, 0, inches, 9.25], abs=1e-4)
    assert [side / 72 for side in page.trimbox] == pytest.approx([0.125, 0.125, inches - 0.125, 9.125], abs=1e-4)
    assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())
    assert "/Annots" not in page
    assert "/ExtGState" not in page["/Resources"]


@pytest.mark.parametrize(
    ("paper", "pages", "title", "on_spine"),
    [
        ("6x9", 78, "Rainy Days", []),
        ("6x9", 90, "Rainy Days", []),
        ("6x9", 100, "Rainy Days", ["Rainy Days", "An Author"]),
        ("8.5x11", 590, "Q", ["Q", "An Author"]),
        ("4x6", 300, "many little words " * 12, []),
        ("11x8.5", 300, "W" * 200, []),
    ],
)
def test_words_keep_clear_of_the_knife_the_folds_and_the_barcode(cover, paper, pages, title, on_spine):
    width, height = (float(side) * 72 for side in paper.split("x"))
    fold, other_fold = 9 + width, 9 + width + pages * 0.002252 * 72
    spine = []
    for text, size, (left, bottom, right, top) in lettering(cover(pages, paper, title, blurb=BLURB)):
        assert size > 6.99
        assert 9 + 18 <= bottom < top <= 9 + height - 18
        if fold < left < other_fold:
            spine.append(text)
            assert fold + 4.5 <= left < right <= other_fold - 4.5
        elif left < fold:
            assert 9 + 18 <= left < right <= fold - 18
            assert bottom > 9 + 18 + 86.4
        else:
            assert other_fold + 18 <= left < right <= other_fold + width - 18
    assert spine == on_spine


def test_what_it_says_and_the_same_bytes(cover, tmp_path):
    said = " ".join(text for text, _, _ in lettering(cover(blurb=BLURB)))
    for words in ("A subtitle", "An Author", BLURB.strip(), "4 PUZZLES", "Easy to hard", "With answers", "2 Easy"):
        assert words in said
    first = (tmp_path / "cover.pdf").read_bytes()
    cover(blurb=BLURB)
    assert (tmp_path / "cover.pdf").read_bytes() == first
    said = " ".join(text for text, _, _ in lettering(cover(badge="", tagline="Large print")))
    assert "Large print" in said
    assert "PUZZLES" not in said


def test_the_barcodes_room_is_white_and_painted_last(cover):
    operations = [(operator, operands) for operands, operator in cover().get_contents().operations]
    last_fill = max(place for place, (operator, _) in enumerate(operations) if operator == b"g")
    assert operations[last_fill][1] == [1]
    corners = [float(n) for operator, operands in operations[last_fill:] if operator in b"ml" for n in operands]
    assert corners == pytest.approx([279, 552.6, 423, 552.6, 423, 639, 279, 639])


def test_a_photo_is_turned_upright_and_a_coarse_one_is_named(cover, tmp_path):
    photo, exif = Image.new("RGB", (925, 620), RED), Image.Exif()
    photo.paste(BLUE, (462, 0, 925, 620))
    exif[0x0112] = 6
    photo.save(tmp_path / "a.jpg", exif=exif)
    with pytest.warns(PuzzleWarning, match="100 dpi.*1838x2775 pixels"):
        shown = picture_of(cover(picture="a.jpg"))
    assert shown.size == pytest.approx((612.5, 925), abs=0.5)
    assert shown.getpixel((300, 10)) == pytest.approx(RED, abs=3)
    assert shown.getpixel((300, 900)) == pytest.approx(BLUE, abs=3)


def test_a_fine_picture_draws_no_warning(cover, tmp_path):
    Image.new("L", (1238, 1875)).save(tmp_path / "a.jpg")
    assert picture_of(cover(paper="4x6", picture="a.jpg")).size == (1238, 1875)


@pytest.mark.parametrize(
    ("mode", "value", "seen"),
    [("RGBA", (255, 0, 0, 128), (128, 0, 127)), ("LA", (0, 0), BLUE), ("I;16", 0x8080, (128, 128, 128))],
)
def test_a_wide_picture_wraps_round_and_is_flattened(cover, tmp_path, mode, value, seen):
    Image.new(mode, (130, 90), value).save(tmp_path / "a.png")
    with pytest.warns(PuzzleWarning, match="3811x2775"):
        page = cover(picture="a.png", colour="#0000ff", lettering=False)
    assert picture_of(page).getpixel((5, 5)) == seen
    assert lettering(page) == []


@pytest.mark.parametrize(
    ("pages", "paper", "stock"),
    [(22, "6x9", "white"), (778, "6x9", "cream"), (592, "letter", "white"), (70, "a5", "standard-colour")],
)
def test_a_book_that_cannot_be_bound_is_named(cover, pages, paper, stock):
    with pytest.warns(PuzzleWarning, match=f"has {pages}"):
        cover(pages, paper, stock=stock)


def test_too_long_a_blurb_leaves_the_old_file(cover, tmp_path):
    (tmp_path / "cover.pdf").write_text("earlier")
    with pytest.raises(PuzzleError, match="blurb does not fit"):
        cover(blurb="line\n" * 200)
    assert (tmp_path / "cover.pdf").read_text() == "earlier"


@pytest.mark.parametrize(
    ("keys", "name", "message"),
    [
        ({}, "cover.png", "a cover is a .pdf"),
        ({"stock": "creme"}, "cover.pdf", "cream"),
        ({"accent": "gold"}, "cover.pdf", "#rrggbb"),
        ({"lettering": False}, "cover.pdf", "needs a picture"),
        ({"picture": ""}, "cover.pdf", "name of a picture"),
        ({"picture": "cut.png"}, "cover.pdf", "cut.png.*not a whole"),
    ],
)
def test_mistakes_are_found_before_the_book_is_made(tmp_path, keys, name, message):
    Image.linear_gradient("L").save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:200])
    with pytest.raises(PuzzleError, match=message):
        check_cover(CoverKeys(**keys), tmp_path / name, str(tmp_path))
