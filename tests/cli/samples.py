"""4x4 Sudoku, small enough to check by eye."""

import json

UNIQUE = "1..4\n.4..\n2.4.\n...1\n"
ANSWER = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"
TWO_WAYS = ".2.4\n.4.2\n2143\n4321\n"
CLASH = "1..1\n....\n....\n....\n"
EMPTY = "....\n" * 4
VAST = ("." * 16 + "\n") * 16


def records(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]
