"""`python -m puzzlecore` is the puzzlecore command."""

import sys

from puzzlecore.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
