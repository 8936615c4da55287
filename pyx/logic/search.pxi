# The search for solutions, and the Solver that Python sees.
#
# After the first solution a clause rules it out, so that a proof of uniqueness is as free as any other search. After
# later ones the last decision is flipped and becomes the floor, which needs no memory. Only answer variables are ever
# ruled out or flipped, so helper variables cannot multiply a solution.
#
# An aiming search is set for large Latin squares, until its first solution. It decides by target phases, which lead
# back to the longest trail that had no conflict. It bumps only true variables, since a number placed says far more
# than one struck out. It restarts more often, and does not probe.

cdef enum:
    FIRST_CLAUSE_LIMIT = 1000
    CONFLICTS_PER_RESTART = 100
    RESTARTS_PER_TARGET = 8  # then a shorter trail may replace it
    NO_TARGET = 2
    FREE_PROBES = 100
    PROBES_PER_FAILURE = 30
    WORK_PER_PROBE = 4000  # a costlier probe counts as several


cdef bint next_branch(Search* s, int level) noexcept nogil:
    """Everything under the decisions up to `level` is done: flip the last that can be."""
    cdef int literal
    while level and s.closed[level]:
        level -= 1
    if level == 0:
        s.exhausted = True
        return False
    literal = s.e.trail[s.level_start[level]]
    backtrack(s, level - 1)
    open_level(s, True)
    assume(s.e, literal ^ 1)
    s.floor = level
    return True


cdef int decide_on_answers(Search* s) except -1 nogil:
    """Reach the present solution's answer again, by decisions on answer variables alone."""
    cdef Engine* e = s.e
    cdef int level = s.floor + 1, position, at
    while level <= e.level and e.traits[e.trail[s.level_start[level]] >> 1] & ANSWER:
        level += 1
    if level > e.level:
        return 0
    s.learned.size = 0
    for position in range(s.level_start[level], e.size):
        if e.traits[e.trail[position] >> 1] & ANSWER:
            push(&s.learned, e.trail[position])
    backtrack(s, level - 1)
    for at in range(s.learned.size):
        if e.value[s.learned.items[at]] == 0:
            open_level(s, False)
            assume(e, s.learned.items[at])
            propagate(e)
    return 0


cdef int leave_solution(Search* s) except -1 nogil:
    cdef int level
    s.at_solution = False
    decide_on_answers(s)
    if s.may_block and s.found == 1 and s.e.level:
        s.learned.size = 0
        for level in range(s.e.level, 0, -1):
            push(&s.learned, s.e.trail[s.level_start[level]] ^ 1)
        s.has_blocked = True
        learn(s, 0)
    else:
        next_branch(s, s.e.level)
    return 0


cdef int resolve_conflict(Search* s) except -1 nogil:
    cdef Engine* e = s.e
    cdef int level = 0, at
    s.conflicts += 1
    if e.level:
        explain_failure(e)
        for at in range(e.why.size):
            level = max(level, e.causes[e.why.items[at] >> 1].level)
    if level <= s.floor:
        s.impossible = level == 0
        next_branch(s, level)
        return 0
    if s.aiming and s.level_start[level] > s.target_size:
        s.target_size = s.level_start[level]
        for at in range(s.target_size):
            s.target[e.trail[at] >> 1] = e.trail[at] & 1
    backtrack(s, level)
    return learn(s, analyse(s))


cdef bint fails_audit(Search* s) noexcept nogil:
    """An audit costs as much as the board, so it is tried less and less often while it finds nothing."""
    cdef Engine* e = s.e
    cdef int at, index
    cdef bint looked = False
    if s.conflicts < s.audit_at:
        return False
    for at in range(e.stateful.size):
        index = e.stateful.items[at]
        if kind_of(e, index).audit != NULL and not e.failed:
            looked |= kind_of(e, index).audit(e, index)
    if e.failed:
        s.audit_gap = 0
    elif looked:
        s.audit_gap = min(2 * s.audit_gap + 1, 255)
        s.audit_at = s.conflicts + s.audit_gap
    return e.failed


