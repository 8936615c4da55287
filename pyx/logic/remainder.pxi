# What is left of a model of counts once its givens have been propagated. In a large Latin square that is a tenth of
# the variables, and a search of those alone reads short lists and stays in the cache. Each pass copies the counts
# without their settled literals, which costs much less than loading the whole model into an engine.

cdef bint keep_open_part(Model rest, Constraint count, const int* literals, int8_t* value) except -1:
    """Add the count's open literals to `rest`, unless they can no longer break it. Gives whether it settled them."""
    cdef int at, literal, size = 0
    if value[count.switch] < 0:
        return False
    reserve(&rest.pool, count.size, sizeof(int))
    cdef int* kept = rest.pool.items + rest.pool.size
    for at in range(count.size):
        literal = kept[size] = literals[at]
        size += value[literal] == 0
        count.bound -= value[literal] > 0
    if size <= count.bound:
        return False
    count.start, count.size, count.bound = rest.pool.size, size, max(count.bound, -1)
    count.switch = TRUE if value[count.switch] else count.switch
    rest.pool.size += size
    rest.add(&count)  # even if it is settled below: it may hold a literal and its opposite, as the next pass will see
    if count.bound or count.switch != TRUE:
        return False
    for at in range(size):
        value[kept[at]], value[kept[at] ^ 1] = -1, 1
    return True


cdef Model open_counts(Model model, int8_t* value):
    """The counts that are left, with the variables' old numbers. None if there is any other constraint."""
    cdef Model rest
    cdef const Constraint* count
    cdef int index
    cdef bint has_changed = True
    while has_changed:
        rest, has_changed = Model(), False
        for index in range(model.table.size // CONSTRAINT_INTS):
            count = <Constraint*>model.table.items + index
            if count.kind == AT_MOST:
                has_changed |= keep_open_part(rest, count[0], model.pool.items + count.start, value)
            elif not KINDS[count.kind].flags & REASONER_ONLY:
                return None
        model = rest
    return model


cdef object renumber(Model rest, Model model, const int8_t* value):
    cdef list names = [0], settled = []
    cdef int at
    cdef Constraint* count
    cdef int* renamed = <int*>allocate(model.traits.size, sizeof(int))
    try:
        for at in range(1, model.traits.size):
            if value[2 * at] == 0:
                renamed[at] = 2 * rest.traits.size
                push(&rest.traits, model.traits.items[at])
                names.append(at)
            elif value[2 * at] > 0:
                settled.append(at)
        for at in range(rest.pool.size):
            rest.pool.items[at] = renamed[rest.pool.items[at] >> 1] + (rest.pool.items[at] & 1)
        for at in range(rest.table.size // CONSTRAINT_INTS):
            count = <Constraint*>rest.table.items + at
            count.switch = renamed[count.switch >> 1] + (count.switch & 1)
    finally:
        free(renamed)
    return rest, names, settled


cdef object remainder_of(Model model):
    cdef int at, literal
    cdef int8_t* value = <int8_t*>allocate(2 * model.traits.size, 1)
    try:
        value[<int>TRUE], value[<int>FALSE] = 1, -1
        for at in range(model.givens.size):
            literal = model.givens.items[at]
            if value[literal] < 0:
                return None
            value[literal], value[literal ^ 1] = 1, -1
        rest = open_counts(model, value)
        return None if rest is None else renumber(rest, model, value)
    finally:
        free(value)
