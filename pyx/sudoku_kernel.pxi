# 9x9 Sudoku. A grid is 81 bytes in reading order, 0 for a blank.
#
# A band is three rows of boxes' height, a stack three columns, and a triad the three cells that a box shares with a
# row or column. sudoku_bands.pxi searches one puzzle, and sudoku_lanes.pxi many at once. Results never depend on
# which was used: a puzzle with several solutions always gets its count and first solution from the former.

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from bits cimport bit, bit_count, lowest_bit, without_lowest
from memory cimport allocate
from watch cimport Watch, must_stop, start_watch


cdef struct Effort:
    Watch watch
    int64_t guesses
    int64_t sweeps


include "sudoku_bands.pxi"


cdef int begin(Effort* effort, const uint8_t* cells, Py_ssize_t size, int64_t limit, run) except -1:
    cdef uint8_t highest = 0
    cdef Py_ssize_t index
    for index in range(size):
        highest = max(highest, cells[index])
    if highest > 9:
        raise ValueError("a cell holds 0 to 9")
    if limit < 1:
        raise ValueError("the limit is at least 1")
    start_watch(&effort.watch, run)
    effort.guesses = effort.sweeps = 0
    return 0


def solve_one(bytes givens not None, int64_t limit, run):
    """The count up to `limit`, and the first solution or None."""
    cdef const uint8_t* cells = givens
    cdef uint8_t solution[81]
    cdef Effort effort
    cdef int64_t count
    if len(givens) != 81:
        raise ValueError("a grid has 81 cells")
    begin(&effort, cells, 81, limit, run)
    with nogil:
        count = search_bands(cells, limit, solution, &effort)
    return count, PyBytes_FromStringAndSize(<char*>solution, 81) if count else None


def solve_batch(
    const uint8_t[::1] givens not None, uint8_t[::1] solutions not None, int64_t[::1] counts not None,
    int64_t limit, run,
):
    """Fill `solutions` and `counts`. Returns how many of the first puzzles are done, the guesses and the sweeps."""
    cdef Py_ssize_t done = 0, size = counts.shape[0]
    cdef Effort effort
    if givens.shape[0] != 81 * size or solutions.shape[0] != 81 * size:
        raise ValueError("each count needs 81 givens and room for 81 digits")
    if size == 0:
        return 0, 0, 0
    begin(&effort, &givens[0], 81 * size, limit, run)
    with nogil:
        memset(&solutions[0], 0, 81 * size)
        while done < size:
            counts[done] = search_bands(&givens[81 * done], limit, &solutions[81 * done], &effort)
            if effort.watch.stopped:
                break
            done += 1
    return done, effort.guesses, effort.sweeps
