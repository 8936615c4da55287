import os
import re
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import reportlab
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from reportlab.pdfbase.ttfonts import TTFontFile

from puzzlecore import PuzzleError, PuzzleWarning, save
from puzzlecore.core.scene import Line, Scene
from puzzlecore.render import fonts
from puzzlecore.render.booklet import Booklet
from puzzlecore.render.document import Cover, Document, Entry, Section
from puzzlecore.render.page import ALIGN_SHIFT
from puzzlecore.render.paper import PAPERS, find_paper
from tests.render.samples import Sketch, board, page_texts, puzzles, sudoku, unsolvable


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


def font_names(path):
    found = [font for page in PdfReader(path).pages for font in page["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in found)
    return {font["/BaseFont"].partition("+")[2] for font in found}


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("a4", (595, 842)),
        ("Letter", (612, 792)),
        ("6x9", (432, 648)),
        ("8x10", (576, 720)),
        ("A5", (420, 595)),
        ("148 x 210 mm", (420, 595)),
        ("11x8.5in", (792, 612)),
    ],
)
def test_paper_sizes(out, paper, size):
    save(board(), out, paper=paper)
    box = PdfReader(out).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_rows_and_columns_fill_each_page(out):
    save([board(10, 5)] * 45, out, rows=5, columns=4)
    assert [text.split().count("X") for text in page_texts(out)] == [20, 20, 5]


@pytest.mark.parametrize(("side", "paper", "pages"), [(9, "a4", 2), (9, "6x9", 6), (25, "a4", 12)])
def test_the_default_layout_follows_the_boards(out, side, paper, pages):
    save([board(side, side)] * 12, out, paper=paper, title="Boards")
    assert len(page_texts(out)) == pages


def test_a_board_of_large_cells_is_drawn_smaller(out):
    lines = (Line(((0, y), (16, y))) for y in range(0, 17, 2))
    save([Sketch(Scene(tuple(lines)))] * 12, out)
    assert len(page_texts(out)) <= 2


def test_answers_come_at_the_back_with_the_same_numbers(out):
    save([sudoku(title="First", difficulty="hard"), sudoku().solve(), sudoku()], out, answers=True, title="Mine")
    front, back = page_texts(out)
    assert front.startswith("1 Mine 1 Hard First 2 3")
    assert back.startswith("2 Answers 1 3")


def test_a_booklet_of_one_kind_has_its_name_and_rules(out):
    save([sudoku()] * 2, out)
    assert f"Sudoku {sudoku().rules}" in page_texts(out)[0]


def test_a_puzzle_with_no_solution_does_not_lose_the_book(out):
    with pytest.warns(PuzzleWarning, match="puzzle 2 has no solution"):
        save([sudoku(), unsolvable()], out, answers=True)
    assert "2 No solution" in page_texts(out)[-1]


def test_every_font_is_embedded(out):
    save(puzzles(2), out, answers=True)
    assert font_names(out) == {"BitstreamVeraSans-Roman", "BitstreamVeraSans-Bold"}
    assert b"Helvetica" not in out.read_bytes()


def test_the_same_input_gives_the_same_bytes_from_any_thread(tmp_path):
    def saved(number):
        save(puzzles(3), tmp_path / f"{number}.pdf", answers=True, title="Café" if number % 2 else "Œuf")
        return (tmp_path / f"{number}.pdf").read_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(saved, range(6))) == [saved(0), saved(1)] * 3


def test_titles_are_text(out):
    title = r"<b>Über</b> & (co) \ 100% ) Tj"
    save(board(title="bell\a"), out, title=title)
    assert title in page_texts(out)[0]
    assert r"bell\x07" in page_texts(out)[0]
    assert PdfReader(out).metadata.title == title


def test_other_alphabets_come_from_the_systems_fonts(out):
    if not any("DejaVuSans." in path for path in fonts._system_fonts(False)):
        pytest.skip("needs DejaVu Sans")
    save(board(), out, title="Задачи και γρίφοι")
    assert "Задачиκαιγρίφοι" in page_texts(out)[0].replace(" ", "")


