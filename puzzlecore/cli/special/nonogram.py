"""A nonogram from the user's own picture."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from puzzlecore.cli import inputs, results
from puzzlecore.cli.console import DONE, say
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import cell_name

_IMAGE = re.compile(r"\.(png|jpe?g|gif|bmp|webp|tiff?|ico|p[bgp]m)$", re.IGNORECASE)


def generate_arguments(parser: ArgumentParser) -> None:
    about = "make it from an image, which --size scales to so many cells across, or from text of # and ."
    parser.add_argument("--picture", metavar="FILE", help=about)


def generate(args: Namespace) -> int | None:
    if args.picture is None:
        return None
    from puzzlecore.logic.retouching import from_picture

    _refuse_idle_flags(args)
    results.check_puzzle_output(args)
    if _IMAGE.search(args.picture):
        made = from_picture(Path(args.picture), width=args.size and args.size[0], timeout=args.timeout)
    else:
        made = from_picture(inputs.read_source(args.picture).text, timeout=args.timeout)
    is_pdf = args.output is not None and args.output.lower().endswith(".pdf")
    results.put_puzzles([made.puzzle], args, **({"answers": True} if is_pdf else {}))
    if made.changed:
        changes = f"{results.counted(len(made.changed), 'cell')} to leave one solution"
        say(
            f"changed {changes}{'' if made.is_fewest else ' (fewer may do)'}: {'; '.join(map(cell_name, made.changed))}"
        )
    else:
        say("the picture has one solution as it is")
    return DONE


def _refuse_idle_flags(args: Namespace) -> None:
    given = {"-n": args.count > 1, "--difficulty": args.difficulty, "--seed": args.seed is not None}
    for flag in filter(given.get, given):
        raise PuzzleError(f"--picture makes the one puzzle of that picture, so it does not go with {flag}")
    if args.size and not _IMAGE.search(args.picture):
        raise PuzzleError("--size scales an image; a typed picture has its own size")
    if args.size and args.size[0] != args.size[1]:
        raise PuzzleError("with --picture, --size is one number: the width, from which the height follows")
