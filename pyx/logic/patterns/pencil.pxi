# The pencil marks of a Latin square, in which Sudoku's named patterns are spotted.
#
# A *candidate* is cell * side + value. A *house* holds every value once; the rows come first, then the columns. An
# *open set* is a cell, or a value in a house: one of its candidates is true. A pattern is a few open sets and a few
# candidates, from which some other candidates are false. It is kept in `records` as its sort, the number of its sets,
# those sets, the number of its candidates, and those.

cdef enum:  # the sorts of pattern, easiest first; engine/encoding.py has their names
    X_WING = 1
    SWORDFISH
    TURBOT_FISH
    XY_WING
    XYZ_WING
    UNIQUE_RECTANGLE
    W_WING
    FINNED_X_WING
    JELLYFISH
    COLOURING
    FINNED_SWORDFISH
    LAST_TRIPLE
    X_CHAIN
    XY_CHAIN
    ALTERNATING_CHAIN
    PATTERN_SORTS

cdef enum:
    MAX_PENCIL_SIDE = 25
    MAX_HOUSES = 3 * MAX_PENCIL_SIDE + 8


@cython.final
cdef class PencilGrid:
    cdef int first, side, house_count
    cdef bint can_swap
    cdef int[MAX_HOUSES][MAX_PENCIL_SIDE] houses
    cdef uint8_t* sees  # by pair of cells: whether they must differ

    def __cinit__(self, int first, int side, groups, bint can_swap):
        cdef int cells = side * side, cell, other, at
        if not (0 < first < MAX_VARIABLES and 0 < side <= MAX_PENCIL_SIDE):
            raise ValueError(f"patterns are for sides up to {MAX_PENCIL_SIDE}")
        self.first, self.side, self.can_swap = first, side, can_swap
        self.sees = <uint8_t*>allocate(cells * cells, 1)
        lines = [range(at * side, (at + 1) * side) for at in range(side)]
        lines += [range(at, cells, side) for at in range(side)]
        for group in dict.fromkeys(map(tuple, [*lines, *groups])):
            if not all([0 <= cell < cells for cell in group]):
                raise ValueError("a group has a cell that is off the board")
            for cell in group:
                for other in group:
                    self.sees[cell * cells + other] = cell != other
            if len(set(group)) == len(group) == side and self.house_count < MAX_HOUSES:
                for at in range(side):
                    self.houses[self.house_count][at] = group[at]
                self.house_count += 1

    def __dealloc__(self):
        free(self.sees)


cdef struct Pencil:
    Engine* e
    int first           # the variable of candidate 0
    int side
    int cells
    int house_count
    bint can_swap       # the solution is unique, and any grid that fits the houses and the givens is one
    const int* houses   # MAX_PENCIL_SIDE cells apart
    const uint8_t* sees
    uint32_t* marks     # by cell: its open values
    uint32_t* places    # by house * side + value: where in the house it is open
    uint32_t[PATTERN_SORTS] barren  # by sort of one value: the values that had none, and have not changed since
    int* unconfined     # by constraint: its slack when a confinement was last tried from it, and of what size
    Ints records
    int record          # the one being written
    Ints sets
    Ints nodes
    Ints scratch


cdef int attach_pencil(Pencil* p, Engine* e, PencilGrid grid, bint is_unique) except -1:
    if grid.first + grid.side * grid.side * grid.side > e.variables:
        raise ValueError("the pencil grid does not fit the model")
    p.e, p.first, p.side, p.cells = e, grid.first, grid.side, grid.side * grid.side
    p.house_count, p.houses, p.sees = grid.house_count, &grid.houses[0][0], grid.sees
    p.can_swap = grid.can_swap and is_unique
    p.marks = <uint32_t*>allocate(p.cells + p.house_count * p.side, sizeof(uint32_t))
    p.places = p.marks + p.cells
    p.unconfined = <int*>allocate(2 * e.constraint_count, sizeof(int))
    return 0


cdef void free_pencil(Pencil* p) noexcept nogil:
    free(p.marks)
    free(p.unconfined)
    free(p.records.items)
    free(p.sets.items)
    free(p.nodes.items)
    free(p.scratch.items)