cdef int look_ahead(Search* s) except -1 nogil:
    """At the root, try each open literal and learn from those that fail, for as long as enough of them do."""
    cdef Engine* e = s.e
    cdef int64_t patience = FREE_PROBES + (e.all_work - s.looked_at) // (4 * WORK_PER_PROBE)
    cdef int idle = 0, literal, position
    while patience > 0 and idle < 2 * e.variables and not s.exhausted and not out_of_time(e):
        literal = s.next_probe = s.next_probe + 1 if s.next_probe + 1 < 2 * e.variables else 2
        idle += 1
        if e.value[literal] or not e.traits[literal >> 1] & ANSWER or s.implied_at[literal] == e.size:
            continue
        open_level(s, False)
        assume(e, literal)
        propagate(e)
        patience -= 1 + e.work // WORK_PER_PROBE
        if e.failed:
            idle, patience = 0, patience + PROBES_PER_FAILURE + e.work // WORK_PER_PROBE * 4
            while e.failed and not s.exhausted:
                resolve_conflict(s)
                propagate(e)
        else:
            for position in range(s.level_start[1], e.size):
                s.implied_at[e.trail[position]] = s.level_start[1]
            undo(e, s.level_start[1])
            e.level = 0
    s.looked_at = e.all_work
    return 0


cdef inline int64_t luby(int64_t index) noexcept nogil:
    """1, 1, 2, 1, 1, 2, 4, ... for `index` from 1."""
    cdef int64_t span
    while True:
        span = 1
        while span < index:
            span = 2 * span + 1
        if span == index:
            return (span + 1) // 2
        index -= span // 2


cdef int start_afresh(Search* s) except -1 nogil:
    s.restarts += 1
    backtrack(s, s.floor)
    if s.floor == 0 and not s.aiming:
        look_ahead(s)
    if s.restarts % RESTARTS_PER_TARGET == 0:
        s.target_size = 0
    s.restart_at = s.conflicts + (CONFLICTS_PER_RESTART >> s.aiming) * luby(s.restarts)
    return 0


cdef int find_solution(Search* s) except -1 nogil:
    """1 at the next solution; 0 when there are no more, or time is up."""
    cdef Engine* e = s.e
    cdef int variable
    if s.at_solution:
        leave_solution(s)
    while not s.exhausted and not out_of_time(e):
        propagate(e)
        if e.failed or fails_audit(s):
            resolve_conflict(s)
            continue
        if s.conflicts >= s.restart_at:
            start_afresh(s)
            continue
        if s.clause_count >= s.clause_limit:
            prune_clauses(s)
        variable = 0
        while e.size < e.variables and s.heap_size and e.value[2 * variable]:
            variable = heap_pop(s)
        if e.value[2 * variable]:
            s.found += 1
            s.at_solution, s.aiming = True, False
            return 1
        s.decisions += 1
        open_level(s, False)
        if s.aiming and s.target[variable] != NO_TARGET:
            s.phase[variable] = s.target[variable]
        assume(e, 2 * variable + s.phase[variable])
    return 0


cdef int begin(Search* s, const Ints* assumptions) except -1 nogil:
    cdef Engine* e = s.e
    cdef int at
    backtrack(s, 0)
    if s.has_blocked:  # what was learned since then does not hold for the model itself
        undo(e, s.root_size)
        clear_watches(e)
        e.clauses.size = s.clause_count = 0
        s.has_blocked = s.impossible = False
    if not s.impossible:
        propagate(e)
        s.impossible = e.failed
    s.found = s.floor = 0
    s.at_solution, s.exhausted, s.may_block = False, s.impossible, assumptions.size == 0
    if s.impossible:
        return 0
    for at in range(1, e.variables):
        if e.value[2 * at] == 0:
            heap_add(s, at)
    if assumptions.size:
        open_level(s, True)
        s.floor = 1
        for at in range(assumptions.size):
            assume(e, assumptions.items[at])
        propagate(e)
        s.exhausted = e.failed
    return 0


