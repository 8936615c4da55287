import puzzlecore

WINGS = "9..24.....5.69.231.2..5..9..9.7..32...29356.7.7...29...69.2..7351..79.622.7.86..9"


def test_a_hint_that_rules_values_out_writes_pencil_marks(play):
    puzzle = puzzlecore.parse(WINGS)
    first = puzzle.hint()
    ((row, col),) = first.cells
    player = play(puzzle)
    assert player.hint() == first.message
    assert (player.count(".pencilled"), player.count(".filled > *")) == (len(first.grid[row][col]) - 1, 0)
    player.press("Undo")
    assert player.count(".pencilled") == 0
    assert player.hint() == first.message
    assert player.hint() != first.message


def test_a_long_argument_is_a_list_until_the_next_move(play):
    player = play(puzzlecore.generate("sudoku", difficulty="extreme", seed=1))
    steps = player.data["guide"]["steps"]
    argued = next(at for at, step in enumerate(steps) if step.get("steps"))
    player.keys(*"h" * (argued + 1))
    assert player.message == steps[argued]["text"]
    assert player.text("#steps") == "".join(steps[argued]["steps"])
    assert player.count("#steps li") == len(steps[argued]["steps"])
    player.press("Undo")
    assert player.count("#steps li") == 0
