# Reasoning as a person does, on a puzzle whose solution is known: the solution only says where to look.
#
# Four means, each sound without it. Rules: propagation up to a rank. Confinement: some groups of one rule can get
# what they need only from as many groups of another, which then have nothing to spare. Patterns: those of Sudoku.
# Trial: a literal that breaks something within so many rules in a row is false. A Rung says how much of each to use.

cdef enum:
    MAX_CONFINED = 8
    LARGEST_NEIGHBOURHOOD = 160  # a larger constraint does not make its variables neighbours


cdef struct Rung:
    int rank
    int confined    # the most groups in a confinement
    int waves       # the most rules in a row in a trial
    int trial_rank
    int patterns    # the hardest sort
    int inner       # the most rules in a row in a trial within a trial


cdef struct Deducer:
    Engine* e
    uint8_t* is_right   # by literal: true in the solution
    int* pairs          # (inner rule, outer rule) for confinement
    int pair_count
    int[MAX_CONFINED + 1] inner
    int[MAX_CONFINED + 1] outer
    int64_t* gathered   # by constraint: the `gathering` in which it joined those
    int64_t gathering
    int inner_count
    int outer_count
    int64_t* harmless   # by literal: the `epoch` in which a trial was seen to lead nowhere
    int64_t epoch
    int64_t* listed     # by variable, then by constraint: the `visit` in which it was put on a list
    int64_t visit
    Ints suspects       # variables to try
    Ints cramped        # constraints to try confinement from
    Ints log            # four numbers a step: its reason, and for CONFINED both rules and the size, and so on
    bint logging
    Pencil pencil
    Resting resting
    int64_t wasted      # the work of nested trials that found nothing
    int highest         # the hardest rung used so far


cdef inline int note(Deducer* d, int reason, int a, int b, int c) except -1 nogil:
    cdef int[4] entry = [reason, a, b, c]
    return extend(&d.log, entry, 4) if d.logging else 0


cdef inline int group_of(const Engine* e, int literal, int rule) noexcept nogil:
    """The AT_MOST of this rule that counts the literal, or -1."""
    cdef int at, index
    for at in range(e.first_listener[literal], e.first_listener[literal + 1]):
        index = e.listeners[at]
        if e.constraints[index].rule == rule and e.constraints[index].kind == AT_MOST:
            return index if e.constraints[index].switch == TRUE else -1
    return -1


cdef inline bint enlist(Deducer* d, int* groups, int* count, int group, int most) noexcept nogil:
    """Add a group unless it is there. False if it is none, or one too many."""
    if group < 0:
        return False
    groups[count[0]] = group
    count[0] += d.gathered[group] != d.gathering
    d.gathered[group] = d.gathering
    return count[0] <= most


cdef inline bint is_gathered(const Deducer* d, int group) noexcept nogil:
    return group >= 0 and d.gathered[group] == d.gathering


cdef inline uint64_t open_among(const Engine* e, const int* literals, int count) noexcept nogil:
    """A bit for each of the first 64 that has no value. A branch for each would be guessed wrong too often."""
    cdef uint64_t bits = 0
    cdef int at
    for at in range(min(count, 64) - 1, -1, -1):
        bits = 2 * bits + (e.value[literals[at]] == 0)
    return bits