cdef class _Loaded:
    """An engine that one thread at a time may use."""

    cdef Engine e
    cdef Claim busy
    cdef Ints taken
    cdef list lenders

    def __dealloc__(self):
        unload(&self.e)
        free(self.taken.items)

    cdef int check_idle(self) except -1:
        if is_claimed(&self.busy):
            raise ValueError("this engine is already running")
        return 0

    cdef int claim(self) except -1:
        if not try_claim(&self.busy):
            raise ValueError("this engine is already running")
        return 0

    cdef int take(self, literals) except -1:
        """Read Python's literals into `taken`."""
        literals = list(literals)
        self.claim()
        try:
            self.taken.size = 0
            for number in literals:
                push(&self.taken, to_literal(number, self.e.variables))
        finally:
            end_claim(&self.busy)
        return 0

    cdef int enter(self, run) except -1:
        self.claim()
        start_watch(&self.e.watch, run)
        return 0


@cython.final
cdef class Solver(_Loaded):
    cdef Search s

    def __cinit__(self, Model model not None, *, seed=None, bint aiming=False):
        cdef Engine* e = &self.e
        cdef Search* s = &self.s
        cdef int at
        self.lenders = model.lenders[:]
        load(e, model, True, EVERY_RANK)
        s.e, s.increment, s.clause_limit, e.rank = e, 1 << 24, FIRST_CLAUSE_LIMIT, EVERY_RANK
        s.activity = <uint64_t*>allocate(2 * e.variables + 2, sizeof(uint64_t))
        s.level_mark = <int64_t*>s.activity + e.variables
        s.heap = <int*>allocate(5 * e.variables + 3, sizeof(int))
        s.implied_at = s.heap + 3 * e.variables + 3
        s.heap_place, s.level_start = s.heap + e.variables + 1, s.heap + 2 * e.variables + 1
        s.phase = <uint8_t*>allocate((3 + aiming) * e.variables + 2, 1)
        s.seen, s.closed = s.phase + e.variables, s.phase + 2 * e.variables
        if aiming:
            s.aiming, s.target = True, s.closed + e.variables + 2
            memset(s.target, NO_TARGET, e.variables)
        s.audit_at = s.audit_gap = 31
        s.next_probe = 1
        cdef bint wanders = seed is not None
        cdef uint64_t random = seed if wanders else 0
        s.restart_at = wanders * CONFLICTS_PER_RESTART  # a restart looks ahead, which a blank board does not repay
        for at in range(e.variables):
            s.phase[at] = not e.traits[at] & LIKELY or e.traits[at] & MARKED_FALSE and next_word(&random) & 1
            if wanders:
                s.activity[at] = random_below(&random, 1 << 20)
            elif e.traits[at] & ANSWER:
                s.activity[at] = (MAX_VARIABLES - at) >> 4
        for at in range(model.givens.size):
            assume(e, model.givens.items[at])
        with nogil:
            sweep(e)
            propagate(e)
            s.root_size, s.impossible = e.size, e.failed
            begin(s, &self.taken)

    def __dealloc__(self):
        free(self.s.activity)
        free(self.s.heap)
        free(self.s.phase)
        free(self.s.touched.items)
        free(self.s.learned.items)

    @property
    def conflicts(self):
        return self.s.conflicts

    @property
    def decisions(self):
        return self.s.decisions

    def restart(self, assumptions=()):
        self.take(assumptions)
        begin(&self.s, &self.taken)

    def advance(self, int64_t most, run):
        cdef int64_t found = 0
        self.enter(run)
        try:
            with nogil:
                while found < most and find_solution(&self.s):
                    found += 1
        except MemoryError:
            self.s.exhausted = True
            raise
        finally:
            end_claim(&self.busy)
        return found

    def solution(self):
        self.check_idle()
        if not self.s.at_solution:
            raise ValueError("the search is not at a solution")
        return [variable for variable in range(1, self.e.variables) if self.e.value[2 * variable] > 0]

    def open_answers(self):
        self.check_idle()
        if self.s.exhausted:
            return None
        return [
            variable for variable in range(1, self.e.variables)
            if self.e.value[2 * variable] == 0 and self.e.traits[variable] & ANSWER
        ]
