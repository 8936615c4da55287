# One puzzle at a time, depth first. This search alone decides which of several solutions is the first.
#
# A digit's candidates are three 27-bit words, one a band, with bit 9 * row + column. Within a band the digit takes
# one triad of each row and box, which is one of six permutations: a table keeps the cells that some permutation
# uses, and the same test on the columns covers the stacks. That finds all hidden singles and locked candidates.
# Each level of the search owns a copy of the board, so nothing is undone.

cdef enum:
    WHOLE_BAND = 0x7FFFFFF
    FIRST_COLUMN = 0x40201
    FIRST_BOX = 0x1C0E07
    NANOSECONDS_A_BOARD = 300


cdef struct Board:
    uint32_t places[3][9]   # [band][digit]
    uint32_t unsettled[3]   # cells whose digit has not yet been struck from the others' places
    uint32_t changed        # digits to look at again


cdef uint8_t TRIADS_OF_ROW[512]
cdef uint32_t USABLE_CELLS[512]     # by a band's triads: the cells of those that are in some permutation
cdef uint32_t CERTAIN_CELLS[512]    # and of those that are in every one
cdef uint32_t LONE_COLUMNS[512]     # by a band's columns: the cells of those that are alone in their box
cdef uint32_t BAND_PEERS[27]


cdef void fill_band_tables() noexcept:
    cdef uint32_t bits, cells, columns
    cdef int first, second, third, box, cell
    for bits in range(512):
        CERTAIN_CELLS[bits] = WHOLE_BAND
        for first in range(3):
            for second in range(3):
                third = 3 - first - second
                if first != second and bits >> first & bits >> (3 + second) & bits >> (6 + third) & 1:
                    cells = 7 << 3 * first | 7 << (9 + 3 * second) | 7 << (18 + 3 * third)
                    USABLE_CELLS[bits] |= cells
                    CERTAIN_CELLS[bits] &= cells
        for box in range(3):
            columns = bits & 7 << 3 * box
            TRIADS_OF_ROW[bits] |= (columns != 0) << box
            if bit_count(columns) == 1:
                LONE_COLUMNS[bits] |= columns * FIRST_COLUMN
    for cell in range(27):
        BAND_PEERS[cell] = (511 << cell // 9 * 9 | FIRST_BOX << cell % 9 // 3 * 3) & ~(1 << cell)


fill_band_tables()


cdef inline uint32_t triads_of(uint32_t cells) noexcept nogil:
    return TRIADS_OF_ROW[cells & 511] | TRIADS_OF_ROW[cells >> 9 & 511] << 3 | TRIADS_OF_ROW[cells >> 18] << 6


cdef inline uint32_t columns_of(uint32_t cells) noexcept nogil:
    return (cells | cells >> 9 | cells >> 18) & 511


cdef inline uint32_t next_in_box(uint32_t columns) noexcept nogil:
    return columns >> 1 & 0o333 | columns << 2 & 0o444


cdef inline uint32_t columns_left_by(uint32_t one, uint32_t other) noexcept nogil:
    """The columns that a band can use while the two other bands, which have these, each get a different one."""
    return next_in_box(one & next_in_box(other) | other & next_in_box(one))


cdef inline bint narrow_digit(Board* board, int digit) noexcept nogil:
    """Apply the rules for one digit, and take the cells that it must have from the others. False if it cannot fit."""
    cdef uint32_t places[3]
    cdef uint32_t triads[3]
    cdef uint32_t columns[3]
    cdef uint32_t won[3]
    cdef uint32_t allowed, narrowed = 1, lost
    cdef int band, other
    for band in range(3):
        places[band] = board.places[band][digit]
    while narrowed:
        for band in range(3):
            triads[band] = triads_of(places[band])
            places[band] &= USABLE_CELLS[triads[band]]
            columns[band] = columns_of(places[band])
        narrowed = 0
        for band in range(3):
            allowed = columns_left_by(columns[(band + 1) % 3], columns[(band + 2) % 3])
            narrowed |= columns[band] & ~allowed
            places[band] &= allowed * FIRST_COLUMN
    if not places[0]:   # an empty band has emptied the others
        return False
    for band in range(3):
        won[band] = CERTAIN_CELLS[triads[band]] & LONE_COLUMNS[columns[band]] & board.unsettled[band]
    if won[0] | won[1] | won[2]:
        for other in range(9):
            lost = 0
            for band in range(3):
                lost |= board.places[band][other] & won[band]
                board.places[band][other] &= ~won[band]
            board.changed |= (lost != 0) << other
    for band in range(3):
        board.unsettled[band] &= ~won[band]
        board.places[band][digit] = places[band]
    board.changed &= ~(1 << digit)
    return True


cdef inline void place(Board* board, int band, int cell, int digit) noexcept nogil:
    """Leave the digit no other place in the cell's row and box. narrow_digit does the rest."""
    board.places[band][digit] &= ~BAND_PEERS[cell]
    board.changed |= 1 << digit


cdef inline uint32_t digits_at(const Board* board, int band, int cell) noexcept nogil:
    cdef uint32_t digits = 0
    cdef int digit
    for digit in range(9):
        digits |= (board.places[band][digit] >> cell & 1) << digit
    return digits


cdef bint narrow_board(Board* board, uint32_t* pairs) noexcept nogil:
    """Deduce until nothing changes, and set `pairs` to the cells with two candidates. False on a contradiction."""
    cdef uint32_t once, twice, thrice, singles, digits
    cdef int band, cell, digit = 0
    while True:
        while board.changed:
            # Taking the digits in turn lets each gather more changes before it is looked at again.
            digit = lowest_bit((board.changed | board.changed << 9) >> digit << digit)
            digit -= 9 if digit >= 9 else 0
            if not narrow_digit(board, digit):
                return False
        for band in range(3):
            once = twice = thrice = 0
            for digit in range(9):
                thrice |= twice & board.places[band][digit]
                twice |= once & board.places[band][digit]
                once |= board.places[band][digit]
            pairs[band] = twice & ~thrice
            singles = board.unsettled[band] & ~twice
            while singles:
                cell = lowest_bit(singles)
                singles &= singles - 1
                digits = digits_at(board, band, cell)
                if not digits:
                    return False
                place(board, band, cell, lowest_bit(digits))
        if not board.changed:
            return True


cdef int cell_to_guess(const Board* board, const uint32_t* pairs) noexcept nogil:
    """The pair with the most unsettled peers, or else a cell with the fewest candidates."""
    cdef uint32_t cells
    cdef uint64_t elsewhere
    cdef int band, cell, score, best = 0
    cdef bint has_pairs = pairs[0] | pairs[1] | pairs[2] != 0
    for band in range(3):
        cells = pairs[band] if has_pairs else board.unsettled[band]
        elsewhere = board.unsettled[(band + 1) % 3] | <uint64_t>board.unsettled[(band + 2) % 3] << 27
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            if has_pairs:
                score = bit_count(board.unsettled[band] & BAND_PEERS[cell])
                score += bit_count(elsewhere >> cell % 9 & 0x201008040201ULL)
            else:
                score = 9 - bit_count(digits_at(board, band, cell))
            best = max(best, score << 7 | (127 - 27 * band - cell))
    return 127 - (best & 127)


cdef void set_givens(Board* board, const uint8_t* givens) noexcept nogil:
    cdef uint32_t given[10]
    cdef uint32_t barred[10]
    cdef int band, cell, digit
    for band in range(3):
        for digit in range(10):
            given[digit] = barred[digit] = 0
        for cell in range(27):
            digit = givens[27 * band + cell]
            given[digit] |= 1 << cell
            barred[digit] |= BAND_PEERS[cell]
        for digit in range(9):
            board.places[band][digit] = (given[0] | given[digit + 1]) & ~barred[digit + 1]
        board.unsettled[band] = WHOLE_BAND
    board.changed = 511


cdef void read_board(const Board* board, uint8_t* solution) noexcept nogil:
    cdef uint32_t cells
    cdef int band, digit
    for band in range(3):
        for digit in range(9):
            cells = board.places[band][digit]
            while cells:
                solution[27 * band + lowest_bit(cells)] = digit + 1
                cells &= cells - 1


cdef int64_t search_bands(const uint8_t* givens, int64_t limit, uint8_t* solution, Effort* effort) noexcept nogil:
    """Count up to `limit`, which is at least 1, and write the first solution if there is one."""
    cdef Board boards[82]   # each guess settles a cell
    cdef Board* board = boards
    cdef uint32_t pairs[3]
    cdef int64_t count = 0
    cdef int band, cell, digit
    set_givens(board, givens)
    while not must_stop(&effort.watch, NANOSECONDS_A_BOARD):
        if narrow_board(board, pairs):
            if board.unsettled[0] | board.unsettled[1] | board.unsettled[2]:
                effort.guesses += 1
                cell = cell_to_guess(board, pairs)
                band, cell = cell // 27, cell % 27
                digit = lowest_bit(digits_at(board, band, cell))
                board[1] = board[0]
                board.places[band][digit] &= ~(1 << cell)
                board.changed = 1 << digit
                board += 1
                place(board, band, cell, digit)
                continue
            if count == 0:
                read_board(board, solution)
            count += 1
        if count == limit or board == boards:
            break
        board -= 1
    return count
