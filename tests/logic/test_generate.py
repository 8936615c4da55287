"""Generated logic puzzles, and telling them apart."""

import hashlib
import re
from collections import Counter
from dataclasses import replace

import pytest

import puzzlecore
from puzzlecore import PuzzleError, SearchTimeout
from puzzlecore._native.drafting import spread
from puzzlecore._native.logic import Reasoner
from puzzlecore.core.puzzle import in_rows
from puzzlecore.core.running import Run
from puzzlecore.logic import kinds
from puzzlecore.logic.engine.encoding import LEVELS
from puzzlecore.logic.generators import spirals
from puzzlecore.logic.geometry import Sides, connected_parts
from tests.logic import by_hand
from tests.logic.brute_force import solutions_by_trial
from tests.logic.oracles import has_oracle
from tests.logic.test_hints import NAMES, made

SMALL = [
    ("binox", (6, 4), "medium"),
    ("troix", (6, 3), "easy"),
    ("sudoku", 4, "easy"),
    ("skyscrapers", 4, "hard"),
    ("star-battle", 5, "medium"),
    ("slitherlink", (4, 3), "hard"),
    ("galaxies", (4, 3), "easy"),
    ("mirror-maze", (4, 3), "medium"),
]


@pytest.mark.parametrize(("name", "size", "level"), SMALL)
def test_trial_with_the_checker_finds_just_one_solution(name, size, level):
    for seed in range(2):
        puzzle = puzzlecore.generate(name, size=size, difficulty=level, seed=seed)
        assert puzzle.shape[::-1] == (size if isinstance(size, tuple) else (size, size))
        assert solutions_by_trial(puzzle) == [puzzle.solve().grid]


@pytest.mark.parametrize("name", by_hand.IS_EASY)
def test_a_level_needs_what_the_manual_says_and_no_more(name):
    """The generator chooses by the ladder that also grades, so the judge is a solver that knows no ladder."""
    for level in LEVELS[:2]:
        for seed in range(6):
            puzzle = puzzlecore.generate(name, size=by_hand.SIDES.get(name), difficulty=level, seed=seed)
            assert by_hand.IS_EASY[name](puzzle) == (level == "easy"), (level, seed)
            assert puzzle.grade().difficulty == level


@pytest.mark.parametrize("level", LEVELS[1:])
def test_patterns_finish_a_medium_sudoku_and_no_harder_one(level):
    for seed in range(12):
        puzzle = puzzlecore.generate("sudoku", difficulty=level, seed=seed)
        assert by_hand.sudoku(puzzle, medium=True) == (level == "medium"), seed


# A deliberate change to a generator or a ladder changes these.
DIGESTS = {
    "binox": "c9a82ab28c72",
    "galaxies": "826d3021f7f3",
    "mirror-maze": "78ad28e364d8",
    "skyscrapers": "b51bf8e52088",
    "slitherlink": "5874265c34a6",
    "star-battle": "27616c91861d",
    "sudoku": "e55c142460d4",
    "troix": "cfb887e73f5d",
}


@pytest.mark.parametrize("name", DIGESTS)
def test_a_seed_gives_the_same_puzzles_on_every_platform(name):
    texts = "".join(made(name, level).to_text() for level in LEVELS)
    assert hashlib.sha256(texts.encode()).hexdigest()[:12] == DIGESTS[name]


@pytest.mark.parametrize(
    ("name", "options", "clues"),
    [
        ("sudoku", {}, lambda puzzle: [given > 0 for given in puzzle.givens]),
        ("sudoku", {"size": 6, "difficulty": "easy"}, lambda puzzle: [given > 0 for given in puzzle.givens]),
        ("binox", {"symmetric": True}, lambda puzzle: [given != "." for given in puzzle.givens]),
        ("slitherlink", {"symmetric": True}, lambda puzzle: [clue >= 0 for clue in puzzle.clues]),
    ],
)
def test_symmetric_clues(name, options, clues):
    pattern = clues(puzzlecore.generate(name, seed=1, **options))
    assert pattern == pattern[::-1]
    pattern = clues(puzzlecore.generate(name, seed=1, **options | {"symmetric": False}))
    assert pattern != pattern[::-1]


@pytest.mark.parametrize("level", LEVELS)
def test_boards_are_pleasant(level):
    stars = made("star-battle", level)
    assert stars.stars == 2
    assert min(stars.cages) == 0
    assert all(len(connected_parts(cells)) == 1 for cells in stars.cages.groups)
    loop = made("slitherlink", level).solve().grid
    assert all("x" in line for line in (*loop, *zip(*loop, strict=True)))
    names = [name for row in made("galaxies", level).solve().grid for name in row]
    assert len({names.count(name) for name in names}) >= 5


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("sudoku", {"size": 4, "difficulty": "extreme"}, "found no extreme Sudoku of size 4x4"),
        ("sudoku", {"size": (6, 4)}, "square"),
        ("star-battle", {"size": (6, 4)}, "square"),
        ("star-battle", {"size": 7, "stars": 2}, "a side of 8"),
        ("star-battle", {"stars": 0}, "at least 1"),
        ("binox", {"size": 7}, "even"),
        ("binox", {"size": (4, 8)}, "no 4x8 board"),
        ("binox", {"size": (6, 40)}, "no 6x40 board"),
        ("slitherlink", {"size": 2}, "at least 3"),
        ("slitherlink", {"size": 1000}, "limit"),
        ("galaxies", {"symmetric": True}, "unknown option"),
    ],
)
def test_what_cannot_be_made_is_refused(name, options, message):
    with pytest.raises(PuzzleError, match=message):
        puzzlecore.generate(name, seed=1, timeout=20, **options)


