import json
from pathlib import Path

import pytest

from puzzlecore.cli.jigsaw_scripts import make, validate
from puzzlecore.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, program=main):
        assert program(line.split()) == status
        return "".join(capsys.readouterr())

    return run


def test_the_scripts(run):
    assert "--seed" in run("3 5 6", program=make)
    assert run("3 5 6", program=validate) == "valid\n"
    assert "already holds a jigsaw" in run("2 2 3", 2, make)
    assert "the edge should be 7" in run("3 5 7", 1, validate)
    first, _, *rest = Path("solution.txt").read_text().splitlines(keepends=True)
    Path("solution.txt").write_text("".join([first, first, *rest]))
    assert run("3 5 6", 1, validate).startswith(f"invalid: {first.split()[0]} is used twice")
    Path("solution.txt").unlink()
    assert run("3 5 6", 1, validate) == "invalid: solution.txt is missing\n"
    run("solve jigsaw . --size 3x5 -o solution.txt")
    assert run("3 5 6", program=validate) == "valid\n"
    run("2 2 3 --overwrite --seed 1", program=make)
    assert run("2 2 3", program=validate) == "valid\n"
    assert "at least 3" in run("2 2 2", 2, make)


def test_generate_solve_and_check(run):
    run("generate jigsaw --size 3x4 --edge 9 --unique --seed 1 --no-answers -o a.zip")
    run("generate jigsaw --size 3x4 --edge 9 --unique --seed 1 -o a")
    assert run("check jigsaw a.zip") == "unique\n"
    assert run("check jigsaw a.zip a/solution.txt") == "correct\n"
    Path("answer.txt").write_text(run("solve jigsaw a.zip"))
    assert run("check jigsaw a answer.txt") == "correct\n"
    assert len(json.loads(run("solve jigsaw a --size 3x4 --json"))["answer"]) == 4
    assert "overwrite" in run("generate jigsaw -o a.zip", 2)


@pytest.mark.parametrize(("name", "opening"), [("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_pictures(run, name, opening):
    run(f"generate jigsaw --size 3 -o {name}")
    assert Path(name).read_bytes().startswith(opening)


def test_laser_settings(run):
    run("generate jigsaw --size 2 --edge 5 -o a")
    run("solve jigsaw a -o a.svg --cell-size 2 --spacing 1 --margin 0 --stroke-colour blue --stroke-width 0.01")
    assert 'stroke="#0000ff" stroke-width="0.01"' in Path("a.svg").read_text()
    assert 'width="21mm"' in Path("a.svg").read_text()
    assert "needs -o FILE.svg" in run("solve jigsaw a --spacing 1", 2)


def test_out_of_time_is_no_solution(run):
    run("generate jigsaw --size 35 --seed 1 -o a.zip")
    assert "not solved" in run("solve jigsaw a.zip --timeout 0.1 -o answer.txt --partial part.txt", 3)
    assert not Path("answer.txt").exists()
    assert "there is no piece at" in run("check jigsaw a.zip part.txt", 1)
