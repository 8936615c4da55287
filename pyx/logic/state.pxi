# The Engine: a loaded model, the values so far, and their trail.

cdef enum:  # reasons that are not a constraint's index; below these, LEARNED - the clause's offset
    DECIDED = -1
    CONFINED = -2
    REFUTED = -3
    SEARCHED = -4
    SPOTTED = -5
    LEARNED = -6

cdef enum:
    EVERY_RANK = 255
    MAX_KINDS = 32


cdef struct Cause:
    int reason
    int horizon
    int position    # on the trail
    int level


cdef struct Engine:
    int variables
    int constraint_count
    Constraint* constraints
    int* pool
    int* traits
    int* first_listener  # listeners[first_listener[literal]:first_listener[literal + 1]] are constraints
    int* listeners
    int* slack
    int8_t* value       # by literal: 1, -1, or 0 while open
    Cause* causes
    int* trail
    int size
    int head
    int level
    int rank            # constraints above it are counted but stay silent
    bint searching
    int* waiting        # a ring of the costly constraints that have woken, oldest first
    int first_waiting
    int waiting_count
    uint8_t* is_waiting
    bint failed         # `failed_reason` forced `failed_literal`, which is false
    int failed_literal
    int failed_reason
    int failed_horizon
    Ints why            # explanations are pushed here
    int64_t* details    # by variable: what its propagator noted for the explanation; variable 0 has the failure's
    void** memory       # by constraint: a block of its own, or NULL
    void* shared[MAX_KINDS]  # by kind: a block for all constraints of that kind, or NULL
    Ints stateful       # the constraints with an `undo` or an `audit`
    int* stamps         # scratch for graphs: a node is marked when it holds `stamp`
    int stamp
    int stamp_count
    int* queue          # with room for three more numbers a node after it
    Ints clauses        # learned
    Ints* watches       # by literal: (clause, another of its literals) for the clauses to visit when it comes true
    int64_t work        # rough nanoseconds since must_stop was last told
    int64_t all_work
    Watch watch


cdef inline void assign(Engine* e, int literal, int reason, int horizon) noexcept nogil:
    cdef int size = e.size
    e.causes[literal >> 1] = Cause(reason, horizon, size, e.level)
    e.trail[size] = literal
    e.size = size + 1
    e.value[literal] = 1
    e.value[literal ^ 1] = -1


cdef inline void fail(Engine* e, int literal, int reason) noexcept nogil:
    if not e.failed:
        e.failed, e.failed_literal, e.failed_reason, e.failed_horizon = True, literal, reason, e.head


cdef inline void force(Engine* e, int literal, int reason) noexcept nogil:
    if e.value[literal] == 0:
        assign(e, literal, reason, e.head)
    elif e.value[literal] < 0:
        fail(e, literal, reason)


cdef inline bint held(const Engine* e, int literal, int horizon) noexcept nogil:
    return e.value[literal] > 0 and e.causes[literal >> 1].position < horizon


cdef inline int fresh_stamp(Engine* e) noexcept nogil:
    if e.stamp >> 30:
        memset(e.stamps, 0, e.stamp_count * sizeof(int))
        e.stamp = 0
    e.stamp += 1
    return e.stamp


cdef inline bint out_of_time(Engine* e) noexcept nogil:
    cdef int64_t work = e.work + 50
    e.work, e.all_work = 0, e.all_work + work
    return must_stop(&e.watch, work)


cdef inline void add_waiting(Engine* e, int index) noexcept nogil:
    cdef int at = e.first_waiting + e.waiting_count
    e.waiting[at if at < e.constraint_count else at - e.constraint_count] = index
    e.waiting_count += 1
    e.is_waiting[index] = True


cdef inline int next_waiting(Engine* e) noexcept nogil:
    cdef int index = e.waiting[e.first_waiting]
    e.waiting_count -= 1
    e.first_waiting = e.first_waiting + 1 if e.waiting_count and e.first_waiting + 1 < e.constraint_count else 0
    e.is_waiting[index] = False
    return index
