# Rectangles that each hold one clue: the model that chooses among them, and random tilings for new puzzles.
#
# A cell is row * cols + col, and a rectangle is its first cell and its last.

cdef enum:
    ANY_NUMBER = -1
    TOO_LARGE = 1 << 25  # for any number that nothing could meet
    LONGEST_SIDE = 4096


cdef int read_clues(Ints* numbers, int cols, clues) except -1:
    """0 for None, and ANY_NUMBER for a clue that is no int. Gives the number of rows."""
    for clue in clues:
        if type(clue) is not int:
            push(numbers, 0 if clue is None else ANY_NUMBER)
        else:
            push(numbers, clue if 0 < clue < TOO_LARGE else TOO_LARGE)
    if not 0 < cols <= LONGEST_SIDE or numbers.size % cols or not 0 < numbers.size // cols <= LONGEST_SIDE:
        raise ValueError("the clues do not fill whole rows")
    return numbers.size // cols


cdef inline int clues_within(const int* before, int cols, int top, int left, int height, int width) noexcept nogil:
    """`before` has, for each corner of a cell, the number of clues above it and to its left."""
    cdef const int* upper = before + top * (cols + 1) + left
    cdef const int* lower = upper + height * (cols + 1)
    return lower[width] - lower[0] - upper[width] + upper[0]


cdef int list_rectangles(Ints* found, const int* before, int rows, int cols, int cell, int area) except -1:
    """Push those of this area that hold the cell and no other clue."""
    cdef int row = cell // cols, col = cell % cols, height, width, top, left, size
    for height in range(1, 1 + (rows if area == ANY_NUMBER else min(rows, area))):
        if area != ANY_NUMBER and area % height:
            continue
        for top in range(max(0, row - height + 1), min(row, rows - height) + 1):
            width = 1 if area == ANY_NUMBER else area // height
            while width <= cols:
                size = found.size
                for left in range(max(0, col - width + 1), min(col, cols - width) + 1):
                    if clues_within(before, cols, top, left, height, width) == 1:
                        push(found, top * cols + left)
                        push(found, (top + height - 1) * cols + left + width - 1)
                if found.size > 2 * MAX_VARIABLES:
                    raise ModelTooLarge("too many variables")
                if area != ANY_NUMBER or found.size == size:
                    break
                width += 1
    return 0


