"""Text that runs right to left or joins its letters."""

import unicodedata

import pytest
from PIL import Image, ImageChops, features
from pypdf import PdfReader

from puzzlecore import PuzzleError, save
from puzzlecore.render.fonts import Fonts
from puzzlecore.render.lettering import clings, right_to_left, wrap
from tests.render.samples import board

pytest.importorskip("puzzlecore.render.shaping", exc_type=ImportError)
FONTS = Fonts()


def shown(text):
    """The codes of the glyphs from left to right."""
    try:
        return "".join(str(run) for _, run in FONTS.runs(text, False))
    except PuzzleError as error:
        if "no font here has" not in str(error):
            raise
        pytest.skip("needs a font for this script")


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("אבג", "גבא"),
        ("120 אב (ג)!", "!(ג) בא 120"),
        ("אב Sudoku (9x9) גד", "דג Sudoku (9x9) בא"),
        ("Part אב 12-15 גד.", "Part דג 12-15 בא."),
        ("אב levels: [7] ג", "ג levels: [7] בא"),
        ("אב ", "בא "),
    ],
)
def test_order_and_mirrored_brackets(text, seen):
    assert shown(text) == seen


def test_arabic_letters_join_unless_told_not_to():
    alone, joined, parted = shown("س"), shown("سسس"), shown("س\u200cس")
    assert len({alone, *joined}) == 4
    assert parted == alone * 2
    assert FONTS.measure("سسس", False) < 3 * FONTS.measure("س", False)


def test_devanagari_reorders_and_fuses():
    assert shown("कि")[1:] == "क"
    assert len(shown("क्ष")) == 1


def test_wrapped_lines_keep_their_paragraphs_direction_and_marks():
    shown("אָ")
    lines = wrap("אבגדהוזח Sudoku!", 5, 1, FONTS.measure)
    assert list(map(shown, lines)) == ["חזוהדגבא", "!Sudoku"]
    assert not any(map(right_to_left, wrap("Sudoku אבגדהוזח", 5, 1, FONTS.measure)))
    assert not any(clings(line[0]) for line in wrap("אָ" * 9, 0.1, 1, FONTS.measure))


@pytest.mark.parametrize("title", ["חידות 12", "ألغاز سودوكو", "हिन्दी पहेलियाँ"])
def test_a_pdf_embeds_every_glyph_whatever_was_set_before(tmp_path, title):
    codes = shown(title)
    save(board(), tmp_path / "a.pdf", title=title)
    save(board(), tmp_path / "other.pdf", title=title[::-1])
    save(board(), tmp_path / "b.pdf", title=title)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    reader = PdfReader(tmp_path / "a.pdf")
    assert reader.metadata.title == unicodedata.normalize("NFC", title)
    maps = b"".join(font["/ToUnicode"].get_data() for font in reader.pages[0]["/Resources"]["/Font"].values())
    assert all(b"<%04X>" % ord(code) in maps for code in codes)


def test_a_png_runs_right_to_left(tmp_path, monkeypatch):
    shown("אב")
    if not features.check("raqm"):
        pytest.skip("needs Pillow's Raqm layout")

    def drawn(title):
        save(board(), tmp_path / "a.png", title=title)
        with Image.open(tmp_path / "a.png") as image:
            return image.convert("L")

    assert ImageChops.difference(drawn("א 12"), drawn("\u200e12 א")).getbbox() is None
    assert ImageChops.difference(drawn("א 12"), drawn("12 א")).getbbox()
    monkeypatch.setattr(features, "check", lambda feature: False)
    with pytest.raises(PuzzleError, match="Raqm"):
        drawn("א")
