# The runs of true literals along a line have given lengths, as in a nonogram.
#
# A state is how much of the tightest fit has been laid down, and a set of states is a few words, so that a step of the
# automaton is a shift. After the literals come the method, the number of runs and their lengths. A detail is a place.
# The methods but EVERY_FIT are a person's short cuts: each finds a part of what EVERY_FIT does, and is explained by it.

cdef enum:
    LONGEST_LINE = 256
    STATE_WORDS = LONGEST_LINE // 64 + 1
    IN_RUN = 1  # a cell's options
    IN_GAP = 2

cdef enum:
    EVERY_FIT
    BY_TOTAL    # all the runs' cells are found
    BY_ENDS     # the first unfinished run from each end
    BY_OVERLAP  # the runs pushed to each end, past the known gaps
    BY_PACKING  # the same, covering the known cells too

STRETCH_METHODS = ("", "total", "ends", "overlap", "packing")


cdef struct Fits:
    uint64_t[STATE_WORDS] gaps   # the states that a gap leaves
    uint64_t[STATE_WORDS] waits  # those that a gap may keep
    uint64_t[(LONGEST_LINE + 1) * STATE_WORDS] good  # before each cell, the states that can finish


cdef inline bint find_fits(Fits* f, const int* runs, int count, const int* cells, int size, int words) noexcept nogil:
    cdef int at, word, whole = 0
    cdef uint64_t* good = f.good + size * words
    cdef uint64_t back, in_run, in_gap
    for word in range(words):
        f.gaps[word] = f.waits[word] = good[word] = 0
    for at in range(count):
        if at:
            f.gaps[whole >> 6] |= bit(whole & 63)
            whole += 1
        f.waits[whole >> 6] |= bit(whole & 63)
        whole += runs[at]
        if whole > size or whole == size and at + 1 < count:
            memset(f.good, 0, (size + 1) * words * sizeof(uint64_t))
            return False
    f.waits[whole >> 6] |= bit(whole & 63)
    good[whole >> 6] = bit(whole & 63)
    for at in range(size - 1, -1, -1):
        in_run, in_gap = -<uint64_t>(cells[at] & IN_RUN), -<uint64_t>(cells[at] >> 1)
        for word in range(words):
            back = good[word] >> 1 | (good[word + 1] << 63 if word + 1 < words else 0)
            good[word - words] = in_run & back & ~f.gaps[word] | in_gap & (
                back & f.gaps[word] | good[word] & f.waits[word]
            )
        good -= words
    return good[0] & 1


cdef inline int step_fits(
    const Fits* f, const uint64_t* states, uint64_t* by_run, uint64_t* by_gap, int at, int words
) noexcept nogil:
    """Where each option of a cell leads from these states. Gives the options that can then finish."""
    cdef uint64_t run_carry = 0, gap_carry = 0, any_run = 0, any_gap = 0, run, gap
    cdef int word
    for word in range(words):
        run, gap = states[word] & ~f.gaps[word], states[word] & f.gaps[word]
        by_run[word] = run << 1 | run_carry
        by_gap[word] = gap << 1 | gap_carry | states[word] & f.waits[word]
        run_carry, gap_carry = run >> 63, gap >> 63
        any_run |= by_run[word] & f.good[(at + 1) * words + word]
        any_gap |= by_gap[word] & f.good[(at + 1) * words + word]
    return (any_run != 0) * IN_RUN | (any_gap != 0) * IN_GAP


cdef bint is_one_part(const Fits* f, const uint64_t* states, int option, int words) noexcept nogil:
    """Whether these states, which follow a cell with this option, all put it in the same run or gap."""
    cdef int word, state, low = -1, high = 0
    for word in range(words):
        if states[word]:
            low = low if low >= 0 else 64 * word + lowest_bit(states[word])
            high = 64 * word + highest_bit(states[word])
    for state in range(low, high):
        if option == IN_GAP or f.gaps[state >> 6] & bit(state & 63):
            return False
    return True


cdef inline bint keep_fitting(const int* runs, int count, int* cells, int size, int method, int words) noexcept nogil:
    cdef Fits f
    cdef uint64_t[STATE_WORDS] states, by_run, by_gap
    cdef int at, word, options
    if not find_fits(&f, runs, count, cells, size, words):
        return False
    for word in range(words):
        states[word] = word == 0
    for at in range(size):
        options = cells[at] & step_fits(&f, states, by_run, by_gap, at, words)
        for word in range(words):
            states[word] = f.good[(at + 1) * words + word] & (
                by_run[word] & -<uint64_t>(options & IN_RUN) | by_gap[word] & -<uint64_t>(options >> 1)
            )
        if method == EVERY_FIT or options != cells[at] and is_one_part(&f, states, options, words):
            cells[at] = options
    return True


cdef inline int first_room(const int* cells, int way, int size, int start, int length) noexcept nogil:
    """The first place from `start` with so many cells in a row that may be in a run; or `size`."""
    cdef int at, room = 0
    for at in range(start, size):
        room = room + 1 if cells[way * at] & IN_RUN else 0
        if room == length:
            return at + 1 - length
    return size