@pytest.mark.parametrize("suffix", ["pdf", "png"])
def test_letters_that_cannot_be_drawn_are_named_and_the_old_file_stays(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(fonts, "_system_fonts", lambda bold: [])
    path = tmp_path / f"out.{suffix}"
    path.write_text("earlier")
    with pytest.raises(PuzzleError, match=re.escape("数 (U+6570), 独 (U+72EC)")):
        save(board(title="数独数"), path)
    monkeypatch.setitem(sys.modules, "puzzlecore.render.shaping", None)
    with pytest.raises(PuzzleError, match=r"right to left.*puzzlecore\[scripts\]"):
        save(board(), path, title="שלום")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_font_can_be_given(out):
    save(board(), out, title="Slanted", font=os.path.join(os.path.dirname(reportlab.__file__), "fonts", "VeraIt.ttf"))
    assert font_names(out) == {"BitstreamVeraSans-Oblique"}
    with pytest.raises(PuzzleError, match="not a TrueType font"):
        save(board(), out, font=__file__)


words = st.sampled_from(["", "Short", "W" * 200, "many little words " * 20])
sides = st.integers(1, 40)
counts = st.none() | st.integers(1, 12)
boards = st.builds(board, sides, sides, title=words, difficulty=words)
entries = st.lists(st.builds(Entry, boards, st.integers(1, 9999)), min_size=1, max_size=5).map(tuple)
sections = st.lists(st.builds(Section, entries, words, words, counts, counts), min_size=1, max_size=3).map(tuple)
covers = st.none() | st.builds(Cover, words, words, words)
papers = st.sampled_from([*PAPERS, "4x6", "11x8.5"])
switches = {"press": st.booleans(), "large_print": st.booleans()}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.builds(Document, sections, words, paper=papers, cover=covers, **switches))
def test_everything_stays_inside_the_margins(document):
    measure, paper = fonts.Fonts().measure, find_paper(document.paper)
    for number, page in enumerate(Booklet(document, measure).pages(), 1):
        left = paper.inner if number % 2 else paper.outer
        right = left + paper.width - paper.inner - paper.outer
        spans = []
        for label in page.labels:
            width = measure(label.text, label.bold) * label.size
            spans.append((label.x - ALIGN_SHIFT[label.align] * width, width, label.baseline, label.size))
        for picture, x, y, scale in page.pictures:
            box = picture.box
            spans.append(
                (x + box.left * scale, box.width * scale, y + (box.top + box.height) * scale, box.height * scale)
            )
        for start, width, bottom, height in spans:
            assert left - 0.01 <= start <= start + width <= right + 0.01
            assert 18 < bottom - height < bottom < paper.height - 18


def vera_named(name):
    """A font with no Cyrillic, under another PostScript name."""
    path = Path(reportlab.__file__).with_name("fonts") / "VeraBd.ttf"
    data, (table, _) = bytearray(path.read_bytes()), TTFontFile(str(path)).get_table_pos("name")
    _, count, strings = struct.unpack_from(">3H", data, table)
    for record in range(table + 6, table + 6 + 12 * count, 12):
        platform, _, _, meaning, _, offset = struct.unpack_from(">6H", data, record)
        if meaning == 6:
            spelt = name.encode("ascii" if platform == 1 else "utf-16-be")
            struct.pack_into(">H", data, record + 8, len(spelt))
            struct.pack_into(f"{len(spelt)}s", data, table + strings + offset, spelt)
    return data


def test_fonts_that_share_a_postscript_name_stay_apart(out, tmp_path):
    if not any("DejaVuSans-Bold." in path for path in fonts._system_fonts(True)):
        pytest.skip("needs DejaVu Sans")
    (tmp_path / "latin.ttf").write_bytes(vera_named("DejaVuSans-Bold"))
    for font, names in (
        (tmp_path / "latin.ttf", {"DejaVuSans-Bold", "DejaVuSans-Bold-2"}),
        (None, {"DejaVuSans-Bold"}),
    ):
        save(board(), out, title="Лето", font=font)
        assert {name for name in font_names(out) if "DejaVu" in name} == names
        assert "Лето" in page_texts(out)[0]
