# The layers of states: a hash table merges equal states, and adds their counts.
#
# A large table misses the cache at nearly every look. So new states wait in a queue while their buckets are fetched.

cdef inline void copy_state(const Frontier* front, uint64_t* target, const uint64_t* state) noexcept nogil:
    """A copy of fixed size needs no call. It may take one word too many, for which both sides have room."""
    if front.words <= 2:
        memcpy(target, state, 16)
    elif front.words <= 4:
        memcpy(target, state, 32)
    else:
        memcpy(target, state, 8 * front.words)


cdef inline void add_count(Frontier* front, uint64_t* target, const uint64_t* count) noexcept nogil:
    cdef uint64_t carry = 0, limb, added = 0
    cdef int index, known = front.before.limbs
    for index in range(front.after.limbs):
        limb = (count[index] if index < known else 0) + carry
        added = target[index] + limb
        carry = (limb < carry) | (added < limb)
        target[index] = added
    front.top_bits |= added


cdef inline uint64_t hash_of(const Frontier* front, const uint64_t* state) noexcept nogil:
    cdef uint64_t code = 0
    cdef int index
    for index in range(front.words):
        code = (code ^ (code >> 29) ^ state[index]) * 0x9E3779B97F4A7C15ULL
    return (code ^ (code >> 32)) * 0xBF58476D1CE4E5B9ULL >> 32


cdef inline uint64_t* entry_at(const Frontier* front, size_t index) noexcept nogil:
    return front.after.entries + index * (front.words + front.after.limbs)


cdef inline uint32_t* find_bucket(const Frontier* front, const uint64_t* state, uint64_t code) noexcept nogil:
    cdef const uint64_t* entry
    cdef uint64_t differs
    cdef int index
    while True:
        code &= front.table_size - 1
        if not front.table[code]:
            return front.table + code
        entry, differs = entry_at(front, front.table[code] - 1), 0
        for index in range(front.words):
            differs = entry[index] ^ state[index]
            if differs:
                break
        if not differs:
            return front.table + code
        code += 1


cdef int size_table(Frontier* front, size_t entries) except -1 nogil:
    cdef size_t index, size = 64
    cdef const uint64_t* entry
    while size < 4 * entries:
        size *= 2
    if size == front.table_size:
        memset(front.table, 0, size * sizeof(uint32_t))
    else:
        free(front.table)
        front.table, front.table_size = NULL, 0
        front.table = <uint32_t*>allocate(size, sizeof(uint32_t))
        front.table_size = size
    for index in range(front.after.count):
        if must_stop(front.watch, 50):
            break
        entry = entry_at(front, index)
        find_bucket(front, entry, hash_of(front, entry))[0] = index + 1
    return 0


cdef int begin_layer(Frontier* front) except -1 nogil:
    front.before, front.after = front.after, front.before
    front.after.count = 0
    front.after.limbs = front.before.limbs + (front.top_bits >> (64 - HEADROOM) != 0)
    if front.after.limbs > front.before.limbs:
        front.total = <uint64_t*>reallocate(front.total, front.after.limbs, 8)
        front.total[front.before.limbs] = front.top_bits = 0
    return size_table(front, front.before.count)


cdef inline int merge(Frontier* front, const Waiting* new) except -1 nogil:
    cdef Layer* layer = &front.after
    cdef size_t needed = (layer.count + 1) * (front.words + layer.limbs)
    cdef uint32_t* bucket = find_bucket(front, new.state, new.code)
    cdef uint64_t* entry
    cdef int index
    if bucket[0]:
        add_count(front, entry_at(front, bucket[0] - 1) + front.words, new.count)
        return 0
    if needed > layer.room:
        if needed > front.most_words:
            front.too_wide = True
            return 0
        layer.entries = <uint64_t*>reallocate(layer.entries, min(2 * needed, front.most_words), 8)
        layer.room = min(2 * needed, front.most_words)
    entry = entry_at(front, layer.count)
    copy_state(front, entry, new.state)
    entry += front.words
    for index in range(layer.limbs):
        entry[index] = new.count[index] if index < front.before.limbs else 0
    layer.count += 1
    bucket[0] = layer.count
    if 2 * layer.count > front.table_size:
        size_table(front, layer.count // 2 + 1)
    return 0


cdef int empty_queue(Frontier* front) except -1 nogil:
    cdef int index
    cdef uint32_t found
    for index in range(front.waiting):
        found = front.table[front.queue[index].code & (front.table_size - 1)]
        prefetch(entry_at(front, found - (found != 0)))
    for index in range(front.waiting):
        merge(front, &front.queue[index])
    front.waiting = 0
    return 0


cdef inline int enqueue(Frontier* front, const uint64_t* state, const uint64_t* count) except -1 nogil:
    cdef Waiting* new = &front.queue[front.waiting]
    copy_state(front, new.state, state)
    new.count, new.code = count, hash_of(front, state)
    prefetch(front.table + (new.code & (front.table_size - 1)))
    front.waiting += 1
    return empty_queue(front) if front.waiting == QUEUE_LENGTH else 0


cdef int begin_frontier(Frontier* front, const Frontier* plan) except -1 nogil:
    """Start from the one state with no links. The caller frees the frontier, after an error too."""
    front[0] = plan[0]
    front.total = <uint64_t*>allocate(1, 8)
    front.before = Layer(<uint64_t*>allocate(1, 8), 0, 0, 1)
    front.after = Layer(<uint64_t*>allocate(front.words + 1, 8), 1, front.words + 1, 1)
    front.after.entries[front.words] = 1
    return 0


cdef void free_frontier(Frontier* front) noexcept nogil:
    free(front.before.entries)
    free(front.after.entries)
    free(front.table)
    free(front.total)
