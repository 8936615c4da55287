# Cages: cut the answer at random. Where the level is stuck, cut again; while the level below finishes, merge.
#
# With regions the cages are Killer Sudoku's, and without them Calcudoku's. A cage is kept at its first cell.

cdef enum:
    FREE = -1
    CELLS_PER_MEND = 30
    PATIENCE = 10  # so many tries allow one more cage of one cell
    SIZE_CHOICES = 5
    LEFT_OVERS = 6 * LANE

cdef enum:
    ADD
    MULTIPLY
    SUBTRACT
    DIVIDE


cdef struct Target:
    int operation
    int number
    int clashes  # LANES bits for each cell: one for each earlier one that it must differ from


cdef void list_rows(Table* table, const Target* target, int side, int at, int left, uint64_t row) noexcept nogil:
    """Add the rows that begin with `row`, where the cells from `at` on must still make `left`."""
    cdef uint32_t allowed = (1 << side) - 1
    cdef int digit, earlier, rest = table.size - 1 - at
    for earlier in range(at):
        if target.clashes >> LANES * at + earlier & 1:
            allowed &= ~lane(row, earlier)
    if not rest:
        if 0 < left <= side and allowed >> left - 1 & 1:
            table.rows[table.count] = row | <uint64_t>1 << LANE * at + left - 1
            table.count += 1
        return
    cdef uint64_t longer
    while allowed:
        digit, allowed = lowest_bit(allowed) + 1, allowed & allowed - 1
        longer = row | <uint64_t>1 << LANE * at + digit - 1
        if target.operation == ADD:
            if rest <= left - digit <= rest * side:
                list_rows(table, target, side, at + 1, left - digit, longer)
        elif target.operation == MULTIPLY:
            if left % digit == 0:
                list_rows(table, target, side, at + 1, left // digit, longer)
        elif target.operation == SUBTRACT:
            list_rows(table, target, side, 1, digit + left, longer)
            list_rows(table, target, side, 1, digit - left, longer)
        else:
            list_rows(table, target, side, 1, digit * left, longer)
            list_rows(table, target, side, 1, 0 if digit % left else digit // left, longer)


@cython.final
cdef class CageDesign(_Design):
    cdef Table* cages
    cdef Table[LEFT_OVERS] sums
    cdef Target* targets
    cdef uint64_t* rows
    cdef int* order
    cdef int* stuck
    cdef int[SIZE_CHOICES] sizes
    cdef int largest, telling, lone, stuck_count, sum_count, lengths_listed, reach, below
    cdef bint is_killer

    def __cinit__(self, side, digits, regions, seed, sizes, int largest, int telling, int lone):
        cdef Square* s = &self.s
        cdef int at, room = 2 * s.side + s.side * s.cells
        self.sizes, self.largest, self.telling, self.lone = sizes, largest, telling, lone
        if s.side > LANE or not 2 <= min(sizes) <= max(sizes) <= largest <= LANES:
            raise ValueError(f"a side is at most {LANE}, and a cage has 2 to {LANES} cells")
        s.cages = self.cages = <Table*>allocate(s.cells, sizeof(Table))
        self.targets = <Target*>allocate(s.cells, sizeof(Target))
        self.order = <int*>allocate(2 * s.cells, sizeof(int))
        self.rows = <uint64_t*>reallocate(NULL, (s.cells + 6 * s.side) * room, sizeof(uint64_t))
        self.stuck, self.is_killer = self.order + s.cells, s.families > REGION
        for at in range(s.cells):
            self.cages[at].rows, s.cage_of[at], self.order[at] = self.rows + at * room, FREE, at
        for at in range(6 * s.side):
            self.sums[at].rows = self.rows + (s.cells + at) * room
        self.fill(self.order, s.cells, FREE)

    def __dealloc__(self):
        free(self.cages)
        free(self.targets)
        free(self.order)
        free(self.rows)

    def draft(self, int reach, int below, int tries, run):
        cdef Square* s = &self.s
        cdef int cell
        cdef bint is_found
        self.reach, self.below = reach, below
        start_watch(&s.watch, run)
        with nogil:
            is_found = self.mend(tries)
        if not is_found:
            return None
        clues = [self.clue(cell) if s.cage_of[cell] == cell else None for cell in range(s.cells)]
        return [s.cage_of[cell] for cell in range(s.cells)], clues

    cdef object clue(self, int cage):
        cdef Target* target = &self.targets[cage]
        return target.number if self.is_killer else f"{target.number}{'+*-/'[target.operation]}"

    cdef bint mend(self, int most) noexcept nogil:
        cdef Square* s = &self.s
        cdef int tries
        cdef bint is_too_easy
        for tries in range(1, most):
            is_too_easy = self.judge()
            undo(s, 0)
            if must_stop(&s.watch, 100 * s.cells):
                break
            if self.stuck_count:
                self.ease(tries)
            elif not is_too_easy:
                return True
            elif not self.merge(1 + s.cells // CELLS_PER_MEND):
                break
        return False

    cdef bint judge(self) noexcept nogil:
        """List the cells in doubt, and give whether the level below finishes."""
        cdef Square* s = &self.s
        cdef int cell, size, guesses = s.cells
        self.stuck_count = 0
        for cell in range(s.cells):
            wake(s, cell)
        if finishes(s, SINGLES, False, NULL, 0):
            return self.reach > SINGLES
        size = s.size
        if self.reach > SINGLES and not find_another(s, &guesses):
            undo(s, size)
            self.sum_count = self.lengths_listed = 0
            if self.below > SINGLES and finishes(s, self.below, False, self.sums, self.list_left_overs(self.below)):
                return True
            finishes(s, self.reach, True, self.sums, self.list_left_overs(self.reach))
        for cell in range(s.cells):
            self.stuck[self.stuck_count] = cell
            self.stuck_count += s.marks[cell] != s.answer[cell]
        return False

    cdef int list_left_overs(self, int reach) noexcept nogil:
        """Those of each row, column and box, and for longer trials those of runs of lines. Gives how many there are."""
        cdef Square* s = &self.s
        cdef int longest = 0 if not self.is_killer else s.side // 2 if reach > SHORTEST_TRIAL else 1
        cdef int length, family, first
        for length in range(self.lengths_listed + 1, longest + 1):
            for family in range(3 if length == 1 else REGION):
                for first in range(s.side - length + 1):
                    self.add_left_overs(family, first, length)
            self.lengths_listed = length
        return self.sum_count

    cdef void add_left_overs(self, int family, int first, int length) noexcept nogil:
        """The innies and the outies of some units in a row, where they are few."""
        cdef Square* s = &self.s
        cdef int[2][LANE * LANE * LANES] found
        cdef int[2] counts = [0, 0]
        cdef const int* members = unit_cells(s, family, first)
        cdef Table* cage
        cdef int at, place, inside, outside
        for at in range(length * s.side):
            cage, inside, outside = &self.cages[s.cage_of[members[at]]], FREE, 0
            for place in range(cage.size):
                if first <= s.units[3 * cage.cells[place] + family] < first + length:
                    inside = cage.cells[place]
                else:
                    found[1][counts[1] + outside] = cage.cells[place]
                    outside += 1
            found[0][counts[0]] = members[at]
            counts[0] += outside > 0
            counts[1] += outside * (inside == members[at])  # once for each cage
        for at in range(2):
            if 0 < counts[at] <= LANES and self.sum_count < 6 * s.side:
                self.add_sum(found[at], counts[at], at == 0 and length == 1)

    cdef void add_sum(self, const int* cells, int size, bint are_different) noexcept nogil:
        cdef Table* table = &self.sums[self.sum_count]
        cdef Target target
        cdef int at
        target.operation, target.number, table.size, table.count = ADD, 0, size, 0
        target.clashes = -are_different
        for at in range(size):
            table.cells[at] = cells[at]
            target.number += self.digit(cells[at])
        list_rows(table, &target, self.s.side, 0, target.number, 0)
        self.sum_count += 1

    cdef inline int digit(self, int cell) noexcept nogil:
        return lowest_bit(self.s.answer[cell]) + 1

    cdef inline int beside(self, int cell, int way) noexcept nogil:
        """The neighbour, or at the edge the cell itself."""
        cdef int other = cell + self.s.steps[way]
        if not 0 <= other < self.s.cells or way & 1 and self.s.units[3 * other] != self.s.units[3 * cell]:
            return cell
        return other

    cdef bint can_be_caged(self, const int* cells, int size) noexcept nogil:
        cdef uint32_t digits = 0
        cdef int at
        for at in range(size):
            digits |= self.s.answer[cells[at]]
        return not self.is_killer or bit_count(digits) == size

    cdef void make(self, const int* cells, int size) noexcept nogil:
        cdef Square* s = &self.s
        cdef int at, other, digit, first = cells[0], total = 0, product = 1, small = LANE, large = 1, pick
        for at in range(size):
            digit = self.digit(cells[at])
            first, total, product = min(first, cells[at]), total + digit, product * digit
            small, large = min(small, digit), max(large, digit)
        cdef Table* cage = &self.cages[first]
        cdef Target* target = &self.targets[first]
        target.clashes = -self.is_killer
        for at in range(size):
            cage.cells[at], s.cage_of[cells[at]] = cells[at], first
            for other in range(at):
                target.clashes |= shares_line(s.side, cells[at], cells[other]) << LANES * at + other
        pick = random_below(&s.seed, 1 if self.is_killer else 2 if size != 2 else 4 if large % small else 8)
        target.operation = pick if pick < SUBTRACT else SUBTRACT if pick < 4 else DIVIDE
        target.number = total if pick == 0 else product if pick == 1 else large - small if pick < 4 else large // small
        cage.size, cage.count = size, 0
        list_rows(cage, target, s.side, 0, target.number, 0)

    cdef int gather(self, int cell, int* cells, int size) noexcept nogil:
        """Add the cell's cage to a list, and give the list's new size."""
        cdef Table* cage = &self.cages[self.s.cage_of[cell]]
        cdef int at
        for at in range(cage.size):
            cells[size + at] = cage.cells[at]
        return size + cage.size

    cdef int partner(self, int* cells, int size, bint is_free) noexcept nogil:
        """A neighbour to join these cells: a free one, or else one from another cage. FREE where there is none."""
        cdef Square* s = &self.s
        cdef bint is_telling = <int>random_below(&s.seed, 100) < self.telling
        cdef int at, other, score, best = FREE, best_score = -1, lean = -s.side - 1
        for at in range(size):
            lean += 2 * self.digit(cells[at]) - s.side - 1
        for at in range(4 * size):
            other = cells[size] = self.beside(cells[at // 4], at % 4)
            if s.cage_of[other] == FREE if is_free else s.cage_of[other] != s.cage_of[cells[0]]:
                score = lean + 2 * self.digit(other)
                score = is_telling * max(score, -score) * 256 + random_below(&s.seed, 256)
                if score > best_score and self.can_be_caged(cells, size + 1):
                    best, best_score = other, score
        return best

    cdef void fill(self, int* cells, int count, int spared) noexcept nogil:
        """Cage those of the cells that are free. One left alone joins a neighbour, but not the cage `spared`."""
        cdef Square* s = &self.s
        cdef int[LANES + 1] cage
        cdef int at, size, wanted, way, host, other
        shuffle(s, cells, count)
        for at in range(count):
            if s.cage_of[cells[at]] == FREE:
                cage[0], size, wanted = cells[at], 1, self.sizes[random_below(&s.seed, SIZE_CHOICES)]
                s.cage_of[cells[at]] = cells[at]
                while size < wanted:
                    other = self.partner(cage, size, True)
                    if other == FREE:
                        break
                    cage[size], s.cage_of[other] = other, cells[at]
                    size += 1
                self.make(cage, size)
        for at in range(count):
            if self.cages[s.cage_of[cells[at]]].size == 1 and cells[at] != spared:
                cage[0], host = cells[at], FREE
                for way in range(4):
                    other = s.cage_of[self.beside(cells[at], way)]
                    if other != cells[at] and other != spared and self.cages[other].size < self.largest:
                        if host == FREE or self.cages[other].size < self.cages[host].size:
                            host = other if self.can_be_caged(cage, self.gather(other, cage, 1)) else host
                if host != FREE:
                    self.make(cage, self.gather(host, cage, 1))

    cdef void ease(self, int tries) noexcept nogil:
        cdef Square* s = &self.s
        cdef int cell, lone = 0
        for cell in range(s.cells):
            lone += self.cages[s.cage_of[cell]].size == 1
        if self.lone and lone < self.lone * s.cells // 100 + tries // PATIENCE:
            self.cut_again(self.stuck[random_below(&s.seed, self.stuck_count)], True)
        else:
            for _ in range(1 + self.stuck_count // CELLS_PER_MEND):
                self.cut_again(self.stuck[random_below(&s.seed, self.stuck_count)], False)

    cdef void cut_again(self, int cell, bint is_alone) noexcept nogil:
        """The cell stands alone, or pairs off across a wall of its cage, and what they leave is cut afresh."""
        cdef int[2] pair = [cell, cell]
        cdef int[2 * LANES] cells
        cdef int at, count = self.gather(cell, cells, 0), other = FREE if is_alone else self.partner(pair, 1, False)
        if other != FREE:
            pair[1], count = other, self.gather(other, cells, count)
        for at in range(count):
            self.s.cage_of[cells[at]] = FREE
        if is_alone or other != FREE:
            self.make(pair, 2 - is_alone)
        self.fill(cells, count, self.s.cage_of[cell])

    cdef bint merge(self, int most) noexcept nogil:
        cdef Square* s = &self.s
        cdef int[2 * LANES] cells
        cdef int at, cell, other, size, made = 0
        shuffle(s, self.order, s.cells)
        for at in range(4 * s.cells):
            cell = self.order[at // 4]
            other = self.beside(cell, at % 4)
            if s.cage_of[cell] != s.cage_of[other] and made < most:
                size = self.gather(other, cells, self.gather(cell, cells, 0))
                if size <= self.largest and self.can_be_caged(cells, size):
                    self.make(cells, size)
                    made += 1
        return made > 0


cdef inline bint shares_line(int side, int cell, int other) noexcept nogil:
    return cell // side == other // side or cell % side == other % side
