"""Files, lists and links as other programs save them."""

import re
import shutil
import subprocess
import warnings
from urllib.parse import quote

import pytest

import puzzlecore
from puzzlecore import PuzzleError, PuzzleWarning, parse
from puzzlecore.core.loading import read_puzzles
from puzzlecore.core.text import Source
from puzzlecore.logic import kinds

GAMES = {name: game for name in kinds.names() if (game := kinds.find(name).exchange.tatham_game)}
LINKED = [name for name in kinds.names() if "puzzlink" in kinds.find(name).formats]
PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"


def made(kind):
    return puzzlecore.generate(kind, size=6, difficulty="easy", seed=2)


def save_file(game, game_id):
    params, description = game_id.split(":")
    fields = {"SAVEFILE": "Simon Tatham's Portable Puzzle Collection", "VERSION": "1", "GAME": game, "PARAMS": "9x9"}
    fields |= {"CPARAMS": params, "SEED": "1", "DESC": description, "NSTATES": "2", "STATEPOS": "2", "MOVE": "R0,0,1"}
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())


@pytest.mark.parametrize("kind", GAMES)
def test_tathams_save_files_links_and_lists(kind):
    puzzle = made(kind)
    game_id, page = puzzle.to_text("tatham").strip(), f"{PAGE}{GAMES[kind]}.html#"
    for text in (
        save_file(GAMES[kind].capitalize(), game_id),
        page + game_id,
        page + quote(game_id),
        f"Try this one: <{page}{game_id}>",
        f'id,puzzle,level\n7,"{game_id}",easy',
        f"7\t{game_id}\teasy",
        f"7,{game_id}",
        f"Monday, easy\n{game_id}",
    ):
        assert parse(text, kind) == parse(text) == puzzle, text


@pytest.mark.parametrize("kind", LINKED)
def test_links_as_they_are_passed_on(kind):
    puzzle = made(kind)
    url = puzzle.to_text("puzzlink").strip()
    site, query = url.split("?")
    for text in (
        f"{site}?type=editor&{query}",
        f"{url}&fbclid=Iw-AR_0",
        f"{url}?utm_source=mail#top",
        f"{site}?{quote(query, safe='')}=&fbclid=IwAR0",
        f"{site}?http://pzv.jp/p.html?{query}",
        f"https://example.org/out?u={quote(url, safe='')}&h=1",
        f"[Monday]({url})",
        f"<{url}>",
        f"name,url,level\nMonday,{url},easy",
        f"{url[:-5]}\n{url[-5:]}",
    ):
        assert parse(text, kind) == parse(text) == puzzle, text


@pytest.mark.parametrize("text", ["Monday, easy\n{}", "7,{},easy", "puzzle,level\n{}"])
def test_a_comma_inside_an_id_parts_no_columns(text):
    assert parse(text.format("3:1///2///3/////,h1")).givens[-1] == 1


def test_a_title_may_quote_a_link_and_a_word_after_a_link_is_a_title():
    url = "https://puzz.link/p?slither/2/1/3"
    assert parse(f"From {url}\n1 2 3\n. . .", "slitherlink").shape == (2, 3)
    assert [puzzle.title for puzzle in read_puzzles(Source(f"{url}\nbad\n{url}"))] == ["", "bad"]


