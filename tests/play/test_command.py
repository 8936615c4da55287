import tempfile
import webbrowser
from pathlib import Path

import pytest

from puzzlecore.cli.main import main
from tests.play.player import data_of


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The addresses that the command hands to a browser."""
    addresses = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


def test_it_makes_some_puzzles_and_opens_them(opened, capsys):
    assert main(["play", "sudoku"]) == 0
    out, err = capsys.readouterr()
    path = Path(out.strip())
    assert opened == [path.resolve().as_uri()]
    assert len(data_of(path)["sheets"]) == 5
    assert "repeats this run" in err


def test_the_same_puzzles_get_the_same_private_path(opened, tmp_path):
    for words in ("--seed 1", "--seed 1 --no-hints --answers --title Again", "--seed 2"):
        assert main(["play", "star-battle", "--size", "5", "-n", "2", *words.split()]) == 0
    folder = tmp_path / "cache" / "puzzlecore"
    assert opened[0] == opened[1] != opened[2]
    assert {path.as_uri() for path in folder.glob("star-battle-*.html")} == set(opened)
    assert folder.stat().st_mode & 0o077 == 0


def test_without_a_cache_folder_the_path_cannot_be_guessed(opened, tmp_path, capsys):
    (tmp_path / "cache").write_text("in the way")
    for _ in range(2):
        assert main(["play", "zukei", "--seed", "1", "-n", "1"]) == 0
    assert len(set(opened)) == len(list(tmp_path.glob("puzzlecore-*.html"))) == 2
    assert "progress may not last" in capsys.readouterr().err


def test_it_says_so_where_no_browser_starts(opened, capsys, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    assert main(["play", "zukei", "-n", "1"]) == 0
    assert "no browser could be started" in capsys.readouterr().err


def test_given_puzzles_are_written_without_opening(opened):
    assert main(["play", "hidato", "1 .\n. 4\n", "-o", "a.html", "--no-open", "--title", "Mine", "--answers"]) == 0
    data = data_of(Path("a.html"))
    assert [play["name"] for play in data["sheets"][0]["plays"]] == ["Play", "Explorer", "Tourist", "Answer"]
    assert (data["title"], opened) == ("Mine", [])


def test_generate_writes_the_same_page(opened):
    for command in ("play", "generate"):
        assert main([command, "binox", "--size", "4", "-n", "2", "--seed", "3", "-o", f"{command}.html"]) == 0
    assert Path("play.html").read_text() == Path("generate.html").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("kixote --tourist --size 30x12", "Tap any cell to start."),
        ("numbrix --explorer --size 4", "shown."),
        ("iqlove --setup", "from your booklet"),
        ("zukei --reveal --seed 1", "Tap the board to reveal"),
    ],
)
def test_a_mode_flag_opens_the_page_at_that_mode(opened, play, words, message):
    assert main(["play", *words.split(), "-o", "a.html"]) == 0
    assert message in play(Path("a.html").resolve()).message


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sudoku --tourist", "--tourist is for kixote, hidato and numbrix, not sudoku"),
        ("kixote --reveal", "--reveal is for zukei, not kixote"),
        ("sudoku --setup", "--setup is for packing games, not sudoku"),
        ("iqlove --setup --seed 1", "--seed has no meaning with --setup"),
        ("soma --setup", "only flat games"),
        ("packing --setup", "give a game's file"),
        ("kixote --tourist --explorer", "cannot be given with"),
        ("kixote --tourist -n 3", "--count has no meaning with --tourist"),
        ("kixote --tourist --size 100", "too large to play"),
        ("sudoku 1....4.24.2....3 --seed 1", "--seed has no meaning for puzzles that are given"),
        ("iqfit --gaps", "--gaps has no meaning without INPUT"),
        ("sudoku -o a.pdf", "choose from .html"),
        ("soma -n 1 --difficulty starter", "only flat games"),
    ],
)
def test_refusals(opened, capsys, tmp_path, words, message):
    assert main(["play", *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert (opened, list(tmp_path.iterdir())) == ([], [])
