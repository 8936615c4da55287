# Islands: each piece of true nodes holds one clue and has its size. The clues follow the graph, one for each node.
#
# A piece with a clue is an island, and one without is a stray. An open node beside an island is its shore. The check
# goes in stages, and stops after one that finds something, so each can rely on those before it:
# clues are in; no node joins two islands or overfills one; an island has room; every node is within an island's reach.
# Pieces are surveyed only when they are met, so an explanation costs what it touches. A detail is (which of the
# arguments below, its node, the node that it does without).

cdef enum:
    IS_CLUE
    CLASH
    CRAMPED
    OUT_OF_REACH

cdef enum:  # a constraint's place: all of the check, or one step of it that a Reasoner can name
    FINISHED
    APART
    WAY_OUT
    REACH
    STRAY
    EVERY_STEP

cdef enum:
    NO_ISLAND = -1
    ANY_SIZE = 2 * MAX_GRAPH
    MOST_TRIED = 48  # of the nodes that a stray might not do without


cdef struct Spot:
    int64_t surveyed    # the survey in which the next three were found, for a true node
    int piece           # one node stands for the piece: its clue, if it has one
    int size            # of the piece, at that node
    int next            # round the piece
    int island          # the clue of an island that it is in or beside, or NO_ISLAND
    int64_t placed      # the survey in which that was found
    int64_t told        # the survey in which it was pushed or dealt with
    int reach           # how many nodes, counting this one, some island could still take from here on
    int sure_reach      # no less than that, whatever is undone short of `settled_at`
    int depth           # the rest are for floods and walks
    int parent
    int low
    int arc
    int cut_off


cdef struct Islands:
    Engine* e
    Graph g
    const int* clues
    Spot* spots
    int* live           # the nodes that were not finished with at `settled_at`
    int live_count
    int settled_at
    int* members        # scratch for a survey
    int64_t survey
    int horizon


cdef inline bint is_land(const Islands* s, int node) noexcept nogil:
    return held(s.e, s.g.literals[node], s.horizon) or s.clues[node]


cdef inline bint is_sea(const Islands* s, int node) noexcept nogil:
    return held(s.e, s.g.literals[node] ^ 1, s.horizon)


cdef inline Islands* begin_survey(Engine* e, int index, int horizon) noexcept nogil:
    cdef Islands* s = <Islands*>e.memory[index]
    s.survey, s.horizon = s.survey + 1, horizon
    return s


cdef inline int piece_of(Islands* s, int node) noexcept nogil:
    if s.spots[node].surveyed != s.survey:
        survey_piece(s, node)
    return s.spots[node].piece


cdef void survey_piece(Islands* s, int node) noexcept nogil:
    cdef int done = 0, count = 1, piece = node, arc, other
    s.members[0], s.spots[node].surveyed = node, s.survey
    while done < count:
        node = s.members[done]
        done += 1
        if s.clues[node]:
            piece = node
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            other = s.g.far[arc]
            if is_land(s, other) and s.spots[other].surveyed != s.survey:
                s.members[count], s.spots[other].surveyed = other, s.survey
                count += 1
    for done in range(count):
        s.spots[s.members[done]].piece, s.spots[s.members[done]].next = piece, node
        node = s.members[done]
    s.spots[piece].size = count
    s.e.work += 20 * count


cdef inline int island_at(Islands* s, int node) noexcept nogil:
    cdef Spot* spot = &s.spots[node]
    cdef int arc
    if spot.placed != s.survey:
        spot.placed, spot.island = s.survey, node if s.clues[node] else NO_ISLAND
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            if is_land(s, s.g.far[arc]) and s.clues[piece_of(s, s.g.far[arc])]:
                spot.island = s.spots[s.g.far[arc]].piece
                break
    return spot.island


cdef inline int lacking(const Islands* s, int island) noexcept nogil:
    return s.clues[island] - s.spots[island].size


cdef inline int tell(Islands* s, int node) except -1 nogil:
    """Push that a node is land, once. A clue goes without saying."""
    if s.spots[node].told != s.survey and not s.clues[node]:
        push_ground(s.e, s.g.literals[node])
    s.spots[node].told = s.survey
    return 0


cdef int tell_piece(Islands* s, int piece) except -1 nogil:
    cdef int node = piece
    for _ in range(s.spots[piece].size):
        tell(s, node)
        node = s.spots[node].next
    return 0


