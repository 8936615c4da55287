"""A puzzle of every kind, in every form that it can be written in."""

from contextlib import suppress
from functools import cache

import puzzlecore
from puzzlecore.core.registry import find_kind, kind_names

# "packing" stands for any game file, and jigsaws are folders of files.
KINDS = [name for name in kind_names() if name not in ("packing", "jigsaw")]
_WRITTEN = {"dlx": "a b c | x\na b x:1\nc x:1\na\nb c\n"}


@cache
def sample(kind):
    if kind in _WRITTEN:
        return puzzlecore.parse(_WRITTEN[kind], kind)
    options = {"date": "03-14"} if kind == "calendar" else {}
    return puzzlecore.generate(kind, seed=1, **options)


@cache
def texts(kind):
    found = []
    for format in ("text", "json", *find_kind(kind).formats):
        with suppress(puzzlecore.PuzzleError):
            found.append(sample(kind).to_text(format))
    return found
