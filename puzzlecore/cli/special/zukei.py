"""Solving a Zukei puzzle that names no shape lists every figure by class."""

from __future__ import annotations

from argparse import Namespace

from puzzlecore.cli import inputs, results
from puzzlecore.cli.console import show
from puzzlecore.cli.searching import Task, for_each
from puzzlecore.zukei import Zukei


def solve(args: Namespace) -> int | None:
    if args.all or args.limit or args.explain or args.output or args.format:
        return None
    puzzles = inputs.read_puzzles(args)
    if all(isinstance(puzzle, Zukei) and puzzle.find for puzzle in puzzles):
        return None
    results.check_saving(args)
    return for_each(puzzles, args, lambda task: _list_figures(task, args))


def _list_figures(task: Task, args: Namespace) -> bool:
    puzzle = task.puzzle
    assert isinstance(puzzle, Zukei)
    classes = puzzle.figures(timeout=task.timeout)
    if puzzle.find:
        classes = {puzzle.find: classes[puzzle.find]}
    if args.json:
        task.show_json(figures=classes)
    else:
        for shape, figures in classes.items():
            task.show(f"{shape}: {len(figures)}")
            for figure in figures:
                show(f"  {results.cell_list(figure)}")
    return any(classes.values())
