# Pencil marks with a trail, and propagation in waves: a wave acts only on what the one before it found.

cdef enum:
    LONGEST_SIDE = 32
    LANE = 16  # bits for a cell in a table's row
    LANES = 4
    ROW = 0  # the families of units
    COLUMN = 1
    REGION = 2


cdef struct Table:  # the ways of filling some cells
    int size
    int[LANES] cells
    int count
    uint64_t* rows
    bint is_due


cdef struct Change:
    uint32_t* place
    uint32_t old


cdef struct Square:
    int side, cells, families
    uint32_t every
    int[4] steps        # a step's opposite is its number ^ 2
    int* units          # by cell, three each: its place in each family
    int* members        # `side` cells for each unit of each family
    uint32_t* answer
    uint32_t* marks
    uint32_t* written
    uint32_t* signs     # a bit for each step to a larger neighbour, then one for each to a smaller
    uint32_t* wanted    # what this wave will write
    uint32_t* banned    # and strike
    int* is_struck
    int* struck         # the cells that lost marks in the last wave
    int* fresh          # those that were written in it
    int* touched        # those with anything wanted or banned
    int struck_count, fresh_count, touched_count
    int* cage_of        # by cell, where there are cages
    Table* cages
    Change* trail
    int size
    bint is_wary        # see `propagate`
    uint64_t seed
    Watch watch


cdef inline void change(Square* s, uint32_t* place, uint32_t value) noexcept nogil:
    s.trail[s.size] = Change(place, place[0])
    s.size += 1
    place[0] = value


cdef inline void undo(Square* s, int size) noexcept nogil:
    cdef int at
    for at in range(s.size - 1, size - 1, -1):
        s.trail[at].place[0] = s.trail[at].old
    for at in range(s.struck_count):
        s.is_struck[s.struck[at]] = False
    s.size, s.struck_count, s.fresh_count = size, 0, 0


cdef inline void wake(Square* s, int cell) noexcept nogil:
    s.struck[s.struck_count] = cell
    s.struck_count += not s.is_struck[cell]
    s.is_struck[cell] = True


cdef inline void strike(Square* s, int cell, uint32_t digits) noexcept nogil:
    if s.marks[cell] & digits:
        change(s, s.marks + cell, s.marks[cell] & ~digits)
        wake(s, cell)


cdef inline void write(Square* s, int cell, uint32_t digits) noexcept nogil:
    if digits & ~s.written[cell]:
        change(s, s.written + cell, s.written[cell] | digits)
        s.fresh[s.fresh_count] = cell
        s.fresh_count += 1


cdef inline void plan(Square* s, int cell, uint32_t wanted, uint32_t banned) noexcept nogil:
    if wanted | banned:
        s.touched[s.touched_count] = cell
        s.touched_count += not (s.wanted[cell] | s.banned[cell])
        s.wanted[cell] |= wanted
        s.banned[cell] |= banned


cdef inline const int* unit_cells(const Square* s, int family, int unit) noexcept nogil:
    return s.members + family * s.cells + unit * s.side


cdef inline uint64_t unsupported(const Square* s, const Table* table) noexcept nogil:
    """The marks that no row of the table has, a lane for each cell."""
    cdef uint64_t marks = 0, kept = 0
    cdef int at
    for at in range(table.size):
        marks |= <uint64_t>s.marks[table.cells[at]] << LANE * at
    for at in range(table.count):
        kept |= table.rows[at] & -<uint64_t>(table.rows[at] & ~marks == 0)
    return marks & ~kept


cdef inline uint32_t lane(uint64_t row, int at) noexcept nogil:
    return row >> LANE * at & (1 << LANE) - 1


cdef inline bint plan_clues(Square* s, int cell) noexcept nogil:
    cdef uint64_t signs = s.signs[cell], marks = s.marks[cell], lost
    cdef uint32_t banned
    cdef int way, other, at
    cdef Table* cage
    while signs:
        way, signs = lowest_bit(signs), without_lowest(signs)
        other = cell + s.steps[way & 3]
        banned = <uint32_t>(marks ^ marks - 1 if way < 4 else -(<uint64_t>1 << highest_bit(marks)))
        if not s.marks[other] & ~banned:
            return False
        plan(s, other, 0, s.marks[other] & banned)
    if s.cages != NULL and s.cages[s.cage_of[cell]].is_due:
        cage = &s.cages[s.cage_of[cell]]
        cage.is_due, lost = False, unsupported(s, cage)
        if lane(lost, 0) == s.marks[cage.cells[0]]:
            return False
        for at in range(cage.size if lost else 0):
            plan(s, cage.cells[at], 0, lane(lost, at))
    return True


cdef inline bint plan_wave(Square* s) noexcept nogil:
    """What follows from the marks that were struck. False means that something is broken."""
    cdef uint64_t[3] due = [0, 0, 0]
    cdef uint32_t once, twice, done, marks
    cdef const int* members
    cdef int at, cell, family
    for at in range(s.struck_count):
        cell = s.struck[at]
        if not s.marks[cell]:
            return False
        for family in range(3):
            due[family] |= <uint64_t>1 << s.units[3 * cell + family]
        if s.cages != NULL:
            s.cages[s.cage_of[cell]].is_due = True
    for at in range(s.struck_count):
        cell = s.struck[at]
        s.is_struck[cell] = False
        if not without_lowest(s.marks[cell]):
            plan(s, cell, s.marks[cell] & ~s.written[cell], 0)
        if not plan_clues(s, cell):
            return False
    s.struck_count = 0
    for family in range(s.families):
        while due[family]:
            members, due[family] = unit_cells(s, family, lowest_bit(due[family])), without_lowest(due[family])
            once = twice = done = 0
            for at in range(s.side):
                marks = s.marks[members[at]]
                once, twice, done = once | marks, twice | once & marks, done | s.written[members[at]]
            if once != s.every:
                return False
            once &= ~(twice | done)
            for at in range(s.side if once else 0):
                plan(s, members[at], s.marks[members[at]] & once, 0)
    return True


