# Deduction. A cell can hold n only if one neighbour can hold n - 1 and another n + 1; with a bit for each number,
# that is two shifts for all numbers at once. Repeated, it enforces the distance between clues and empties any part
# of the board that is cut off. Each function returns False at a contradiction, with the queue emptied.

cdef inline uint64_t followers(const uint64_t* word) noexcept nogil:
    """The numbers one greater than a row's, in this word."""
    return word[0] << 1 | (word - 1)[0] >> 63


cdef inline uint64_t forerunners(const uint64_t* word) noexcept nogil:
    return word[0] >> 1 | word[1] << 63


cdef inline uint64_t first_bit(int word) noexcept nogil:
    return word == 0


cdef inline uint64_t last_bit(const Path* path, int word) noexcept nogil:
    return <uint64_t>(word == path.words - 1) << ((path.total - 1) & 63)


cdef inline bint revise_distances(Path* path, int cell) noexcept nogil:
    cdef uint64_t* row = row_of(path, cell)
    cdef const uint64_t* beside
    cdef uint64_t entered, left, kept, any_kept = 0
    cdef unsigned directions
    cdef bint changed = False
    cdef int word
    for word in range(path.words):
        if row[word]:
            entered, left = first_bit(word), last_bit(path, word)
            directions = path.board.moves[cell]
            while directions:
                beside = row + word + path.row_offset[lowest_bit(directions)]
                directions &= directions - 1
                entered |= followers(beside)
                left |= forerunners(beside)
            kept = row[word] & entered & left
            changed |= kept != row[word]
            row[word] = kept
            any_kept |= kept
    if changed:
        enqueue_neighbours(path, cell)
    return any_kept != 0 or fail(path, cell)


cdef inline bint revise_links(Path* path, int cell) noexcept nogil:
    """As revise_distances, but the two neighbours must differ and agree with the links, which it decides in turn."""
    cdef uint64_t* row = row_of(path, cell)
    cdef unsigned may = may_link(path, cell), must = must_link(path, cell), rest
    cdef unsigned useful = 0, avoidable = 0     # by place in `order`
    cdef int order[MAX_DIRECTIONS]
    cdef uint64_t enters[MAX_DIRECTIONS]
    cdef uint64_t leaves[MAX_DIRECTIONS]
    cdef uint64_t own, entered, left, entered_twice, left_twice, kept, way_in, way_out, any_kept = 0, ends = 0
    cdef uint64_t through
    cdef const uint64_t* beside
    cdef int word, index, count = 0, taken
    cdef bint changed = False
    # The links that must be taken come first. Two of them leave room for no other.
    rest = must
    while rest:
        order[count] = lowest_bit(rest)
        count += 1
        rest &= rest - 1
    taken = count
    if taken > 2:
        return fail(path, cell)
    rest = may & ~must if taken < 2 else 0
    while rest:
        order[count] = lowest_bit(rest)
        count += 1
        rest &= rest - 1
    for word in range(path.words):
        own = row[word]
        if not own:
            continue
        entered = first_bit(word) if taken < 2 else 0
        left = last_bit(path, word) if taken < 2 else 0
        kept = own & entered & left
        entered_twice = left_twice = 0
        if taken:
            way_in = own & followers(row + word + path.row_offset[order[0]])
            way_out = own & forerunners(row + word + path.row_offset[order[0]])
            kept = way_in & left | way_out & entered
            for index in range(1, count):
                beside = row + word + path.row_offset[order[index]]
                through = way_in & forerunners(beside) | way_out & followers(beside)
                useful |= (through != 0) << index
                kept |= through
        else:
            for index in range(count):
                enters[index] = way_in = own & followers(row + word + path.row_offset[order[index]])
                leaves[index] = way_out = own & forerunners(row + word + path.row_offset[order[index]])
                kept |= way_in & left | way_out & entered
                entered_twice |= entered & way_in
                left_twice |= left & way_out
                entered |= way_in
                left |= way_out
            for index in range(count):
                useful |= ((enters[index] | leaves[index]) & kept != 0) << index
                avoidable |= (kept & ~(enters[index] & ~entered_twice | leaves[index] & ~left_twice) != 0) << index
        if kept != own:
            write(path, row + word, kept)
            changed = True
        any_kept |= kept
        ends |= kept & (first_bit(word) | last_bit(path, word))
    if not any_kept:
        return fail(path, cell)
    if taken == 2:
        rest = may & ~must
        while rest:
            settle_link(path, cell, lowest_bit(rest), False)
            rest &= rest - 1
    else:
        if not ends and count_directions(useful) + taken == 2:
            avoidable = 0
        elif taken:
            avoidable = 255
        rest = ~(useful & avoidable) & ((1 << count) - 1 - taken)
        while rest:
            index = lowest_bit(rest)
            rest &= rest - 1
            if path.is_sketch and useful >> index & 1:
                write(path, row - 1, (row - 1)[0] | bit(FORCED + order[index]))
            else:
                settle_link(path, cell, order[index], useful >> index & 1)
        if not taken and useful & ~avoidable and not path.is_sketch:
            enqueue(path, cell)
    if changed:
        enqueue_neighbours(path, cell)
    return True


