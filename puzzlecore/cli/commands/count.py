"""Count the solutions exactly.

examples:
  puzzlecore count iqfit --distinct
  puzzlecore count binox puzzle.json --limit 1000
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from puzzlecore.cli import flags, inputs
from puzzlecore.cli.cluster import add_cluster_flags
from puzzlecore.cli.searching import Task, for_each, search_options

KIND_OPTIONS = ("read", "search")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_inputs(parser)
    flags.add_limit(parser)
    flags.add_json(parser)
    flags.add_timeout(parser)
    flags.add_threads(parser)
    add_cluster_flags(parser)


def run(args: Namespace) -> int:
    def count(task: Task) -> bool:
        found = task.puzzle.count(args.limit, timeout=task.timeout, **options)
        if args.json:
            task.show_json(count=found, exact=found != args.limit)
            return found > 0
        task.show(str(found))
        if found == args.limit:
            task.say("stopped at --limit; there may be more")
        # The reason speaks of the puzzle as it stands, not of a search that the kind's flags have changed.
        elif not found and not flags.kind_options(args, "search"):
            task.say(task.no_solution())
        return found > 0

    puzzles = inputs.read_puzzles(args)
    with search_options(args, puzzles, "count") as options:
        return for_each(puzzles, args, count)
