# What is known about a numbered path, and how to take it back.
#
# Numbers count from 0. `state` holds a row for each cell: a word of links, then `words` words with a bit for each
# number that the cell can still hold. The word of links has a byte of the directions that the path may take from the
# cell and a byte of those that it must; both cells of a link agree. Its top and bottom bits stay clear, so that a
# shift across words may read past either end of a row. One more row holds the numbers that are not yet placed.
# During a search every change to `state` goes on the trail first, once for each epoch.

cdef enum:
    MAY = 8     # where the bytes lie in a word of links
    MUST = 16
    FORCED = 24  # only in a sketch: the links that must be taken, but are not yet drawn
    MAX_SIZE = 1 << 14
    MAX_TRAIL = 1 << 26


cdef enum Level:
    NEIGHBOURS  # a number has one free cell beside those before and after it
    DISTANCES   # numbers must be able to reach each other
    LINKS       # every cell needs a way in and a way out
    SEARCH      # every number needs a cell of its own; and trial


cdef struct Change:
    uint64_t old
    uint32_t place


cdef struct Path:
    Board board
    Watch watch
    uint64_t random
    int total, words, stride
    int row_offset[MAX_DIRECTIONS]
    Level level
    bint is_sketch          # forced links are only noted, for a hint to draw one at a time
    uint64_t* state
    uint64_t* unplaced
    int32_t* free_cells     # the first `free_count` hold no placed number; backtracking only raises the count
    int free_count
    uint8_t* colour
    int32_t* queue          # a ring of the cells to revise
    uint8_t* queued
    unsigned queue_head, queue_tail, queue_mask
    int failed_at           # the cell of the last contradiction
    uint64_t* scratch       # four rows
    # The rest serves the search.
    Change* trail
    size_t trail_length, trail_room
    uint32_t* stamps
    uint32_t epoch          # 0 while nothing need be taken back
    bint out_of_memory


cdef inline uint64_t* row_of(const Path* path, int cell) noexcept nogil:
    return path.state + cell * path.stride + 1


cdef inline unsigned may_link(const Path* path, int cell) noexcept nogil:
    return path.state[cell * path.stride] >> MAY & 255


cdef inline unsigned must_link(const Path* path, int cell) noexcept nogil:
    return path.state[cell * path.stride] >> MUST & 255


cdef inline bint has(const uint64_t* numbers, int number) noexcept nogil:
    return numbers[number >> 6] >> (number & 63) & 1


cdef inline int first_of(const Path* path, const uint64_t* numbers) noexcept nogil:
    cdef int word
    for word in range(path.words):
        if numbers[word]:
            return 64 * word + lowest_bit(numbers[word])
    return -1


cdef inline int only_one_of(const Path* path, const uint64_t* numbers) noexcept nogil:
    """The set's one number, or -1 if it has more or none."""
    cdef int word, number = -1
    for word in range(path.words):
        if numbers[word]:
            if number >= 0 or without_lowest(numbers[word]):
                return -1
            number = 64 * word + lowest_bit(numbers[word])
    return number


cdef inline int count_numbers(const Path* path, int cell) noexcept nogil:
    cdef int word, count = 0
    cdef const uint64_t* row = row_of(path, cell)
    for word in range(path.words):
        if row[word]:
            count += bit_count(row[word])
    return count


cdef int open_path(Path* path, tuple shape, object run) except -1:
    """Fill a zeroed Path. The caller closes it, after an error too."""
    cdef Board* board = &path.board
    cdef int index
    read_board(board, shape)
    if board.size > MAX_SIZE:
        raise ValueError("the board is too large")
    start_watch(&path.watch, run)
    path.total = board.cells
    path.words = (path.total + 63) // 64
    path.stride = path.words + 1
    path.queue_mask = (2 << highest_bit(board.size)) - 1
    path.state = <uint64_t*>allocate((board.size + 1) * path.stride, 8)
    path.unplaced = row_of(path, board.size)
    path.scratch = <uint64_t*>allocate(4 * path.words, 8)
    path.free_cells = <int32_t*>allocate(board.size, 4)
    path.queue = <int32_t*>allocate(path.queue_mask + 1, 4)
    path.queued = <uint8_t*>allocate(2, board.size)
    path.colour = path.queued + board.size
    for index in range(board.size):
        path.colour[index] = colour_of(board, index)
    for index in range(board.directions):
        path.row_offset[index] = board.offset[index] * path.stride
    return 0


cdef void close_path(Path* path) noexcept nogil:
    free(path.state)
    free(path.scratch)
    free(path.free_cells)
    free(path.queue)
    free(path.queued)
    free(path.trail)
    free(path.stamps)
    free_board(&path.board)


cdef int read_cells(const Path* path, bytes cells, int32_t* cell_of, bint whole) except -1:
    """Copy each number's cell, or -1 where it is hidden and the path need not be `whole`."""
    cdef int number, cell
    if cells is None or len(cells) != 4 * path.total:
        raise ValueError("there must be a 32-bit cell for each number")
    memcpy(cell_of, <const char*>cells, 4 * path.total)
    memset(path.queued, 0, path.board.size)
    for number in range(path.total):
        cell = cell_of[number]
        if cell != -1 or whole:
            if not is_open(&path.board, cell) or path.queued[cell]:
                raise ValueError("each number must have an open cell of its own")
            path.queued[cell] = True
    memset(path.queued, 0, path.board.size)
    return 0


