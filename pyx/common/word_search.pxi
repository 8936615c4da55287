# Depth-first exact cover of at most 64 items, in which an option is one word. Kernels hand it their last subproblems.
#
# A fork holds the list of options that still fit, and branches on the first of the items with the fewest, in the
# list's order. Three passes over a list, four options at a time, do all the work:
#
#   look ahead   OR the options that miss a choice, storing nothing. Most choices leave an item uncovered, and end here
#   narrow       copy the options that miss a choice, as the next fork's list
#   count        add up the list's words in bit-sliced counters, to find the scarcest item
#
# Bits that are not `open` at the root are secondary: covered at most once. A tag is a bit that stands for a stock,
# such as the copies of a piece. Options may share it, until the choice that empties the stock.
#
# The search can be left and resumed. Work is counted in rough nanoseconds, the same on every machine.

from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint64_t
from libc.stdlib cimport free

from bits cimport bit, bit_count, lowest_bit, only_lowest, without_lowest
from memory cimport reallocate
from splitmix cimport random_below
from vectors cimport (Quad, any_lane, both, differing, either, first_lane, lanes_of, load_quad, pack_numbers,
                      pack_words, quad_of, store_quad, swap_halves, swap_neighbours, where_apart, where_equal)


cdef enum:
    WORD_ITEMS = 64
    MAX_WORD_OPTIONS = 1 << 16
    STRIDE = 8          # lists are padded to a multiple of this, with words that clash with everything
    COUNT_PLANES = 17   # enough for MAX_WORD_OPTIONS
    DRAWS = 3           # the stocks that one option can draw on


cdef struct Draw:
    int32_t stock, amount

cdef struct Fork:
    uint64_t open       # the items still to cover
    uint64_t* list
    size_t size
    # The choices that passed the look ahead follow the list, each as the bits that it takes.
    uint64_t* choices
    uint64_t* next_choice
    uint64_t* end

cdef struct WordSearch:
    int depth           # of the top fork; -1 when there is no search under way
    uint64_t nodes, work
    uint64_t* words
    int32_t* numbers    # the caller's number for the option at each place in `words`
    void* block
    size_t capacity
    uint64_t tags       # 0 where there are no stocks
    const Draw* draws   # DRAWS for each option's number
    int64_t* stocks
    const uint64_t* tag_of  # by stock; 0 for one that cannot run out
    Fork[WORD_ITEMS + 1] forks

# Hot loops take a pointer to one of these, never followed. Carrying the options' numbers along costs time, and a plain
# count has no need of them: there `numbers` is right for the root's list alone, and there can be no stocks.
cdef struct Anonymous:
    char unused

cdef struct Numbered:
    char unused

ctypedef fused Tracking:
    Anonymous
    Numbered


cdef int make_room_for_words(WordSearch* search, size_t options, uint64_t open) except -1 nogil:
    """After this the caller writes the options to `words` and `numbers`, and calls `begin_words`."""
    cdef size_t needed = (bit_count(open) + 1) * (2 * options + 4 * STRIDE)
    if needed > search.capacity:
        search.block = reallocate(search.block, needed + STRIDE, sizeof(uint64_t) + sizeof(int32_t))
        search.words = <uint64_t*>((<size_t>search.block + 63) & ~<size_t>63)
        search.numbers, search.capacity = <int32_t*>(search.words + needed), needed
    return 0


cdef inline void release_words(WordSearch* search) noexcept nogil:
    free(search.block)


cdef inline void begin_words(Tracking* tracking, WordSearch* search, size_t options, uint64_t open) noexcept nogil:
    """There must be an open item."""
    search.depth = 0
    search.forks[0].list, search.forks[0].open = search.words, open
    open_fork(tracking, search, search.forks, options)


cdef inline uint64_t advance_words(Tracking* tracking, WordSearch* search, uint64_t most, uint64_t work) noexcept nogil:
    """Go on until so many solutions are found, or `search.work` reaches `work`. Returns how many were found.

    On returning with `most`, the last is the present choices of forks 0 to `depth`.
    """
    cdef Fork* fork = search.forks + search.depth
    cdef uint64_t found = 0
    while True:
        if fork.next_choice == fork.end:
            if fork == search.forks:
                search.depth = -1
                return found
            fork -= 1
            draw_stocks(tracking, search, fork, -1)
        elif search.work >= work:
            break
        else:
            fork.next_choice += 1
            if fork.open & ~present_choice(fork):
                enter_choice(tracking, search, fork)
                fork += 1
            else:
                found += 1
                search.work += 2
                if found == most:
                    break
    search.depth = fork - search.forks
    return found


