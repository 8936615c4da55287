"""Showing and saving what a command found."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from puzzlecore.cli import flags
from puzzlecore.cli.console import say, show, wants_colour
from puzzlecore.core.registry import renderer

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle, Solution
    from puzzlecore.core.scene import Scene


def show_board(scene: Scene) -> None:
    show(renderer("terminal").to_text(scene, colour=wants_colour()))


def show_json(record: Mapping[str, object]) -> None:
    import json

    show(json.dumps(record))


def save(items: Iterable[Puzzle | Solution], args: Namespace, **defaults: Any) -> None:
    """Write `args.output`, with the page flags that were given over these defaults."""
    import puzzlecore

    puzzlecore.save(list(items), args.output, **defaults | flags.page_options(args))


def say_seed(args: Namespace, seed: int) -> None:
    """Tell the user a seed that they did not choose."""
    if args.seed is None:
        say(f"--seed {seed} repeats this run")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