cdef inline void enqueue(Path* path, int cell) noexcept nogil:
    # The ring is longer than the board, so the write is harmless when the cell is there already.
    path.queue[path.queue_tail & path.queue_mask] = cell
    path.queue_tail += 1 - path.queued[cell]
    path.queued[cell] = 1


cdef inline int dequeue(Path* path) noexcept nogil:
    cdef int cell = path.queue[path.queue_head & path.queue_mask]
    path.queue_head += 1
    path.queued[cell] = 0
    return cell


cdef inline void enqueue_neighbours(Path* path, int cell) noexcept nogil:
    cdef unsigned directions = may_link(path, cell)
    while directions:
        enqueue(path, cell + path.board.offset[lowest_bit(directions)])
        directions &= directions - 1


cdef inline bint fail(Path* path, int cell) noexcept nogil:
    path.failed_at = cell
    while path.queue_head != path.queue_tail:
        dequeue(path)
    return False


cdef bint grow_trail(Path* path) noexcept nogil:
    cdef void* moved = NULL
    if path.trail_room < MAX_TRAIL and not path.out_of_memory:
        moved = realloc(path.trail, max(2 * path.trail_room, <size_t>1024) * sizeof(Change))
    if moved == NULL:
        # The search ends as if told to stop, and its entry point raises MemoryError.
        path.out_of_memory = path.watch.stopped = True
        path.watch.work_left = 0
        return False
    path.trail, path.trail_room = <Change*>moved, max(2 * path.trail_room, <size_t>1024)
    return True


cdef inline void write(Path* path, uint64_t* word, uint64_t value) noexcept nogil:
    cdef uint32_t place
    if path.epoch:
        place = word - path.state
        if path.stamps[place] != path.epoch and (path.trail_length < path.trail_room or grow_trail(path)):
            path.stamps[place] = path.epoch
            path.trail[path.trail_length] = Change(word[0], place)
            path.trail_length += 1
    word[0] = value


cdef inline void new_epoch(Path* path) noexcept nogil:
    path.epoch += 1
    if path.epoch == 0:
        memset(path.stamps, 0, 4 * (path.board.size + 1) * path.stride)
        path.epoch = 1


cdef inline void take_back(Path* path, size_t length) noexcept nogil:
    while path.trail_length > length:
        path.trail_length -= 1
        path.state[path.trail[path.trail_length].place] = path.trail[path.trail_length].old
    new_epoch(path)


cdef inline void settle_link(Path* path, int cell, int direction, bint taken) noexcept nogil:
    """Decide an undecided link. The other cell is queued; this one is the caller's to queue."""
    cdef int other = cell + path.board.offset[direction], shift = MUST if taken else MAY
    cdef uint64_t* ours = row_of(path, cell) - 1
    cdef uint64_t* theirs = row_of(path, other) - 1
    write(path, ours, ours[0] ^ bit(shift + direction))
    write(path, theirs, theirs[0] ^ bit(shift + (direction ^ 1)))
    enqueue(path, other)


cdef inline void put(Path* path, int cell, int number) noexcept nogil:
    """Leave a cell this number alone, or nothing if it could not hold it."""
    cdef uint64_t* row = row_of(path, cell)
    cdef uint64_t kept
    cdef int word
    for word in range(path.words):
        kept = row[word] & bit(number & 63) if word == number >> 6 else 0
        if kept != row[word]:
            write(path, row + word, kept)
    enqueue(path, cell)
    enqueue_neighbours(path, cell)


cdef inline void forbid(Path* path, int cell, int number) noexcept nogil:
    cdef uint64_t* word = row_of(path, cell) + (number >> 6)
    write(path, word, word[0] & ~bit(number & 63))
    enqueue(path, cell)
    enqueue_neighbours(path, cell)


cdef void set_clues(Path* path, const int32_t* cell_of, Level level) noexcept nogil:
    """Forget everything but these clues, and queue every cell."""
    cdef int number, cell, word, words = path.words, even_colour = -1
    cdef uint64_t* row
    cdef uint64_t parity
    fail(path, -1)
    path.level, path.epoch, path.trail_length, path.free_count = level, 0, 0, 0
    memset(path.state, 0, 8 * (path.board.size + 1) * path.stride)
    for number in range(path.total):
        cell = cell_of[number]
        if cell < 0:
            path.unplaced[number >> 6] |= bit(number & 63)
        else:
            row_of(path, cell)[number >> 6] = bit(number & 63)
            path.queued[cell] = 1
            if path.board.two_coloured:
                even_colour = path.colour[cell] ^ (number & 1)
    for cell in range(path.board.size):
        row = row_of(path, cell)
        path.state[cell * path.stride] = <uint64_t>path.board.moves[cell] << MAY
        if not path.board.hole[cell] and not path.queued[cell]:
            # Revision would find the colours too, but only one number at a time.
            parity = ~0ULL if even_colour < 0 else 0x5555555555555555ULL << (path.colour[cell] ^ even_colour)
            for word in range(words):
                row[word] = path.unplaced[word] & parity
            path.free_cells[path.free_count] = cell
            path.free_count += 1
            enqueue(path, cell)
    for number in range(path.total):
        if cell_of[number] >= 0:
            path.queued[cell_of[number]] = 0
            enqueue(path, cell_of[number])
    must_stop(&path.watch, 2 * path.board.size * path.stride)


cdef void read_solution(const Path* path, int32_t* cell_of) noexcept nogil:
    cdef int cell
    for cell in range(path.board.size):
        if not path.board.hole[cell]:
            cell_of[first_of(path, row_of(path, cell))] = cell
