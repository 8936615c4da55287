from collections import Counter
from itertools import combinations

import png
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import PuzzleError, iqfit, iqlove, packing
from tests.packing.reference import Reference, games

AS_START = {"empty": "_", "blocked": "_"}


def words(boards):
    return sorted(line.split()[0] for line in boards.lines())


@pytest.mark.filterwarnings("ignore::puzzlecore.PuzzleWarning")
@given(games(most_cells=8), st.integers(1, 4))
def test_against_counting_every_subset(data, size):
    game, reference = packing.load_game(data), Reference(data)
    solutions = reference.solutions()
    seen = Counter(frozenset(part) for each in solutions for k in (size - 1, size) for part in combinations(each, k))
    unique = [start for start, count in seen.items() if count == 1 and len(start) == size]
    minimal = [start for start in unique if all(seen[start - {piece}] > 1 for piece in start)]
    assert words(game.unique_starts(size)) == sorted(reference.line(start, **AS_START) for start in unique)
    assert words(game.unique_starts(size, minimal=True)) == sorted(reference.line(s, **AS_START) for s in minimal)
    assert words(game.unique_starts(size, distinct=True)) == reference.first_lines(unique, **AS_START)


def test_minimal_starts_of_every_size():
    starts = iqlove.unique_starts(minimal=True)
    by_size = [words(iqlove.unique_starts(size, minimal=True)) for size in range(1, 11)]
    assert words(starts) == sorted(line for lines in by_size for line in lines)
    assert starts[-1].is_unique()


def test_one_piece_starts_are_counted():
    tallies = iqlove.one_piece_starts()
    assert sum(count for _, count in tallies) == 404 * 10
    assert all(start.count() == count for start, count in tallies[::37])


def test_a_partial_file_gives_starts_unique_within_it(tmp_path):
    some = iqlove.all_solutions(distinct=True)[:3]
    some.write(tmp_path / "some.txt")
    (tmp_path / "twice.txt").write_text((tmp_path / "some.txt").read_text() * 2)
    starts = iqlove.unique_starts(10, solutions=tmp_path / "twice.txt", distinct=True)
    assert sorted(start.start for start in starts) == sorted(solution.grid for solution in some)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("Hearts\n\n" + text.replace("\n", " \n\n").rstrip()).encode(),
    ],
)
def test_files_of_boards_as_people_save_them(tmp_path, save):
    for boards in (iqlove.all_solutions(), iqlove.unique_starts(1)):
        (tmp_path / "boards.txt").write_bytes(save("".join(f"{line}\n" for line in boards.lines())))
        assert list(iqlove.load_boards(tmp_path / "boards.txt").lines()) == list(boards.lines())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda line: line[1:], r"txt:7: this line has 49 cells"),
        (lambda line: line + "R", r"txt:7: this line has 51 cells"),
        (lambda line: line[:4] + "Z" + line[5:], r"txt:7:5: unknown letter 'Z'"),
        (lambda line: line.replace("R", "-", 1).replace("R", "-", 1), r"txt:7:\d+: the red piece \(R\) is drawn"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(tmp_path, spoil, message):
    lines = list(iqfit.all_solutions(limit=20).lines())
    lines[6] = spoil(lines[6])
    (tmp_path / "boards.txt").write_text("\n".join(lines) + "\n")
    with pytest.raises(PuzzleError, match=message):
        iqfit.load_boards(tmp_path / "boards.txt")


@pytest.mark.parametrize("number", [5, 29_999])
def test_a_bad_line_is_found_in_any_part_of_a_long_file(tmp_path, number):
    lines = list(iqfit.all_solutions(limit=30_000).lines())
    lines[number - 1] = "?" + lines[number - 1][1:]
    (tmp_path / "boards.txt").write_text("\n".join(lines) + "\n")
    with pytest.raises(PuzzleError, match=f"txt:{number}:1: unknown letter"):
        iqfit.load_boards(tmp_path / "boards.txt")


def test_boards_are_a_sequence_and_an_array():
    boards = iqfit.all_solutions(without="C")
    assert boards.array.shape == (16, 5, 10)
    assert [[chr(code) for code in row] for row in boards.array[-1]] == [list(row) for row in boards[-1].grid]
    assert list(boards[::5]) == list(boards)[::5]
    with pytest.raises(IndexError):
        boards[16]


def test_the_image_has_a_pixel_for_each_cell(tmp_path):
    starts = iqfit.unique_starts(2)[:5]
    starts.write_image(tmp_path / "starts.png", columns=3, scale=2)
    width, height, rows, _ = png.Reader(bytes=(tmp_path / "starts.png").read_bytes()).asRGB8()
    pixels = [list(zip(row[::3], row[1::3], row[2::3], strict=True))[::2] for row in rows][::2]
    assert (width, height) == (2 * 34, 2 * 13)
    colours = {piece.letter: piece.rgb for piece in iqfit.game.pieces}
    for row, tokens in enumerate(starts[4].start):
        for col, token in enumerate(tokens):
            assert pixels[7 + row][12 + col] == colours.get(token, (236 - (row + col) % 2 * 20,) * 3)
    assert {pixel for row in pixels[6:] for pixel in row[22:]} == {(255, 255, 255)}
