# Depth-first search on an explicit stack. A choice is a link or a number in a cell: first taken, then refused.
#
# Cells gain weight where contradictions arise, and the search branches where few options meet much weight, which
# keeps it on the part of the board that is wrong. It starts afresh now and then, but only until the first solution,
# so no solution is met twice.

cdef int[8] KNOB = [4,50,8,0,4,0,0,0]
def knobs(*values):
    for i, v in enumerate(values): KNOB[i] = v

cdef enum Outcome:
    FOUND
    EXHAUSTED
    PAUSED      # out of nodes, or told to stop


cdef struct Choice:
    size_t trail_length
    int free_count, cell
    int direction   # of the link, or -1 where the choice is of `number`
    int number


cdef struct Tree:
    Matching matching
    Choice* choices
    int depth, room
    uint64_t* weights
    uint64_t bump
    const int32_t* guide    # each cell's number in a solution to stay close to, or NULL
    int64_t nodes, failures_left, restarts
    bint at_solution, has_solution


cdef int open_tree(Tree* tree, Path* path) except -1 nogil:
    path.stamps = <uint32_t*>allocate((path.board.size + 1) * path.stride, 4)
    tree.weights = <uint64_t*>allocate(path.board.size, 8)
    return open_matching(&tree.matching, path)


cdef void close_tree(Tree* tree) noexcept nogil:
    free(tree.choices)
    free(tree.weights)
    free(tree.matching.number_in)
    free(tree.matching.rows)


cdef void plant(Tree* tree, Path* path, const int32_t* cell_of) noexcept nogil:
    """Begin a search from these clues."""
    cdef int cell
    set_clues(path, cell_of, SEARCH)
    memset(path.stamps, 0, 4 * (path.board.size + 1) * path.stride)
    tree.depth = tree.restarts = 0
    tree.at_solution = tree.has_solution = False
    tree.failures_left = KNOB[1]
    tree.bump = 1 << 16
    for cell in range(path.board.size):
        tree.weights[cell] = tree.bump


cdef inline void blame(Tree* tree, const Path* path, int cell) noexcept nogil:
    cdef int other
    tree.weights[cell] += tree.bump
    if tree.bump >> 28:
        tree.bump >>= 12
        for other in range(path.board.size):
            tree.weights[other] = (tree.weights[other] >> 12) + 1


cdef inline int count_numbers(const Path* path, int cell) noexcept nogil:
    cdef int word, count = 0
    cdef const uint64_t* row = row_of(path, cell)
    for word in range(path.words):
        if row[word]:
            count += bit_count(row[word])
    return count


cdef void choose(Tree* tree, Path* path, Choice* choice) noexcept nogil:
    cdef int index, cell, options, links, numbers, direction, other, best = 0, rank, best_rank = 1 << 30
    cdef int turn = random_below(&path.random, path.board.size) if tree.restarts else 0
    cdef uint64_t best_weight = 0, best_options = 1, weight
    cdef unsigned undecided
    cdef bint by_link = False
    for index in range(path.board.size):
        cell = index + turn - (path.board.size if index + turn >= path.board.size else 0)
        undecided = may_link(path, cell) & ~must_link(path, cell)
        numbers = count_numbers(path, cell)
        if not undecided and numbers < 2:
            continue
        links = count_directions(undecided)
        if not must_link(path, cell):
            links = links * KNOB[2] // 4
        links = 4 * links + (KNOB[3] if numbers > 1 else 0) if undecided else 1 << 20
        numbers = KNOB[4] * numbers if numbers > 1 else 1 << 20
        options = min(links, numbers)
        weight = tree.weights[cell]
        if weight * best_options > best_weight * options:
            best, best_weight, best_options, by_link = cell, weight, options, links <= numbers
    choice.cell, choice.direction = best, -1
    if not by_link:
        choice.number = tree.matching.number_in[best]
        if tree.guide != NULL and has(row_of(path, best), tree.guide[best]):
            choice.number = tree.guide[best]
        return
    undecided = may_link(path, best) & ~must_link(path, best)
    while undecided:
        direction = lowest_bit(undecided)
        undecided &= undecided - 1
        other = best + path.board.offset[direction]
        rank = 16 * count_directions(may_link(path, other)) + random_below(&path.random, 16)
        if tree.guide != NULL and abs(tree.guide[other] - tree.guide[best]) == 1:
            rank = 0
        if rank < best_rank:
            choice.direction, best_rank = direction, rank


cdef inline void apply(Path* path, const Choice* choice, bint taken) noexcept nogil:
    if choice.direction >= 0:
        settle_link(path, choice.cell, choice.direction, taken)
        enqueue(path, choice.cell)
    elif taken:
        put(path, choice.cell, choice.number)
    else:
        forbid(path, choice.cell, choice.number)


cdef inline void back_to(Tree* tree, Path* path, int depth) noexcept nogil:
    tree.depth = depth
    take_back(path, tree.choices[depth].trail_length)
    path.free_count = tree.choices[depth].free_count


cdef inline int64_t luby(int64_t index) noexcept nogil:
    """1, 1, 2, 1, 1, 2, 4, ... for index 1, 2, ...: restarts at these lengths lose little against the best fixed one."""
    while index & (index + 1):
        index -= bit(highest_bit(index)) - 1
    return (index + 1) // 2


cdef int next_solution(Tree* tree, Path* path, int64_t most_nodes) except -1 nogil:
    """An Outcome. After FOUND the state is the solution. A search that was told to stop cannot go on."""
    cdef Choice* choice
    while tree.nodes < most_nodes:
        tree.nodes += 1
        if not tree.at_solution and deduce_fully(path, &tree.matching):
            if not path.free_count:
                tree.at_solution = tree.has_solution = True
                return FOUND
            if tree.failures_left <= 0 and tree.depth and not tree.has_solution:
                tree.restarts += 1
                tree.failures_left = KNOB[1] * luby(tree.restarts)
                back_to(tree, path, 0)
                continue
            if tree.depth == tree.room:
                tree.room = 2 * tree.room + 64
                tree.choices = <Choice*>reallocate(tree.choices, tree.room, sizeof(Choice))
            choice = &tree.choices[tree.depth]
            tree.depth += 1
            choice.trail_length, choice.free_count = path.trail_length, path.free_count
            choose(tree, path, choice)
            new_epoch(path)
            apply(path, choice, True)
            continue
        if path.out_of_memory:
            with gil:
                raise MemoryError()
        if path.watch.stopped:
            return PAUSED
        if not tree.depth:
            tree.at_solution = True
            return EXHAUSTED
        choice = &tree.choices[tree.depth - 1]
        if not tree.at_solution:
            tree.failures_left -= 1
            tree.bump += tree.bump >> KNOB[0]
            if path.failed_at >= 0:
                blame(tree, path, path.failed_at)
            if KNOB[5]:
                blame(tree, path, choice.cell)
        tree.at_solution = False
        back_to(tree, path, tree.depth - 1)
        apply(path, choice, False)
    return PAUSED
