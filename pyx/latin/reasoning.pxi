# What goes beyond singles: pairs, trials, and a search for a second answer.

cdef enum:
    SINGLES = 0
    PAIRS = 1
    SHORTEST_TRIAL = 2


cdef inline bint is_finished(const Square* s) noexcept nogil:
    cdef int cell
    for cell in range(s.cells):
        if s.marks[cell] != s.answer[cell]:
            return False
    return True


cdef inline bint confine_pairs(uint32_t* sets, int count) noexcept nogil:
    """Where two sets are the same two bits, take those from the others. Gives whether any were taken."""
    cdef int one, two, at
    cdef uint32_t taken = 0
    for one in range(count):
        if without_lowest(sets[one]) and not without_lowest(without_lowest(sets[one])):
            for two in range(one + 1, count):
                if sets[two] == sets[one]:
                    for at in range(count):
                        if at != one and at != two:
                            taken |= sets[at] & sets[one]
                            sets[at] &= ~sets[one]
    return taken != 0


cdef inline void transpose(const uint32_t* sets, uint32_t* turned, int count) noexcept nogil:
    cdef int at
    cdef uint64_t bits
    memset(turned, 0, count * sizeof(uint32_t))
    for at in range(count):
        bits = sets[at]
        while bits:
            turned[lowest_bit(bits)] |= <uint32_t>1 << at
            bits = without_lowest(bits)


cdef void use_pairs(Square* s) noexcept nogil:
    """Naked pairs, hidden pairs and X-wings."""
    cdef uint32_t[LONGEST_SIDE] marks, places
    cdef uint32_t[LONGEST_SIDE][LONGEST_SIDE] by_digit
    cdef const int* members
    cdef int family, unit, at, digit
    cdef bint has_gained
    s.watch.work_left -= 20 * s.cells
    for family in range(s.families):
        for unit in range(s.side):
            members = unit_cells(s, family, unit)
            for at in range(s.side):
                marks[at] = s.marks[members[at]]
            has_gained = confine_pairs(marks, s.side)
            transpose(marks, places, s.side)
            if confine_pairs(places, s.side) or has_gained:
                transpose(places, marks, s.side)
                for at in range(s.side):
                    strike(s, members[at], ~marks[at])
            for digit in range(s.side):
                by_digit[digit][unit] = places[digit]
        for digit in range(s.side if family != REGION else 0):
            if confine_pairs(by_digit[digit], s.side):
                for at in range(s.cells):
                    if not by_digit[digit][at // s.side] >> at % s.side & 1:
                        strike(s, s.members[family * s.cells + at], <uint32_t>1 << digit)


cdef bint use_trials(Square* s, int cell, int waves, bint denies) noexcept nogil:
    """Try each wrong digit in the cell, and with `denies` the lack of the right one."""
    cdef uint64_t digits = s.marks[cell] & ~(0 if denies else s.answer[cell])
    cdef uint32_t digit
    cdef int size = s.size
    cdef bint is_sound
    while digits:
        digit, digits = <uint32_t>(digits & -digits), without_lowest(digits)
        if digit == s.answer[cell]:
            strike(s, cell, digit)
        else:
            write(s, cell, digit)
        is_sound = propagate(s, waves)
        undo(s, size)
        if not is_sound:
            strike(s, cell, ~digit if digit == s.answer[cell] else digit)
            return True
    return False


cdef bint finishes(Square* s, int reach, bint is_sure, const Table* sums, int sum_count) noexcept nogil:
    """Reason on from the marks as they stand. The `sums` count from PAIRS up, and not within a trial.

    With `is_sure` it finds no more than the logic kernel would, and otherwise its trials find no less.
    """
    cdef int cell = 0, idle = 0, size, at, place
    cdef uint64_t lost
    cdef bint denies = not is_sure or reach > SHORTEST_TRIAL
    s.is_wary = is_sure and reach > SHORTEST_TRIAL
    while propagate(s, -1) and not is_finished(s):
        if reach == SINGLES or must_stop(&s.watch, s.cells):
            return False
        for at in range(sum_count):
            lost = unsupported(s, sums + at)
            for place in range(sums[at].size if lost else 0):
                strike(s, sums[at].cells[place], lane(lost, place))
        if not s.struck_count:
            use_pairs(s)
        if s.struck_count:
            idle = 0
            continue
        size = s.size
        for _ in range(s.cells if reach > PAIRS else 0):
            if idle == s.cells or must_stop(&s.watch, s.side):
                break
            while s.marks[cell] != s.answer[cell] and use_trials(s, cell, reach, denies) and propagate(s, -1):
                idle = 0
            cell, idle = cell + 1 if cell + 1 < s.cells else 0, idle + 1
        if s.size == size:
            return False
    return is_finished(s)


cdef bint find_another(Square* s, int* guesses) noexcept nogil:
    """Leave a second answer in the marks, if so many guesses find one."""
    cdef int cell, best = -1, fewest = LONGEST_SIDE + 1, size
    cdef uint32_t digit
    if not propagate(s, -1):
        return False
    for cell in range(s.cells):
        if not s.written[cell] and bit_count(s.marks[cell]) < fewest:
            best, fewest = cell, bit_count(s.marks[cell])
    if best < 0:
        return not is_finished(s)
    guesses[0] -= 1
    if guesses[0] < 0:
        return False
    size, digit = s.size, s.marks[best] & s.answer[best] or s.marks[best] & -s.marks[best]
    write(s, best, digit)  # the right digit first, so that the second answer differs in few cells
    if find_another(s, guesses):
        return True
    undo(s, size)
    strike(s, best, digit)
    return find_another(s, guesses)
