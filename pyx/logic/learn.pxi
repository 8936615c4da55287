# Learning from conflicts: the order of variables, first-UIP clauses, and the pruning of old ones.

cdef enum:  # Search.seen
    IN_CLAUSE = 1
    IMPLIED = 2
    NOT_IMPLIED = 3

cdef enum:
    DEEPEST_MINIMISATION = 24
    MOST_GLUE = 63


cdef struct Search:
    Engine* e
    uint64_t* activity
    uint64_t increment
    int* heap           # of variables, the most active first
    int* heap_place     # by variable; 0 when not in the heap, which counts from 1
    int heap_size
    uint8_t* phase      # by variable: the low bit of the literal to try
    uint8_t* target     # the same, as on the longest trail that had no conflict, or NO_TARGET
    int target_size     # the length of that trail
    bint aiming         # it is set for one solution of a large Latin square; see search.pxi
    uint8_t* seen
    Ints touched        # the variables whose `seen` is set
    Ints learned        # the clause being made
    int* level_start    # by level: where its decision is on the trail
    uint8_t* closed     # by level: its decision has no untried opposite
    int64_t* level_mark
    int* implied_at     # by literal: the size of the root when a harmless probe implied it
    int next_probe
    int64_t looked_at   # Engine.all_work after the last look ahead
    int floor           # levels up to here keep the enumeration's place, so no jump or restart undoes them
    int root_size
    int clause_count
    int clause_limit
    int64_t conflicts
    int64_t decisions
    int64_t restart_at
    int64_t restarts
    int64_t found
    int64_t audit_at
    int audit_gap
    bint may_block
    bint has_blocked
    bint at_solution
    bint exhausted
    bint impossible     # whatever is assumed


cdef inline void heap_up(Search* s, int variable) noexcept nogil:
    cdef int place = s.heap_place[variable]
    while place > 1 and s.activity[s.heap[place >> 1]] < s.activity[variable]:
        s.heap[place] = s.heap[place >> 1]
        s.heap_place[s.heap[place]] = place
        place >>= 1
    s.heap[place], s.heap_place[variable] = variable, place


cdef inline void heap_add(Search* s, int variable) noexcept nogil:
    if s.heap_place[variable] == 0 and not s.e.traits[variable] & SWITCH:
        s.heap_size += 1
        s.heap_place[variable] = s.heap_size
        heap_up(s, variable)


cdef inline int heap_pop(Search* s) noexcept nogil:
    cdef int top = s.heap[1], last = s.heap[s.heap_size], place = 1, child = 2
    s.heap_size -= 1
    while child <= s.heap_size:
        child += child < s.heap_size and s.activity[s.heap[child + 1]] > s.activity[s.heap[child]]
        if s.activity[s.heap[child]] <= s.activity[last]:
            break
        s.heap[place] = s.heap[child]
        s.heap_place[s.heap[place]] = place
        place, child = child, 2 * child
    s.heap[place], s.heap_place[last] = last, place
    s.heap_place[top] = 0
    return top


cdef inline void bump(Search* s, int variable) noexcept nogil:
    s.activity[variable] += s.increment
    if s.heap_place[variable]:
        heap_up(s, variable)


cdef inline void decay(Search* s) noexcept nogil:
    cdef int variable
    s.increment += s.increment // 24 if s.aiming else s.increment // 12
    if s.increment >> 56:
        s.increment >>= 32
        for variable in range(s.e.variables):
            s.activity[variable] >>= 32


cdef inline void open_level(Search* s, bint closed) noexcept nogil:
    s.e.level += 1
    s.level_start[s.e.level], s.closed[s.e.level] = s.e.size, closed


cdef void backtrack(Search* s, int level) noexcept nogil:
    cdef Engine* e = s.e
    cdef int position, literal
    if level < e.level:
        for position in range(s.level_start[level + 1], e.size):
            literal = e.trail[position]
            s.phase[literal >> 1] = literal & 1
            heap_add(s, literal >> 1)
        undo(e, s.level_start[level + 1])
        e.level = level


cdef inline int mark(Search* s, int variable, int how) except -1 nogil:
    s.seen[variable] = how
    return push(&s.touched, variable)


cdef int analyse(Search* s) except -1 nogil:
    """From the clash in e.why, which reaches the current level, make s.learned. Gives its glue."""
    cdef Engine* e = s.e
    cdef int unresolved = 0, position = e.size, at, literal = 0, variable, kept = 1, glue = 1, level, reason
    cdef uint64_t levels = 0
    s.learned.size = s.touched.size = 0
    push(&s.learned, 0)
    while True:
        e.work += 10 * e.why.size
        for at in range(e.why.size):
            variable = e.why.items[at] >> 1
            if not s.seen[variable] and e.causes[variable].level:
                mark(s, variable, IN_CLAUSE)
                if not (s.aiming and e.why.items[at] & 1):
                    bump(s, variable)
                if e.causes[variable].level == e.level:
                    unresolved += 1
                else:
                    push(&s.learned, e.why.items[at] ^ 1)
                    levels |= bit(e.causes[variable].level & 63)
        position -= 1
        while not s.seen[e.trail[position] >> 1]:
            position -= 1
        literal = e.trail[position]
        unresolved -= 1
        e.why.size = 0
        if unresolved == 0:
            break
        reason = e.causes[literal >> 1].reason
        if reason <= LEARNED:
            e.clauses.items[LEARNED - reason + CLAUSE_USED] = True
        explain_value(e, literal)
    s.learned.items[0] = literal ^ 1
    for at in range(1, s.learned.size):
        literal = s.learned.items[at]
        if not is_implied(s, literal ^ 1, levels, 0):
            s.learned.items[kept] = literal
            kept += 1
            level = e.causes[literal >> 1].level
            glue += s.level_mark[level] != s.conflicts
            s.level_mark[level] = s.conflicts
    s.learned.size = kept
    for at in range(s.touched.size):
        s.seen[s.touched.items[at]] = 0
    decay(s)
    return glue


