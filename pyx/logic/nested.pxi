# A trial within a trial, the last means before search. Inside the outer one the solution is no guide, so both values
# of a variable are tried, but only near what the outer one has decided.

cdef enum:
    NESTED_WAVES = 1 << 21  # what such a trial gives as its length
    TRIALS_COMPARED = 4
    NESTED_PATIENCE = 2_000_000_000  # the work that a puzzle may spend on rounds of them that find nothing
    RANK_BITS = 8           # its Cause.horizon has the rank in these, and the length of the inner trials above them


cdef bint breaks(Engine* e, int literal, int waves) except -1 nogil:
    cdef int before = e.size
    assign(e, literal, DECIDED, e.head)
    propagate_waves(e, waves)
    cdef bint failed = e.failed
    undo(e, before)
    return failed


cdef int follow_nested(Deducer* d, int wrong, int inner, bint is_timed) except -1 nogil:
    """Suppose `wrong`, and settle what inner trials refute, until something breaks or they find no more."""
    cdef Engine* e = d.e
    cdef Rung near = Rung(0, 0, inner, 0, 0, 0)
    cdef int start = e.size, reached = -1, at, literal
    assign(e, wrong, DECIDED, e.head)
    propagate(e)
    while e.size > reached and not e.failed:
        reached, d.suspects.size = e.size, 0
        list_neighbours(d, start, &near)
        for at in range(2 * d.suspects.size):
            literal = 2 * d.suspects.items[at >> 1] + (at & 1)
            if e.value[literal] == 0 and breaks(e, literal, inner):
                assign(e, literal ^ 1, REFUTED, e.rank)
                propagate(e)
            if e.failed or is_timed and out_of_time(e):
                return 0
    return 0


cdef int refute_nested(Deducer* d, const Rung* rung) except -1 nogil:
    """Settle the variable whose trial decides least before it breaks, of the first few that do."""
    cdef Engine* e = d.e
    cdef int before = e.size, best = -1, least = e.variables + 1, found = 0, rule = 0, variable, wrong
    cdef int64_t began = e.all_work
    e.rank = rung.trial_rank
    for variable in range(1, e.variables):
        if e.all_work - began > NESTED_PATIENCE - d.wasted:
            break
        if is_open_answer(e, variable):
            wrong = 2 * variable + d.is_right[2 * variable]
            follow_nested(d, wrong, rung.inner, True)
            found += e.failed
            if e.failed and e.size < least:
                best, least, rule = wrong, e.size, e.constraints[e.failed_reason].rule
            undo(e, before)
            if found == TRIALS_COMPARED or e.watch.stopped:
                break
    e.rank = rung.rank
    if best >= 0:
        note(d, REFUTED, rule, NESTED_WAVES, 0)
        assign(e, best ^ 1, REFUTED, rung.trial_rank | rung.inner << RANK_BITS)
        propagate(e)
    else:
        d.wasted += e.all_work - began
    return 0
