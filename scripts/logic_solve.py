#!/usr/bin/env python3
"""Solve a logic puzzle: logic_solve.py -p CODE -d FILE."""

import sys

from puzzlecore.cli.logic_solve import main

if __name__ == "__main__":
    sys.exit(main())
