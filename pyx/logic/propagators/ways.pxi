# What an island's other ways leave for each one. Its literals are each way's first and second bridge in turn,
# `bound` is its number, and the sort of argument follows them. All are implied by the island's count.

cdef enum:
    NO_ROOM_FOR_TWO
    OTHERS_FALL_SHORT
    OTHERS_ARE_SETTLED  # and fall short


cdef int check_ways(Engine* e, int index) except -1 nogil:
    cdef const Constraint* constraint = &e.constraints[index]
    cdef const int* literals = e.pool + constraint.start
    cdef int[4] built
    cdef int[4] room
    cdef int sort = literals[constraint.size], all_built = 0, all_room = 0, way, one, two
    for way in range(constraint.size // 2):
        one, two = literals[2 * way], literals[2 * way + 1]
        built[way] = held(e, one, e.head) + held(e, two, e.head)
        room[way] = 2 - held(e, one ^ 1, e.head) - held(e, two ^ 1, e.head)
        all_built, all_room = all_built + built[way], all_room + room[way]
    for way in range(constraint.size // 2):
        if sort == NO_ROOM_FOR_TWO:
            if all_built - built[way] + 2 > constraint.bound:
                force(e, literals[2 * way + 1] ^ 1, index)
        elif all_room - room[way] < constraint.bound:
            if sort == OTHERS_FALL_SHORT or all_room - room[way] == all_built - built[way]:
                force(e, literals[2 * way], index)
    return 0


cdef int explain_ways(Engine* e, int index, int literal, int horizon) except -1 nogil:
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int size = e.constraints[index].size, at
    cdef int is_missing = literals[size] != NO_ROOM_FOR_TWO
    for at in range(size):
        if literals[at & ~1] >> 1 != literal >> 1 and literals[at | 1] >> 1 != literal >> 1:
            if held(e, literals[at] ^ is_missing, horizon):
                push(&e.why, literals[at] ^ is_missing)
    return 0


cdef int WAYS = register(Propagator(
    flags=HEARS_TRUE | HEARS_FALSE, attach=NULL, notice=NULL, propagate=check_ways,
    explain=explain_ways, undo=NULL, audit=NULL,
))


cdef int add_ways(
    Model model, Constraint constraint, int sort, int place, const int* both, int ways, int number
) except -1:
    """`constraint` is a blank one of its rule. There are at most four ways."""
    constraint.kind, constraint.place, constraint.bound = WAYS, place, number
    constraint.start, constraint.size = model.pool.size, 2 * ways
    extend(&model.pool, both, 2 * ways)
    push(&model.pool, sort)
    return model.add(&constraint)
