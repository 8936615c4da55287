# Foreseeing a layer that will not fit, by capture and recapture.
#
# Two scouts sweep the board, and each keeps only its own random sample of every layer. Samples of a and b states out
# of n have a * b / n in common on average, which gives an estimate of n. Some states are likelier than others, and that
# makes the estimate too low, never too high. It is less low when made apart for each number of strand ends, and when
# samples favour the states that have few parents. So the error leans towards trying, and a sweep that the scouts let
# through is still stopped when it reaches the limit.
#
# A scout keeps a state's weight where the sweep keeps its count, so the weights of merged states add up.

cdef enum:
    LEAST_EVIDENCE = 48     # states that the scouts would share in a layer at the limit
    SAMPLES_BEFORE_SCOUTING = 12    # the scouts set out at a layer so large that they add little to the time
    CLOSER_LOOK = 4         # times the usual sample
    UNIT_WEIGHT = 1 << 16

# Not all of a state's possible parents occur, so their number counts only to this power.
cdef double DAMPING = 0.7
# Shares of the limit. On sweeps that only just fit, estimates come to about 0.1 to 0.7.
cdef double NEAR = 0.5, NARROW_MARGIN = 1.1, WIDE_MARGIN = 2


cdef inline size_t sample_size(const Frontier* front) noexcept nogil:
    return <size_t>sqrt(8.0 * front.most_words)


cdef int moves_before(const Board* board, int cell, int first) noexcept nogil:
    """How many moves lead from a cell to those before `first`."""
    cdef int direction, count = 0
    for direction in range(board.directions):
        if board.moves[cell] >> direction & 1 and cell + board.offset[direction] < first:
            count += 1
    return count


cdef int possible_parents(const Frontier* front, const uint8_t* ends, int own, const int* earlier) noexcept nogil:
    """Roughly, the ways to undo the last cell's links. It had `own` moves to earlier cells; its targets, `earlier`."""
    cdef int move, other, count = 0, needed = 0, cuts = strand_ends(front, ends)
    cdef uint8_t ours, theirs
    for move in range(front.moves):
        if 2 - links_wanted(ends[front.targets[move]]) > earlier[move]:
            needed |= 1 << move
    if own >= 2 and not needed:
        count += 1
    for move in range(front.moves):
        ours = ends[front.targets[move]]
        if ours == BARE:
            continue
        # A full cell may lie on any strand, and face either of its ends.
        if own and not needed & ~(1 << move):
            count += cuts if ours == FULL else 1
        for other in range(move):
            theirs = ends[front.targets[other]]
            if theirs != BARE and not needed & ~(1 << move | 1 << other):
                if ours == FULL and theirs == FULL:
                    count += cuts
                elif ours == FULL or theirs == FULL or ours == PAIRED + front.targets[other]:
                    count += 1
    return max(count, 1)


cdef void share_among_parents(Frontier* scout) noexcept nogil:
    cdef const Board* board = scout.board
    cdef int[MAX_DIRECTIONS] earlier
    cdef int move, target, parents, own = moves_before(board, scout.cell, scout.cell)
    cdef size_t index
    cdef uint64_t* entry
    for move in range(scout.moves):
        target = scout.cell + (scout.targets[move] - scout.slot + scout.slots) % scout.slots
        earlier[move] = moves_before(board, target, scout.cell)
    for index in range(scout.after.count):
        entry = entry_at(scout, index)
        parents = possible_parents(scout, <const uint8_t*>entry, own, earlier)
        entry[scout.words] = <uint64_t>(entry[scout.words] / pow(parents, DAMPING))


cdef void thin_out(Frontier* scout, size_t wanted, uint64_t* random) noexcept nogil:
    """Keep about so many states, each with a chance in proportion to its weight."""
    cdef size_t index, kept = 0
    cdef double total = 0, weight
    cdef uint64_t* entry
    if scout.goal == LOOPS or 2 * scout.before.count < wanted:
        # A loop's parents depend on its rules, and a layer that is whole needs no weights.
        for index in range(scout.after.count):
            entry_at(scout, index)[scout.words] = UNIT_WEIGHT
    else:
        share_among_parents(scout)
    for index in range(scout.after.count):
        total += entry_at(scout, index)[scout.words]
    for index in range(scout.after.count):
        entry = entry_at(scout, index)
        weight = entry[scout.words] * <double>wanted / total * UNIT_WEIGHT
        if random_below(random, UNIT_WEIGHT) < weight:
            entry[scout.words] = <uint64_t>min(max(weight, UNIT_WEIGHT), 64.0 * UNIT_WEIGHT)
            memmove(entry_at(scout, kept), entry, 8 * (scout.words + scout.after.limbs))
            kept += 1
    scout.after.count = kept


cdef double fullness(const Frontier* one, const Frontier* other) noexcept nogil:
    """The estimated size of the scouts' layer, as a share of the limit; or 0 for want of evidence."""
    cdef double most = one.most_words // (one.words + one.after.limbs), estimate = 0
    cdef double[MAX_SLOTS + 1] ours, theirs, shared
    cdef const uint64_t* state
    cdef size_t index
    cdef int ends
    if <double>one.after.count * other.after.count < LEAST_EVIDENCE * most:
        return 0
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
    return estimate / most


cdef double scout_ahead(const Frontier* plan, size_t sample, double enough) except -1 nogil:
    """The greatest fullness of any layer, or the first that is more than `enough`."""
    cdef double greatest = 0
    cdef Frontier* scouts = <Frontier*>allocate(2, sizeof(Frontier))
    cdef uint64_t random = 0
    cdef int index
    try:
        for index in range(2):
            begin_frontier(&scouts[index], plan)
        while greatest <= enough and not is_over(&scouts[0]) and not is_over(&scouts[1]):
            for index in range(2):
                thin_out(&scouts[index], sample, &random)
                step(&scouts[index])
            if not plan.watch.stopped:
                greatest = max(greatest, fullness(&scouts[0], &scouts[1]))
        return greatest
    finally:
        for index in range(2):
            free_frontier(&scouts[index])
        free(scouts)


cdef int will_overflow(const Frontier* plan) except -1 nogil:
    """An estimate must pass the limit by a margin for chance. A near one is made again from larger samples, which need
    less margin, and cost little beside a sweep of that size."""
    cdef double rough = scout_ahead(plan, sample_size(plan), WIDE_MARGIN)
    if not NEAR < rough <= WIDE_MARGIN:
        return rough > WIDE_MARGIN
    return scout_ahead(plan, CLOSER_LOOK * sample_size(plan), NARROW_MARGIN) > NARROW_MARGIN
