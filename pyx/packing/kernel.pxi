# Exact cover of a board's cells by placements, on bitboards. It knows no game and no geometry beyond coordinates.
#
#   Rows      every placement of a game: its cells and its piece
#   Task      what is left to cover once some rows are placed, renumbered, with its area budgets
#   Descent   depth-first search of a Task, on the most constrained item: on Tables, and after a Handover on words
#   Sweep     breadth-first search of a Task along the board, merging equal states
#   Graph     the states of a Sweep that lead to a solution, from which any range of solutions is read
#   Ladder    a plain sweep that is made again a stretch at a time, to draw solutions where a Graph cannot
#   Beam      a search for any one solution, among the most promising partial packings that its Moves make
#   Painter   turns solutions into their mirror images, and into lines of letters
#   Reader    turns lines of letters back into solutions
#   Starts    the sets of k rows that occur in exactly one of a list of solutions
#
# A solution travels as a record: int32 row numbers, padded to the Task's record_width with len(rows).

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport INT32_MAX, UINT32_MAX, UINT64_MAX, int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, qsort
from libc.string cimport memcmp, memcpy, memmove, memset

from bits cimport bit, bit_count, highest_bit, lowest_bit, only_lowest, prefetch, without_lowest
from claims cimport Claim, end_claim, is_claimed, try_claim
from growable cimport Growable, append, release, reserve
from memory cimport allocate, reallocate
from splitmix cimport mix, random_below
from watch cimport Watch, must_stop, start_watch


cdef enum:
    ANY = -1            # a piece of which any number of copies may be used
    MAX_CELLS = 1 << 16
    MAX_PIECES = 1024


cdef inline void raise_bit(uint64_t* words, int index) noexcept nogil:
    words[index >> 6] |= bit(index & 63)


cdef inline bytes as_bytes(const void* items, size_t count, size_t item_size):
    return PyBytes_FromStringAndSize(<const char*>items, count * item_size)


cdef int require_within(const int32_t[::1] numbers, int64_t least, int64_t limit, str what) except -1:
    cdef Py_ssize_t i
    for i in range(numbers.shape[0]):
        if not least <= numbers[i] < limit:
            raise ValueError(f"{what} {numbers[i]} is out of range")
    return 0


cdef int compare_int32(const void* a, const void* b) noexcept nogil:
    return ((<const int32_t*>a)[0] > (<const int32_t*>b)[0]) - ((<const int32_t*>a)[0] < (<const int32_t*>b)[0])


include "rows.pxi"
include "task.pxi"
include "word_search.pxi"
include "tables.pxi"
include "handover.pxi"
include "descent.pxi"
include "pockets.pxi"
include "plan.pxi"
include "cuts.pxi"
include "piles.pxi"
include "states.pxi"
include "sweep.pxi"
include "graph.pxi"
include "ladder.pxi"
include "shading.pxi"
include "moves.pxi"
include "beam.pxi"
include "painter.pxi"
include "reader.pxi"
include "starts.pxi"
