# Givens and signs: thin them for singles, and then what is left for the level's reach.
#
# So only the few clues that singles need are ever tested with trials. A clue is CLUE_SORTS * cell + its sort.

cdef enum:
    GIVEN = 0  # 1 and 2 are the signs one step to the right and down
    CLUE_SORTS = 3


@cython.final
cdef class ClueDesign(_Design):
    cdef int* clues
    cdef int* is_kept
    cdef int* spares
    cdef int count, spare_count, reach
    cdef bint is_symmetric

    def __cinit__(self, *_):
        self.clues = <int*>allocate(3 * CLUE_SORTS * self.s.cells, sizeof(int))
        self.is_kept = self.clues + CLUE_SORTS * self.s.cells
        self.spares = self.is_kept + CLUE_SORTS * self.s.cells

    def __dealloc__(self):
        free(self.clues)

    def draft(self, int reach, int below, int late, bint has_signs, bint is_symmetric, int spare_every, run):
        cdef Square* s = &self.s
        cdef int cell, at, givens = (s.cells + 1) // 2 if is_symmetric else s.cells
        start_watch(&s.watch, run)
        self.count, self.spare_count, self.is_symmetric = 0, 0, is_symmetric
        for cell in range(givens):
            self.add(CLUE_SORTS * cell)
        shuffle(s, self.clues, givens)
        for cell in range(s.cells if has_signs else 0):
            if (cell + 1) % s.side:
                self.add(CLUE_SORTS * cell + 1)
            if cell + s.side < s.cells:
                self.add(CLUE_SORTS * cell + 2)
        at = givens - max(0, min(late, givens))
        shuffle(s, self.clues + at, self.count - at)
        with nogil:
            self.thin_all(SINGLES)
            if reach > SINGLES:
                self.thin_all(reach)
        for at in range(min(self.count // spare_every, self.spare_count) if spare_every > 0 else 0):
            self.add(self.spares[self.spare_count - 1 - at])
        for at in range(self.count):
            self.assume(self.clues[at])
        clues = self.assumed()
        is_too_easy = reach > SINGLES and finishes(s, below, False, NULL, 0)
        undo(s, 0)
        return None if is_too_easy or s.watch.stopped else clues

    cdef tuple assumed(self):
        cdef Square* s = &self.s
        cdef int cell, way
        givens = [lowest_bit(s.written[cell]) + 1 if s.written[cell] else None for cell in range(s.cells)]
        signs = [(cell, cell + s.steps[way]) for cell in range(s.cells) for way in range(4) if s.signs[cell] >> way & 1]
        return givens, signs

    cdef inline void add(self, int clue) noexcept nogil:
        self.clues[self.count] = clue
        self.count += 1

    cdef inline void assume(self, int clue) noexcept nogil:
        cdef Square* s = &self.s
        cdef int cell = clue // CLUE_SORTS, way = clue % CLUE_SORTS, other = cell + s.steps[way]
        cdef bint is_larger
        if way == GIVEN:
            write(s, cell, s.answer[cell])
            if self.is_symmetric:
                write(s, s.cells - 1 - cell, s.answer[s.cells - 1 - cell])
            return
        is_larger = s.answer[cell] > s.answer[other]
        change(s, s.signs + cell, s.signs[cell] | 1 << way + 4 * is_larger)
        change(s, s.signs + other, s.signs[other] | 1 << (way ^ 2) + 4 * (not is_larger))
        wake(s, cell)
        wake(s, other)

    cdef void thin_all(self, int reach) noexcept nogil:
        cdef int at, count = self.count
        self.reach = reach
        memset(self.is_kept, 0, count * sizeof(int))
        if count:
            self.thin(0, count)
        undo(&self.s, 0)
        self.count = 0
        for at in range(count):
            if self.is_kept[at]:
                self.add(self.clues[at])
            else:
                self.spares[self.spare_count] = self.clues[at]
                self.spare_count += 1

    cdef void thin(self, int low, int high) noexcept nogil:
        """Decide clues low to high - 1 in order, with all others that still stand assumed. Halves share their work."""
        cdef Square* s = &self.s
        cdef int middle = (low + high) // 2, size, at, guesses = s.side * 4
        cdef bint is_ambiguous = False
        if finishes(s, SINGLES, False, NULL, 0) or must_stop(&s.watch, s.cells):
            return
        size = s.size
        if high - low == 1:
            if self.reach > PAIRS:  # a second answer is found sooner than trials give up
                is_ambiguous = find_another(s, &guesses)
                undo(s, size)
            self.is_kept[low] = is_ambiguous or not finishes(s, self.reach, True, NULL, 0)
            return
        for at in range(middle, high):
            self.assume(self.clues[at])
        self.thin(low, middle)
        undo(s, size)
        for at in range(low, middle):
            if self.is_kept[at]:
                self.assume(self.clues[at])
        self.thin(middle, high)
        undo(s, size)