cdef bint gather_confinement(Deducer* d, int start, int outer_rule, int most) noexcept nogil:
    """Close d.inner and d.outer over the "at least" constraint `start`.

    True if the outer have nothing to spare, and yet have open literals that are not the inner's.
    """
    cdef const Engine* e = d.e
    cdef const Constraint* constraint
    cdef int inner_rule = e.constraints[start].rule, inner_done = 0, outer_done = 0, spare = 0, strays = 0
    cdef int at, place, literal
    cdef uint64_t bits
    d.gathering += 1
    d.inner[0], d.inner_count, d.outer_count, d.gathered[start] = start, 1, 0, d.gathering
    while inner_done < d.inner_count:
        constraint = &e.constraints[d.inner[inner_done]]
        spare += e.slack[d.inner[inner_done]]
        inner_done += 1
        for at in range(0, constraint.size, 64):
            bits = open_among(e, e.pool + constraint.start + at, constraint.size - at)
            while bits:
                literal, bits = e.pool[constraint.start + at + lowest_bit(bits)] ^ 1, without_lowest(bits)
                spare, strays = spare - 1, strays - 1
                if not enlist(d, d.outer, &d.outer_count, group_of(e, literal, outer_rule), most):
                    return False
        while outer_done < d.outer_count:
            constraint = &e.constraints[d.outer[outer_done]]
            spare += e.slack[d.outer[outer_done]]
            outer_done += 1
            for at in range(0, constraint.size, 64):
                bits = 0
                for place in range(min(constraint.size - at, 64) - 1, -1, -1):
                    literal = e.pool[constraint.start + at + place]
                    strays += e.value[literal] == 0
                    bits = 2 * bits + ((e.value[literal] == 0) & d.is_right[literal])
                while bits:
                    literal, bits = e.pool[constraint.start + at + lowest_bit(bits)] ^ 1, without_lowest(bits)
                    if not enlist(d, d.inner, &d.inner_count, group_of(e, literal, inner_rule), most):
                        return False
    return spare == 0 and strays != 0


cdef int confine_from(Deducer* d, int start, int most) except -1 nogil:
    """Strike out what a confinement from this constraint leaves no room for. Needs an empty queue."""
    cdef Engine* e = d.e
    cdef const Constraint* constraint = &e.constraints[start]
    cdef int pair, group, at, literal, rule = constraint.rule, before = e.size
    if not constraint.negated or e.slack[start] <= 0 or constraint.switch != TRUE:
        return False
    for pair in range(d.pair_count):
        e.work += 20
        if d.pairs[2 * pair] == rule and gather_confinement(d, start, d.pairs[2 * pair + 1], most):
            for group in range(d.outer_count):
                constraint = &e.constraints[d.outer[group]]
                for at in range(constraint.start, constraint.start + constraint.size):
                    literal = e.pool[at]
                    if e.value[literal] == 0 and not is_gathered(d, group_of(e, literal ^ 1, rule)):
                        assign(e, literal ^ 1, CONFINED, start * d.pair_count + pair)  # no horizon is needed
            if e.size > before:
                note(d, CONFINED, rule, d.pairs[2 * pair + 1], max(d.inner_count, d.outer_count))
                return True
    return False


cdef int refute(Deducer* d, int variable, const Rung* rung) except -1 nogil:
    """Try the variable's wrong value, and settle it if that breaks something."""
    cdef Engine* e = d.e
    cdef int wrong = 2 * variable + d.is_right[2 * variable], before = e.size, rank = e.rank, waves, position
    if d.harmless[wrong] == d.epoch:
        return False
    e.rank = rung.trial_rank
    assign(e, wrong, DECIDED, e.head)
    waves = propagate_waves(e, rung.waves)
    e.rank = rank
    if not e.failed:
        if e.head == e.size:
            for position in range(before, e.size):
                d.harmless[e.trail[position]] = d.epoch
        undo(e, before)
        return False
    note(d, REFUTED, e.constraints[e.failed_reason].rule, waves, 0)
    undo(e, before)
    assign(e, wrong ^ 1, REFUTED, rung.trial_rank)  # no horizon is needed
    d.epoch += 1
    return True


cdef inline bint is_open_answer(const Engine* e, int variable) noexcept nogil:
    return e.value[2 * variable] == 0 and e.traits[variable] & ANSWER


cdef int count_open(const Engine* e) noexcept nogil:
    cdef int variable, count = 0
    for variable in range(1, e.variables):
        count += is_open_answer(e, variable)
    return count


cdef inline bint is_marked(const Engine* e, int literal) noexcept nogil:
    return e.traits[literal >> 1] & (MARKED_FALSE if literal & 1 else MARKED_TRUE) != 0


cdef int first_marked(const Engine* e, int start) noexcept nogil:
    """The position of the first literal from `start` on that a player would write down, or -1."""
    cdef int position
    for position in range(start, e.size):
        if is_marked(e, e.trail[position]):
            return position
    return -1


