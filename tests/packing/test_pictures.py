import json
import re

import png
import pypdf
import pytest

import puzzlecore
from puzzlecore import iqfit, iqlove, packing
from puzzlecore.cli.letter_boards import LetterBoards
from puzzlecore.cli.main import main
from puzzlecore.core.scene import Dot, Polygon, Text, moved
from puzzlecore.packing.coaching.places import place_name
from puzzlecore.packing.pictures import paints
from puzzlecore.packing.pictures.pages import hint_scene
from puzzlecore.packing.pictures.scenes import bounds, mean, picture_of
from puzzlecore.render import terminal

DOMINO = {"abbreviation": "d", "layout": [["##"]], "copies": "any", "rgb": "200,0,0"}


def game_of(grid, board, **pieces):
    listed = [{"abbreviation": name, "layout": [rows]} for name, rows in pieces.items()]
    size = {"width": max(map(len, board)), "height": len(board)}
    return packing.load_game({"grid": grid, "board": board, "pieces": listed, **size})


def hexagons(first="A", second="B"):
    return game_of("hexagon", ["_ _ _", " _ _"], **{first: ["# #", " #"], second: ["# #"]})


def drawn(scene, kind, medium="picture"):
    return [shape for shape in scene.shapes if isinstance(shape, kind) and shape.medium == medium]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)

    def run(words, status=0):
        assert main(words.split()) == status
        return "".join(capsys.readouterr())

    return run


def test_hexagons_interlock_in_a_terminal():
    game = game_of("hexagon", ["_ _ _", " _ _"], A=["# # #"], B=["# #"])
    assert str(game.solve()) == "A A A\n B B"
    assert LetterBoards(game._layout).text(next(game.all_solutions().lines())) == " A A A\n  B B\n"
    named = game_of("hexagon", ["_ _ _", " _ _"], Bar=["# # #"], Do=["# #"])
    assert str(named.solve()) == "Bar Bar Bar\n  Do  Do"
    assert LetterBoards(named._layout).text(next(named.all_solutions().lines())) == " Bar Bar Bar\n   Do  Do\n"


def test_triangles_point_up_and_down_in_a_terminal():
    game = game_of("triangle", ["___"], A=["###"])
    assert str(game.puzzle()).split("\n") == ["  ____", " ╱╲  ╱╲", "╱__╲╱__╲"]
    assert str(game.solve()).split("\n") == ["  ____", " ╱ A  ╲", "╱A___A_╲"]
    assert set("◢◣") <= set(terminal.to_text(game.solve().scene(), colour=True))


@pytest.mark.parametrize("name", ["hexiamonds", "tetrahexes", "pentominoes"])
def test_each_letter_stands_in_the_middle_of_its_cell(name):
    solution = packing.load_game(name).solve()
    layout = solution.puzzle.game._layout
    tokens = [token for row in solution.grid for token in row]
    cells = zip(layout.points, layout.spots_of_cell, strict=True)
    wanted = {(tokens[spot], *(round(n, 5) for n in mean(layout.lattice.face(point)))) for point, (spot,) in cells}
    labels = drawn(solution.scene(), Text, "label")
    assert {(label.text, *(round(n, 5) for n in label.centre)) for label in labels} == wanted


@pytest.mark.parametrize("names", [("A", "B"), ("Tri", "Do")])
def test_a_mosaic_gives_each_hexagon_its_area(tmp_path, names):
    game = hexagons(*names)
    game.all_solutions(limit=1).write_image(tmp_path / "all.png", scale=10)
    pixels = [
        tuple(row[at : at + 3])
        for row in png.Reader(bytes=(tmp_path / "all.png").read_bytes()).asRGB8()[2]
        for at in range(0, len(row), 3)
    ]
    area = 20**2 * 3**0.5 / 2
    assert [round(pixels.count(piece.rgb) / area, 1) for piece in game.pieces] == [3, 2]


def test_blockers_are_pegs_on_the_board():
    puzzle = packing.load_game({"width": 3, "height": 1, "pieces": [DOMINO]}).puzzle("#--")
    assert str(puzzle) == "# · ·"
    assert {dot.centre for dot in drawn(puzzle.scene(), Dot)} == {(0.5, 0.5)}
    assert picture_of(puzzle.game._layout).box == (0, 0, 3, 1)


def test_cell_colours_and_optional_cells_show_without_colour():
    chequered = {**DOMINO, "cell_colours": [["bw"]]}
    rules = {"cell_colours": ["w.."], "optional_cells": ["..?"], "pieces": [chequered]}
    game = packing.load_game({"width": 3, "height": 1, **rules})
    assert str(game.puzzle()) == "□ · ?\n? may stay empty"
    badges = [shape for shape in drawn(game.solve().scene(), Polygon) if shape.fill in ("#ffffff", "#232323")]
    # The board's, and then the piece's, turned so that its white end lies on the white cell.
    assert [(round(mean(b.points)[0], 5), b.fill) for b in badges] == [
        (0.5, "#ffffff"),
        (0.5, "#ffffff"),
        (1.5, "#232323"),
    ]
    many = packing.load_game({"width": 10, "height": 1, "cell_colours": ["0123456789"], "pieces": [DOMINO]})
    assert len(set(str(many.puzzle()).split())) == 10


def colours_under_the_board(puzzle):
    picture = picture_of(puzzle.game._layout)
    shapes = moved(puzzle.scene().shapes, turn=picture.turn)
    below = [shape for shape in shapes if shape.medium == "picture" and bounds([shape])[1] > picture.box[3]]
    fills = {getattr(shape, "fill", None) for shape in below}
    return "".join(piece.letter for piece in puzzle.game.pieces if paints.in_hex(piece.rgb) in fills)


