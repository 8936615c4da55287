# Nurikabe: raise land in the pools of a flooded board, and flood and raise again where plain reasoning is stuck.

cdef enum:  # a cell of the answer, or what is known of it; 0 is the margin
    SEA = 1
    LAND
    DOUBTFUL

cdef enum:
    LARGEST_ISLAND = 9
    LAND_PERCENT = 40       # with less, the islands are small and the sea runs all round them
    ISLANDS_PER_SINGLE = 4  # islands of one cell make a puzzle easy to prove and dull to solve
    CELLS_PER_SIZE = 14     # a board has a different size of island for each so many cells,
    ENOUGH_SIZES = 6        # up to this number


@cython.final
cdef class SeaDraft(_Draft):
    cdef int* answer
    cdef int* clues     # follows `answer`, so that one copy keeps both
    cdef int* kept
    cdef int* known
    cdef int* found     # what a sweep adds to `known`
    cdef int* owners    # the clue of the island that a cell is in or beside
    cdef int* marks     # the `stamp` of the last flood that met a cell
    cdef int* queue
    cdef int* depths
    cdef int stamp, shores, largest

    def __cinit__(self):
        cdef int at, area = self.area
        self.answer = <int*>allocate(10 * area, sizeof(int))
        self.clues, self.kept, self.known = self.answer + area, self.answer + 2 * area, self.answer + 4 * area
        self.found, self.owners, self.marks = self.known + area, self.known + 2 * area, self.known + 3 * area
        self.queue, self.depths = self.known + 4 * area, self.known + 5 * area
        self.largest = min(<int>LARGEST_ISLAND, max(self.rows, self.cols))
        for at in range(self.count):
            self.answer[self.cells[at]] = SEA

    def __dealloc__(self):
        free(self.answer)

    def lay(self):
        cdef bint is_laid
        with nogil:
            memcpy(self.order, self.cells, self.count * sizeof(int))
            self.shuffle(self.order, self.count)
            is_laid = self.drain(self.order, self.count) and self.number()
        return is_laid

    def mend(self, int tries):
        cdef int stuck, left, front
        with nogil:
            stuck = self.reason()
            front = self.list_front()
            while tries > 0 and front:
                tries -= 1
                memcpy(self.kept, self.answer, 2 * self.area * sizeof(int))
                left = self.reason() if self.change(self.order[random_below(&self.random, front)]) else stuck + 1
                if left <= stuck:
                    stuck, front = left, self.list_front()
                else:
                    memcpy(self.answer, self.kept, 2 * self.area * sizeof(int))
        return stuck

    def changed(self, int near, uint64_t seed):
        if not 0 <= near < self.count:
            raise ValueError("the cell is off the board")
        cdef SeaDraft other = SeaDraft(self.rows, self.cols, seed)
        memcpy(other.answer, self.answer, 2 * self.area * sizeof(int))
        return other if other.change(self.cells[near]) else None

    def sizes(self):
        cdef int at
        return [self.clues[self.cells[at]] or None for at in range(self.count)]

    cdef int flood(self, const int* board, int first) noexcept nogil:
        """Queue a cell's piece, and give its size. Its doubtful neighbours, `shores` of them, are put in `depths`."""
        cdef int done = 0, size = 1, way, other
        self.stamp, self.shores = self.stamp + 1, 0
        self.queue[0], self.marks[first] = first, self.stamp
        while done < size:
            for way in range(4):
                other = self.queue[done] + self.steps[way]
                if self.marks[other] != self.stamp:
                    if board[other] == board[first]:
                        self.queue[size], self.marks[other], size = other, self.stamp, size + 1
                    elif board[other] == DOUBTFUL:
                        self.depths[self.shores], self.marks[other], self.shores = other, self.stamp, self.shores + 1
            done += 1
        return size

    cdef int count_all(self, const int* board, int value) noexcept nogil:
        cdef int cell, total = 0
        for cell in range(self.area):
            total += board[cell] == value
        return total

    cdef bint is_one_sea(self) noexcept nogil:
        cdef int cell
        for cell in range(self.area):
            if self.answer[cell] == SEA:
                return self.flood(self.answer, cell) == self.count_all(self.answer, SEA)
        return False

    cdef bint raise_land(self, int cell) noexcept nogil:
        if self.answer[cell] != SEA:
            return False
        self.answer[cell] = LAND
        if self.flood(self.answer, cell) > self.largest or not self.is_one_sea():
            self.answer[cell] = SEA
        return self.answer[cell] == LAND

    cdef int sea_in_square(self, const int* board, int corner) noexcept nogil:
        cdef int at, total = 0
        for at in range(4):
            total += board[self.in_square(corner, at)] == SEA
        return total

    cdef int in_square(self, int corner, int at) noexcept nogil:
        return corner + (at & 1) + (at >> 1 & 1) * self.width

    cdef bint drain(self, const int* cells, int count) noexcept nogil:
        """Raise land in each pool that begins at one of these cells, and then more while there is too little."""
        cdef int at, turn, cell = 0, first
        for at in range(count):
            if self.answer[cells[at]] != SEA or self.sea_in_square(self.answer, cells[at]) < 4:
                continue
            first = random_below(&self.random, 4)
            for turn in range(8):  # shores go first, so that islands grow
                cell = self.in_square(cells[at], first + turn)
                if (turn >= 4 or self.count_beside(self.answer, cell, LAND)) and self.raise_land(cell):
                    break
            else:
                return False
            for turn in range(4 if random_below(&self.random, 8) else 0):
                if not self.count_beside(self.answer, cell, LAND):
                    self.raise_land(cell + self.steps[(first + turn) % 4])
        cdef int lacking = self.count * LAND_PERCENT // 100 - self.count_all(self.answer, LAND)
        for at in range(count):
            if lacking > 0 and self.answer[cells[at]] == SEA and self.count_beside(self.answer, cells[at], LAND):
                lacking -= self.raise_land(cells[at])
        return True

    cdef bint number(self) noexcept nogil:
        """Give each island a clue, where it had one if possible. Gives whether their sizes are a good mixture."""
        cdef int at, place, cell, size, start = self.stamp, islands = 0, singles = 0, sizes = 0, kinds = 0
        for at in range(self.count):
            cell = self.cells[at]
            if self.answer[cell] == SEA:
                self.clues[cell] = 0
            elif self.marks[cell] <= start:
                size = self.flood(self.answer, cell)
                cell = self.queue[random_below(&self.random, size)]
                for place in range(size):
                    if self.clues[self.queue[place]]:
                        cell, self.clues[self.queue[place]] = self.queue[place], 0
                self.clues[cell] = size
                islands, singles, kinds = islands + 1, singles + (size == 1), kinds + (not sizes >> size & 1)
                sizes |= 1 << size
        if singles > max(1, islands // ISLANDS_PER_SINGLE):
            return False
        return kinds >= min(self.count // CELLS_PER_SIZE, <int>ENOUGH_SIZES)

    cdef bint change(self, int near) noexcept nogil:
        """Move a clue within its island, or flood some land and drain again. If that fails, the draft is spoilt."""
        cdef int[16] around  # the 3x3 square, and the corners of the pools that it can be part of
        cdef int at, place, cell, size, count = 0, floods = random_below(&self.random, 5) - 1
        cdef bint has_flooded = False
        for at in range(16):
            cell = near + (at // 4 - 2) * self.width + at % 4 - 2
            if cell > 0 and self.answer[cell] != MARGIN:
                around[count], count = cell, count + 1
        self.shuffle(around, count)
        for at in range(count):
            cell = around[at]
            if self.answer[cell] != LAND or cell < near - self.width - 1 or (cell - near + 2) % self.width == 0:
                continue
            if floods > 0:
                self.answer[cell], floods, has_flooded = SEA, floods - 1, True
            elif not has_flooded and not self.clues[cell]:
                size = self.flood(self.answer, cell)
                for place in range(size):
                    self.clues[self.queue[place]] = 0
                self.clues[cell] = size
                return True
        self.shuffle(around, count)
        return has_flooded and self.is_one_sea() and self.drain(around, count) and self.number()

    cdef int list_front(self) noexcept nogil:
        """Put in `order` the doubtful cells that are beside known ones, where a change is likeliest to help."""
        cdef int at, cell, count = 0
        for at in range(self.count):
            cell = self.cells[at]
            if self.known[cell] == DOUBTFUL and self.count_beside(self.known, cell, DOUBTFUL) < 4:
                self.order[count], count = cell, count + 1
        return count

    cdef int reason(self) noexcept nogil:
        """Find what can be known from the start. Gives the number of cells left in doubt."""
        cdef int at, cell
        for at in range(self.count):
            cell = self.cells[at]
            self.known[cell] = LAND if self.clues[cell] else DOUBTFUL
        self.stamp = 0
        memset(self.marks, 0, self.area * sizeof(int))
        memcpy(self.found, self.known, self.area * sizeof(int))
        while True:
            self.sweep()
            if not memcmp(self.known, self.found, self.area * sizeof(int)):
                self.strike_out_of_reach()
                if not memcmp(self.known, self.found, self.area * sizeof(int)):
                    return self.count_all(self.known, DOUBTFUL)
            memcpy(self.known, self.found, self.area * sizeof(int))

    cdef void sweep(self) noexcept nogil:
        """Finished islands, cells between two islands, pieces with one way out, and pools."""
        cdef int at, place, cell, shore, size, start = self.stamp, seas = self.count_all(self.known, SEA)
        memset(self.owners, 0, self.area * sizeof(int))
        for at in range(self.count):
            cell = self.cells[at]
            if self.clues[cell]:
                size = self.flood(self.known, cell)
                for place in range(self.shores):
                    shore = self.depths[place]
                    if size == self.clues[cell] or self.owners[shore]:
                        self.found[shore] = SEA
                    elif self.shores == 1:
                        self.found[shore] = LAND
                    self.owners[shore] = cell
        for at in range(self.count):
            cell = self.cells[at]
            if self.known[cell] == DOUBTFUL:
                for place in range(4):
                    if self.sea_in_square(self.known, cell - self.in_square(0, place)) == 3:
                        self.found[cell] = LAND
            elif self.marks[cell] <= start:
                size = self.flood(self.known, cell)
                if self.shores == 1 and (self.known[cell] == LAND or size < seas):
                    self.found[self.depths[0]] = self.known[cell]

    cdef void strike_out_of_reach(self) noexcept nogil:
        cdef int at, clue, done, size, count, way, other
        for at in range(self.count):
            if self.known[self.cells[at]] == DOUBTFUL:
                self.found[self.cells[at]] = SEA
        for at in range(self.count):
            clue = self.cells[at]
            size = count = self.flood(self.known, clue) if self.clues[clue] else 0
            self.stamp, done = self.stamp + 1, 0
            for way in range(size):
                self.depths[way], self.marks[self.queue[way]] = size, self.stamp
            while done < count and self.depths[done] < self.clues[clue]:
                for way in range(4):
                    other = self.queue[done] + self.steps[way]
                    if self.known[other] > SEA and self.marks[other] != self.stamp and self.owners[other] in (0, clue):
                        self.found[other], self.marks[other] = self.known[other], self.stamp
                        self.queue[count], self.depths[count], count = other, self.depths[done] + 1, count + 1
                done += 1
