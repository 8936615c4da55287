"""Loops counted by the frontier DP, held to the search and to published counts."""

import random

import pytest

import puzzlecore
from puzzlecore import SearchTimeout
from puzzlecore._native.tour_count import Sweep
from puzzlecore.core.running import Run, reporting
from puzzlecore.logic.engine import searching, sweeping
from puzzlecore.logic.readers import frontier
from puzzlecore.rules import Edges, Links, Problem, Shading, count, even

A140517 = {2: 13, 5: 1222363, 6: 487150371, 7: 603841648931, 10: 988808811046283595068099}


def board(width, height, kind="slitherlink", clue=lambda: "."):
    return puzzlecore.parse("\n".join(" ".join(clue() for _ in range(width)) for _ in range(height)), kind=kind)


def swept(puzzle):
    rules = puzzle._loop_rules()
    sweep = rules and rules.sweep(set(), Run())
    if sweep is None:
        return None
    sweep.advance()
    return sweep.count


def searched(puzzle):
    return searching.count(puzzle._encoded().model, None, Run(threads=1))


@pytest.mark.parametrize("side", A140517)
def test_blank_boards_have_the_published_counts(side):
    assert board(side, side).count(timeout=20) == A140517[side]
    assert board(side + 1, side + 1, "masyu").count(timeout=20) == A140517[side]


@pytest.mark.parametrize(("kind", "clues", "more"), [("slitherlink", "01122233", 0), ("masyu", "112", 1)])
def test_clued_boards_agree_with_the_search(kind, clues, more, monkeypatch):
    monkeypatch.setattr(searching, "_SOLUTIONS_BEFORE_SPLITTING", 1)
    monkeypatch.setattr(sweeping, "_SEARCH_SHARE", 0)
    rng, totals = random.Random(1), set()
    for _ in range(60):
        width, height = rng.randint(1, 5) + more, rng.randint(2, 4) + more
        puzzle = board(width, height, kind, lambda: rng.choice(clues) if rng.random() < 0.25 - 0.15 * more else ".")
        totals.add(total := searched(puzzle))
        assert puzzle.count() == total
        assert not total or swept(puzzle) == total
    assert len(totals) > 20


@pytest.mark.parametrize("layer", [Edges, Links])
def test_any_counts_of_lines_agree_with_the_search(layer):
    rng, totals = random.Random(2), set()
    for _ in range(60):
        problem = Problem((rng.randint(3, 4), rng.randint(3, 4)), line=layer())
        lines = problem.line.on.facts
        groups = [[line * rng.choice((1, -1)) for line in rng.sample(lines, rng.randint(1, 6))] for _ in range(4)]
        problem.add(
            problem.line.on.one_loop(),
            count(groups[:1], least=1, most=3),
            count(groups[1:2], exactly=2, when=[rng.choice(lines) * rng.choice((1, -1))]),
            count(groups[2:3], least=2, most=9, weights=[[rng.randint(2, 5) for _ in groups[2]]]),
            even(groups[3:]),
            count([lines], most=rng.randint(8, 20)),
        )
        totals.add(total := searched(problem._puzzle()))
        assert swept(problem._puzzle()) == total
    assert len(totals) > 15


@pytest.mark.parametrize("seconds", [0, 2])
def test_a_wide_board_is_counted_where_its_clues_leave_little_open(monkeypatch, seconds):
    """Zeros fill all but a 6x6 corner, and keep the loop off its two inner sides too."""
    monkeypatch.setattr(sweeping, "_BACKBONE_SECONDS", seconds)
    rows = ["." * 6 + "0" * 19] * 6 + ["0" * 25] * 19
    assert puzzlecore.parse("\n".join(rows), kind="slitherlink").count(timeout=20) == A140517[5]


def test_other_rules_are_left_to_the_search():
    lone = Problem(4, line=Edges())
    shaded = Problem(2, line=Edges(), cell=Shading())
    joined = Problem(4, line=Edges())
    weighed = Problem(4, line=Edges())
    for problem in (shaded, joined, weighed):
        problem.add(problem.line.on.one_loop())
    joined.add((~joined.line.on).connected())
    weighed.add(count([weighed.line.on.facts[:20]], most=1 << 20, weights=[[1 << at for at in range(20)]]))
    assert [swept(problem._puzzle()) for problem in (lone, shaded, joined, weighed)] == [None] * 4
    assert weighed.count() == 9349


def test_limits_hold_on_both_sides_of_a_machine_word():
    for limit in (2000, 2001, 10**6, 1 << 70, 1 << 90, 10**400):
        assert board(10, 10).count(limit) == min(limit, A140517[10])
    assert board(30, 30).count(3000, timeout=20) == 3000


def test_the_search_goes_on_where_the_sweep_does_not_fit(monkeypatch):
    monkeypatch.setattr(frontier, "MAX_LOOP_LAYER_BYTES", 256)
    assert swept(board(4, 4)) is None
    assert board(4, 4).count() == 9349


def test_the_search_goes_on_where_memory_runs_out(monkeypatch):
    def refuse(*_):
        raise MemoryError

    monkeypatch.setattr(frontier, "Sweep", refuse)
    assert board(4, 4).count() == 9349


def test_time_runs_out_with_what_was_found():
    with pytest.raises(SearchTimeout) as stopped:
        board(16, 16).count(timeout=0.1)
    assert stopped.value.found > 0


def test_ctrl_c_stops_the_sweep():
    def interrupt(share):
        if share:  # only the sweep knows its progress
            raise KeyboardInterrupt

    with reporting(interrupt), pytest.raises(KeyboardInterrupt):
        board(16, 16).count(threads=1, timeout=20)


@pytest.mark.parametrize("gates", [[(4, 0, b"")], [(0, -1, b"")], [(1, 0, b""), (0, 0, b"")]])
def test_the_kernel_validates_its_gates(gates):
    with pytest.raises(ValueError, match="gates must"):
        Sweep((2, 2, ((0, 1), (1, 0)), b""), "loops", 1 << 10, Run(), gates)
