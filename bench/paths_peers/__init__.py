"""What the tours and path puzzles are timed beside."""
