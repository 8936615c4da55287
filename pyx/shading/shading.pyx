"""First drafts of Akari, Hitori and Nurikabe, laid out so that plain reasoning is likely to finish them.

Nothing here proves a puzzle unique or grades it: the logic kernel judges every draft.

Layout. A cell is row * width + col on a board with a margin one cell wide, so that a step never needs a bounds check.
lamps.pxi has Akari's walls and lamps, repeats.pxi Hitori's shading and numbers, and seas.pxi Nurikabe's islands.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from memory cimport allocate
from splitmix cimport random_below


cdef class _Draft:
    cdef int rows, cols, width, area, count
    cdef int[4] steps
    cdef int* cells     # the `count` cells inside the margin, in reading order
    cdef int* order     # the same as last shuffled, or a choice of them
    cdef uint64_t random

    def __cinit__(self, int rows, int cols, uint64_t seed):
        cdef int at
        if not (3 <= rows <= 4096 and 3 <= cols <= 4096):
            raise ValueError("a side is from 3 to 4096")
        self.rows, self.cols, self.width, self.random = rows, cols, cols + 2, seed
        self.area, self.count = (rows + 2) * self.width, rows * cols
        self.steps = [-self.width, 1, self.width, -1]
        self.cells = <int*>allocate(2 * self.count, sizeof(int))
        self.order = self.cells + self.count
        for at in range(self.count):
            self.cells[at] = self.order[at] = (at // cols + 1) * self.width + at % cols + 1

    def __dealloc__(self):
        free(self.cells)

    @cython.final
    cdef void shuffle(self, int* items, int count) noexcept nogil:
        cdef int last, other
        for last in range(count - 1, 0, -1):
            other = random_below(&self.random, last + 1)
            items[last], items[other] = items[other], items[last]

    @cython.final
    cdef int count_beside(self, const int* values, int cell, int value) noexcept nogil:
        cdef int way, found = 0
        for way in range(4):
            found += values[cell + self.steps[way]] == value
        return found


include "lamps.pxi"
include "repeats.pxi"
include "seas.pxi"
