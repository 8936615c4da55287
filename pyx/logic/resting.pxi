# Trials that rest. On a large board nearly every trial leads nowhere, and would be run again after each step.
#
# Once a round of trials has proved slow, one that led nowhere rests until something near it changes. A change far off
# can matter too, so all are woken before a harder rung is used than any so far. The level is therefore exact.

cdef enum:
    SLOW_ROUND = 10_000_000  # of work
    NEAR = 2                 # constraints apart


cdef struct Sleeper:
    int value       # as last seen
    int stirred_at  # the `clock` when something near it last changed
    int tried_at
    int waves       # of the trial that then led nowhere
    int rank


cdef struct Resting:
    Sleeper* sleepers  # by variable; NULL where trials may not rest
    Ints stirred
    int clock
    bint is_needed
    bint is_waking     # only a trial of this very position may rest
    bint has_skipped   # one of an earlier position


cdef int stir(Resting* r, const Engine* e) except -1 nogil:
    """Mark the variables that have changed since the last call, and those near them."""
    cdef const Constraint* constraint
    cdef int variable, done = 0, reached, at, place, other
    r.stirred.size = 0
    for variable in range(1, e.variables):
        if r.sleepers[variable].value != e.value[2 * variable]:
            r.clock += r.stirred.size == 0
            r.sleepers[variable].value, r.sleepers[variable].stirred_at = e.value[2 * variable], r.clock
            push(&r.stirred, variable)
    for _ in range(NEAR):
        reached = r.stirred.size
        while done < reached:
            variable = r.stirred.items[done]
            done += 1
            for at in range(e.first_listener[2 * variable], e.first_listener[2 * variable + 2]):
                constraint = &e.constraints[e.listeners[at]]
                if constraint.size > LARGEST_NEIGHBOURHOOD:
                    continue
                for place in range(constraint.start, constraint.start + constraint.size):
                    other = e.pool[place] >> 1
                    if other and r.sleepers[other].stirred_at != r.clock:
                        r.sleepers[other].stirred_at = r.clock
                        push(&r.stirred, other)
    return 0


cdef inline bint is_resting(Resting* r, int variable, int waves, int rank) noexcept nogil:
    cdef const Sleeper* own = &r.sleepers[variable]
    if own.waves < waves or own.rank < rank or own.tried_at < (r.clock if r.is_waking else own.stirred_at):
        return False
    r.has_skipped |= own.tried_at < r.clock
    return True


cdef inline void put_to_rest(Resting* r, int variable, int waves, int rank) noexcept nogil:
    r.sleepers[variable].tried_at, r.sleepers[variable].waves, r.sleepers[variable].rank = r.clock, waves, rank
