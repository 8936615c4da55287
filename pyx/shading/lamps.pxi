# Akari: lay lamps among numbered walls, and lay them again where the numbers and the dark cells leave them in doubt.

cdef enum:  # a cell of the answer, or what is known of it
    MARGIN
    WALL
    OPEN
    UNLIT   # no lamp, and as yet no light
    LIT
    LAMP


@cython.final
cdef class LampDraft(_Draft):
    cdef int* answer
    cdef int* known
    cdef int* is_blank  # for a wall whose number is rubbed out
    cdef readonly int walls

    def __cinit__(self):
        cdef int at
        self.answer = <int*>allocate(3 * self.area, sizeof(int))
        self.known, self.is_blank = self.answer + self.area, self.answer + 2 * self.area
        for at in range(self.count):
            self.known[self.cells[at]] = OPEN

    def __dealloc__(self):
        free(self.answer)

    def add_walls(self, int number, bint symmetric):
        cdef int at, cell, wanted = self.walls + number
        self.shuffle(self.order, self.count)
        for at in range(self.count):
            cell = self.order[at]
            if self.walls < wanted and self.known[cell] == OPEN:
                self.build(cell)
                self.build(self.area - 1 - cell if symmetric else cell)

    def relight(self, int tries):
        cdef int stuck = self.count
        with nogil:
            while tries > 0 and stuck:
                self.lay_lamps()
                stuck, tries = self.reason(), tries - 1
        return stuck

    def rub_out(self, int wall):
        if not 0 <= wall < self.count:
            raise ValueError("the wall is off the board")
        cdef int cell = self.cells[wall]
        with nogil:
            self.is_blank[cell] = True
            if self.reason():
                self.is_blank[cell] = False
        return self.is_blank[cell] != 0

    def numbers(self):
        cdef int at
        return {
            at: self.count_beside(self.answer, self.cells[at], LAMP)
            for at in range(self.count) if self.answer[self.cells[at]] == WALL
        }

    def lamps(self):
        cdef int at
        return [at for at in range(self.count) if self.answer[self.cells[at]] == LAMP]

    cdef void build(self, int cell) noexcept nogil:
        self.walls += self.known[cell] != WALL
        self.known[cell] = WALL

    cdef void light(self, int* board, int cell) noexcept nogil:
        cdef int way, other
        board[cell] = LAMP
        for way in range(4):
            other = cell + self.steps[way]
            while board[other] > WALL:
                board[other], other = LIT, other + self.steps[way]

    cdef void lay_lamps(self) noexcept nogil:
        """The known lamps stay. Then come cells beside walls, as the numbers can speak of them, and then any."""
        cdef int at, cell, turn
        for cell in range(self.area):
            self.answer[cell] = min(self.known[cell], <int>OPEN)
        self.shuffle(self.order, self.count)
        for turn in range(3):
            for at in range(self.count):
                cell = self.order[at]
                if self.answer[cell] == OPEN and (
                    self.known[cell] == LAMP or turn == 2 or turn == 1 and self.count_beside(self.answer, cell, WALL)
                ):
                    self.light(self.answer, cell)

    cdef int reason(self) noexcept nogil:
        """Find what can be known from the start. Gives the number of cells left open."""
        cdef int at, cell, stuck = 0
        cdef bint found = True
        for cell in range(self.area):
            self.known[cell] = min(self.answer[cell], <int>OPEN)
        while found:
            found, stuck = False, 0
            for at in range(self.count):
                cell = self.cells[at]
                if self.known[cell] == WALL:
                    found |= self.use_number(cell)
                elif self.known[cell] < LIT:
                    found |= self.use_only_light(cell)
                stuck += self.known[cell] == OPEN
        return stuck

    cdef bint use_number(self, int wall) noexcept nogil:
        cdef int way, room = self.count_beside(self.known, wall, OPEN)
        if not room or self.is_blank[wall]:
            return False
        cdef int lacking = self.count_beside(self.answer, wall, LAMP) - self.count_beside(self.known, wall, LAMP)
        if 0 < lacking < room:
            return False
        for way in range(4):
            if self.known[wall + self.steps[way]] == OPEN:
                if lacking:
                    self.light(self.known, wall + self.steps[way])
                else:
                    self.known[wall + self.steps[way]] = UNLIT
        return True

    cdef bint use_only_light(self, int cell) noexcept nogil:
        cdef int way, other, source = cell if self.known[cell] == OPEN else 0
        for way in range(4):
            other = cell + self.steps[way]
            while self.known[other] > WALL:
                if self.known[other] == OPEN:
                    if source:
                        return False
                    source = other
                other += self.steps[way]
        self.light(self.known, source)
        return True
