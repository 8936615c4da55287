# Propagation, the explanation of what it forced, and undoing it.

cdef enum:  # a learned clause in Engine.clauses: these, then its literals, the two watched ones first
    CLAUSE_SIZE
    CLAUSE_GLUE  # how many decision levels it spanned; 0 to keep it for good
    CLAUSE_USED
    CLAUSE_HEADER


cdef inline void check_at_most(Engine* e, int index) noexcept nogil:
    cdef const Constraint* constraint = &e.constraints[index]
    cdef const int* literals = e.pool + constraint.start
    cdef const int8_t* value = e.value
    cdef int at
    if constraint.switch != TRUE and not held(e, constraint.switch, e.head):
        deny_condition(e, index)  # the slack allows one more for the condition, so the count is broken
        return
    if e.slack[index] < 0:
        fail(e, FALSE, index)
        return
    e.watch.work_left -= constraint.size  # not e.work, which also steers the search
    for at in range(constraint.size):
        if value[literals[at]] == 0:
            assign(e, literals[at] ^ 1, index, e.head)


cdef inline void check_even(Engine* e, int index) noexcept nogil:
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int at, last = -1, odd = 0
    for at in range(e.constraints[index].size):
        odd ^= e.value[literals[at]] > 0
        if e.value[literals[at]] == 0:
            last = literals[at]
    if last >= 0:
        assign(e, last ^ 1 ^ odd, index, e.head)
    elif odd and e.slack[index] < 0:
        fail(e, FALSE, index)


cdef inline int wake(Engine* e, int index) except -1 nogil:
    """Act on a constraint that has no slack."""
    cdef int kind = e.constraints[index].kind
    if kind == AT_MOST:
        check_at_most(e, index)
    elif kind == EVEN:
        check_even(e, index)
    elif not KINDS[kind].flags & COSTLY:
        KINDS[kind].propagate(e, index)
    elif not e.is_waiting[index] and e.value[e.constraints[index].switch] > 0:
        add_waiting(e, index)
    return 0


cdef inline int check_waiting(Engine* e) except -1 nogil:
    cdef int index = next_waiting(e)
    if held(e, e.constraints[index].switch, e.head):  # if not, the switch wakes it again when it leaves the queue
        kind_of(e, index).propagate(e, index)
    return 0


cdef int drain(Engine* e, int end) except -1 nogil:
    """Take literals from the queue up to position `end`, or until something fails."""
    cdef int literal, index, at
    cdef int* slack = e.slack
    cdef const int* listeners = e.listeners
    cdef const Constraint* constraint
    e.work += 40 * (end - e.head)
    while e.head < end and not e.failed:
        literal = e.trail[e.head]
        e.head += 1
        for at in range(e.first_listener[literal], e.first_listener[literal + 1]):
            index = listeners[at]
            slack[index] -= 1
            if slack[index] <= 0 and not e.failed:
                constraint = &e.constraints[index]
                if constraint.kind > EVEN and KINDS[constraint.kind].notice != NULL:
                    KINDS[constraint.kind].notice(e, index, literal)
                elif constraint.rank <= e.rank:
                    wake(e, index)
        if e.watches != NULL and e.watches[literal].size and not e.failed:
            visit_clauses(e, literal)
    return 0


cdef inline int propagate(Engine* e) except -1 nogil:
    while not e.failed:
        if e.head < e.size:
            drain(e, e.size)
        elif e.waiting_count:
            check_waiting(e)
        else:
            break
    return 0


cdef inline int propagate_waves(Engine* e, int most) except -1 nogil:
    """Propagate through at most `most` rules in a row. Gives how many it took."""
    cdef int waves = 0
    while waves < most and e.head < e.size and not e.failed:
        waves += 1
        drain(e, e.size)
        while e.waiting_count and not e.failed:
            check_waiting(e)
    return waves


cdef int sweep(Engine* e) except -1 nogil:
    """Let every constraint up to e.rank act once on what has left the queue."""
    cdef int index
    e.work += 2 * e.constraint_count
    for index in range(e.constraint_count):
        if e.slack[index] <= 0 and e.constraints[index].rank <= e.rank and not e.failed:
            wake(e, index)
    while e.waiting_count and not e.failed:
        check_waiting(e)
    return 0


