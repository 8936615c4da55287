# Exact cover with colours: choose options so that each primary item is covered once and no two options clash.
#
# One rule fixes the search tree: branch on the first of the items with the fewest live options, and try its options
# in order. A node with two or more is a fork, and a path is the options taken at the forks on the way to a node. The
# rule decides the order of solutions and what a path means, and checkpoints rely on both: it must never change.
#
# Four searches follow it. One works on the problem's lists, at any size (lists.pxi). It hands subproblems with few
# items to another, on bitsets (bits.pxi). Both remember states (memo.pxi). Where that gains little, the smallest
# subproblems are handed on (handover.pxi): to a search with one word an option (common/word_search.pxi), or to one
# with one word for all the options (batches.pxi).
#
# A problem with multiplicities has a tree and a search of its own (ranges.pxi). The cheapest cover is found by branch
# and bound on the same lists (cheapest.pxi), with a bound from taxes on the items (taxes.pxi).
#
# A call searches one part of the tree and may pause. It then returns the path at which to go on, so that any Search
# of the same Matrix, in any process, can do the rest.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport INT64_MAX, SIZE_MAX, UINT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, qsort
from libc.string cimport memcpy, memset

from bits cimport bit, bit_count, lowest_bit, only_lowest, unlikely, without_lowest
from claims cimport Claim, end_claim, try_claim
from memory cimport allocate, reallocate
from splitmix cimport mix
from watch cimport Watch, must_stop, start_watch

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* container)

include "word_search.pxi"
include "matrix.pxi"
include "walk.pxi"
include "memo.pxi"
include "bits.pxi"
include "batches.pxi"
include "handover.pxi"
include "lists.pxi"
include "ranges.pxi"
include "taxes.pxi"
include "cheapest.pxi"


