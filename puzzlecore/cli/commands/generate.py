"""Make new puzzles, each with exactly one solution (a jigsaw, with --unique).

A terminal gets boards; a pipe gets text that the other commands read back. No two puzzles of a batch are the same
up to symmetry. A PDF has its answers at the back unless --no-answers is given.

examples:
  puzzlecore generate sudoku --difficulty hard --seed 7
  puzzlecore generate sudoku --technique swordfish --clues 26-30
  puzzlecore generate hidato --size 8 -n 30 --difficulty easy,medium,hard -o book.pdf
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from puzzlecore.cli import flags, results
from puzzlecore.cli.cluster import add_cluster_flags, cluster_options
from puzzlecore.cli.console import DONE
from puzzlecore.core.errors import SearchTimeout
from puzzlecore.core.generating import MAX_BATCH, generate_many

KIND_OPTIONS = ("generate",)


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_size(parser)
    flags.add_difficulty(parser)
    flags.add_count(parser, MAX_BATCH)
    flags.add_seed(parser)
    flags.add_format(parser)
    flags.add_output(parser)
    flags.add_json(parser)
    flags.add_timeout(parser)
    flags.add_threads(parser)
    add_cluster_flags(parser)
    flags.add_page(parser)


def run(args: Namespace) -> int:
    results.check_puzzle_output(args)
    # A checkpoint is of no use without the seed, which generate_many then asks for.
    seed = args.seed if args.checkpoint else flags.chosen_seed(args)
    with cluster_options(args) as cluster:
        try:
            puzzles = generate_many(
                args.kind,
                args.count,
                size=args.size,
                difficulty=args.difficulty,
                seed=seed,
                threads=args.threads,
                timeout=args.timeout,
                **cluster,
                **flags.kind_options(args, "generate"),
            )
        except SearchTimeout as error:
            error.found = len(error.found) if isinstance(error.found, list) and args.count > 1 else None
            raise
    is_pdf = args.output is not None and args.output.lower().endswith(".pdf")
    results.put_puzzles(puzzles, args, **({"answers": True} if is_pdf else {}))
    results.say_seed(args, seed)
    return DONE
