from itertools import islice, pairwise, product

import pytest

import puzzlecore
from puzzlecore import PuzzleError, PuzzleWarning, SearchTimeout
from puzzlecore.cli.main import main
from puzzlecore.paths import setting
from puzzlecore.paths.names import TECHNIQUES
from tests.paths import plain

LEVELS = ("easy", "medium", "hard", "extreme")
SMALL = {"kixote": 6, "hidato": 6, "numbrix": 7}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", SMALL)
@pytest.mark.parametrize("holes", [0, 3])
def test_a_plain_search_finds_one_solution(kind, level, holes):
    puzzle = puzzlecore.generate(kind, size=SMALL[kind], difficulty=level, seed=holes, holes=holes)
    assert len(puzzle.holes) == holes
    assert list(plain.paths_of(puzzle)) == [plain.path_in(puzzle.solve().grid)]


@pytest.mark.parametrize("kind", SMALL)
def test_an_extreme_puzzle_needs_every_clue(kind):
    puzzle = puzzlecore.generate(kind, size=SMALL[kind], difficulty="extreme", seed=7)
    for cell in puzzle.clues:
        fewer = {other: number for other, number in puzzle.clues.items() if other != cell}
        looser = puzzlecore.parse(plain.text_of(puzzle.width, puzzle.height, (), fewer), kind)
        one, other = islice(looser.solutions(), 2)
        assert one != other
        assert looser.check(one) == looser.check(other) == []


@pytest.mark.parametrize("kind", SMALL)
def test_large_boards_with_given_holes(kind):
    holes = [(7, 7), (0, 0), (0, 1)]
    puzzle = puzzlecore.generate(kind, size=15, difficulty="hard", seed=1, holes=holes)
    assert (puzzle.holes, puzzle.grade().difficulty, puzzle.count()) == (set(holes), "hard", 1)
    assert len(puzzle.clues) < 85


def test_tours_do_not_hug_the_border():
    def early_cells_on_border(seed):
        path = plain.path_in(puzzlecore.generate("numbrix", size=10, seed=seed).solve().grid)
        return sum(bool({0, 9} & set(cell)) for cell in path[:36])

    assert 9 < sum(map(early_cells_on_border, range(40))) / 40 < 17


def test_a_seed_gives_the_same_puzzle_everywhere():
    text = puzzlecore.generate("hidato", size=4, seed=1).to_text()
    assert " ".join(text.split()) == "6 . 1 . 8 . 16 . . 12 . . 10 . . ."


def test_a_level_out_of_reach_is_refused():
    with pytest.raises(puzzlecore.PuzzleError, match="the hardest was easy"):
        puzzlecore.generate("numbrix", size=(5, 1), difficulty="hard", seed=1)


def test_clues_left_in_doubt_are_a_warning(monkeypatch):
    monkeypatch.setattr(setting, "_WORK_PER_CLUE", 6400)
    with pytest.warns(PuzzleWarning, match="needs every clue"):
        assert puzzlecore.generate("kixote", size=10, difficulty="extreme", seed=1).is_unique()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"size": 4}, "no tour"), ({"size": 51}, "limit"), ({"holes": 64}, "holes is 64"), ({"holes": [(8, 0)]}, "row")],
)
def test_impossible_requests(arguments, message):
    with pytest.raises(PuzzleError, match=message):
        puzzlecore.generate("kixote", **arguments)


def test_time_runs_out():
    with pytest.raises(SearchTimeout):
        puzzlecore.generate("kixote", size=15, difficulty="extreme", timeout=0.05)


@pytest.mark.parametrize(("word", "count"), [("4", 4), ("r1c1 r2c3", 2), ("1,1", 1)])
def test_the_holes_flag(word, count, capsys):
    assert main(["generate", "hidato", "--holes", word, "--seed", "1"]) == 0
    assert len(puzzlecore.parse(capsys.readouterr().out, "hidato").holes) == count


def open_steps(puzzle, clues):
    """The hidden numbers that have just one empty cell beside their placed neighbours."""
    board, cell_of = puzzle._board, {number: cell for cell, number in clues.items()}
    found = {}
    for number in set(range(1, board.total + 1)) - set(cell_of):
        beside = [set(board.neighbours(cell_of[other])) for other in (number - 1, number + 1) if other in cell_of]
        if beside and len(cells := set.intersection(*beside) - set(clues)) == 1:
            found[cells.pop()] = number
    return found


@pytest.mark.parametrize("kind", SMALL)
def test_an_easy_puzzle_is_evenly_filled_and_has_several_steps_open(kind):
    for seed in range(10):
        puzzle = puzzlecore.generate(kind, size=9, difficulty="easy", seed=seed)
        clues = puzzle.clues
        assert 32 <= len(clues) < 60
        assert max(after - before for before, after in pairwise(clues.values())) <= 4
        assert {(row // 3, col // 3) for row, col in clues} == set(product(range(3), repeat=2))
        while len(clues) < 81 - 6:
            steps = open_steps(puzzle, clues)
            assert len(steps) >= 4
            clues |= steps


@pytest.mark.parametrize(
    ("kind", "level", "clues", "allowed"),
    [
        ("hidato", "easy", 50, [50]),
        ("hidato", "medium", "26-28", range(26, 29)),
        ("numbrix", "easy", (20, 24), range(20, 25)),
        ("numbrix", "hard", 25, [25]),
        ("kixote", "medium", range(30, 33), range(30, 33)),
        ("kixote", "extreme", 14, [14]),
    ],
)
def test_the_number_of_clues_is_met_at_the_level(kind, level, clues, allowed):
    puzzle = puzzlecore.generate(kind, difficulty=level, clues=clues, seed=1)
    assert len(puzzle.clues) in allowed
    assert puzzle.grade().difficulty == level


@pytest.mark.parametrize(("technique", "level"), TECHNIQUES.items())
def test_a_technique_can_be_asked_for(technique, level):
    for seed in range(4):
        puzzle = puzzlecore.generate("hidato", size=6, difficulty=LEVELS[level], technique=technique, seed=seed)
        assert technique in dict(puzzle.grade().techniques)


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"clues": 2}, "with 2 clues; the fewest was"),
        ({"clues": 24, "difficulty": "hard"}, "the most was"),
        ({"clues": 26}, "no room"),
        ({"clues": "few"}, "a number, or a range"),
        ({"technique": "dead ned"}, "dead-end"),
        ({"technique": "Dead end", "difficulty": "easy"}, "which is hard"),
    ],
)
def test_wishes_that_cannot_be_met(wishes, message):
    with pytest.raises(PuzzleError, match=message):
        puzzlecore.generate("hidato", size=5, seed=1, **wishes)


def test_the_clues_flag(capsys):
    assert main(["generate", "numbrix", "--clues", "30-31", "--seed", "1"]) == 0
    assert len(puzzlecore.parse(capsys.readouterr().out, "numbrix").clues) in (30, 31)
