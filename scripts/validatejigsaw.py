#!/usr/bin/env python3
"""Check solution.txt against the pieces in the current folder: validatejigsaw.py W H EDGE."""

import sys

from puzzlecore.cli.jigsaw_scripts import validate

if __name__ == "__main__":
    sys.exit(validate())