cdef void work_inwards(const int* runs, int count, int* cells, int size, int way) noexcept nogil:
    """From one end, with `runs` and `cells` pointing at that end."""
    cdef int run, length, at, known, start = 0
    for run in range(count):
        length, known = runs[way * run], start
        while known < size and cells[way * known] != IN_RUN:
            known += 1
        at = first_room(cells, way, size, start, length)
        while at + length < size and cells[way * (at + length)] == IN_RUN:
            at = first_room(cells, way, size, at + 1, length)
        if at > known or at == size:
            return
        while start < at:
            cells[way * start] &= IN_GAP
            start += 1
        for at in range(known, start + length):
            cells[way * at] &= IN_RUN
        if known > start:
            return
        start += length
        if start < size:
            cells[way * start] &= IN_GAP


cdef bint keep_overlaps(const int* runs, int count, int* cells, int size) noexcept nogil:
    cdef int[LONGEST_LINE] ends  # of each run, when all are pushed to the start
    cdef int run, at, start = 0
    for run in range(count):
        start = first_room(cells, 1, size, start, runs[run])
        if start == size:
            return False
        ends[run] = start + runs[run]
        start = ends[run] + 1
    start = 0
    for run in range(count - 1, -1, -1):
        start = first_room(cells + size - 1, -1, size, start, runs[run]) + runs[run]
        for at in range(size - start, ends[run]):
            cells[at] &= IN_RUN
        start += 1
    return True


cdef bint narrow_stretches(const int* runs, int count, int* cells, int size, int method) noexcept nogil:
    """Strike options from the cells. False means that the runs cannot fit."""
    cdef int at, missing = 0
    if method == BY_TOTAL:
        for at in range(count):
            missing += runs[at]
        for at in range(size):
            missing -= cells[at] == IN_RUN
        for at in range(size if missing == 0 else 0):
            cells[at] = IN_RUN if cells[at] == IN_RUN else IN_GAP
    elif method == BY_ENDS:
        work_inwards(runs, count, cells, size, 1)
        work_inwards(runs + count - 1, count, cells + size - 1, size, -1)
    elif method == BY_OVERLAP:
        return keep_overlaps(runs, count, cells, size)
    elif size < 64:
        return keep_fitting(runs, count, cells, size, method, 1)
    else:
        return keep_fitting(runs, count, cells, size, method, size // 64 + 1)
    return True


cdef inline int options_of(const Engine* e, int literal, int horizon) noexcept nogil:
    if e.value[literal] == 0 or e.causes[literal >> 1].position >= horizon:
        return IN_RUN | IN_GAP
    return IN_RUN if e.value[literal] > 0 else IN_GAP


cdef int check_stretches(Engine* e, int index) except -1 nogil:
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int size = e.constraints[index].size, at
    cdef int[LONGEST_LINE] cells
    for at in range(size):
        cells[at] = options_of(e, literals[at], e.head)
    e.work += 20 + 10 * size
    if not narrow_stretches(literals + size + 2, literals[size + 1], cells, size, literals[size]):
        fail(e, FALSE, index)
        return 0
    for at in range(size):
        if cells[at] != IN_RUN | IN_GAP:
            force_with(e, literals[at] ^ (cells[at] == IN_GAP), index, at)
    return 0


cdef int explain_stretches(Engine* e, int index, int literal, int horizon) except -1 nogil:
    """Walk forward, forgetting each known cell unless that would open a way to the end."""
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int size = e.constraints[index].size, words = size // 64 + 1, at, word, options, ground
    cdef int chosen = -1 if literal == FALSE else <int>detail_of(e, literal)
    cdef int[LONGEST_LINE] cells
    cdef uint64_t[STATE_WORDS] states, by_run, by_gap
    cdef Fits f
    for at in range(size):
        cells[at] = options_of(e, literals[at], horizon)
    if chosen >= 0:
        cells[chosen] = IN_GAP if literal == literals[chosen] else IN_RUN
    find_fits(&f, literals + size + 2, literals[size + 1], cells, size, words)
    e.work += 20 + 10 * size
    for word in range(words):
        states[word] = word == 0
    for at in range(size):
        options, ground = cells[at], literals[at] ^ (cells[at] == IN_GAP)
        if step_fits(&f, states, by_run, by_gap, at, words) & ~options:
            if at != chosen:
                push_ground(e, ground)
        elif at != chosen and (options == IN_RUN | IN_GAP or not goes_without_saying(e, ground)):
            options = IN_RUN | IN_GAP
        for word in range(words):
            states[word] = by_run[word] & -<uint64_t>(options & IN_RUN) | by_gap[word] & -<uint64_t>(options >> 1)
    return 0


cdef int STRETCHES = register(Propagator(
    flags=HEARS_TRUE | HEARS_FALSE | COSTLY, attach=NULL, notice=NULL, propagate=check_stretches,
    explain=explain_stretches, undo=NULL, audit=NULL,
))


cdef int add_stretches(Model model, rule, groups, lengths, method, switches) except -1:
    cdef Constraint shared = model.blank(STRETCHES, rule)
    cdef int number = STRETCH_METHODS.index(method)
    cdef Py_ssize_t length
    for place, group in enumerate(groups):
        runs = entry_for(lengths, place)
        if runs is None:
            continue
        runs = tuple(runs)
        model.read_group(&shared, group, place, switches)
        if shared.size > LONGEST_LINE:
            raise ValueError(f"a line has at most {LONGEST_LINE} cells")
        push(&model.pool, number)
        push(&model.pool, len(runs))
        for length in runs:
            if length < 1:
                raise ValueError("a run is at least 1 long")
            push(&model.pool, <int>min(length, LONGEST_LINE + 1))
        model.add(&shared)
    return 0
