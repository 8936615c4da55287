"""Exact cover problems on the command line."""

from __future__ import annotations

from argparse import Namespace


def solve(args: Namespace) -> None:
    """The chosen options read better than a matrix, on a terminal too. --format board still draws it."""
    if args.format is None and not args.json and args.output is None:
        args.format = "text"
