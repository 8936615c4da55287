# The drawing on which a hint argues. By itself it only follows routes: from one placed number to the next, through
# empty cells, never straight back, and along every link that is drawn. Whatever else it could conclude it only offers,
# so that each conclusion which is taken up can be told.

cdef int check_cell(const Path* path, int cell) except -1:
    if not is_open(&path.board, cell):
        raise ValueError("the cell must be open")
    return 0


cdef int check_number(const Path* path, int number) except -1:
    if not 0 <= number < path.total:
        raise ValueError("the number is out of range")
    return 0


cdef int keep_numbers(Path* path, int cell, numbers) except -1:
    cdef int number
    check_cell(path, cell)
    memset(path.scratch, 0, 8 * path.words)
    for number in numbers:
        check_number(path, number)
        path.scratch[number >> 6] |= bit(number & 63)
    narrow(path, cell, path.scratch)
    return 0


cdef class Sketch:
    """Each change returns False at a contradiction, or if the run is stopped; only `undo` may follow that.

    One whose routes `may_turn_back` shows what distances alone allow, and is only to be read.
    """

    cdef Path path
    cdef object run

    def __cinit__(self, tuple shape, bytes clues, run, bint may_turn_back=False):
        cdef Path* path = &self.path
        cdef int32_t* cell_of = NULL
        self.run = run
        open_path(path, shape, run)
        path.is_sketch = True
        path.stamps = <uint32_t*>allocate((path.board.size + 1) * path.stride, 4)
        try:
            cell_of = <int32_t*>allocate(path.total, 4)
            read_cells(path, clues, cell_of, False)
            with nogil:
                set_clues(path, cell_of, DISTANCES if may_turn_back else LINKS)
                revise_queue(path, ~0U)
        finally:
            free(cell_of)
        new_epoch(path)

    def __dealloc__(self):
        close_path(&self.path)

    def save(self):
        """A point for `undo`. The start is 0."""
        new_epoch(&self.path)
        return self.path.trail_length

    def undo(self, size_t point):
        rub_out(&self.path, point)

    @property
    def failed_at(self):
        """The cell of the last contradiction."""
        return self.path.failed_at

    cdef bint follow(self) except -1:
        cdef bint is_sound
        with nogil:
            is_sound = revise_queue(&self.path, ~0U)
        if self.path.out_of_memory:
            raise MemoryError()
        return is_sound

    def keep(self, int cell, numbers):
        keep_numbers(&self.path, cell, numbers)
        return self.follow()

    def place(self, int cell, int number):
        check_cell(&self.path, cell)
        check_number(&self.path, number)
        enter(&self.path, cell, number)
        return self.follow()

    def join(self, int cell, others):
        """Draw links from a cell to some of its neighbours."""
        cdef Path* path = &self.path
        cdef int direction
        check_cell(path, cell)
        for direction in range(path.board.directions):
            if (path.board.moves[cell] & ~must_link(path, cell)) >> direction & 1:
                if cell + path.board.offset[direction] in others:
                    if not may_link(path, cell) >> direction & 1:
                        return fail(path, cell)
                    settle_link(path, cell, direction, True)
        enqueue(path, cell)
        return self.follow()

    def numbers(self, int cell):
        cdef int word
        cdef uint64_t rest
        check_cell(&self.path, cell)
        found = []
        for word in range(self.path.words):
            rest = row_of(&self.path, cell)[word]
            while rest:
                found.append(64 * word + lowest_bit(rest))
                rest = without_lowest(rest)
        return found

    def places(self, int number):
        """The empty cells that can hold a number."""
        cdef Path* path = &self.path
        cdef int cell
        check_number(path, number)
        return sorted([cell for cell in path.free_cells[:path.free_count] if has(row_of(path, cell), number)])

    cdef tuple beside(self, int cell, unsigned directions):
        cdef int direction
        cdef const int* offset = self.path.board.offset
        found = [cell + offset[direction] for direction in range(MAX_DIRECTIONS) if directions >> direction & 1]
        return tuple(sorted(found))

    def ways(self, int cell):
        """The neighbours that a cell may be joined to, those that it must, and those that it is."""
        check_cell(&self.path, cell)
        cdef unsigned may = may_link(&self.path, cell), drawn = must_link(&self.path, cell)
        cdef unsigned forced = drawn | forced_link(&self.path, cell)
        return self.beside(cell, may), self.beside(cell, forced), self.beside(cell, drawn)

    def forced_links(self):
        """Each cell that must be joined to more neighbours than it is, with those. A link that ends on two decided
        cells says nothing."""
        cdef Path* path = &self.path
        cdef int cell, direction
        cdef unsigned new
        found = []
        for cell in range(path.board.size):
            new = forced_link(path, cell) & ~must_link(path, cell)
            if new and only_one_of(path, row_of(path, cell)) >= 0:
                for direction in range(MAX_DIRECTIONS):
                    if new >> direction & 1 and only_one_of(path, row_of(path, cell) + path.row_offset[direction]) >= 0:
                        new ^= 1 << direction
            if new:
                found.append((cell, self.beside(cell, new)))
        return found

    def singles(self):
        """(Cell, number) where the number has no other cell, or the cell no other number."""
        cdef Path* path = &self.path
        cdef uint64_t* lone = path.scratch + path.words
        cdef uint64_t* row
        cdef int cell, word, number
        find_lone_numbers(path, path.scratch, lone)
        found = []
        for cell in path.free_cells[:path.free_count]:
            row = row_of(path, cell)
            number = only_one_of(path, row)
            for word in range(path.words):
                if row[word] & lone[word]:
                    number = 64 * word + lowest_bit(row[word] & lone[word])
            if number >= 0:
                found.append((cell, number))
        return sorted(found)

    def unfold(self):
        """Draw all that the sketch offers, and all that follows."""
        cdef bint is_sound
        with nogil:
            is_sound = not unfold(&self.path)
        return self.follow() and is_sound

    def forks(self, int wanted, int widest, bytes solution=None):
        """The best forks of an unfolded sketch, each as its options: (cell, number, whether it fails by itself).

        The options that a `solution` takes are not tried.
        """
        cdef Path* path = &self.path
        cdef Ranking ranking
        cdef Fork fork
        cdef Option option
        if not 0 < wanted <= MOST_FORKS:
            raise ValueError("the number of forks is out of range")
        if solution is not None and len(solution) != 4 * path.total:
            raise ValueError("there must be a 32-bit cell for each number")
        ranking.room, ranking.answer = wanted, NULL
        if solution is not None:
            ranking.answer = <const int32_t*><const char*>solution
        with nogil:
            rank_forks(path, &ranking, widest)
        self.follow()
        found = []
        for fork in ranking.forks[:ranking.count]:
            found.append([(option.cell, option.number, option.fails) for option in fork.options[:fork.count]])
        return found

    def scarcest(self):
        """The hidden number with the fewest places."""
        cdef Path* path = &self.path
        cdef int number
        hidden = [(count_places(path, number), number) for number in range(path.total) if has(path.unplaced, number)]
        return min(hidden)[1]
