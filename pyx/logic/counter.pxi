# Counts for the models that the kernel lays out itself, from literals that are already in its own form.

cdef struct Counter:
    Constraint shared
    uint8_t most_rank
    uint8_t least_rank


cdef Counter counter_of(Model model, rule) except *:
    return Counter(model.blank(AT_MOST, rule), rule.at_most.rank, rule.at_least.rank)


cdef int add_count(
    Model model, const Counter* counter, int place, const int* literals, int size, int least, int most, int switch
) except -1:
    cdef Constraint constraint = counter.shared
    cdef int at
    constraint.place, constraint.size, constraint.switch = place, size, switch
    if most < size:
        constraint.start, constraint.bound, constraint.rank = model.pool.size, max(-1, most), counter.most_rank
        extend(&model.pool, literals, size)
        model.add(&constraint)
    if least > 0:
        constraint.start, constraint.bound = model.pool.size, max(-1, size - least)
        constraint.negated, constraint.rank = True, counter.least_rank
        for at in range(size):
            push(&model.pool, literals[at] ^ 1)
        model.add(&constraint)
    return 0
