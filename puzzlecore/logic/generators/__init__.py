"""Making logic puzzles: what every kind shares, and the boards that need more than thinned clues."""