def test_a_page_shows_the_pieces_that_a_solver_cannot_know():
    assert colours_under_the_board(iqfit.puzzle()) == ""
    assert colours_under_the_board(iqlove.puzzle(without="CRO")) == "gGYbBpP"
    assert colours_under_the_board(hexagons().puzzle()) == "AB"
    assert colours_under_the_board(hexagons().puzzle("A A -\n A -")) == "B"


@pytest.mark.parametrize("name", ["soma", "iq-puzzler-pro-pyramid"])
def test_a_solid_stands_beside_or_over_its_layers(name):
    solution = packing.load_game(name).solve()
    picture = picture_of(solution.puzzle.game._layout)
    letters = drawn(solution.scene(), Text, "label")
    labels = [label for label in letters if label.centre[0] > picture.box[2] or label.centre[1] < 0]
    assert len(labels) == (27 if name == "soma" else 55)
    top = min(labels, key=lambda label: label.centre[1])
    assert top.text == solution.grid[0][6 if name == "soma" else 14]


def test_the_key_names_and_draws_every_piece(run, monkeypatch, tmp_path):
    key = run("kinds iqfit")
    assert all(f"{piece.letter}: {piece.name}" in key for piece in iqfit.puzzle().game.pieces)
    assert "b b b b  or  b b b b" in key
    assert "\x1b" not in key
    (tmp_path / "own.json").write_text(json.dumps({"width": 2, "height": 2, "pieces": [{**DOMINO, "copies": [1, 3]}]}))
    assert run("kinds own.json").endswith("d: red, 1 to 3 copies\nd d\n")
    run("kinds iqfit -o key.pdf")
    assert "light blue" in pypdf.PdfReader("key.pdf").pages[0].extract_text()
    assert "packing game" in run("kinds sudoku -o key.png", status=2)
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = run("kinds iqfit")
    assert "48;5;" in coloured
    assert [line.split() for line in re.sub(r"\x1b.*?m", "", coloured).split("\n")] == [
        s.split() for s in key.split("\n")
    ]


def test_a_hint_marks_its_piece_and_still_reads_back(run, monkeypatch, tmp_path):
    puzzle = puzzlecore.generate("iqfit", seed=1)
    puzzlecore.save(puzzle, "start.txt")
    hint = puzzle.hint()
    message, *rows = run("hint iqfit start.txt").splitlines()
    assert (message, tuple(map(tuple, rows))) == (hint.message, hint.grid)
    run("hint iqfit start.txt -o hint.pdf")
    words = pypdf.PdfReader("hint.pdf").pages[0].extract_text()
    assert hint.message in " ".join(words.split())
    assert [line.strip() for line in words.splitlines()].count("1") == 1  # the page's number, and none for the board
    monkeypatch.setenv("FORCE_COLOR", "1")
    board = [line.split() for line in re.sub(r"\x1b.*?m", "", run("hint iqfit start.txt")).splitlines()[1:6]]
    assert {(row, col) for row in range(5) for col in range(10) if board[row][col] in "●○"} == set(hint.cells)
    row, col = (int(number) - 1 for number in re.search(r"row (\d+), column (\d+)", hint.message).groups())
    assert board[row][col] == "○"


def test_a_mistake_shows_the_piece_to_take_off():
    puzzle = packing.load_game({"width": 4, "height": 1, "pieces": [DOMINO]}).puzzle()
    so_far = (("-", "d", "d", "-"),)
    board, legend = terminal.to_text(hint_scene(puzzle, puzzle.hint(so_far), so_far)).split("\n")
    assert (board, legend.split(";")[0]) == ("· ○ × ·", "× take off piece d")


@pytest.mark.parametrize(
    ("name", "row", "col", "words"),
    [
        ("iqfit", 1, 2, "row 2, column 3"),
        ("iqlove-square", 3, 4, "row 2, column 3"),
        ("soma", 0, 4, "row 1, column 2 of layer 2"),
        ("calendar", 0, 1, "the cell marked Feb"),
        ("tetrahexes", 0, 5, "the 2nd hexagon in row 1"),
        ("hexiamonds", 5, 11, "the 11th triangle in row 6"),
        ("iqlove", 11, 11, "the spot at the tip"),
        ("iqlove", 7, 0, "the spot in the left lobe"),
        ("iqlove", 0, 7, "the spot in the right lobe"),
    ],
)
def test_places_are_named_as_they_are_printed(name, row, col, words):
    layout = packing.load_game(name)._layout
    assert place_name(layout, row * layout.width + col) == words


def test_hints_faults_and_reasons_all_name_places_so():
    heart = puzzlecore.generate("iqlove", seed=1)
    assert re.search(r"the spot .* beside the \w+ piece", heart.hint().message)
    assert not any("column" in fault.message for fault in heart.check(heart.start))
    stuck = game_of("hexagon", ["_ _ _ _ _"], A=["# #"], B=["# #"], C=["#"]).puzzle("- A A - -")
    assert stuck.check(stuck.start)[-1].message == "the board is not full, at the 1st hexagon in row 1"
    stranded = game_of("hexagon", ["_ _ _ _ _ _"], A=["# #"], B=["# #"], C=["# #"]).puzzle("- A A - - -")
    assert stranded.why_unsolvable() == "no piece that is left can cover the 1st hexagon in row 1"
