# New nonograms and Kakuros by hill climbing: change a cell where the level's methods are stuck, until they are not.
#
# Every cell lies in two lines, and the clues are read off the answer. The methods are the propagators' own, but work on
# a mask of options for each cell with no Engine, since a design has to be solved thousands of times. After a
# change, only the deductions that rested on its two lines are made again.

cdef enum:
    WHAT_IFS = 1 << 8  # beside a bit for each method
    GREYS = 64  # of the noise that a picture is made from
    CELLS_PER_SHAKE = 16
    WHAT_IF_LINES = 12  # that one trial may look at


cdef struct Strike:
    int line
    int cell
    int left  # the options that the cell then had


cdef class _LineDesign:
    cdef Ints members, first  # line k is members[first[k]:first[k + 1]]
    cdef int cells, lines, options
    cdef int* answer    # by cell: its one option, as a mask
    cdef int* marks
    cdef int* saved
    cdef int* stuck     # a list of cells
    cdef int* crossing  # two lines for each cell
    cdef int* ring      # the lines to look at
    cdef int* is_due
    cdef int* clues     # as many places for a line as it has cells, and one
    cdef Strike* strikes
    cdef Strike* kept_strikes  # those that led to the marks of the design as it was last kept
    cdef int strike_count, kept_count, stuck_count, oldest, due
    cdef int final_methods  # those that leave nothing for a second look
    cdef int slack  # how much worse a change may now and then make things
    cdef uint64_t seed
    cdef Watch watch

    def __cinit__(self, lines, uint64_t seed):
        cdef int line, at, cell
        push(&self.first, 0)
        for cells in lines:
            for cell in cells:
                push(&self.members, cell)
            if not 0 < self.members.size - self.first.items[self.lines] <= LONGEST_LINE:
                raise ValueError(f"a line has 1 to {LONGEST_LINE} cells")
            push(&self.first, self.members.size)
            self.lines += 1
        self.cells, self.seed, self.final_methods = self.members.size // 2, seed, 1
        if not self.cells or self.members.size % 2:
            raise ValueError("each cell lies in two lines")
        self.answer = <int*>allocate(8 * self.cells + 3 * self.lines, sizeof(int))
        self.strikes = <Strike*>allocate(DIGITS * self.cells, sizeof(Strike))
        self.kept_strikes = <Strike*>allocate(DIGITS * self.cells, sizeof(Strike))
        self.marks = self.answer + self.cells
        self.saved = self.marks + self.cells
        self.stuck = self.saved + self.cells
        self.crossing = self.stuck + self.cells
        self.ring = self.crossing + 2 * self.cells
        self.is_due = self.ring + self.lines
        self.clues = self.is_due + self.lines
        for line in range(self.lines):
            for at in range(self.first.items[line], self.first.items[line + 1]):
                cell = self.members.items[at]
                if not 0 <= cell < self.cells or self.marks[cell] == 2:
                    raise ValueError("the cells are numbered from 0, and each lies in two lines")
                self.crossing[2 * cell + self.marks[cell]] = line
                self.marks[cell] += 1

    def __dealloc__(self):
        free(self.members.items)
        free(self.first.items)
        free(self.answer)
        free(self.strikes)
        free(self.kept_strikes)

    cdef void read_clue(self, int line) noexcept nogil:
        pass

    cdef bint narrow(self, int line, int* cells, int size, int method) noexcept nogil:
        return False

    cdef int other_option(self, int cell) noexcept nogil:
        """One to try in this cell, or 0."""
        return 0

    cdef inline int* clue_of(self, int line) noexcept nogil:
        return self.clues + self.first.items[line] + line

    cdef void put(self, int cell, int option) noexcept nogil:
        self.answer[cell] = option
        self.read_clue(self.crossing[2 * cell])
        self.read_clue(self.crossing[2 * cell + 1])

    cdef inline void make_due(self, int line) noexcept nogil:
        if not self.is_due[line]:
            self.ring[self.oldest + self.due - self.lines * (self.oldest + self.due >= self.lines)] = line
            self.is_due[line], self.due = True, self.due + 1

    cdef inline void mark(self, int cell, int options) noexcept nogil:
        self.marks[cell] = options
        self.make_due(self.crossing[2 * cell])
        self.make_due(self.crossing[2 * cell + 1])

    cdef bint settle(self, int methods, int64_t most) noexcept nogil:
        """Look at the lines that are due, or at `most` of them. False means that one cannot be filled."""
        cdef int[LONGEST_LINE] cells
        cdef const int* members
        cdef int line, size, at, wrong
        cdef uint64_t left
        cdef bint is_sound = True, is_final = methods & self.final_methods != 0
        while self.due:
            line, self.due, wrong = self.ring[self.oldest], self.due - 1, 0
            self.oldest = self.oldest + 1 if self.oldest + 1 < self.lines else 0
            members = self.members.items + self.first.items[line]
            size = self.first.items[line + 1] - self.first.items[line]
            left, most = methods & ~WHAT_IFS if is_sound and most > 0 else 0, most - 1
            self.is_due[line] = is_final
            for at in range(size):
                cells[at] = self.marks[members[at]]
                wrong |= cells[at] ^ self.answer[members[at]]
            if left and wrong:
                self.watch.work_left -= 50 * size
                while left and is_sound:
                    is_sound, left = self.narrow(line, cells, size, lowest_bit(left)), without_lowest(left)
                for at in range(size if is_sound else 0):
                    if cells[at] != self.marks[members[at]]:
                        self.mark(members[at], cells[at])
                        if not methods & WHAT_IFS:
                            self.strikes[self.strike_count] = Strike(line, members[at], cells[at])
                            self.strike_count += 1
            if is_final:
                self.is_due[line] = False
        return is_sound

    cdef bint refute_any(self, int methods) noexcept nogil:
        cdef int cell, option
        cdef bint is_refuted, has_gained = False
        for cell in range(self.cells):
            for option in range(self.options):
                if (self.marks[cell] & ~self.answer[cell]) >> option & 1 and not must_stop(&self.watch, self.cells):
                    memcpy(self.saved, self.marks, self.cells * sizeof(int))
                    self.mark(cell, 1 << option)
                    is_refuted = not self.settle(methods, WHAT_IF_LINES)
                    memcpy(self.marks, self.saved, self.cells * sizeof(int))
                    if is_refuted:
                        self.mark(cell, self.marks[cell] ^ 1 << option)
                        self.settle(methods, INT64_MAX)
                        has_gained = True
        return has_gained

    cdef int doubt(self, int methods, int changed) noexcept nogil:
        """How many wrong options the methods leave, where this cell differs from the kept design; or -1, afresh."""
        cdef int at, count = 0
        cdef Strike strike
        for at in range(self.cells):
            self.marks[at] = (1 << self.options) - 1
        if changed < 0:
            self.kept_count = 0
            for at in range(self.lines):
                self.make_due(at)
        else:
            self.mark(changed, self.marks[changed])
        self.strike_count = 0
        for at in range(self.kept_count):
            strike = self.kept_strikes[at]
            if self.is_due[strike.line]:
                self.mark(strike.cell, self.marks[strike.cell])
            else:
                self.marks[strike.cell] = strike.left
                self.strikes[self.strike_count] = strike
                self.strike_count += 1
        self.settle(methods, INT64_MAX)
        for at in range(self.cells):
            count += bit_count(self.marks[at]) - 1
        return count

    cdef inline void keep(self) noexcept nogil:
        self.strikes, self.kept_strikes, self.kept_count = self.kept_strikes, self.strikes, self.strike_count

    cdef bint finishes(self, int methods) noexcept nogil:
        """Go on from the marks as they stand, and keep no record of it."""
        cdef int cell
        for cell in range(self.cells):
            if self.marks[cell] != self.answer[cell]:
                self.mark(cell, self.marks[cell])
        self.settle(methods | WHAT_IFS, INT64_MAX)
        while methods & WHAT_IFS and self.refute_any(methods):
            pass
        return self.list_stuck() == 0

    cdef int list_stuck(self) noexcept nogil:
        cdef int cell, count = 0
        for cell in range(self.cells):
            self.stuck[count] = cell
            count += self.marks[cell] != self.answer[cell]
        self.stuck_count = count
        return count

    cdef int near(self, int cell) noexcept nogil:
        """The cell, or now and then another in its lines, which may be what stands in the way."""
        cdef int way = random_below(&self.seed, 6)
        if way >= 2:
            return cell
        cdef const int* first = self.first.items + self.crossing[2 * cell + way]
        return self.members.items[first[0] + random_below(&self.seed, first[1] - first[0])]

    cdef bint mend(self, int methods, int patience) noexcept nogil:
        cdef int now = self.doubt(methods, -1), best = now, count = self.list_stuck(), idle = 0, cell, old, new, left
        self.keep()
        while now and idle < patience and not must_stop(&self.watch, 20 * self.cells):
            cell, idle = self.near(self.stuck[random_below(&self.seed, count)]), idle + 1
            old, new = self.answer[cell], self.other_option(cell)
            if new:
                self.put(cell, new)
                left = self.doubt(methods, cell)
                if left > now + self.slack * (random_below(&self.seed, 8) == 0):
                    self.put(cell, old)
                else:
                    self.keep()
                    now, best, count, idle = left, min(best, left), self.list_stuck(), idle * (left >= best)
        return now == 0

    cdef void shake(self) noexcept nogil:
        """Start again where the methods are stuck, and leave the rest of a large board as it is."""
        cdef int at, cell, new
        for at in range(2 * self.stuck_count):
            cell = self.near(self.stuck[at // 2])
            new = self.other_option(cell)
            if new:
                self.put(cell, new)

    cdef bint harden(self, int methods, int easier, int wanted, int patience) noexcept nogil:
        cdef int best, idle = 0, cell, old, new, left
        self.doubt(easier, -1)
        self.keep()
        best = self.list_stuck()
        while best < wanted and idle < patience and not must_stop(&self.watch, 20 * self.cells):
            cell, idle = <int>random_below(&self.seed, self.cells), idle + 1
            old, new = self.answer[cell], self.other_option(cell)
            if new:
                self.put(cell, new)
                self.doubt(easier, cell)
                left = self.list_stuck()
                if left < best or left and not self.finishes(methods):
                    self.put(cell, old)
                else:
                    self.keep()
                    best, idle = left, idle * (left == best)
        return best > 0

    cdef bint climb(self, names, methods, easier, bint what_ifs, int wanted, int patience, run) except -1:
        cdef int own = sum({1 << names.index(name) for name in methods})
        cdef int below = sum({1 << names.index(name) for name in easier})
        cdef int line
        cdef bint is_found
        start_watch(&self.watch, run)
        with nogil:
            for line in range(self.lines):
                self.read_clue(line)
            is_found = self.mend(own, patience)
            for _ in range(self.cells // CELLS_PER_SHAKE):
                if not is_found and not self.watch.stopped:
                    self.shake()
                    is_found = self.mend(own, patience)
            if is_found and below:
                is_found = self.harden(own | what_ifs * WHAT_IFS, below, wanted, patience)
        return is_found


@cython.final
cdef class PictureDesign(_LineDesign):
    def draft(self, int percent, methods, easier, bint what_ifs, int wanted, int patience, run):
        cdef int line, at, cell, palest = -1, darker = 0
        cdef int[5 * GREYS] greys
        cdef const int* members = self.members.items
        self.options, self.final_methods = 2, 1 << EVERY_FIT | 1 << BY_PACKING
        for cell in range(self.cells):
            self.saved[cell] = self.marks[cell] = <int>random_below(&self.seed, GREYS)
        for line in range(self.lines):  # a blur, so that the noise forms blots
            for at in range(self.first.items[line], self.first.items[line + 1]):
                self.marks[members[at]] += self.saved[members[max(at - 1, self.first.items[line])]]
                self.marks[members[at]] += self.saved[members[min(at + 1, self.first.items[line + 1] - 1)]]
        memset(greys, 0, sizeof(greys))
        for cell in range(self.cells):
            greys[self.marks[cell]] += 1
        while palest < 5 * GREYS - 1 and 100 * <int64_t>darker < <int64_t>percent * self.cells:
            palest += 1
            darker += greys[palest]
        for cell in range(self.cells):
            self.answer[cell] = IN_RUN if self.marks[cell] <= palest else IN_GAP
        for line in range(self.lines):
            self.read_clue(line)
            if not self.clue_of(line)[0]:
                at = <int>random_below(&self.seed, self.first.items[line + 1] - self.first.items[line])
                self.answer[members[self.first.items[line] + at]] = IN_RUN
        if not self.climb(STRETCH_METHODS, methods, easier, what_ifs, wanted, patience, run):
            return None
        return tuple([
            tuple([self.clue_of(line)[at + 1] for at in range(self.clue_of(line)[0])]) for line in range(self.lines)
        ])

    def retouched(self, shaded, int choices, run):
        cdef int cell, line, now
        shaded = frozenset(shaded)
        self.options = 2
        for cell in range(self.cells):
            self.answer[cell], self.saved[cell] = IN_RUN if cell in shaded else IN_GAP, False
        start_watch(&self.watch, run)
        with nogil:
            for line in range(self.lines):
                self.read_clue(line)
            now = self.doubt(1 << EVERY_FIT, -1)
            while now and not self.watch.stopped:
                self.keep()
                cell = self.best_change(now, choices)
                self.saved[cell] = True
                self.put(cell, self.answer[cell] ^ (IN_RUN | IN_GAP))
                now = self.doubt(1 << EVERY_FIT, cell)
        return [cell for cell in range(self.cells) if (self.answer[cell] == IN_RUN) != (cell in shaded)]

    cdef int best_change(self, int now, int choices) noexcept nogil:
        """Of the cells that `saved` does not flag; or where none helps, one to shade, so that the changes must end."""
        cdef int count = self.list_stuck(), best = self.stuck[0], at, cell, left
        for at in range(count):
            best = self.stuck[at] if self.answer[self.stuck[at]] == IN_GAP else best
        for at in range(min(choices, 4 * count)):
            cell = self.stuck[at] if at < count <= choices else self.near(self.stuck[random_below(&self.seed, count)])
            if not self.saved[cell] and not must_stop(&self.watch, 20 * self.cells):
                self.put(cell, self.answer[cell] ^ (IN_RUN | IN_GAP))
                left = self.doubt(1 << EVERY_FIT, cell)
                self.put(cell, self.answer[cell] ^ (IN_RUN | IN_GAP))
                if left < now:
                    best, now = cell, left
        return best

    cdef void read_clue(self, int line) noexcept nogil:
        cdef int* clue = self.clue_of(line)
        cdef int at, length = 0
        clue[0] = 0
        for at in range(self.first.items[line], self.first.items[line + 1]):
            length = length + 1 if self.answer[self.members.items[at]] == IN_RUN else 0
            if length:
                clue[0] += length == 1
                clue[clue[0]] = length

    cdef bint narrow(self, int line, int* cells, int size, int method) noexcept nogil:
        return narrow_stretches(self.clue_of(line) + 1, self.clue_of(line)[0], cells, size, method)

    cdef int other_option(self, int cell) noexcept nogil:
        """It leaves no line empty, and seldom makes a speck."""
        cdef int other = self.answer[cell] ^ (IN_RUN | IN_GAP), way, line, at
        cdef const int* members = self.members.items
        cdef bint is_at_rim = False
        for way in range(2):
            line = self.crossing[2 * cell + way]
            if other == IN_GAP and self.clue_of(line)[0] == self.clue_of(line)[1] == 1:
                return 0
            for at in range(self.first.items[line] + 1, self.first.items[line + 1]):
                if members[at - 1] == cell or members[at] == cell:
                    is_at_rim |= self.answer[members[at - 1]] != self.answer[members[at]]
        return other if is_at_rim or random_below(&self.seed, 8) == 0 else 0


@cython.final
cdef class SumsDesign(_LineDesign):
    def draft(self, methods, easier, bint what_ifs, int wanted, int patience, run):
        cdef int cell, line
        self.options, self.slack = DIGITS, 20
        memset(self.answer, 0, self.cells * sizeof(int))
        for cell in range(self.cells):
            self.answer[cell] = self.other_option(cell)
            if not self.answer[cell]:
                return None
        if not self.climb(SUM_METHODS, methods, easier, what_ifs, wanted, patience, run):
            return None
        return [self.clue_of(line)[0] for line in range(self.lines)]

    cdef void read_clue(self, int line) noexcept nogil:
        cdef int at, total = 0
        for at in range(self.first.items[line], self.first.items[line + 1]):
            total += lowest_bit(self.answer[self.members.items[at]]) + 1
        self.clue_of(line)[0] = total

    cdef bint narrow(self, int line, int* cells, int size, int method) noexcept nogil:
        return narrow_digit_sum(self.clue_of(line)[0], cells, size, DIGITS, method)

    cdef int other_option(self, int cell) noexcept nogil:
        """Mostly one that keeps its runs low or high, as such sums have few combinations."""
        cdef int way, line, at, used = 0
        for way in range(2):
            line = self.crossing[2 * cell + way]
            for at in range(self.first.items[line], self.first.items[line + 1]):
                used |= self.answer[self.members.items[at]]
        cdef uint64_t free = (1 << DIGITS) - 1 & ~used
        cdef int count = bit_count(free), lean = bit_count(used & 0b1111) - bit_count(used >> 5)
        if not count:
            return 0
        at = <int>min(random_below(&self.seed, count), random_below(&self.seed, count))
        for _ in range(at if lean + <int>random_below(&self.seed, 4) >= 2 else count - 1 - at):
            free = without_lowest(free)
        return 1 << lowest_bit(free)
