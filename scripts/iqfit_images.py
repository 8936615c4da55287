#!/usr/bin/env python3
"""Draw a set of boards as one PNG, for IQ FIT or any packing game. See --help."""

from puzzlecore.cli.iqfit_scripts import images

if __name__ == "__main__":
    raise SystemExit(images())
