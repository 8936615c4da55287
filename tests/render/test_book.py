import re

import pytest
from pypdf import PdfReader

from puzzlecore import load, save
from puzzlecore.cli.main import main
from tests.render.samples import page_texts, sudoku

ZUKEI = '[[section]]\nkind = "zukei"\ncount = 3\n'
PLAN = f"""\
title = "Rainy <Days>"
subtitle = "For a pencil"
author = "The puzzle club"
imprint = "First line\\nSecond line"
paper = "6x9"
seed = 7

{ZUKEI}difficulty = ["easy", "medium"]

[[section]]
file = "kept.txt"
count = 5
rows = 1
columns = 2

{ZUKEI}title = "More shapes"
"""


@pytest.fixture
def book(tmp_path):
    save([sudoku(title="Kept")] * 6, tmp_path / "kept.txt")

    def make(plan, name="book.pdf", *flags, status=0):
        (tmp_path / "plan.toml").write_bytes(plan if isinstance(plan, bytes) else plan.encode())
        words = ["book", str(tmp_path / "plan.toml"), "-o", str(tmp_path / name), "--threads", "1", *flags]
        assert main(words) == status
        return tmp_path / name

    return make


def test_a_book_has_its_front_pages_rules_and_answers(book):
    pages = page_texts(book(PLAN))
    assert pages[0].startswith("Rainy <Days> For a pencil The puzzle club")
    assert pages[1] == "First line Second line"
    contents = pages[2].replace(" .", "")
    assert "Zukei 5 Puzzles 1–3: easy, medium Sudoku 7 Puzzles 4–8 More shapes 11 Puzzles 9–11" in contents
    assert f"How to play {sudoku().rules}" in pages[6]
    assert sum(sudoku().rules in page for page in pages) == 1
    assert pages[12].startswith("13 Answers Zukei Sudoku More shapes 1 page 6 2 page 6 3 page 6 4 page 8")


def test_contents_and_bookmarks_lead_to_the_right_pages(book):
    # More sections than one page of contents holds.
    sections = "".join(f'[[section]]\nfile = "kept.txt"\ntitle = "Part{n}"\nrows = 1\ncolumns = 4\n' for n in range(20))
    path = book(f'paper = "6x9"\n{sections}')
    pages, reader = page_texts(path), PdfReader(path)
    listed = dict(re.findall(r"(Part\d+|Answers)[ .]+(\d+)", " ".join(pages[2:4])))
    assert len(listed) == 21
    for heading, number in listed.items():
        assert pages[int(number) - 1].startswith(f"{number} {heading} ")
        assert int(number) % 2
    marks = {mark.title: str(reader.get_destination_page_number(mark) + 1) for mark in reader.outline}
    assert marks == {"Contents": "3", **listed}


def test_the_seed_alone_decides_the_book(book):
    first = book(PLAN).read_bytes()
    assert book(PLAN, "book.pdf", "--threads", "2").read_bytes() == first
    assert book(PLAN, "book.pdf", "--seed", "8").read_bytes() != first


def test_a_chosen_seed_is_told(book, capsys):
    first = load(book(ZUKEI, "book.txt"))
    seed = re.search(r"--seed (\d+)", capsys.readouterr().err)[1]
    assert load(book(f"seed = {seed}\n{ZUKEI}", "book.txt")) == first


def test_a_new_section_leaves_the_others_as_they_were(book):
    alone = load(book(f"seed = 1\n{ZUKEI}", "book.txt"))
    assert load(book(f"seed = 1\n{ZUKEI}size = 6\n{ZUKEI}", "book.txt"))[3:] == alone


def test_a_puzzle_from_a_file_is_not_made_again(book):
    earlier = load(book(f"seed = 1\n{ZUKEI}", "earlier.txt"))
    both = load(book(f'seed = 1\n{ZUKEI}[[section]]\nfile = "earlier.txt"', "book.txt"))
    assert both[3:] == earlier
    assert len({puzzle._fingerprint() for puzzle in both}) == 6


def test_a_kinds_own_options_are_keys(book):
    made = load(book(f'seed = 1\n{ZUKEI}find = "square"', "book.txt"))
    assert all("Find a square" in str(puzzle) for puzzle in made)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_plan_as_windows_saves_it(book, encoding):
    plan = f'title = "Café"\nseed = 1\n{ZUKEI}'
    clean = book(plan, "book.txt").read_bytes()
    assert book(plan.replace("\n", "\r\n").encode(encoding), "book.txt").read_bytes() == clean


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("", "at least one [[section]]"),
        ('[[section]]\ntitle = "Preface"\ntext = "Words"', "one [[section]] of puzzles"),
        (f'[[section]]\ntext = "Words"\n{ZUKEI}', "section 1: a section of text needs a title"),
        (f"{ZUKEI}press = true", "above the first [[section]]"),
        ("title = \n", "plan.toml:1:9: invalid TOML"),
        ("a = " + "[" * 5000, "nested"),
        (f'titel = "x"\n{ZUKEI}', "unknown key 'titel'; did you mean 'title'?"),
        (f'paper = "a7"\n{ZUKEI}', "plan.toml: unknown paper"),
        (f'title = "\\U0010FFFD"\n{ZUKEI}', "no font here has"),
        (f'{ZUKEI}{ZUKEI}dificulty = "easy"', "plan.toml:4: section 2: unknown key 'dificulty'; did you mean 'diff"),
        (f'{ZUKEI}fin = "square"', "did you mean 'find'?"),
        (f'{ZUKEI}difficulty = "hrad"', "section 1: unknown difficulty"),
        (f"{ZUKEI}seed = 3", "above the first [[section]]"),
        (f"{ZUKEI}rows = 0", "rows"),
        (f"{ZUKEI}size = [1, 2, 3]", "a size is"),
        ('[[section]]\nkind = "zukie"\ncount = 1', "did you mean 'zukei'?"),
        ('[[section]]\nkind = "zukei"', "a kind and a count"),
        ('[[section]]\nfile = "gone.txt"', "gone.txt: No such file"),
        ('[[section]]\nfile = ""', "name of a file"),
        ('[[section]]\nfile = "kept.txt"\ncount = 7', "holds only 6"),
        ('[[section]]\nfile = "kept.txt"\nsize = 7', "no size"),
        ('[[section]]\nkind = "zukei"\ncount = 60000\n' * 2, "the limit is 100,000"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_faulty_plan_gets_one_line_and_no_book(book, capsys, plan, message):
    assert not book(plan, status=2).exists()
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_running_out_of_time_names_the_section(book, capsys):
    book(ZUKEI, "book.pdf", "--timeout", "0", status=3)
    assert "section 1" in capsys.readouterr().err
