# Deduction and the choice of a guess for all lanes at once, in bitwise operations alone.
#
# A lane's whole state is 486 bits, indexed [chute][digit][box of the chute][triad of the box]: whether the digit may
# still be in that triad. The chutes are the three bands, then the three stacks. Each of the 486 is a word with one
# bit for every lane. Cells are not stored: a cell may hold a digit if its row triad and its column triad both may.

from vectors cimport LANE_WORDS, NO_LANES, Lanes

cdef enum:
    DIGIT_STEP = 9
    CHUTE_STEP = 81
    TRIADS = 486
    DIGIT_BITS = 4
    CHOICE_BITS = 7     # a digit, then a chute
    SCORE_BITS = 7


cdef struct Verdicts:
    Lanes failed
    Lanes changed


cdef struct Box:
    Lanes lines[9][6]   # by digit: its three row triads, then its three column triads
    Lanes loose[9]      # the digit has more than one cell
    Lanes taken[3][3]   # the cell is some digit's only one
    Lanes shared[3][3]  # the cell has more than one candidate


cdef inline Lanes two_of(Lanes a, Lanes b, Lanes c) noexcept nogil:
    return a & b | (a | b) & c


cdef inline Lanes blend(Lanes mask, Lanes where_set, Lanes elsewhere) noexcept nogil:
    return where_set & mask | elsewhere & ~mask


cdef inline void fit_chute(const Lanes* chute, int box, Lanes* fitting) noexcept nogil:
    """A digit's triads in this box that leave a different line to each of the chute's other boxes."""
    cdef const Lanes* one = chute + (box + 1) % 3 * 3
    cdef const Lanes* other = chute + (box + 2) % 3 * 3
    fitting[0] = chute[3 * box] & (one[1] & other[2] | one[2] & other[1])
    fitting[1] = chute[3 * box + 1] & (one[0] & other[2] | one[2] & other[0])
    fitting[2] = chute[3 * box + 2] & (one[0] & other[1] | one[1] & other[0])


cdef inline Lanes close_full_triad(Box* box, int line, int one, int other) noexcept nogil:
    """A triad that three digits must use takes no more. Returns the lanes in which four must."""
    cdef Lanes bound, once = NO_LANES, twice = NO_LANES, thrice = NO_LANES, too_often = NO_LANES
    cdef int digit
    for digit in range(9):
        bound = ~(box.lines[digit][one] | box.lines[digit][other])
        too_often |= thrice & bound
        thrice |= twice & bound
        twice |= once & bound
        once |= bound
    for digit in range(9):
        box.lines[digit][line] &= ~(thrice & (box.lines[digit][one] | box.lines[digit][other]))
    return too_often


cdef inline Lanes survey_cells(Box* box) noexcept nogil:
    """Fill in loose, taken and shared. Returns the lanes in which a cell has no digit, or must have two."""
    cdef Lanes once[3]
    cdef Lanes twice[3]
    cdef Lanes taken[3]
    cdef Lanes* lines
    cdef Lanes cell, failed = NO_LANES
    cdef int digit, row, col
    for digit in range(9):
        lines = box.lines[digit]
        box.loose[digit] = two_of(lines[0], lines[1], lines[2]) | two_of(lines[3], lines[4], lines[5])
    for row in range(3):
        for col in range(3):
            once[col] = twice[col] = taken[col] = NO_LANES
        for digit in range(9):
            for col in range(3):
                cell = box.lines[digit][row] & box.lines[digit][3 + col]
                twice[col] |= once[col] & cell
                once[col] |= cell
                cell &= ~box.loose[digit]
                failed |= taken[col] & cell
                taken[col] |= cell
        for col in range(3):
            failed |= ~once[col]
            box.shared[row][col] = twice[col]
            box.taken[row][col] = taken[col]
    return failed


cdef inline Lanes keep_triads(Lanes* triads, const Lanes* possible, const Lanes* needed) noexcept nogil:
    """Store the possible triads, less those that a needed one rules out. Returns the lanes that changed."""
    cdef Lanes kept, changed = NO_LANES
    cdef int line
    for line in range(3):
        kept = possible[line] & ~(needed[(line + 1) % 3] | needed[(line + 2) % 3])
        changed |= triads[line] ^ kept
        triads[line] = kept
    return changed


cdef inline Lanes apply_singles(const Box* box, int digit, Lanes* across, Lanes* down) noexcept nogil:
    """Keep a digit out of taken cells, and in any cell that has no other. Returns the lanes that changed."""
    cdef const Lanes* lines = box.lines[digit]
    cdef Lanes possible[6]
    cdef Lanes needed[6]
    cdef Lanes cell
    cdef int line, row, col
    for line in range(6):
        possible[line] = lines[line] & ~box.loose[digit]
        needed[line] = NO_LANES
    for row in range(3):
        for col in range(3):
            cell = lines[row] & lines[3 + col] & ~box.taken[row][col]
            possible[row] |= cell
            possible[3 + col] |= cell
            cell &= ~box.shared[row][col]
            needed[row] |= cell
            needed[3 + col] |= cell
    return keep_triads(across, possible, needed) | keep_triads(down, possible + 3, needed + 3)


