"""How large a tour or a path puzzle may be."""

MAX_TOUR_CELLS = 25_000_000
MAX_DRAWN_CELLS = 250_000
# The solver keeps a bit for each cell and number, so its memory grows as the square of the cells.
MAX_PUZZLE_CELLS = 10_000
MAX_GENERATED_CELLS = 2_500
MAX_COUNTED_CELLS = 10_000
MAX_COUNT_LAYER_BYTES = 400 << 20