cdef inline int house_cell(const Pencil* p, int house, int place) noexcept nogil:
    return p.houses[house * MAX_PENCIL_SIDE + place]


cdef inline bint cells_see(const Pencil* p, int cell, int other) noexcept nogil:
    return p.sees[cell * p.cells + other]


cdef inline int house_set(const Pencil* p, int house, int value) noexcept nogil:
    return p.cells + house * p.side + value


cdef inline int set_member(const Pencil* p, int open_set, int at) noexcept nogil:
    if open_set < p.cells:
        return open_set * p.side + at
    return house_cell(p, (open_set - p.cells) // p.side, at) * p.side + (open_set - p.cells) % p.side


cdef inline int candidate_literal(const Pencil* p, int candidate) noexcept nogil:
    return 2 * (p.first + candidate)


cdef void read_marks(Pencil* p) noexcept nogil:
    cdef int cell, value, house, place, sort
    cdef uint32_t marks, changed = 0
    cdef const int8_t* values = p.e.value + 2 * p.first
    for cell in range(p.cells):
        marks = 0
        for value in range(p.side):
            marks |= <uint32_t>(values[2 * (cell * p.side + value)] == 0) << value
        changed |= marks ^ p.marks[cell]
        p.marks[cell] = marks
    for sort in range(PATTERN_SORTS):
        p.barren[sort] &= ~changed
    memset(p.places, 0, p.house_count * p.side * sizeof(uint32_t))
    for house in range(p.house_count):
        for place in range(p.side):
            marks = p.marks[house_cell(p, house, place)]
            while marks:
                p.places[house * p.side + lowest_bit(marks)] |= 1u << place
                marks &= marks - 1
    p.e.work += 100 * p.cells * p.side


cdef inline void forget_confinements(Pencil* p) noexcept nogil:
    if p.unconfined != NULL:
        memset(p.unconfined, 0, 2 * p.e.constraint_count * sizeof(int))


cdef inline void forget_confinement(Pencil* p, int constraint) noexcept nogil:
    if p.unconfined != NULL:
        p.unconfined[2 * constraint + 1] = 0


cdef inline bint may_confine(Pencil* p, int constraint, int size) noexcept nogil:
    """In a Latin square, a new confinement shows from one of its groups that has lost a candidate. Notes the try."""
    if p.unconfined == NULL:
        return True
    cdef int* tried = p.unconfined + 2 * constraint
    if tried[0] == p.e.slack[constraint] and tried[1] >= size:
        return False
    tried[0], tried[1] = p.e.slack[constraint], size
    return True


cdef inline void begin_pattern(Pencil* p) noexcept nogil:
    p.sets.size = p.nodes.size = 0
    p.record = -1


cdef int strike(Pencil* p, int sort, int cell, int value) except -1 nogil:
    """Rule out a candidate, if it is open, by the pattern in `sets` and `nodes`."""
    cdef int literal = candidate_literal(p, cell * p.side + value)
    if p.e.value[literal] != 0:
        return 0
    if p.record < 0:
        p.record = p.records.size
        push(&p.records, sort)
        push(&p.records, p.sets.size)
        extend(&p.records, p.sets.items, p.sets.size)
        push(&p.records, p.nodes.size)
        extend(&p.records, p.nodes.items, p.nodes.size)
    assign(p.e, literal ^ 1, SPOTTED, p.record)  # no horizon is needed
    return 0


cdef inline bint sees_nodes(const Pencil* p, int cell) noexcept nogil:
    cdef int at
    for at in range(p.nodes.size):
        if not cells_see(p, cell, p.nodes.items[at] // p.side):
            return False
    return True


cdef int strike_seen(Pencil* p, int sort, int value) except -1 nogil:
    """One of `nodes`, which all have this value, is true. Gives whether that ruled anything out."""
    cdef int cell
    for cell in range(p.cells):
        if p.marks[cell] >> value & 1 and sees_nodes(p, cell):
            strike(p, sort, cell, value)
    return p.record >= 0
