# Exact cover with colours, for any processor. The code is in sparse_cover_search.pxi.

include "sparse_cover_search.pxi"