cdef int list_covers(const Ints* corners, int cols, int* starts, int* literals, int first) except -1:
    """A counting sort of the rectangles by the cells that they cover. The first pass has no `literals`."""
    cdef int at, start, cell, width, entries = 0
    for at in range(corners.size // 2):
        start = corners.items[2 * at]
        width = (corners.items[2 * at + 1] - start) % cols + 1
        while start <= corners.items[2 * at + 1]:
            for cell in range(start, start + width):
                if literals == NULL:
                    starts[cell + 2] += 1
                else:
                    literals[starts[cell + 1]] = 2 * (first + at)
                    starts[cell + 1] += 1
            start, entries = start + cols, entries + width
        if entries > MAX_ENTRIES // 2:
            raise ModelTooLarge("too many constraints")
    return entries


cdef list add_rectangles(Model model, clue_rule, other_rule, int cols, clues):
    cdef Ints areas = Ints(NULL, 0, 0), corners = Ints(NULL, 0, 0)
    cdef Counter at_clue = counter_of(model, clue_rule), elsewhere = counter_of(model, other_rule)
    cdef int* before = NULL
    cdef int* starts
    cdef int* literals = NULL
    cdef int rows, cell, corner, first = model.traits.size
    try:
        rows = read_clues(&areas, cols, clues)
        before = <int*>allocate((rows + 1) * (cols + 1) + areas.size + 2, sizeof(int))
        starts = before + (rows + 1) * (cols + 1)
        for cell in range(areas.size):
            corner = cell + cell // cols + cols + 2
            before[corner] = before[corner - 1] + before[corner - cols - 1] - before[corner - cols - 2]
            before[corner] += areas.items[cell] != 0
        for cell in range(areas.size):
            if areas.items[cell]:
                list_rectangles(&corners, before, rows, cols, cell, areas.items[cell])
        model.add_variables(corners.size // 2, ANSWER | MARKED_TRUE | LIKELY)
        literals = <int*>allocate(1 + list_covers(&corners, cols, starts, NULL, first), sizeof(int))
        for cell in range(areas.size):
            starts[cell + 2] += starts[cell + 1]
        list_covers(&corners, cols, starts, literals, first)
        for cell in range(areas.size):
            add_count(
                model, &at_clue if areas.items[cell] else &elsewhere, cell,
                literals + starts[cell], starts[cell + 1] - starts[cell], 1, 1, TRUE,
            )
        return [corners.items[corner] for corner in range(corners.size)]
    finally:
        free(areas.items)
        free(corners.items)
        free(before)
        free(literals)


cdef bint is_lone(const uint8_t* taken, int rows, int cols, int row, int col) noexcept nogil:
    cdef int cell = row * cols + col
    return 0 <= row < rows and 0 <= col < cols and not taken[cell] and (
        (row == 0 or taken[cell - cols]) and (row == rows - 1 or taken[cell + cols])
        and (col == 0 or taken[cell - 1]) and (col == cols - 1 or taken[cell + 1])
    )


cdef inline void take_rectangle(uint8_t* taken, int cols, int first, int last, bint is_taken) noexcept nogil:
    cdef int width = (last - first) % cols + 1
    while first <= last:
        memset(taken + first, is_taken, width)
        first += cols


cdef int random_corner(const uint8_t* taken, int rows, int cols, int first, int largest, uint64_t* random) noexcept:
    """The last cell of a free rectangle of two cells or more. Blocks are favoured, or strips would outnumber them."""
    cdef int widest = cols - first % cols, total = 0, last = first, height, width, start, weight
    for height in range(1, rows - first // cols + 1):
        start, width = first + (height - 1) * cols, 0
        while width < widest and (width + 1) * height <= largest and not taken[start + width]:
            width += 1
            weight = min(height, width, 3) if height * width > 1 else 0
            total += weight * weight
            if weight and <int>random_below(random, total) < weight * weight:
                last = start + width - 1
        widest = width
    return last


cdef bint strands_a_cell(const uint8_t* taken, int rows, int cols, int first, int last) noexcept nogil:
    cdef int top = first // cols, left = first % cols, bottom = last // cols, right = last % cols, at
    for at in range(left, right + 1):
        if is_lone(taken, rows, cols, bottom + 1, at):
            return True
    for at in range(top, bottom + 1):
        if is_lone(taken, rows, cols, at, left - 1) or is_lone(taken, rows, cols, at, right + 1):
            return True
    return False


def rectangle_tiling(int rows, int cols, int largest, kept, uint64_t seed):
    cdef int first, last, width, place
    if not (0 < rows <= LONGEST_SIDE and 0 < cols <= LONGEST_SIDE):
        raise ValueError("the board is empty or too large")
    cdef uint8_t* taken = <uint8_t*>allocate(rows * cols, 1)
    tiling = list(kept)
    try:
        for first, last, _, _ in tiling:
            if not (0 <= first <= last < rows * cols and first % cols <= last % cols):
                raise ValueError("a rectangle is off the board")
            take_rectangle(taken, cols, first, last, True)
        for first in range(rows * cols):
            if taken[first]:
                continue
            for place in range(20):
                last = random_corner(taken, rows, cols, first, largest, &seed)
                take_rectangle(taken, cols, first, last, True)
                if last > first and not strands_a_cell(taken, rows, cols, first, last):
                    break
                take_rectangle(taken, cols, first, last, False)
            else:
                if rows * cols < 400:  # a larger board would seldom come out with no lone cell at all
                    return None
                take_rectangle(taken, cols, first, last, True)
            width = (last - first) % cols + 1
            area = width * ((last - first) // cols + 1)
            place = random_below(&seed, area)
            tiling.append((first, last, first + place // width * cols + place % width, area))
        return tiling
    finally:
        free(taken)