cdef double probe_words(Tracking* tracking, WordSearch* search, uint64_t* random) noexcept nogil:
    """Knuth's estimate of the work below a root that is not begun, from one random path. It stays not begun."""
    cdef Fork* fork = search.forks
    cdef double paths = 1, total = 0
    cdef uint64_t before
    while fork.choices != fork.end:
        paths *= fork.end - fork.choices
        fork.next_choice = fork.choices + 1 + random_below(random, fork.end - fork.choices)
        if not fork.open & ~present_choice(fork):
            total += 2 * paths
            break
        before = search.work
        enter_choice(tracking, search, fork)
        fork += 1
        total += paths * (search.work - before)
    while fork != search.forks:
        fork -= 1
        draw_stocks(tracking, search, fork, -1)
    fork.next_choice = fork.choices
    return total


cdef inline uint64_t present_choice(const Fork* fork) noexcept nogil:
    return (fork.next_choice - 1)[0]


cdef inline int32_t number_of(Tracking* tracking, const WordSearch* search, const uint64_t* choice) noexcept nogil:
    """The caller's number for a fork's choice; if Anonymous, for the first option with the same word."""
    cdef const uint64_t* place = choice
    if Tracking is Anonymous:
        place = search.words
        while place[0] != choice[0]:
            place += 1
    return search.numbers[place - search.words]


cdef inline void draw_stocks(Tracking* tracking, WordSearch* search, const Fork* fork, int sign) noexcept nogil:
    cdef const Draw* draws
    cdef int i
    if Tracking is Numbered:
        if search.tags:
            draws = search.draws + DRAWS * <size_t>number_of(tracking, search, fork.next_choice - 1)
            for i in range(DRAWS):
                search.stocks[draws[i].stock] -= sign * draws[i].amount


cdef inline void enter_choice(Tracking* tracking, WordSearch* search, Fork* fork) noexcept nogil:
    """Narrow a fork's list by its present choice, and open the next fork on what is left."""
    cdef const uint64_t* words = fork.list
    cdef uint64_t* kept = search.words + ((fork.end - search.words + STRIDE - 1) & -STRIDE)
    cdef const int32_t* numbers = search.numbers + (words - search.words)
    cdef int32_t* kept_numbers = search.numbers + (kept - search.words)
    cdef Quad quad, taken = quad_of(present_choice(fork))
    cdef size_t at = 0, half, lanes, count = 0, size = fork.size
    while at < size:
        for half in range(0, 8, 4):
            quad = load_quad(words + at + half)
            lanes = lanes_of(where_apart(quad, taken))
            if Tracking is Numbered:
                pack_numbers(kept_numbers + count, numbers + at + half, lanes)
            count += pack_words(kept + count, quad, lanes)
        at += STRIDE
    search.work += size >> 2
    draw_stocks(tracking, search, fork, 1)
    fork[1].list, fork[1].open = kept, fork.open & ~present_choice(fork)
    open_fork(tracking, search, fork + 1, count)


cdef inline void open_fork(Tracking* tracking, WordSearch* search, Fork* fork, size_t count) noexcept nogil:
    """Choose the item for a fork whose list is written, and list the choices that are worth entering."""
    cdef uint64_t* words = fork.list
    cdef size_t at = 0, size = (count + STRIDE - 1) & -STRIDE
    cdef uint64_t* choices = words + size + STRIDE
    cdef int32_t* numbers = search.numbers + (words - search.words)
    cdef int32_t* choice_numbers = numbers + size + STRIDE
    cdef uint64_t taken, open = fork.open
    cdef size_t half, lanes, listed = 0, kept = 0
    cdef Quad quad
    pad(words + count, 0)
    cdef Quad item = quad_of(scarcest_item(words, size, open))
    while at < size:
        for half in range(0, 8, 4):
            quad = load_quad(words + at + half)
            lanes = lanes_of(where_equal(both(quad, item), item))
            if Tracking is Numbered:
                pack_numbers(choice_numbers + listed, numbers + at + half, lanes)
            listed += pack_words(choices + listed, quad, lanes)
        at += STRIDE
    pad(words + count, UINT64_MAX)
    for at in range(listed):
        taken = choices[at]
        if Tracking is Numbered:
            choice_numbers[kept] = choice_numbers[at]
            if search.tags and not take_stocks(search, choice_numbers[at], &taken):
                continue
        choices[kept] = taken
        kept += not open & ~(taken | still_coverable(words, size, taken))
    fork.size, fork.choices, fork.next_choice, fork.end = size, choices, choices, choices + kept
    search.nodes += listed
    search.work += 40 + (size >> 1) + listed * (5 + (size >> 3))


