"""The small loops that every generator runs for each draft: drawing random numbers, and spreading clues evenly."""

from heapq import heapify, heappop, heapreplace

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free

from growable cimport Ints, push
from memory cimport allocate
from splitmix cimport next_word


cdef class Stream:
    cdef uint64_t _state

    def __init__(self, uint64_t state):
        self._state = state

    def __reduce__(self):
        return type(self), (self._state,)

    def next_word(self):
        return next_word(&self._state)

    cdef inline object draw(self, bound):
        """The high word of a word times the bound."""
        cdef uint64_t word = next_word(&self._state), small
        if type(bound) is not int or not 0 <= bound <= 0x3FFFFFFF:
            return <object>word * bound >> 64
        small = bound
        return ((word >> 32) * small + (<uint32_t>word * small >> 32)) >> 32

    def below(self, bound):
        return self.draw(bound)

    def choice(self, items):
        return items[self.draw(len(items))]

    def shuffled(self, items):
        cdef list result = list(items)
        cdef Py_ssize_t last, other
        for last in range(len(result) - 1, 0, -1):
            other = self.draw(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


cdef int number_areas(Ints* numbers, dict known, clues, areas) except -1:
    for clue in clues:
        for area in areas(clue):
            push(numbers, known.setdefault(area, len(known)))
    return 0


cdef inline double crowding(const int64_t* loads, const int* numbers, const int* ends) noexcept:
    """The mean square of the loads of a group's areas. One division of whole numbers rounds alike everywhere."""
    cdef int64_t total = 0
    cdef int at
    for at in range(ends[0], ends[1]):
        total += loads[numbers[at]] * loads[numbers[at]]
    return <double>total / max(1, ends[1] - ends[0])


def spread(kept, spare, areas, int wanted, int most):
    cdef Ints numbers = Ints(NULL, 0, 0), first = Ints(NULL, 0, 0)  # group g's areas are numbers[first[g]:first[g + 1]]
    cdef int64_t* loads = NULL
    cdef int group, at, count = 0
    cdef double stale, fresh
    cdef list chosen = []
    cdef dict known = {}
    spare = list(spare)
    try:
        number_areas(&numbers, known, kept, areas)
        push(&first, numbers.size)
        for clues in spare:
            number_areas(&numbers, known, clues, areas)
            push(&first, numbers.size)
        loads = <int64_t*>allocate(len(known) + 1, sizeof(int64_t))
        for at in range(first.items[0]):
            loads[numbers.items[at]] += 1
        # Loads only grow, so a group need be weighed again only when it comes to the top.
        heap = [(crowding(loads, numbers.items, first.items + group), group) for group in range(len(spare))]
        heapify(heap)
        while heap and count < wanted:
            stale, group = heap[0]
            fresh = crowding(loads, numbers.items, first.items + group)
            if fresh > stale:
                heapreplace(heap, (fresh, group))
                continue
            heappop(heap)
            if count + len(spare[group]) <= most:
                count += len(spare[group])
                chosen.append(spare[group])
                for at in range(first.items[group], first.items[group + 1]):
                    loads[numbers.items[at]] += 1
        return chosen
    finally:
        free(numbers.items)
        free(first.items)
        free(loads)