cdef int try_each(Deducer* d, const Rung* rung, int quota, bint to_mark) except -1 nogil:
    """A round of trials, until `quota` of them have settled something."""
    cdef Engine* e = d.e
    cdef Resting* r = &d.resting
    cdef int64_t began = e.all_work
    cdef int variable, mark
    d.epoch += 1
    if r.is_needed:
        stir(r, e)
    for variable in range(1, e.variables):
        if not is_open_answer(e, variable) or r.is_needed and is_resting(r, variable, rung.waves, rung.trial_rank):
            continue
        mark = e.size
        if refute(d, variable, rung):
            propagate(e)
            quota -= 1
            if quota == 0 or e.failed or to_mark and first_marked(e, mark) >= 0:
                break
        elif r.is_needed:
            put_to_rest(r, variable, rung.waves, rung.trial_rank)
        if out_of_time(e):
            break
    r.is_needed |= r.sleepers != NULL and e.all_work - began > SLOW_ROUND
    return 0


cdef int use_rung(Deducer* d, const Rung* rung, const Rung* below, bint to_mark) except -1 nogil:
    """A few steps by whatever `rung` adds to the one below, which has nothing left to give."""
    cdef Engine* e = d.e
    cdef int before = e.size, quota = 1 + (e.variables - e.size) // 256, at, mark
    e.rank = rung.rank
    if rung.rank > below.rank:
        sweep(e)
        if e.failed:
            return False
    if e.size == before and rung.confined > below.confined:
        for at in range(e.constraint_count):
            mark = e.size
            if may_confine(&d.pencil, at, rung.confined) and confine_from(d, at, rung.confined):
                forget_confinement(&d.pencil, at)
                propagate(e)
                quota -= 1
                if quota == 0 or e.failed or to_mark and first_marked(e, mark) >= 0:
                    break
            if out_of_time(e):
                break
    if e.size == before and rung.patterns > below.patterns and spot(&d.pencil, below.patterns + 1, rung.patterns):
        note(d, SPOTTED, d.pencil.record, 0, 0)
        e.rank = 0
        propagate(e)
    if e.size == before and (rung.waves > below.waves or rung.trial_rank > below.trial_rank):
        try_each(d, rung, quota, to_mark)
    if e.size == before and rung.inner > below.inner:
        refute_nested(d, rung)
    return e.size > before


cdef int climb(Deducer* d, const Rung* rungs, int count, int* uses, bint to_mark) except -1 nogil:
    """Reason by the lowest rung that helps, until none does or, with `to_mark`, there is something to write down.

    Rung 0 is bookkeeping, which is done without being counted.
    """
    cdef Engine* e = d.e
    cdef int rung = 1, start, first_open = 1
    forget_confinements(&d.pencil)
    while rung < count and not e.failed and not out_of_time(e):
        while first_open < e.variables and not is_open_answer(e, first_open):
            first_open += 1
        if first_open == e.variables:
            break
        start = e.size
        if use_rung(d, &rungs[rung], &rungs[rung - 1], to_mark):
            uses[rung] += 1
            d.highest = max(d.highest, rung)
            d.resting.is_waking = d.resting.has_skipped = False
            e.rank, rung = rungs[0].rank, 1
            propagate(e)
            if to_mark and first_marked(e, start) >= 0:
                break
        elif rung >= d.highest and d.resting.has_skipped:
            d.resting.is_waking, d.resting.has_skipped, rung = True, False, 1
        else:
            rung += 1
    return 0


cdef bint is_spent(const Engine* e, int clue) noexcept nogil:
    """Whether a clue has nothing left to tell."""
    cdef const Constraint* constraint
    cdef int at, place
    if e.value[clue] > 0:
        return True
    if not e.traits[clue >> 1] & SWITCH:
        return False
    for at in range(e.first_listener[clue], e.first_listener[clue + 1]):
        constraint = &e.constraints[e.listeners[at]]
        if constraint.kind == IMPLICATION:  # the plain rules do as much, round a clue that is used up
            continue
        for place in range(constraint.start, constraint.start + constraint.size):
            if e.value[e.pool[place]] == 0:
                return False
    return True


cdef inline bint all_spent(const Engine* e, const int* clues, int* done, int count) noexcept nogil:
    while done[0] < count and is_spent(e, clues[done[0]]):
        done[0] += 1
    return done[0] == count


