#!/usr/bin/env python3
"""Find unique starts, for IQ FIT or any packing game. See --help."""

from puzzlecore.cli.iqfit_scripts import starts

if __name__ == "__main__":
    raise SystemExit(starts())
