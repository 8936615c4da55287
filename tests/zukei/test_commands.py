import json

from puzzlecore.cli.main import main

DOTS = ". o .\no . o\n. o .\n"


def test_with_no_shape_named_every_figure_is_listed(capsys):
    assert main(["solve", "zukei", DOTS]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:3] == ["square: 1", "  r1c2 r2c3 r3c2 r2c1", "rectangle: 0"]
    assert "right-isosceles-triangle: 4" in lines
    assert main(["solve", "zukei", DOTS, "--inclusive", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["figures"]["kite"] == [[[0, 1], [1, 2], [2, 1], [1, 0]]]


def test_with_a_shape_named_it_is_solved(capsys):
    assert main(["solve", "zukei", DOTS, "--find", "square", "--format", "text"]) == 0
    assert capsys.readouterr().out == DOTS.replace("o", "*")
    assert main(["solve", "zukei", DOTS, "--find", "kite"]) == 1
    assert main(["solve", "zukei", "o o o"]) == 1
