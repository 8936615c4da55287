"""What every family stands on: puzzles, errors, reading text, the scene and running a search."""