@cython.final
cdef class Search:
    """One thread's working state. `memory` caps the bytes of remembered states.

    Tests set `bit_items`, and `handover`: the worth of a node in batches and in words, and the fewest nodes to hand.

    A part is (path, floor, ceiling): the nodes from `path` onwards that keep its first `floor` choices and, at the
    fork after those, take an option below `ceiling`.
    """

    cdef Matrix matrix
    cdef Walk walk
    cdef Memo memo
    cdef Bits bits
    cdef Handover handover
    cdef Sparse sparse
    cdef Ranged ranged
    cdef Claim busy

    def __cinit__(self, Matrix matrix not None, Py_ssize_t memory, bit_items=None, handover=None):
        cdef const Lists* lists = &matrix.lists
        if memory < 0 or not (bit_items is None or 0 <= bit_items <= MAX_BIT_ITEMS):
            raise ValueError("memory or bit_items is out of range")
        self.matrix = matrix
        self.walk.chosen = <int32_t*>allocate(lists.deepest, sizeof(int32_t))
        self.walk.path = <int32_t*>allocate(lists.deepest, sizeof(int32_t))
        self.walk.guide = <int32_t*>allocate(lists.deepest, sizeof(int32_t))
        if lists.ranges != NULL:
            start_sparse(&self.sparse, lists, False)
            start_ranged(&self.ranged, &self.sparse, &self.walk, &self.memo, memory)
            return
        if lists.marks <= 64 * MAX_KEY_WORDS:
            start_memo(&self.memo, (lists.marks + 63) // 64, lists.deepest, memory)
        start_sparse(&self.sparse, lists, self.memo.key_words > 0)
        self.sparse.bit_items = items_for_bits(lists) if bit_items is None else bit_items
        self.bits.lists, self.bits.walk, self.bits.memo = lists, &self.walk, &self.memo
        self.bits.handover = &self.handover
        self.handover.batch_worth, self.handover.word_worth, self.handover.fewest_nodes = (
            handover or (BATCH_WORTH, worth_of_words(lists), FEWEST_NODES_TO_HAND)
        )
        self.bits.column_of = <int32_t*>allocate(lists.marks, sizeof(int32_t))
        self.bits.mark_of = <int32_t*>allocate(lists.marks, sizeof(int32_t))

    def __dealloc__(self):
        free(self.walk.chosen)
        free(self.walk.path)
        free(self.walk.guide)
        free(self.walk.listed)
        free_memo(&self.memo)
        free_bits(&self.bits)
        free_handover(&self.handover)
        free_sparse(&self.sparse)
        free_ranged(&self.ranged)

    @property
    def nodes(self):
        """The options taken so far, over all calls."""
        return self.walk.nodes

    @property
    def handed_nodes(self):
        """Those of the nodes that were searched in batches, and in words."""
        return self.handover.batch_nodes, self.handover.word_nodes

    def count(self, part, run, uint64_t wanted=0, int64_t microseconds=-1):
        """The solutions counted, and the path at which to go on or None.

        Pauses once it has at least `wanted`, unless that is 0, or after about that much work, unless it is negative.
        """
        cdef int word
        self.enter(part, run)
        try:
            rest = self.search(wanted, microseconds)
            total = 0
            for word in range(COUNT_WORDS - 1, -1, -1):
                total = total << 64 | <object>self.walk.found.word[word]
            return total, rest
        finally:
            end_claim(&self.busy)

    def collect(self, part, run, uint64_t wanted=0, int64_t microseconds=-1, size_t numbers=SIZE_MAX):
        """Like `count`, but gives the solutions packed for `unpack`. Also pauses once they take so many numbers."""
        self.enter(part, run)
        try:
            self.walk.listing, self.walk.listed_limit = True, numbers
            rest = self.search(wanted, microseconds)
            size = self.walk.listed_length * sizeof(int32_t)
            return (<char*>self.walk.listed)[:size] if size else b"", rest
        finally:
            end_claim(&self.busy)

    def fork_after(self, path, run):
        """The first fork after `path`, as the number of live options and the options that it can take.

        A solution has none of either, and a dead end gives None.
        """
        cdef const Lists* lists = self.sparse.lists
        cdef int32_t item, place
        self.enter((path, 0, 0), run)
        try:
            with nogil:
                if not self.return_to_root():
                    item = DEAD_END
                elif lists.ranges != NULL:
                    item = follow_ranged_guide(&self.ranged)
                else:
                    item = follow_guide(&self.sparse, &self.walk)
            if item < 0:
                return (0, []) if item == SOLVED else None
            options = []
            for place in range(lists.first_holder[item], lists.first_holder[item + 1]):
                if is_alive(&self.sparse, lists.holders[place].option):
                    options.append(lists.holders[place].option)
            if self.sparse.size[item] >= SATISFIED:
                options.append(lists.options)
            return self.sparse.live_options, options[: self.sparse.size[item]]
        finally:
            end_claim(&self.busy)

    cdef int enter(self, part, run) except -1:
        cdef Walk* walk = &self.walk
        cdef const Lists* lists = self.sparse.lists
        cdef Py_ssize_t index
        path, floor, ceiling = part
        path = tuple(path)
        if not try_claim(&self.busy):
            raise ValueError("a Search serves one call at a time")
        try:
            walk.guide_length = at_most(len(path), lists.deepest)
            walk.floor, walk.ceiling = at_most(floor, walk.guide_length), at_most(ceiling, lists.choices)
            for index in range(walk.guide_length):
                walk.guide[index] = at_most(path[index], lists.choices - 1)
        except BaseException:
            end_claim(&self.busy)
            raise
        walk.guided_forks = max(walk.guide_length, walk.floor + 1)
        walk.forks = 0
        walk.fuel, walk.budget = TANK, INT64_MAX
        walk.pausing = walk.paused = walk.listing = False
        walk.listed_length = 0
        memset(&walk.found, 0, sizeof(Count))
        start_watch(&walk.watch, run)
        return 0

    cdef bint return_to_root(self) noexcept nogil:
        """Undo the last call's options. This waits until now because most searches are called once."""
        if self.sparse.lists.ranges != NULL:
            return return_to_ranged_root(&self.ranged)
        while self.sparse.depth:
            take_back(&self.sparse, &self.walk)
            if must_stop(&self.walk.watch, 1000):
                return False
        return True

    cdef object search(self, uint64_t wanted, int64_t microseconds):
        cdef int32_t index
        self.walk.wanted = wanted
        if microseconds >= 0:
            self.walk.budget = microseconds // (TANK // 1000)
        with nogil:
            if self.return_to_root():
                if self.sparse.lists.ranges != NULL:
                    search_ranges(&self.ranged)
                else:
                    search_lists(&self.sparse, &self.bits)
        return tuple([self.walk.path[index] for index in range(self.walk.forks)]) if self.walk.paused else None


cdef int32_t at_most(object number, int32_t most) except -1:
    if type(number) is not int or not 0 <= number <= most:
        raise ValueError("the part's path, floor or ceiling is out of range")
    return number


cdef int32_t items_for_bits(const Lists* lists) noexcept:
    """With how many items left bitsets win.

    For each live option, a node on bitsets costs in proportion to the items. On lists it costs length^3 / items: the
    share of options killed, times their length.
    """
    cdef int64_t length = min(lists.entries // max(lists.options, 1) + 1, MAX_BIT_ITEMS)
    cdef int32_t items = 64
    while items < MAX_BIT_ITEMS and items * items < 400 * length * length * length:
        items += 16
    return items


def unpack(bytes packed not None, tuple names=None):
    """The solutions that `collect` packed, each a tuple of option numbers, or of those options' `names`."""
    cdef const int32_t* numbers = <const int32_t*><const char*>packed
    cdef Py_ssize_t at = 0, end = len(packed) // sizeof(int32_t), length, index
    cdef int32_t option
    cdef list solutions = []
    while at < end:
        length = numbers[at]
        if not 0 <= length < end - at:
            raise ValueError("a packed solution is cut short")
        solution = PyTuple_New(length)
        for index in range(length):
            option = numbers[at + 1 + index]
            if option < 0 or (names is not None and option >= len(names)):
                raise ValueError("a packed solution has a number that is not an option")
            name = option if names is None else names[option]
            Py_INCREF(name)
            PyTuple_SET_ITEM(solution, index, name)
        if names is None and length:
            PyObject_GC_UnTrack(<void*>solution)  # integers make no cycles, so spare the collector the visit
        solutions.append(solution)
        at += length + 1
    return solutions
