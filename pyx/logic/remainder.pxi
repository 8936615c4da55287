# What is left of a model once its givens have been propagated. In a large Latin square that is a tenth of the
# variables, and a search of those alone reads short lists and stays in the cache.

cdef int keep_open_part(Model rest, const Engine* e, int index, const int* renamed) except -1:
    """Add the count's open literals to `rest`, unless they can no longer break it."""
    cdef Constraint count = e.constraints[index]
    cdef const int* literals = e.pool + count.start
    cdef int at
    if e.value[count.switch] < 0:
        return 0
    count.switch = TRUE if e.value[count.switch] else 2 * renamed[count.switch >> 1] + (count.switch & 1)
    count.start = rest.pool.size
    for at in range(count.size):
        if e.value[literals[at]] == 0:
            push(&rest.pool, 2 * renamed[literals[at] >> 1] + (literals[at] & 1))
        count.bound -= e.value[literals[at]] > 0
    count.size = rest.pool.size - count.start
    if count.size > count.bound:
        return rest.add(&count)
    rest.pool.size = count.start
    return 0


cdef object remainder_of(const Engine* e):
    """The smaller model, its variables' old numbers, and the true ones. None unless it holds only counts."""
    cdef int index, variable
    for index in range(e.constraint_count):
        if e.constraints[index].kind != AT_MOST:
            return None
    cdef Model rest = Model()
    cdef list names = [0], settled = []
    cdef int* renamed = <int*>allocate(e.variables, sizeof(int))
    try:
        for variable in range(1, e.variables):
            if e.value[2 * variable] == 0:
                renamed[variable] = rest.traits.size
                push(&rest.traits, e.traits[variable])
                names.append(variable)
            elif e.value[2 * variable] > 0:
                settled.append(variable)
        for index in range(e.constraint_count):
            keep_open_part(rest, e, index, renamed)
    finally:
        free(renamed)
    return rest, names, settled
