from puzzlecore._native.bitboard import *