cdef int list_neighbours(Deducer* d, int start, const Rung* rung) except -1 nogil:
    """List what shares a constraint with the literals from `start` on."""
    cdef Engine* e = d.e
    cdef const Constraint* constraint
    cdef int position, literal, at, index, place, variable
    d.visit += 1
    for position in range(start, e.size):
        literal = e.trail[position]
        for at in range(e.first_listener[literal], e.first_listener[literal + 1]):
            index = e.listeners[at]
            if d.listed[e.variables + index] == d.visit:
                continue
            d.listed[e.variables + index] = d.visit
            constraint = &e.constraints[index]
            if constraint.kind == IMPLICATION:
                continue
            if rung.confined and constraint.negated and e.slack[index] > 0:
                push(&d.cramped, index)
            if rung.waves and constraint.size <= LARGEST_NEIGHBOURHOOD and e.value[constraint.switch] > 0:
                for place in range(constraint.start, constraint.start + constraint.size):
                    variable = e.pool[place] >> 1
                    if is_open_answer(e, variable) and d.listed[variable] != d.visit:
                        d.listed[variable] = d.visit
                        push(&d.suspects, variable)
    e.work += 30 * (e.size - start)
    return 0


cdef int close(Deducer* d, const Rung* rung, int start, bint thorough, const int* clues, int count) except -1 nogil:
    """Deduce what the rung allows near the literals from `start` on, or everywhere if `thorough`.

    Gives true as soon as these clues are all spent.
    """
    cdef Engine* e = d.e
    cdef int done = 0, at, swept_at = -1
    e.rank = rung.rank
    d.suspects.size = d.cramped.size = 0
    d.epoch += 1
    while True:
        propagate(e)
        if out_of_time(e):
            return False
        if count and all_spent(e, clues, &done, count):
            return True
        if e.failed or not (rung.confined or rung.waves or rung.patterns):
            return False
        list_neighbours(d, start, rung)
        start = e.size
        while e.size == start and not out_of_time(e):
            if d.cramped.size:
                d.cramped.size -= 1
                at = d.cramped.items[d.cramped.size]
                if d.listed[e.variables + at] != -d.visit:  # or it has been tried since anything changed
                    d.listed[e.variables + at] = -d.visit
                    confine_from(d, at, rung.confined)
            elif d.suspects.size:
                d.suspects.size -= 1
                at = d.suspects.items[d.suspects.size]
                if e.value[2 * at] == 0:
                    refute(d, at, rung)
            elif thorough and swept_at < e.size:
                swept_at = e.size
                for at in range(e.constraint_count if rung.confined else 0):
                    push(&d.cramped, at)
                for at in range(1, e.variables if rung.waves else 0):
                    if is_open_answer(e, at):
                        push(&d.suspects, at)
            elif not (rung.patterns and spot(&d.pencil, 1, rung.patterns)):
                return False


cdef struct Thinning:
    const Rung* rung
    const int* clues
    const int* first    # group g is clues[first[g]:first[g + 1]]
    uint8_t* is_kept


cdef int thin(Deducer* d, const Thinning* t, int low, int high, int start) except -1 nogil:
    """Decide groups low to high - 1 in order, with every other group that is still standing already assumed.

    Halving lets neighbouring tests share nearly all of their deductions. The depth is the logarithm of the count.
    """
    cdef Engine* e = d.e
    cdef int middle = (low + high) // 2, size, group, at
    cdef const int* clues = t.clues + t.first[low]
    if close(d, t.rung, start, False, clues, t.first[high] - t.first[low]) or e.failed or e.watch.stopped:
        return 0
    if high - low == 1:
        t.is_kept[low] = True
        return 0
    size = e.size
    for at in range(t.first[middle], t.first[high]):
        assume(e, t.clues[at])
    thin(d, t, low, middle, size)
    undo(e, size)
    for group in range(low, middle):
        if t.is_kept[group]:
            for at in range(t.first[group], t.first[group + 1]):
                assume(e, t.clues[at])
    thin(d, t, middle, high, size)
    undo(e, size)
    return 0
