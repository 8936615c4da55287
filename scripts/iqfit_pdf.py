#!/usr/bin/env python3
"""Print boards as a PDF, for IQ FIT or any packing game. See --help."""

from puzzlecore.cli.iqfit_scripts import pdf

if __name__ == "__main__":
    raise SystemExit(pdf())