cdef int tell_clash(Islands* s, int start, bint nearest) except -1 nogil:
    """Push the land that would join `start` to two clues or overfill one; or else just that to the `nearest` clue."""
    cdef int* queue = s.e.queue + s.g.nodes
    cdef int* marks = queue + s.g.nodes
    cdef int* parents = marks + s.g.nodes  # these are places in the queue
    cdef int done = 0, count = 1, clues = 0, size = 0, taken = 1, node, arc, other, at
    queue[0], marks[start] = start, 0
    while done < count and clues < 2 - nearest:
        node = queue[done]
        if s.clues[node]:
            clues, size, at = clues + 1, s.clues[node], done
            while at:
                tell(s, queue[at])
                taken, at = taken + 1, parents[at]
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            other = s.g.far[arc]
            if is_land(s, other) and not (0 <= marks[other] < count and queue[marks[other]] == other):
                queue[count], parents[count], marks[other] = other, done, count
                count += 1
        done += 1
    for at in range(1, count if clues == 1 and not nearest else 0):
        if taken <= size and s.spots[queue[at]].told != s.survey:
            tell(s, queue[at])
            taken += 1
    return 0


cdef int find_room(Islands* s, int island, int barred, int enough, bint telling) except -1 nogil:
    """Queue the nodes that an island could spread over, until there are `enough`. Gives their number."""
    cdef Engine* e = s.e
    cdef int stamp = fresh_stamp(e), done = 0, count = 1, node, arc, other
    e.queue[0], e.stamps[island] = island, stamp
    while done < count < enough:
        node = e.queue[done]
        done += 1
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            other = s.g.far[arc]
            if e.stamps[other] == stamp or other == barred:
                continue
            e.stamps[other] = stamp
            if is_sea(s, other):
                if telling:
                    push_ground(e, s.g.literals[other] ^ 1)
            elif island_at(s, other) in (NO_ISLAND, island):
                e.queue[count] = other
                count += 1
            elif telling:
                tell_clash(s, other, True)
    e.work += 20 * count
    return count


cdef int find_shore(Islands* s, int start, int barred, bint telling) except -2 nogil:
    """A shore whose island could take in this node, or all this stray, or -1. The way back is in `parent`."""
    cdef Engine* e = s.e
    cdef int stamp = fresh_stamp(e), done = 0, node = start, arc, other, depth, island
    cdef int count = s.spots[piece_of(s, start)].size if is_land(s, start) else 1
    for arc in range(count):
        e.queue[arc], e.stamps[node], s.spots[node].depth, s.spots[node].parent = node, stamp, count, -1
        node = s.spots[node].next
    while done < count:
        node = e.queue[done]
        done, depth = done + 1, s.spots[node].depth + 1
        e.work += 20
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            other = s.g.far[arc]
            if e.stamps[other] == stamp or other == barred:
                continue
            e.stamps[other], s.spots[other].depth, s.spots[other].parent = stamp, depth, node
            if depth > (s.spots[other].sure_reach if telling else s.spots[other].reach):
                continue
            if is_sea(s, other):
                if telling:
                    push_ground(e, s.g.literals[other] ^ 1)
                continue
            island = island_at(s, other)
            if island == NO_ISLAND:
                e.queue[count] = other
                count += 1
            elif not telling:
                return other
            else:
                tell_piece(s, island)
    return -1


cdef int explain_islands(Engine* e, int index, int literal, int horizon) except -1 nogil:
    cdef Islands* s = begin_survey(e, index, horizon)
    cdef int64_t detail = detail_of(e, literal)
    cdef int argument = one_of_three(detail, 0), node = one_of_three(detail, 1), barred = one_of_three(detail, 2)
    if argument == CLASH:
        tell_clash(s, node, False)
    elif argument == CRAMPED:
        find_room(s, node, barred, s.clues[node], True)
    elif argument == OUT_OF_REACH:
        if is_land(s, node):
            tell_piece(s, piece_of(s, node))
        find_shore(s, node, barred, True)
    return 0


include "island_stages.pxi"

cdef int ISLANDS = register(Propagator(
    flags=HEARS_TRUE | HEARS_FALSE | COSTLY | WHOLE_BOARD, attach=attach_islands, notice=NULL,
    propagate=check_islands, explain=explain_islands, undo=undo_islands, audit=NULL,
))
cdef Propagator island_step = KINDS[ISLANDS]
island_step.flags |= REASONER_ONLY
cdef int ISLAND_STEP = register(island_step)


cdef int add_islands(Model model, rule, nodes, ends, sizes, steps) except -1:
    cdef Constraint constraint = model.blank(ISLANDS, rule), part
    nodes, sizes = list(nodes), list(sizes)
    if len(sizes) != len(nodes) or min(sizes, default=0) < -1:
        raise ValueError("each node needs a size: 0 for no clue, or -1 for any size")
    read_graph(model, &constraint, nodes, list(ends), [])
    for size in sizes:
        push(&model.pool, ANY_SIZE if size < 0 else min(size, len(nodes) + 1))
    for step, own in zip(range(EVERY_STEP), steps):
        part = model.blank(ISLAND_STEP, own)
        part.start, part.size, part.bound, part.place = constraint.start, constraint.size, constraint.bound, step
        model.add(&part)
    constraint.place = EVERY_STEP
    return model.add(&constraint)
