"""The puzzlecore and iqfit commands, and what scripts/ calls."""