cdef bint revise_queue(Path* path, unsigned most) noexcept nogil:
    """Revise up to `most` cells. Being told to stop reads as a contradiction; callers look at the watch."""
    cdef int cell
    while most and path.queue_head != path.queue_tail:
        most -= 1
        cell = dequeue(path)
        if must_stop(&path.watch, 30 + 10 * path.words):
            return fail(path, cell)
        if not (revise_distances(path, cell) if path.level == DISTANCES else revise_links(path, cell)):
            return False
    return True


cdef inline bint narrow(Path* path, int cell, const uint64_t* allowed) noexcept nogil:
    """Keep only the allowed numbers in a cell, and say whether it lost any."""
    cdef uint64_t* row = row_of(path, cell)
    cdef bint changed = False
    cdef int word
    for word in range(path.words):
        if row[word] & ~allowed[word]:
            write(path, row + word, row[word] & allowed[word])
            changed = True
    if changed:
        enqueue(path, cell)
        enqueue_neighbours(path, cell)
    return changed


cdef inline void find_lone_numbers(Path* path, uint64_t* somewhere, uint64_t* lone) noexcept nogil:
    """The numbers that some free cell can hold, and those that just one can."""
    cdef int index, word
    cdef uint64_t once, twice, numbers
    for word in range(path.words):
        once = twice = 0
        for index in range(path.free_count):
            numbers = row_of(path, path.free_cells[index])[word]
            twice |= once & numbers
            once |= numbers
        somewhere[word], lone[word] = once, once & ~twice


cdef bint place_singles(Path* path) noexcept nogil:
    """Place each number that has one cell left, and each that is a cell's last."""
    cdef uint64_t* somewhere = path.scratch
    cdef uint64_t* lone = path.scratch + path.words
    cdef uint64_t* row
    cdef int index = 0, word, cell, number, before = path.free_count
    must_stop(&path.watch, 4 * path.free_count * path.words)
    find_lone_numbers(path, somewhere, lone)
    for word in range(path.words):
        if path.unplaced[word] & ~somewhere[word]:
            return fail(path, -1)
    while index < path.free_count:
        cell = path.free_cells[index]
        row = row_of(path, cell)
        number = only_one_of(path, row)
        if number < 0:
            for word in range(path.words):
                if row[word] & lone[word]:
                    number = 64 * word + lowest_bit(row[word] & lone[word])
                    put(path, cell, number)
                    break
            else:
                index += 1
                continue
        if not has(path.unplaced, number):
            return fail(path, cell)
        write(path, path.unplaced + (number >> 6), path.unplaced[number >> 6] ^ bit(number & 63))
        path.free_count -= 1
        path.free_cells[index], path.free_cells[path.free_count] = path.free_cells[path.free_count], cell
    if path.free_count < before:
        for index in range(path.free_count):
            narrow(path, path.free_cells[index], path.unplaced)
    return True


cdef bint deduce(Path* path) noexcept nogil:
    """Apply the level's rules until nothing follows. The board is solved if no cell is then free."""
    cdef int before
    while True:
        before = path.free_count
        if not revise_queue(path, 2 * path.free_count + 64) or not place_singles(path):
            return False
        if path.queue_head == path.queue_tail and path.free_count == before:
            return True
