from puzzlecore._native.sudoku import solve_batch as solve_batch
from puzzlecore._native.sudoku import solve_one as solve_one
