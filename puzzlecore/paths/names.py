"""What the kinds and their levels are called."""

KIND_OF_MOVE = {"knight": "kixote", "king": "hidato", "orthogonal": "numbrix"}
DIFFICULTIES = ("easy", "medium", "hard", "extreme")
# In the kernel's order, each with its level.
TECHNIQUES = {"between": 0, "only-neighbour": 0, "only-route": 1, "only-number": 1, "dead-end": 2, "trial": 3}