@pytest.mark.parametrize("name", NAMES)
def test_running_out_of_time_is_no_puzzle(name):
    side = min(36, kinds.find(name).puzzle_class.max_side)
    with pytest.raises(SearchTimeout):
        puzzlecore.generate(name, size=side, difficulty="extreme", seed=1, timeout=0)


@pytest.mark.parametrize(("name", "side"), [("binox", 40), ("troix", 30), ("sudoku", 16), ("mirror-maze", 30)])
def test_thinning_by_the_plainest_rules_heeds_the_clock(name, side):
    puzzle = puzzlecore.generate(name, size=side, difficulty="easy", seed=1)
    blank = {"binox": "." * side**2, "troix": "." * side**2, "sudoku": (0,) * side**2}
    empty = (
        replace(puzzle, givens=blank[name])
        if name in blank
        else replace(puzzle, board=re.sub("[VGZ]", ".", "".join(puzzle.board)))
    )
    encoding, run = empty._encoded(), Run(0)
    clues = [literal for _, literal in encoding.read(puzzle.solve().grid)]
    Reasoner(encoding.model, [clue for clue in clues if clue > 0], encoding.rungs[:2]).thin(
        zip(clues, strict=True), run
    )
    assert isinstance(run.failure, SearchTimeout)


def test_a_vast_galaxies_comes_from_its_first_tiling(monkeypatch):
    assess, calls = spirals._assess, iter(range(100))
    monkeypatch.setattr(spirals, "_assess", lambda *arguments: (next(calls), assess(*arguments))[1])
    puzzle = puzzlecore.generate("galaxies", size=100, difficulty="easy", seed=1)
    assert puzzle.grade().difficulty == "easy"
    sizes = list(Counter(name for row in puzzle.solve().grid for name in row).values())
    assert sizes.count(1) < 0.4 * len(sizes)


def turned(values, cols):
    """A quarter turn clockwise."""
    return tuple(value for line in zip(*in_rows(values, cols)[::-1], strict=True) for value in line)


def turned_puzzle(puzzle):
    rows, cols = puzzle.shape
    changes = {}
    for field in ("givens", "clues", "cages", "board"):
        if (values := getattr(puzzle, field, None)) is not None:
            image = turned(values, cols)
            changes[field] = "".join(image).translate({47: 92, 92: 47}) if isinstance(values[0], str) else image
    if hasattr(puzzle, "sights"):
        top, bottom, left, right = puzzle.sights
        changes["sights"] = Sides(left[::-1], right[::-1], bottom, top)
    if hasattr(puzzle, "centres"):
        changes["centres"] = tuple((x, 2 * rows - 2 - y) for y, x in puzzle.centres)
    return replace(puzzle, **changes)


@pytest.mark.parametrize("name", list(filter(has_oracle, NAMES)))
def test_a_turned_puzzle_has_the_same_fingerprint(name):
    puzzle = made(name, "hard")
    image = turned_puzzle(puzzle)
    assert image != puzzle
    assert image.is_unique()
    assert image._fingerprint() == puzzle._fingerprint() != made(name, "easy")._fingerprint()


def test_exchanged_symbols_have_the_same_fingerprint():
    sudoku, binox = made("sudoku", "easy"), made("binox", "easy")
    assert replace(sudoku, givens=tuple(-given % 10 for given in sudoku.givens))._fingerprint() == sudoku._fingerprint()
    swapped = "".join(binox.givens).translate(str.maketrans("XO", "OX"))
    assert replace(binox, givens=swapped)._fingerprint() == binox._fingerprint()


@pytest.mark.parametrize(
    ("kind", "size", "level", "options"),
    [
        *(("skyscrapers", 5, level, {}) for level in ("easy", "medium", "hard", "extreme")),
        *(("mirror-maze", 6, level, {}) for level in ("easy", "medium", "hard")),
        ("akari", 7, "easy", {}),
        ("sudoku", 9, "medium", {}),
        ("sudoku", 6, "medium", {"variant": "diagonals"}),
    ],
)
def test_drafts_that_are_not_graded_are_of_their_level(kind, size, level, options):
    for seed in range(12):
        puzzle = puzzlecore.generate(kind, size=size, difficulty=level, seed=seed, **options)
        assert puzzle.grade().difficulty == puzzle.difficulty == level


def test_spare_clues_go_where_there_are_fewest():
    def tens(clue):
        return [clue // 10]

    spare = [(3,), (12,), (13,), (21, 22), (23,)]
    assert spread([1, 2, 11], spare, tens, 3, 3) == [(21, 22), (12,)]
    assert spread([1, 2, 11], spare, tens, 1, 1) == [(23,)]
    assert spread([1, 2, 11], spare, tens, 0, 9) == spread([], [], tens, 9, 9) == []
