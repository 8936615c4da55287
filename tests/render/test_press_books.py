"""Interiors for a press, judged by reading the PDF back."""

import re
import warnings
from math import sqrt
from pathlib import Path
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from puzzlecore import PuzzleError, PuzzleWarning, generate, load, save
from puzzlecore.cli.book_plan import read_plan
from puzzlecore.cli.main import main
from puzzlecore.core.registry import all_kinds
from puzzlecore.core.text import Source
from puzzlecore.render.paper import find_paper
from tests.render.samples import board, page_texts, sudoku

SUDOKU = '[[section]]\nkind = "sudoku"\ncount = 8\ndifficulty = ["easy", "medium"]\n'
FEW_PAGES = "ignore:.*Amazon KDP binds"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


def book(plan, path, *flags):
    path.with_suffix(".toml").write_text(f"seed = 1\n{plan}")
    assert main(["book", str(path.with_suffix(".toml")), "-o", str(path), "--threads", "1", *flags]) == 0
    return path


def ink(page):
    """The type sizes, line widths and points of a page, in points after every transform, and its operators."""
    found = SimpleNamespace(sizes=set(), widths=set(), xs=[], ys=[], operators=set())
    stack, matrix, width, size = [], (1, 0, 0, 1, 0, 0), 1, 0
    data = re.sub(rb"\((?:\\.|[^\\)])*\)", b"", page.get_contents().get_data())
    for operands, operator in re.findall(rb"((?:(?:[-\d.\[\]]+|/\S+)\s+)*)([A-Za-z]+\*?)", data):
        found.operators.add(operator := operator.decode())
        a, b, c, d, e, f = matrix
        if operator == "q":
            stack.append((matrix, width))
        elif operator == "Q":
            matrix, width = stack.pop()
        elif operator == "cm":
            g, h, i, j, x, y = map(float, operands.split())
            matrix = (g * a + h * c, g * b + h * d, i * a + j * c, i * b + j * d, x * a + y * c + e, x * b + y * d + f)
        elif operator == "w":
            width = float(operands)
        elif operator == "Tf":
            size = float(operands.split()[-1])
        elif operator in ("S", "s", "B", "B*", "b", "b*"):
            found.widths.add(width * sqrt(abs(a * d - b * c)))
        elif operator in ("Tj", "TJ", "m", "l"):
            x, y = map(float, operands.split()) if operator in "ml" else (0, 0)
            found.xs.append(x * a + y * c + e)
            found.ys.append(x * b + y * d + f)
            if operator not in "ml":
                found.sizes.add(size * sqrt(abs(a * d - b * c)))
    return found


def objections(path, gutter=0.375):
    reader, found = PdfReader(path), set()
    found |= {"odd"} if len(reader.pages) % 2 else set()
    found |= {"bookmarks"} if reader.outline else set()
    for number, page in enumerate(reader.pages, 1):
        marks, resources, (width, height) = ink(page), page["/Resources"], page.mediabox.upper_right
        inwards = marks.xs if number % 2 else [width - x for x in marks.xs]
        faults = {
            "type": min(marks.sizes, default=7) < 7,
            "lines": min(marks.widths, default=1) < 0.75,
            "colour": marks.operators & {"rg", "RG", "k", "K", "sc", "SC", "scn", "SCN", "sh", "Do"},
            "transparency": "gs" in marks.operators or "/ExtGState" in resources or "/Group" in page,
            "annotations": "/Annots" in page,
            "fonts": any("/FontFile2" not in font.get("/FontDescriptor", ()) for font in resources["/Font"].values()),
            "gutter": min(inwards, default=width) < gutter * 72,
            "margins": max(inwards, default=0) > width - 18 or any(not 18 <= y <= height - 18 for y in marks.ys),
        }
        found |= {name for name, is_there in faults.items() if is_there}
    return found


def test_a_mixed_book_of_every_kind_is_fit_for_a_press(out, capsys):
    names = [kind.name for kind in all_kinds() if kind.name not in ("packing", "dlx")]
    assert len(names) > 35
    levels = {kind.name: f'difficulty = "{kind.difficulties[0]}"' for kind in all_kinds() if kind.difficulties}
    sections = "".join(f'[[section]]\nkind = "{name}"\ncount = 1\n{levels.get(name, "")}\n' for name in names)
    book(f'paper = "6x9"\npress = true\nimprint = "Small print"\n{sections}', out)
    assert capsys.readouterr().err == ""
    assert objections(out) == set()


def test_a_plain_book_is_not(out):
    book(f'paper = "6x9"\n{SUDOKU}', out)
    assert objections(out, gutter=1) >= {"bookmarks", "annotations", "colour", "lines", "gutter"}
    save([sudoku()] * 40, out, rows=11, columns=9)
    assert objections(out) >= {"odd", "type"}


