# What a Sweep keeps, and how equal states are merged. A state is a stock, then its number of ways in `limbs` words.
#
# The merging table is never cleared. It holds serial numbers that only rise, so an entry from an earlier outline is
# known by being too low.


cdef enum:
    LEVELS_IN_FLIGHT = 128  # no step leads further than the widest window, so piles are kept in a ring


cdef struct Link:      # an outline follows by `step` from the one with these states
    uint64_t* states
    uint32_t step, size

cdef struct Arrival:
    Link link
    Arrival* next      # of the same outline
    uint64_t[2] window  # only as many words as are in use are stored

cdef struct Child:
    uint64_t[2] window
    int32_t step, level

cdef struct Outline:   # kept only for a Graph; its links follow it
    Outline* earlier
    uint64_t* states
    uint32_t size, link_count
    int level

cdef struct Merger:
    uint32_t* slots    # by stock: the state's serial number, which is stale if it is below `serial`
    size_t slot_count, slot_mask
    uint64_t key_mask
    uint32_t serial
    bint is_direct     # whether stocks index the table; if not, they are hashed

cdef struct Tally:     # what one thread has done on the present level
    uint64_t work, nodes, outlines, received, sent
    uint64_t bytes_added, most_gathered
    uint64_t top_limbs  # of all the new states, ORed

cdef struct Worker:
    char[128] apart    # keeps threads off one another's cache lines
    Growable table, heads, gathered, fitting, children
    Merger merger
    Tally tally
    Pile* inboxes      # of the Arrivals that it has sent, by level and shard
    Pile[LEVELS_IN_FLIGHT] states  # by the last level that reads them
    uint64_t[LEVELS_IN_FLIGHT] bytes_until
    Pile kept          # for a Graph
    Outline* last_outline
    Claim busy


cdef inline size_t slot_of(const Merger* merger, uint64_t stock, const uint64_t* states, size_t stride) noexcept nogil:
    """The slot for a stock. Entry `serial + n` there stands for `states[n * stride]`."""
    cdef uint64_t key = stock & merger.key_mask
    if merger.is_direct:
        return key
    cdef size_t slot = mix(key) & merger.slot_mask
    while (merger.slots[slot] >= merger.serial
           and states[(merger.slots[slot] - merger.serial) * stride] & merger.key_mask != key):
        slot = (slot + 1) & merger.slot_mask
    return slot


cdef inline int clear_slots(Merger* merger, size_t entries) except -1 nogil:
    """Make sure of room for this many stocks, with none marked. Raising `serial` does the rest."""
    merger.slot_mask = merger.key_mask if merger.is_direct else bit(highest_bit(entries | 1) + 2) - 1
    if merger.slot_mask >= merger.slot_count or merger.serial + <uint64_t>entries >= UINT32_MAX:
        free(merger.slots)
        merger.slots, merger.slot_count = NULL, 0
        merger.slots = <uint32_t*>allocate(merger.slot_mask + 1, sizeof(uint32_t))
        merger.slot_count, merger.serial = merger.slot_mask + 1, 1
    return 0


cdef inline int64_t merge(Merger* shared, uint64_t* states, size_t size, int limbs) except -1 nogil:
    """Add up the ways of each stock, in place. Returns how many states are left. One limb stops at the largest."""
    cdef size_t i, slot, stride = 1 + limbs
    cdef uint64_t stock, ways, total
    cdef uint32_t at, count = 0
    if size == 1:
        return 1
    clear_slots(shared, size)
    cdef Merger merger = shared[0]
    if merger.is_direct and limbs == 1:
        for i in range(size):
            stock, ways = states[2 * i], states[2 * i + 1]
            states[2 * <size_t>count + 1] = 0
            at = min(<uint32_t>(merger.slots[stock & merger.key_mask] - merger.serial), count)  # a stale one wraps
            count += at == count
            merger.slots[stock & merger.key_mask] = merger.serial + at
            total = states[2 * <size_t>at + 1] + ways
            states[2 * <size_t>at] = stock
            states[2 * <size_t>at + 1] = total if total >= ways else UINT64_MAX
    else:
        for i in range(size):
            slot = slot_of(&merger, states[i * stride], states, stride)
            if merger.slots[slot] < merger.serial:
                merger.slots[slot] = merger.serial + count
                if count != i:
                    copy_words(states + count * stride, states + i * stride, stride)
                count += 1
            else:
                at = merger.slots[slot] - merger.serial
                if add_limbs(states + at * stride + 1, states + i * stride + 1, limbs):
                    states[at * stride + 1] = UINT64_MAX
    shared.serial += count
    return count


cdef inline void copy_words(uint64_t* target, const uint64_t* source, size_t count) noexcept nogil:
    """At least two. Mostly so few that a call of memcpy would cost more than the copy."""
    if count <= 4:
        memcpy(target, source, 16)
        memcpy(target + count - 2, source + count - 2, 16)
    else:
        memcpy(target, source, count * sizeof(uint64_t))


cdef inline void scale_state(uint64_t* target, size_t stride, const uint64_t* state, size_t state_stride,
                             uint64_t weight) noexcept nogil:
    """Copy a state that may have fewer limbs, with its ways times `weight`."""
    cdef size_t i
    cdef uint64_t low, high, carry = 0
    if stride == state_stride and weight == 1:
        copy_words(target, state, stride)
        return
    for i in range(1, stride):
        high = state[i] if i < state_stride else 0
        low = (high & UINT32_MAX) * weight + carry
        high = (high >> 32) * weight + (low >> 32)
        target[i], carry = high << 32 | low & UINT32_MAX, high >> 32


cdef inline bint add_limbs(uint64_t* total, const uint64_t* more, int limbs) noexcept nogil:
    """Returns the carry out."""
    cdef uint64_t carry = 0, part
    cdef int i
    for i in range(limbs):
        part = more[i] + carry
        total[i] += part
        carry = (part < carry) | (total[i] < part)
    return carry


cdef void release_worker(Worker* worker, Pool* pool, int inbox_count) noexcept:
    cdef int i
    for i in range(inbox_count if worker.inboxes else 0):
        give_back(&worker.inboxes[i], pool)
    for i in range(LEVELS_IN_FLIGHT):
        give_back(&worker.states[i], pool)
    give_back(&worker.kept, pool)
    release(&worker.table)
    release(&worker.heads)
    release(&worker.gathered)
    release(&worker.fitting)
    release(&worker.children)
    free(worker.merger.slots)
    free(worker.inboxes)