@pytest.mark.parametrize(
    ("file", "kind", "grid"),
    [
        ("pzprv3.1/slither/2/3/1 - . /. . 3 /0 1 0 /0 0 0 /", "slitherlink", "1..\n..3"),
        ("pzprv3/sudoku/4/1 . . . /. . - . /. . . . /. . . 2 /. 3 .[1,2] . /", "sudoku", "1..............2"),
        ("pzprv3/starbattle/2/3/1/2/0 0 1 /0 1 1 /# . . /. . + /", "star-battle", "stars: 1\nAAB\nABB"),
        ("pzprv3/skyscrapers/2/2/. 2 . . /. q1 2 . /1 .[1] . . /. . . . /", "skyscrapers", "+2.+\n.1..\n1...\n+..+"),
        ("pzprv3/tentaisho/2/2/1.X/.../.2./0 /0 /", "galaxies", "o @\n> ."),
    ],
)
def test_pzprv3_files_without_the_players_marks(file, kind, grid):
    lines = file.replace("/", "\n") + 'info:{\n "metadata": {"author": "me"}\n}\n'
    link = "https://puzz.link/p?type=player&" + quote(file)
    assert parse(lines) == parse(lines, kind) == parse(file) == parse(link) == parse(grid, kind)


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (None, "4x4:a4c2_2d7d", "Range or a like game"),
        (None, "3a:0,0D,0,0,0,0,1,0,0,", "Adjacent"),
        ("sudoku", "3:a_3aab_,m3s1s1a4", "a calcudoku puzzle, not sudoku"),
        ("galaxies", PAGE + "pearl.html#4x4:BcWeBWd", "masyu puzzle, not galaxies"),
        ("galaxies", save_file("Unruly", "6x6:zl"), "this is a binox puzzle, not galaxies"),
        (None, save_file("Mines", "2x2:0,0,mff"), "Mines, which is not supported"),
        (None, save_file("Loopy", "3x3t0:i").replace(":1:i", ":4:i"), "line 7: DESC should have 4 characters"),
        (None, PAGE + "loopy.html#7x7t0%23123", "random seed"),
        (None, "pzprv3\nheyawake\n2\n2\n", "'heyawake' is not supported"),
        (None, "pzprv3.1\nslither\n1\n1\nf\n.\n", "variant 'f'"),
        (None, "pzprv3\nslither\n2\n2\n. .\n", "ends before its puzzle does"),
        (None, "pzprv3\nslither\n2\n2\n. .\n.\n", "line 6: this row has 1 cells, not 2"),
        ("binox", "pzprv3\nslither\n1\n1\n.\n", "this is a slitherlink puzzle, not binox"),
        ("hidato", "pzprv3\nslither\n1\n1\n.\n", "this is a pzprv3 file"),
        ("zukei", save_file("Loopy", "3x3t0:i"), "a save file of Simon Tatham's puzzles"),
        ("numbrix", "https://puzz.link/p?slither/1/1/4", "this is a puzz.link link"),
        ("sudoku", "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9swDL3nVxQ6", "Penpa+ link is not"),
        (None, "https://sudokupad.app/ab12cd34", "SudokuPad link is not supported"),
        ("sudoku", "https://www.sudokuwiki.org/SudokuX.htm?bd=" + "0" * 81, "Sudoku X"),
        ("sudoku", '<?xml version="1.0"?><java version="1.8"/>', "HoDoKu's XML is not supported"),
        ("binox", '<opensudoku version="2"/>', "this is sudoku XML, not binox"),
        (None, '<opensudoku>\n<game data="123"/></opensudoku>', "line 2: an OpenSudoku game has 81 cells, not 3"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(kind, text, message):
    with pytest.raises(PuzzleError, match=re.escape(message)):
        parse(text, kind)


def maze(cols, rows, zombies=None):
    board = "z" * (rows * cols // 26) + "abcdefghijklmnopqrstuvwxyz"[rows * cols % 26 - 1]
    return f"{cols}x{rows}:0,0,{zombies or rows * cols},{board}" + ",1" * 2 * (rows + cols)


LIMITS = [
    ("mirror-maze", maze(9, 6), None),
    ("mirror-maze", maze(11, 5), "at most 54 cells"),
    ("mirror-maze", maze(2, 5), "a side of at least 3"),
    ("mirror-maze", maze(3, 3, 8), "totals that add up"),
    ("skyscrapers", "9:" + "/" * 35, None),
    ("skyscrapers", "10:" + "/" * 39, "a side of at most 9"),
    ("skyscrapers", "2:" + "/" * 7, "a side of at least 3"),
    ("binox", "6x14u:zzzj", None),
    ("binox", "6x16u:zzzv", "enough different lines"),
    ("binox", "6x4:y", "a side of at least 6"),
    ("sudoku", "5x6:" + "z" * 34 + "p", None),
    ("sudoku", "4x8:" + "z" * 39 + "j", "a side of at most 31"),
    ("slitherlink", "3x3t0:i", None),
    ("slitherlink", "2x5t0:j", "a side of at least 3"),
    ("galaxies", "3x3:m", None),
    ("galaxies", "3x2:h", "a side of at least 3"),
]


@pytest.mark.parametrize(("kind", "game_id", "limit"), LIMITS)
def test_an_id_that_his_game_refuses_is_written_with_a_warning(kind, game_id, limit):
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert parse(game_id, kind).to_text("tatham") == game_id + "\n"
    assert [(each.category, limit in str(each.message)) for each in caught] == [(PuzzleWarning, True)] * bool(limit)


@pytest.mark.parametrize(("kind", "game_id", "limit"), LIMITS)
def test_the_limits_are_those_of_his_games(kind, game_id, limit):
    program = shutil.which(f"sgt-{GAMES[kind]}") or shutil.which(f"sgt-{GAMES[kind]}", path="/usr/games")
    if program is None:
        pytest.skip("sgt-puzzles is not installed")
    opened = subprocess.run([program, "--generate", "1", game_id], capture_output=True, timeout=20)
    assert (opened.returncode == 0) == (limit is None), opened.stderr
