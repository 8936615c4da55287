"""Hints. `walking` takes the steps. `plain` words those that need only the placed numbers, `arguing` finds the short
argument behind a harder one, and `supposing` the what-ifs behind the hardest. `telling` makes a hint of an argument,
in the sentences of `story`. `mistakes` reads the player's grid, and `picture` draws an argument.

Numbers count from 0 here, as in the kernel, and a cell is its index.
"""