cdef int is_implied(Search* s, int literal, uint64_t levels, int depth) except -1 nogil:
    """Whether the rest of the clause being made already forces this true literal."""
    cdef Engine* e = s.e
    cdef int reason = e.causes[literal >> 1].reason, start = e.why.size, at, variable
    cdef bint implied = True
    if reason == DECIDED or depth == DEEPEST_MINIMISATION or reason >= 0 and kind_of(e, reason).flags & SLOW_TO_EXPLAIN:
        return False
    explain_value(e, literal)
    for at in range(start, e.why.size):
        variable = e.why.items[at] >> 1
        if e.causes[variable].level:
            if not s.seen[variable]:
                implied = levels >> (e.causes[variable].level & 63) & 1 and is_implied(
                    s, e.why.items[at], levels, depth + 1
                )
                mark(s, variable, IMPLIED if implied else NOT_IMPLIED)
            if s.seen[variable] == NOT_IMPLIED:
                implied = False
                break
    e.why.size = start
    return implied


cdef int learn(Search* s, int glue) except -1 nogil:
    """Jump back to where s.learned forces its first literal, keep the clause, and force it."""
    cdef Engine* e = s.e
    cdef int at, clause = e.clauses.size
    if s.learned.size == 1:
        push(&s.learned, FALSE)
    cdef int* literals = s.learned.items
    for at in range(2, s.learned.size):
        if e.causes[literals[at] >> 1].level > e.causes[literals[1] >> 1].level:
            literals[1], literals[at] = literals[at], literals[1]
    backtrack(s, max(s.floor, e.causes[literals[1] >> 1].level))
    if e.level == 0:
        assign(e, literals[0], DECIDED, e.head)
        return 0
    if e.watches == NULL:
        e.watches = <Ints*>allocate(2 * e.variables, sizeof(Ints))
    cdef int[CLAUSE_HEADER] header = [s.learned.size, min(glue, <int>MOST_GLUE), True]
    reserve(&e.clauses, CLAUSE_HEADER + s.learned.size, sizeof(int))
    extend(&e.clauses, header, CLAUSE_HEADER)
    extend(&e.clauses, literals, s.learned.size)
    watch_clause(e, literals[0], clause, literals[1])
    watch_clause(e, literals[1], clause, literals[0])
    s.clause_count += 1
    assign(e, literals[0], LEARNED - clause, e.head)
    return 0


cdef inline int clause_cost(const int* clause) noexcept nogil:
    return clause[CLAUSE_GLUE] if clause[CLAUSE_USED] else min(2 * clause[CLAUSE_GLUE], <int>MOST_GLUE)


cdef void clear_watches(Engine* e) noexcept nogil:
    cdef int literal
    if e.watches != NULL:
        for literal in range(2 * e.variables):
            e.watches[literal].size = 0


cdef int prune_clauses(Search* s) except -1 nogil:
    """Drop the costlier half, the oldest first among equals. The limit has a ceiling, so memory stays flat."""
    cdef Engine* e = s.e
    cdef int[MOST_GLUE + 1] with_cost
    cdef int offset = 0, kept = 0, cut = MOST_GLUE, excess = s.clause_count // 2, length, at, cost
    cdef int* clause
    cdef Cause* cause
    cdef bint is_reason
    memset(with_cost, 0, sizeof(with_cost))
    while offset < e.clauses.size:
        with_cost[clause_cost(e.clauses.items + offset)] += 1
        offset += CLAUSE_HEADER + e.clauses.items[offset + CLAUSE_SIZE]
    while cut > 1 and with_cost[cut] < excess:
        excess -= with_cost[cut]
        cut -= 1
    clear_watches(e)
    offset = s.clause_count = 0
    while offset < e.clauses.size:
        clause = e.clauses.items + offset
        length, cost = CLAUSE_HEADER + clause[CLAUSE_SIZE], clause_cost(clause)
        cause = &e.causes[clause[CLAUSE_HEADER] >> 1]
        is_reason = e.value[clause[CLAUSE_HEADER]] > 0 and cause.reason == LEARNED - offset
        excess -= cost == cut
        if is_reason or cost < cut or cost == cut and excess < 0:
            if is_reason:
                cause.reason = LEARNED - kept
            watch_clause(e, clause[CLAUSE_HEADER], kept, clause[CLAUSE_HEADER + 1])
            watch_clause(e, clause[CLAUSE_HEADER + 1], kept, clause[CLAUSE_HEADER])
            clause[CLAUSE_USED] = False
            for at in range(length):
                e.clauses.items[kept + at] = clause[at]
            kept += length
            s.clause_count += 1
        offset += length
    e.clauses.size = kept
    e.work += 4 * offset
    s.clause_limit = max(min(s.clause_limit + 200, 20000), s.clause_count + 500)
    return 0