cdef inline void pad(uint64_t* end, uint64_t word) noexcept nogil:
    store_quad(end, quad_of(word))
    store_quad(end + 4, quad_of(word))


cdef inline bint take_stocks(const WordSearch* search, size_t number, uint64_t* taken) noexcept nogil:
    """Leave in `taken` only the tags of the stocks that this option empties. Returns whether it can be paid for."""
    cdef const Draw* draws = search.draws + DRAWS * number
    cdef int i
    taken[0] &= ~search.tags
    for i in range(DRAWS):
        if draws[i].amount > search.stocks[draws[i].stock]:
            return False
        if draws[i].amount == search.stocks[draws[i].stock] and draws[i].amount:
            taken[0] |= search.tag_of[draws[i].stock]
    return True


cdef inline uint64_t still_coverable(const uint64_t* words, size_t size, uint64_t taken) noexcept nogil:
    cdef Quad low, high, chosen = quad_of(taken), covered = quad_of(0)
    cdef size_t at = 0
    while at < size:
        low, high = load_quad(words + at), load_quad(words + at + 4)
        covered = either(covered, either(both(low, where_apart(low, chosen)), both(high, where_apart(high, chosen))))
        at += STRIDE
    return any_lane(covered)


cdef struct Counters:   # a count for each bit of each lane, in binary; `many` sticks once it has reached 8
    Quad ones, twos, fours, many


cdef inline Quad add_planes(Quad* plane, Quad a, Quad b) noexcept nogil:
    """A full adder for every bit. Returns the carries."""
    cdef Quad odd = differing(a, b), carries = either(both(a, b), both(odd, plane[0]))
    plane[0] = differing(plane[0], odd)
    return carries


cdef inline Quad add_plane(Quad* plane, Quad a) noexcept nogil:
    cdef Quad carries = both(plane[0], a)
    plane[0] = differing(plane[0], a)
    return carries


cdef inline void add_lanes(Counters* total, Quad ones, Quad twos, Quad fours, Quad many) noexcept nogil:
    cdef Quad carries = add_planes(&total.twos, twos, add_plane(&total.ones, ones))
    total.many = either(either(total.many, many), add_planes(&total.fours, fours, carries))


cdef inline uint64_t with_zero_in(uint64_t items, uint64_t plane) noexcept nogil:
    """Those of the items whose count has 0 in this plane, if there are any."""
    cdef uint64_t fewer = items & ~plane
    return fewer | items & (0 - <uint64_t>(fewer == 0))


cdef inline uint64_t scarcest_item(const uint64_t* words, size_t size, uint64_t open) noexcept nogil:
    """The bit of the first open item with the fewest options."""
    cdef Counters c
    cdef Quad carries
    cdef size_t at = 0
    c.ones = c.twos = c.fours = c.many = quad_of(0)
    while at < size:
        carries = add_planes(&c.ones, load_quad(words + at), load_quad(words + at + 4))
        c.many = either(c.many, add_plane(&c.fours, add_plane(&c.twos, carries)))
        at += STRIDE
    add_lanes(&c, swap_halves(c.ones), swap_halves(c.twos), swap_halves(c.fours), swap_halves(c.many))
    add_lanes(&c, swap_neighbours(c.ones), swap_neighbours(c.twos), swap_neighbours(c.fours), swap_neighbours(c.many))
    cdef uint64_t items = open & ~first_lane(c.many)
    if not items:
        return scarcest_of_many(words, size, open)
    items = with_zero_in(with_zero_in(items, first_lane(c.fours)), first_lane(c.twos))
    return only_lowest(with_zero_in(items, first_lane(c.ones)))


cdef uint64_t scarcest_of_many(const uint64_t* words, size_t size, uint64_t items) noexcept nogil:
    """The same with counters that cannot overflow, for the few forks where every item has many options."""
    cdef Quad[COUNT_PLANES + 1] planes
    cdef Quad carries
    cdef size_t at = 0
    cdef int plane, lanes, height = 1
    while size >> height:
        height += 1
    for plane in range(height):
        planes[plane] = quad_of(0)
    while at < size:
        carries = add_planes(planes, load_quad(words + at), load_quad(words + at + 4))
        for plane in range(1, height - 2):  # a lane holds a quarter of the words
            carries = add_plane(planes + plane, carries)
        at += STRIDE
    for lanes in range(2):
        carries = quad_of(0)
        for plane in range(height):
            carries = add_planes(planes + plane, carries,
                                 swap_halves(planes[plane]) if lanes else swap_neighbours(planes[plane]))
    for plane in reversed(range(height)):
        items = with_zero_in(items, first_lane(planes[plane]))
    return only_lowest(items)