@pytest.mark.filterwarnings(FEW_PAGES)
@pytest.mark.parametrize(("paper", "large"), [("4x6", False), ("a5", True), ("8.5x8.5", False)])
def test_any_trim_is_fit_for_a_press(out, paper, large):
    book(
        f'[[section]]\ntitle = "Preface"\ntext = "{"Some words. " * 99}"\n{SUDOKU}',
        out,
        "--press",
        "--paper",
        paper,
        *["--large-print"] * large,
    )
    assert objections(out) == set()


@pytest.mark.filterwarnings(FEW_PAGES)
def test_an_illustrated_solution_is_fit_for_a_press(out):
    save(generate("sudoku", size=6, seed=1), out, explain=True, press=True, paper="6x9")
    assert objections(out) == set()


def test_the_gutter_grows_with_the_book(out):
    save([board(2, 2)] * 301, out, paper="6x9", rows=1, columns=1, press=True)
    pages = PdfReader(out).pages
    assert len(pages) == 302
    assert min(ink(pages[2]).xs) >= (0.625 + 0.25) * 72


@pytest.mark.filterwarnings(FEW_PAGES)
def test_a_press_gets_fewer_boards_a_page_and_says_so(out):
    with pytest.warns(PuzzleWarning, match=r"puzzles 1.40 came to \d down and \d across"):
        save([sudoku()] * 40, out, rows=11, columns=9, press=True, answers=True)
    assert objections(out) == set()


def test_what_cannot_be_mended_is_told(out):
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        save([board(90, 90), board(3, 3, title="Long " * 90)], out, paper="a3", press=True)
    messages = [str(warning.message).partition(", but ")[2] for warning in told]
    starts = ["on page 1 a board is too large", "on page 2 a title is too long", "it has 2 pages", "Amazon KDP trims"]
    assert [message[: len(start)] for message, start in zip(messages, starts, strict=True)] == starts


@pytest.mark.parametrize("options", [{"large_print": True}, {"rows": 1, "columns": 1}])
def test_large_print_fills_the_page_and_so_do_its_answers(out, options):
    save([generate("sudoku", seed=1)] * 8, out, paper="letter", answers=True, **options)
    pages = [ink(page) for page in PdfReader(out).pages]
    lines = sorted(pages[1].ys)[1:]  # above the page's number
    assert len(pages) == 8 + 2
    assert max(pages[1].xs) - min(pages[1].xs) > 6.9 * 72
    assert min(lines) < 0.22 * 792
    assert max(pages[-1].sizes) >= 14


def test_puzzles_and_answers_name_each_others_pages(out):
    pages = page_texts(book(f'paper = "5x8"\n{SUDOKU}{SUDOKU}', out))
    asked, answered = {}, {}
    for number, text in enumerate(pages, 1):
        asked |= {it: (number, int(to)) for it, to in re.findall(r"(\d+) Answer on page (\d+)", text)}
        answered |= {it: (int(to), number) for it, to in re.findall(r"(\d+) page (\d+)", text)}
    assert len(asked) == 16
    assert asked == answered


def test_a_preface_flows_over_pages_and_loses_no_word(out):
    words = [f"w{number}" for number in range(900)]
    text = "# Why\n" + "\n".join(" ".join(words[at : at + 9]) + "\n" * (at % 63 == 0) for at in range(0, 900, 9))
    pages = page_texts(book(f'paper = "6x9"\n[[section]]\ntitle = "Preface"\ntext = """{text}"""\n{SUDOKU}', out))
    assert pages[4].startswith("5 Preface Why w0 w1")
    assert "w899" not in pages[4]
    assert re.findall(r"w\d+", " ".join(pages)) == words


def test_a_kind_opens_with_its_rules_and_an_example(out):
    opening = page_texts(book(SUDOKU, out))[4]
    assert re.match(r"5 Sudoku Puzzles 1.8: easy, medium How to play .* Example Answer \d", opening)


def test_puzzles_rise_in_score_within_a_level(tmp_path):
    made = load(book(SUDOKU, tmp_path / "book.txt"))
    assert [puzzle.difficulty for puzzle in made] == ["easy"] * 4 + ["medium"] * 4
    for level in (made[:4], made[4:]):
        scores = [puzzle.grade().score for puzzle in level]
        assert scores == sorted(scores)
        assert scores[0] < scores[-1]


@pytest.mark.parametrize("paper", ["148x210", "3x9", "0x0", "8x", "8x10ft", "nanxinf", "", None])
def test_a_bad_trim_is_refused(paper):
    with pytest.raises(PuzzleError, match="paper"):
        find_paper(paper)


@pytest.mark.parametrize("name", ["sudoku-book", "mixed-book"])
def test_the_example_plans_are_sound(name):
    plan = read_plan(Source.from_file(Path(__file__).parents[2] / "examples" / f"{name}.toml"), "")
    assert plan.keys.press
    assert len(plan.sections) > 4