cdef inline int watch_clause(Engine* e, int literal, int clause, int other) except -1 nogil:
    cdef Ints* watches = &e.watches[literal ^ 1]
    if watches.size + 2 > watches.capacity:
        reserve(watches, 2, sizeof(int))
    watches.items[watches.size], watches.items[watches.size + 1] = clause, other
    watches.size += 2
    return 0


cdef int visit_clauses(Engine* e, int literal) except -1 nogil:
    cdef int* watch = e.watches[literal].items
    cdef int* kept = watch
    cdef const int* end = watch + e.watches[literal].size
    cdef const int8_t* value = e.value
    cdef int* literals
    cdef int clause, other, at, lost = literal ^ 1
    e.work += 4 * e.watches[literal].size
    while watch < end:
        clause, other = watch[0], watch[1]
        watch += 2
        if value[other] <= 0 and not e.failed:
            literals = e.clauses.items + clause + CLAUSE_HEADER
            other = literals[0] ^ literals[1] ^ lost
            if value[other] <= 0:
                literals[0], literals[1] = other, lost
                at = 2
                while at < literals[CLAUSE_SIZE - CLAUSE_HEADER] and value[literals[at]] < 0:
                    at += 1
                if at < literals[CLAUSE_SIZE - CLAUSE_HEADER]:
                    literals[1], literals[at] = literals[at], lost
                    watch_clause(e, literals[1], clause, other)
                    continue
                force(e, other, LEARNED - clause)
        kept[0], kept[1] = clause, other
        kept += 2
    e.watches[literal].size = <int>(kept - e.watches[literal].items)
    return 0


cdef int explain(Engine* e, int literal, int reason, int horizon) except -1 nogil:
    """Push true literals from which `reason` forces `literal`, which is FALSE where the constraint simply broke."""
    cdef const Constraint* constraint
    cdef const int* literals
    cdef int at, size
    if reason <= LEARNED:
        literals = e.clauses.items + (LEARNED - reason) + CLAUSE_HEADER
        size = literals[CLAUSE_SIZE - CLAUSE_HEADER]
        reserve(&e.why, size, sizeof(int))
        for at in range(1, size):
            e.why.items[e.why.size + at - 1] = literals[at] ^ 1
        e.why.size += size - 1
        return 0
    constraint = &e.constraints[reason]
    if constraint.switch != TRUE and held(e, constraint.switch, horizon):
        push(&e.why, constraint.switch)
    if constraint.kind == AT_MOST:
        if constraint.bound == 1 and e.searching and literal != FALSE and constraint.switch == TRUE:
            return push(&e.why, e.trail[horizon - 1])  # a search sweeps only at the root, which is never explained
        literals = e.pool + constraint.start
        for at in range(constraint.size):
            if held(e, literals[at], horizon):
                push(&e.why, literals[at])
    elif constraint.kind == EVEN:
        push_values(e, reason, literal >> 1)
    else:
        KINDS[constraint.kind].explain(e, reason, literal, horizon)
    return 0


cdef inline int explain_value(Engine* e, int literal) except -1 nogil:
    return explain(e, literal, e.causes[literal >> 1].reason, e.causes[literal >> 1].horizon)


cdef inline int explain_failure(Engine* e) except -1 nogil:
    """Make e.why true literals that cannot all hold."""
    e.why.size = 0
    explain(e, e.failed_literal, e.failed_reason, e.failed_horizon)
    if e.failed_literal != FALSE:
        push(&e.why, e.failed_literal ^ 1)
    return 0


cdef inline void assume(Engine* e, int literal) noexcept nogil:
    force(e, literal, DECIDED)


cdef void undo(Engine* e, int size) noexcept nogil:
    """Back to the first `size` literals, which must have been a state with nothing left to propagate."""
    cdef int position, literal, at
    cdef int* slack = e.slack
    cdef const int* listeners = e.listeners
    cdef int8_t* value = e.value
    for at in range(e.stateful.size):
        if kind_of(e, e.stateful.items[at]).undo != NULL:
            kind_of(e, e.stateful.items[at]).undo(e, e.stateful.items[at], size)
    for position in range(size, e.head):
        literal = e.trail[position]
        for at in range(e.first_listener[literal], e.first_listener[literal + 1]):
            slack[listeners[at]] += 1
    for position in range(size, e.size):
        literal = e.trail[position] & ~1
        value[literal] = value[literal + 1] = 0
    while e.waiting_count:
        next_waiting(e)
    e.size, e.head, e.failed = size, min(size, e.head), False
