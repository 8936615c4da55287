# Exact cover with colours, built with AVX2 and POPCNT. The code is in sparse_cover_search.pxi.

include "sparse_cover_search.pxi"