cdef inline bint clear_round_fresh(Square* s, bint is_last) noexcept nogil:
    """The last wave of a trial only looks for a clash, which must be between two fresh digits."""
    cdef const int* members
    cdef const int* units
    cdef const int* others
    cdef uint32_t digit
    cdef uint64_t holders
    cdef int index, at, cell, family
    for index in range(s.fresh_count):
        cell = s.fresh[index]
        digit, units = s.written[cell], s.units + 3 * cell
        if without_lowest(digit) or not s.marks[cell] & digit:
            return False
        for at in range(index):
            if s.written[s.fresh[at]] == digit:
                others = s.units + 3 * s.fresh[at]
                for family in range(s.families):
                    if others[family] == units[family]:
                        return False
    for index in range(0 if is_last else s.fresh_count):
        cell = s.fresh[index]
        digit = s.written[cell]
        strike(s, cell, ~digit)
        s.marks[cell] = 0  # so that it is no holder
        for family in range(s.families):
            members, holders = unit_cells(s, family, s.units[3 * cell + family]), 0
            for at in range(s.side):
                holders |= <uint64_t>(s.marks[members[at]] & digit != 0) << at
            while holders:
                strike(s, members[lowest_bit(holders)], digit)
                holders = without_lowest(holders)
        s.marks[cell] = digit
    return True


cdef bint propagate(Square* s, int waves) noexcept nogil:
    """Through so many waves, or to the end for -1. After False, only `undo` makes sense.

    Where a clue strikes a digit that the same wave writes, the logic kernel may not notice until the next. So a wary
    trial overlooks that in its last wave.
    """
    cdef bint is_sound = True
    cdef uint32_t noticed
    cdef int at, cell
    while waves and is_sound and (s.struck_count or s.fresh_count):
        s.watch.work_left -= 4 * s.side * (s.struck_count + s.fresh_count)
        waves -= 1
        is_sound = plan_wave(s) and clear_round_fresh(s, waves == 0)
        s.fresh_count, noticed = 0, 0 if s.is_wary and not waves else s.every
        for at in range(s.touched_count):
            cell = s.touched[at]
            is_sound &= not s.banned[cell] & (s.wanted[cell] & noticed | s.written[cell])
            if is_sound and waves:
                strike(s, cell, s.banned[cell])
                write(s, cell, s.wanted[cell])
            s.wanted[cell] = s.banned[cell] = 0
        s.touched_count = 0
    return is_sound


cdef inline void shuffle(Square* s, int* items, int count) noexcept nogil:
    cdef int last, other
    for last in range(count - 1, 0, -1):
        other = random_below(&s.seed, last + 1)
        items[last], items[other] = items[other], items[last]


cdef class _Design:
    cdef Square s

    def __cinit__(self, int side, digits, regions, uint64_t seed, *_):
        cdef Square* s = &self.s
        cdef int[3 * LONGEST_SIDE] sizes
        cdef int cell, family, unit, digit, cells = side * side
        if not 1 < side <= LONGEST_SIDE or len(digits) != cells or len(regions) not in (0, cells):
            raise ValueError(f"a side is from 2 to {LONGEST_SIDE}, and each cell needs a digit")
        s.side, s.cells, s.families, s.seed = side, cells, 3 if regions else 2, seed
        s.every, s.steps = <uint32_t>((<uint64_t>1 << side) - 1), [-side, 1, side, -1]
        s.trail = <Change*>allocate(cells * (2 * side + 8), sizeof(Change))
        s.answer = <uint32_t*>allocate(6 * cells, sizeof(uint32_t))
        s.marks, s.written, s.signs = s.answer + cells, s.answer + 2 * cells, s.answer + 3 * cells
        s.wanted, s.banned = s.answer + 4 * cells, s.answer + 5 * cells
        s.units = <int*>allocate(11 * cells + 2, sizeof(int))
        s.members, s.is_struck, s.cage_of = s.units + 3 * cells, s.units + 6 * cells, s.units + 7 * cells
        s.fresh, s.struck, s.touched = s.units + 8 * cells, s.units + 9 * cells, s.units + 10 * cells + 1
        memset(sizes, 0, sizeof(sizes))
        for cell in range(cells):
            digit = digits[cell]
            if not 0 < digit <= side:
                raise ValueError(f"{digit} is not a digit of this square")
            s.answer[cell], s.marks[cell] = <uint32_t>1 << digit - 1, s.every
            for family in range(s.families):
                unit = cell // side if family == ROW else cell % side if family == COLUMN else regions[cell]
                if not 0 <= unit < side or sizes[family * side + unit] == side:
                    raise ValueError("the regions are numbered from 0, and are as large as the rows")
                s.units[3 * cell + family] = unit
                s.members[family * cells + unit * side + sizes[family * side + unit]] = cell
                sizes[family * side + unit] += 1

    def __dealloc__(self):
        free(self.s.trail)
        free(self.s.answer)
        free(self.s.units)
