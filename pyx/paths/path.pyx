# Numbered paths: solving, counting, explaining and setting them, on any board of tour_board.pxd.
#
# Clues and solutions cross the boundary as each number's cell, in native 32-bit integers, with -1 for a hidden one.
# state.pxi has the data layout, rules.pxi and matching.pxi the deductions, search.pxi the search
# and haggle.pxi its local search, steps.pxi a person's steps, sketch.pxi the drawing on which a hint
# argues the harder ones, probing.pxi its what-ifs, and setter.pxi and spreading.pxi the choice of clues.

from bits cimport bit, bit_count, highest_bit, lowest_bit, without_lowest
from claims cimport Claim, end_claim, try_claim
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs, free, realloc
from libc.string cimport memcmp, memcpy, memset
from memory cimport allocate, reallocate
from splitmix cimport random_below
from tour_board cimport MAX_DIRECTIONS, Board, colour_of, count_directions, free_board, is_open, read_board, touches
from watch cimport Watch, must_stop, start_watch

include "state.pxi"
include "rules.pxi"
include "matching.pxi"
include "haggle.pxi"
include "search.pxi"
include "steps.pxi"
include "probing.pxi"
include "sketch.pxi"
include "setter.pxi"


cdef bytes cells_to_bytes(const Path* path, const int32_t* cell_of):
    return PyBytes_FromStringAndSize(<const char*>cell_of, 4 * path.total)


cdef int read_tour(const Path* path, bytes tour, int32_t* cell_of) except -1:
    cdef int number
    read_cells(path, tour, cell_of, True)
    for number in range(1, path.total):
        if not touches(&path.board, cell_of[number - 1], cell_of[number]):
            raise ValueError("the tour makes a move that the board does not have")
    return 0


cdef class Search:
    """One pass over a puzzle's solutions, for one thread at a time.

    If `closed`, they end a move from number 0. A `known` solution is left out, and those like it come first.
    """

    cdef Path path
    cdef Tree tree
    cdef object run
    cdef Claim busy
    cdef readonly bint exhausted

    def __cinit__(self, tuple shape, bytes clues, run, bint closed=False, uint64_t seed=0, bytes known=None):
        cdef Path* path = &self.path
        cdef int32_t* cell_of
        cdef int cell
        self.run = run
        open_path(path, shape, run)
        open_tree(&self.tree, path)
        cell_of = self.tree.solution
        if known is not None:
            read_tour(path, known, cell_of)
            set_early(&self.tree, path, cell_of)
        read_cells(path, clues, cell_of, False)
        if closed and cell_of[0] < 0:
            raise ValueError("a closed path needs its first number")
        path.random = seed
        plant(&self.tree, path, cell_of, FIRST_PATIENCE)
        if closed:
            for cell in range(path.board.size):
                if not path.board.hole[cell] and not touches(&path.board, cell, cell_of[0]):
                    forbid(path, cell, path.total - 1)

    def __dealloc__(self):
        close_tree(&self.tree)
        close_path(&self.path)

    @property
    def nodes(self):
        return self.tree.nodes

    def keep(self, int cell, numbers):
        """Before the search begins, leave a cell only these numbers."""
        keep_numbers(&self.path, cell, numbers)

    def advance(self, int64_t solutions, int64_t nodes=INT64_MAX):
        """Go on for so many solutions, or until the search has used `nodes` in all. Returns how many it found."""
        cdef int64_t found = 0
        cdef int outcome = FOUND
        if not try_claim(&self.busy):
            raise ValueError("the search is already running")
        with nogil:
            while found < solutions and outcome == FOUND:
                outcome = next_solution(&self.tree, &self.path, nodes)
                found += outcome == FOUND
        self.exhausted = outcome == EXHAUSTED
        end_claim(&self.busy)
        return found

    @property
    def solution(self):
        """The last one found."""
        return cells_to_bytes(&self.path, self.tree.solution)


def steps(tuple shape, bytes clues, bytes solution, int limit, bint use_links, run):
    """Up to `limit` steps from the clues to a solution of theirs, each as (technique, number, cell).

    Without `use_links`, they end where distances place nothing.
    """
    cdef Path path
    cdef int32_t* cell_of = NULL
    cdef int32_t* answer
    cdef uint8_t* filled
    cdef int number, hidden = 0
    cdef Step step
    memset(&path, 0, sizeof(path))
    try:
        open_path(&path, shape, run)
        cell_of = <int32_t*>allocate(3 * path.board.size, 4)
        answer = cell_of + path.board.size
        filled = <uint8_t*>(answer + path.board.size)
        read_cells(&path, clues, cell_of, False)
        read_tour(&path, solution, answer)
        for number in range(path.total):
            hidden += cell_of[number] < 0
            if cell_of[number] not in (-1, answer[number]):
                raise ValueError("the solution does not fit the clues")
        mark_filled(&path, cell_of, filled)
        taken = []
        for _ in range(min(limit, hidden)):
            with nogil:
                step = next_step(&path, cell_of, filled, answer if use_links else NULL)
            if path.watch.stopped or step.number < 0:
                break
            cell_of[step.number], filled[step.cell] = step.cell, True
            taken.append((<int>step.technique, step.number, step.cell))
        return taken
    finally:
        free(cell_of)
        close_path(&path)