cdef void narrow_box(Lanes* triads, unsigned band, unsigned stack, Verdicts* verdicts) noexcept nogil:
    cdef Lanes* across = triads + CHUTE_STEP * band
    cdef Lanes* down = triads + CHUTE_STEP * (3 + stack)
    cdef Lanes failed = NO_LANES, changed = NO_LANES
    cdef Box box
    cdef Py_ssize_t digit, line
    for digit in range(9):
        fit_chute(across + DIGIT_STEP * digit, stack, box.lines[digit])
        fit_chute(down + DIGIT_STEP * digit, band, box.lines[digit] + 3)
        for line in range(0, 6, 3):
            failed |= ~(box.lines[digit][line] | box.lines[digit][line + 1] | box.lines[digit][line + 2])
    for line in range(3):
        failed |= close_full_triad(&box, line, (line + 1) % 3, (line + 2) % 3)
        failed |= close_full_triad(&box, 3 + line, 3 + (line + 1) % 3, 3 + (line + 2) % 3)
    failed |= survey_cells(&box)
    across += 3 * stack
    down += 3 * band
    for digit in range(9):
        changed |= apply_singles(&box, digit, across + DIGIT_STEP * digit, down + DIGIT_STEP * digit)
    verdicts.failed |= failed
    verdicts.changed |= changed


cdef void sweep(Lanes* triads, Verdicts* verdicts) noexcept nogil:
    """Narrow each box once. A lane that neither fails nor changes has nothing left to deduce."""
    cdef unsigned box
    verdicts.failed = verdicts.changed = NO_LANES
    for box in range(9):
        narrow_box(triads, box // 3, box % 3, verdicts)


cdef inline Lanes add_bits(Lanes* total, Lanes a, Lanes b) noexcept nogil:
    """A full adder: adds to one bit of a total, and returns the carry."""
    cdef Lanes half = a ^ b, carry = a & b | half & total[0]
    total[0] ^= half
    return carry


cdef inline void set_number(Lanes* bits, int width, Lanes lanes, int number) noexcept nogil:
    cdef int place
    for place in range(width):
        bits[place] = bits[place] | lanes if number >> place & 1 else bits[place] & ~lanes


cdef inline Lanes rate_chute(const Lanes* chute, Lanes* score, Lanes* best_digit) noexcept nogil:
    """Returns the lanes in which a digit has a choice of triads here.

    The best digit is the first with just two ways to lie. The score counts spare triads; its top bit is set if no
    digit has just two ways.
    """
    cdef Lanes second[3]
    cdef Lanes third[3]
    cdef Lanes undecided, two_ways, twos, more_twos, carry, any_undecided = NO_LANES, any_two_ways = NO_LANES
    cdef const Lanes* triads
    cdef int digit, box, place
    for place in range(SCORE_BITS):
        score[place] = NO_LANES
    for place in range(DIGIT_BITS):
        best_digit[place] = NO_LANES
    for digit in range(9):
        for box in range(3):
            triads = chute + DIGIT_STEP * digit + 3 * box
            second[box] = two_of(triads[0], triads[1], triads[2])
            third[box] = triads[0] & triads[1] & triads[2]
        undecided = second[0] | second[1] | second[2]
        two_ways = undecided & ~(third[0] | third[1] | third[2])
        set_number(best_digit, DIGIT_BITS, undecided & ~any_undecided | two_ways & ~any_two_ways, digit)
        any_undecided |= undecided
        any_two_ways |= two_ways
        twos = add_bits(score, second[0], third[0])
        more_twos = add_bits(score, second[1], third[1])
        carry = add_bits(score + 1, twos, more_twos)
        twos = add_bits(score, second[2], third[2])
        carry = add_bits(score + 2, carry, add_bits(score + 1, twos, NO_LANES))
        for place in range(3, SCORE_BITS - 1):
            carry = add_bits(score + place, carry, NO_LANES)
    score[SCORE_BITS - 1] = ~any_two_ways
    return any_undecided


cdef Lanes choose_guesses(const Lanes* triads, Lanes* choice) noexcept nogil:
    """Set `choice` to the best digit of the chute with the lowest score. Returns the lanes that have any choice."""
    cdef Lanes lowest[SCORE_BITS]
    cdef Lanes score[SCORE_BITS]
    cdef Lanes digit[DIGIT_BITS]
    cdef Lanes undecided, better, found = NO_LANES
    cdef int chute, place
    for place in range(SCORE_BITS):
        lowest[place] = ~NO_LANES
    for place in range(CHOICE_BITS):
        choice[place] = NO_LANES
    for chute in range(6):
        undecided = rate_chute(triads + CHUTE_STEP * chute, score, digit)
        found |= undecided
        better = NO_LANES
        for place in range(SCORE_BITS):
            better = two_of(lowest[place], ~score[place], better)   # the borrow of score - lowest
        better &= undecided
        for place in range(SCORE_BITS):
            lowest[place] = blend(better, score[place], lowest[place])
        for place in range(DIGIT_BITS):
            choice[place] = blend(better, digit[place], choice[place])
        set_number(choice + DIGIT_BITS, CHOICE_BITS - DIGIT_BITS, better, chute)
    return found
