# Foreseeing a layer that will not fit, by capture and recapture.
#
# Two scouts sweep the board, and each keeps only its own random sample of every layer. Samples of a and b states out
# of n have a * b / n in common on average, which gives an estimate of n. Some states are likelier than others, and that
# makes the estimate too low, never too high; it is less low when made apart for each number of strand ends. So the
# error leans towards trying, and a sweep that the scouts let through is still stopped when it reaches the limit.

cdef enum:
    LEAST_EVIDENCE = 48     # states that the scouts would share in a layer at the limit
    SAFETY_FACTOR = 2       # an estimate must be this many times the limit
    SAMPLES_BEFORE_SCOUTING = 12    # the scouts set out at a layer so large that they add little to the time


cdef inline size_t sample_size(const Frontier* front) noexcept nogil:
    return <size_t>sqrt(8.0 * front.most_words)


cdef void thin_out(Frontier* scout, uint64_t* random) noexcept nogil:
    cdef size_t index, kept = 0, wanted = sample_size(scout), stride = scout.words + scout.after.limbs
    for index in range(scout.after.count):
        if random_below(random, scout.after.count - index) < wanted - kept:
            memmove(entry_at(scout, kept), entry_at(scout, index), 8 * stride)
            kept += 1
    scout.after.count = kept


cdef bint are_far_apart(const Frontier* one, const Frontier* other) noexcept nogil:
    cdef double most = one.most_words // (one.words + one.after.limbs), estimate = 0
    cdef double[MAX_SLOTS + 1] ours, theirs, shared
    cdef const uint64_t* state
    cdef size_t index
    cdef int ends
    if <double>one.after.count * other.after.count < LEAST_EVIDENCE * most:
        return False
    for ends in range(one.slots + 1):
        ours[ends] = theirs[ends] = shared[ends] = 0
    for index in range(one.after.count):
        state = entry_at(one, index)
        ends = strand_ends(one, <const uint8_t*>state)
        ours[ends] += 1
        shared[ends] += find_bucket(other, state, hash_of(other, state))[0] != 0
    for index in range(other.after.count):
        theirs[strand_ends(other, <const uint8_t*>entry_at(other, index))] += 1
    for ends in range(one.slots + 1):
        estimate += ours[ends] * theirs[ends] / (shared[ends] + 1)
    return estimate > SAFETY_FACTOR * most


cdef int will_overflow(const Frontier* plan) except -1 nogil:
    cdef Frontier* scouts = <Frontier*>allocate(2, sizeof(Frontier))
    cdef uint64_t random = 0
    cdef int index
    try:
        for index in range(2):
            begin_frontier(&scouts[index], plan)
        while not is_over(&scouts[0]) and not is_over(&scouts[1]):
            for index in range(2):
                thin_out(&scouts[index], &random)
                step(&scouts[index])
            if not plan.watch.stopped and are_far_apart(&scouts[0], &scouts[1]):
                return True
        return False
    finally:
        for index in range(2):
            free_frontier(&scouts[index])
        free(scouts)
