#!/usr/bin/env python3
"""Cut a jigsaw into the current folder: makejigsaw.py W H EDGE."""

import sys

from puzzlecore.cli.jigsaw_scripts import make

if __name__ == "__main__":
    sys.exit(make())
