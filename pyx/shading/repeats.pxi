# Hitori: shade a Latin square until no more can be, since any further cell would be a second answer. Then make each
# shaded cell repeat a number of its lines.
#
# The clear cells are cut in two just when a chain of shaded cells, corner to corner, closes on itself or on the margin.
# `chains` is a union-find forest over the shaded cells, in which cell 0 stands for the margin.

cdef enum:  # a cell of the shading; 0 is the margin
    CLEAR = 1
    SHADED
    SANDWICHED  # clear, and between two equal numbers

cdef enum:
    CELLS_PER_SANDWICH = 24


@cython.final
cdef class RepeatDraft(_Draft):
    cdef int* answer
    cdef int* known     # the shading as far as a player has come
    cdef int* chains
    cdef int* values    # 0 where a shaded cell has no number yet
    cdef int[4] corners
    cdef bint avoids_triples

    def __cinit__(self):
        self.answer = <int*>allocate(4 * self.area, sizeof(int))
        self.known, self.chains = self.answer + self.area, self.answer + 2 * self.area
        self.values = self.answer + 3 * self.area
        self.corners = [-self.width - 1, -self.width + 1, self.width + 1, self.width - 1]
        self.clear(self.answer)
        self.fill()

    def __dealloc__(self):
        free(self.answer)

    def reshade(self):
        cdef int at, cell, bare = 0
        with nogil:
            for at in range(self.count):
                self.known[self.cells[at]] = self.answer[self.cells[at]]
            for at in range(self.count):
                cell = self.order[at]
                if self.is_bare(cell) and not self.count_beside(self.known, cell, SHADED):
                    bare += 1
                    self.known[cell] = SHADED
                    for _ in range(2):
                        self.known[cell + self.corners[random_below(&self.random, 4)]] = CLEAR
            if bare:
                self.clear(self.answer)
                for at in range(self.count):
                    if self.known[self.order[at]] == SHADED:
                        self.try_shading(self.order[at])
                self.fill()
        return bare

    def shaded(self):
        cdef int at
        return [at for at in range(self.count) if self.answer[self.cells[at]] == SHADED]

    def random_numbers(self, bint avoids_triples):
        self.avoids_triples = avoids_triples
        self.lay_latin_square()
        return self.numbers()

    def chained_numbers(self, bint by_cuts):
        cdef int at, openings = 1 + self.count // CELLS_PER_SANDWICH
        self.lay_latin_square()
        with nogil:
            self.clear(self.known)
            while self.open_up(openings):
                openings = 1
                while self.follow_up(by_cuts):
                    pass
        return self.numbers()

    cdef list numbers(self):
        cdef int at
        for at in range(self.count):
            if not self.values[self.cells[at]]:
                self.repeat_any(self.cells[at])
        return [self.values[self.cells[at]] for at in range(self.count)]

    cdef int lay_latin_square(self) except -1:
        """A cyclic one, stirred by swapping two rows or two columns along a cycle of their numbers."""
        cdef int side = max(self.rows, self.cols), at, turn, along = 1, across = side, place, last
        cdef int* square = <int*>allocate(side * (side + 4), sizeof(int))
        cdef int* names = square + side * side  # then the shifts of the rows and of the columns
        cdef int* places = names + 3 * side
        cdef int* one
        cdef int* other
        for at in range(3 * side):
            names[at] = at % side
        for turn in range(3):
            self.shuffle(names + turn * side, side)
        for at in range(side * side):
            square[at] = names[(names[side + at // side] + names[2 * side + at % side]) % side]
        for turn in range(4 * side):
            along, across = across, along
            at = random_below(&self.random, side)
            one = square + across * at
            other = square + across * ((at + 1 + <int>random_below(&self.random, side - 1)) % side)
            for at in range(side):
                places[one[at * along]] = at * along
            place = along * random_below(&self.random, side)
            last = one[place]
            while True:
                one[place], other[place] = other[place], one[place]
                if one[place] == last:
                    break
                place = places[one[place]]
        for at in range(self.count):
            last = 1 + square[at // self.cols * side + at % self.cols]
            self.values[self.cells[at]] = last if self.answer[self.cells[at]] == CLEAR else 0
        free(square)
        return 0

    cdef void clear(self, int* board) noexcept nogil:
        cdef int at
        for at in range(self.count):
            board[self.cells[at]], self.chains[self.cells[at]] = CLEAR, self.cells[at]

    cdef int chain_of(self, int cell) noexcept nogil:
        while self.chains[cell] != cell:
            self.chains[cell] = self.chains[self.chains[cell]]
            cell = self.chains[cell]
        return cell

    cdef bint would_cut(self, const int* board, int cell) noexcept nogil:
        cdef int[5] met
        cdef int way, at, count = self.count_beside(self.answer, cell, MARGIN) > 0
        met[0] = 0
        for way in range(4):
            if board[cell + self.corners[way]] == SHADED:
                met[count] = self.chain_of(cell + self.corners[way])
                for at in range(count):
                    if met[at] == met[count]:
                        return True
                count += 1
        return False

    cdef void shade(self, int* board, int cell) noexcept nogil:
        cdef int way, other, own, far
        board[cell] = SHADED
        for way in range(4):
            other = cell + self.corners[way]
            if self.answer[other] == MARGIN or board[other] == SHADED:
                own, far = self.chain_of(cell), self.chain_of(other)
                self.chains[max(own, far)] = min(own, far)

    cdef void try_shading(self, int cell) noexcept nogil:
        if self.answer[cell] == CLEAR and not self.count_beside(self.answer, cell, SHADED):
            if not self.would_cut(self.answer, cell):
                self.shade(self.answer, cell)

    cdef void fill(self) noexcept nogil:
        cdef int at
        self.shuffle(self.order, self.count)
        for at in range(self.count):
            self.try_shading(self.order[at])

    cdef bint is_bare(self, int cell) noexcept nogil:
        """Whether a clear cell is neither beside a shaded one nor the only way out of a neighbour."""
        cdef int way, other
        for way in range(4):
            other = cell + self.steps[way]
            if self.answer[other] == SHADED:
                return False
            if self.answer[other] == CLEAR and self.count_beside(self.answer, other, CLEAR) == 1:
                return False
        return self.answer[cell] == CLEAR

    cdef bint open_up(self, int wanted) noexcept nogil:
        """Make up to so many sandwiches, and give whether there was one. Each shows that its middle is clear."""
        cdef int at, cell, step, made = 0
        self.shuffle(self.order, self.count)
        for at in range(self.count):
            cell, step = self.order[at], self.steps[random_below(&self.random, 4)]
            if made < wanted and not self.values[cell] and self.answer[cell + step] == CLEAR:
                if self.answer[cell + 2 * step] == CLEAR and self.count_beside(self.answer, cell + 2 * step, SHADED):
                    self.values[cell], self.known[cell + step] = self.values[cell + 2 * step], SANDWICHED
                    made += 1
        return made > 0

    cdef bint follow_up(self, bint by_cuts) noexcept nogil:
        """Give shaded cells the numbers of cells that are known to be clear. Gives whether there was one."""
        cdef int at, cell, source
        cdef bint found = False
        for at in range(self.count):
            cell = self.order[at]
            source = 0 if self.values[cell] else self.known_source(cell, by_cuts)
            if source:
                self.values[cell], found = self.values[source], True
                self.shade(self.known, cell)
        return found

    cdef int known_source(self, int cell, bint by_cuts) noexcept nogil:
        """A random cell in line with this one that is known to be clear, or 0. Those known by a cut go first."""
        cdef int way, other, merit, best = 1, source = 0, ties = 0
        for way in range(4):
            other = cell + self.steps[way]
            while self.answer[other] != MARGIN:
                if self.answer[other] == CLEAR:
                    merit = self.known[other] == SANDWICHED or self.count_beside(self.known, other, SHADED) > 0
                    if not merit and by_cuts and self.would_cut(self.known, other):
                        merit = 2
                    if merit >= best:
                        best, ties = merit, ties + 1 if merit == best else 1
                        source = source if random_below(&self.random, ties) else other
                other += self.steps[way]
        return source

    cdef bint gives_away(self, int cell, int value) noexcept nogil:
        """Whether this number here would make a sandwich, a pair at a corner of the board, or three in a line."""
        cdef int way, step, other, row = cell // self.width, col = cell % self.width
        cdef int[2] equals = [0, 0]
        cdef bint at_corner = not (2 < row < self.rows - 1 or 2 < col < self.cols - 1)
        for way in range(4):
            step = self.steps[way]
            other = cell + step
            while self.answer[other] != MARGIN:
                if self.values[other] == value:
                    if other == cell + 2 * step or at_corner and other == cell + step:
                        return True
                    equals[way & 1] += 1
                other += step
        return self.avoids_triples and max(equals[0], equals[1]) > 1

    cdef void repeat_any(self, int cell) noexcept nogil:
        """Repeat a random clear cell in line with this one: if possible, one that gives nothing away."""
        cdef int way, other, merit, best = 0, ties = 0
        for way in range(4):
            other = cell + self.steps[way]
            while self.answer[other] != MARGIN:
                merit = -1 if self.answer[other] != CLEAR else not self.gives_away(cell, self.values[other])
                if merit >= best:
                    best, ties = merit, ties + 1 if merit == best else 1
                    if not random_below(&self.random, ties):
                        self.values[cell] = self.values[other]
                other += self.steps[way]
