# The packing kernels for any processor.

include "bitboard.pxi"
