# Descent: depth-first search that branches on the item with the fewest options.
#
# An option is a bitboard: a bit for each cell, one for its piece, and one for each budget that it draws on. Cells and
# pieces with one copy left are items, which must be covered. The other bits are flags, raised when a stock runs out.
# Each frame of the stack lists the options that still fit, word by word in parallel planes, so that the loops over
# them vectorise. Most tries die on the first such loop, which only reads: some item has no option left.
#
# The search can be left and resumed. Work is counted in rough nanoseconds, the same on every machine.


cdef enum Outcome:
    DEAD
    SOLVED
    ENTERED

cdef enum:
    FEW_OPTIONS = 10  # with no more than these, counting costs more than it saves: take the first empty cell


cdef struct Frame:
    size_t first, size              # its options, in the planes
    size_t next_choice, end_choice  # the places of those that cover its item, in `choices`
    int option                      # the one that led here
    int64_t spare, surplus
    uint64_t weight


cdef inline void raise_bit(uint64_t* words, int index) noexcept nogil:
    words[index >> 6] |= bit(index & 63)


@cython.final
cdef class Descent:
    cdef Task task
    cdef readonly bint is_finished
    cdef readonly uint64_t nodes, work
    cdef int words, depth, spare_flag, surplus_flag
    cdef bint has_stocks, is_solved_at_root
    cdef Frame* frames
    cdef uint64_t* open_items  # `words` for each frame
    cdef uint64_t* planes      # word w of the option at place p is planes[w * capacity + p]
    cdef int32_t* option_at
    cdef size_t capacity
    cdef Growable choices
    cdef int32_t* left
    cdef int32_t* piece_bit
    cdef int32_t* tally
    cdef int32_t* record

    def __cinit__(self, Task task not None):
        self.task = task
        self.left = <int32_t*>allocate(task.piece_count, sizeof(int32_t))
        self.piece_bit = <int32_t*>allocate(task.piece_count, sizeof(int32_t))
        self.record = <int32_t*>allocate(task.record_width, sizeof(int32_t))
        self.frames = <Frame*>allocate(task.record_width + 2, sizeof(Frame))
        self.is_finished = not task.is_feasible
        self.words = 1
        if task.is_feasible:
            with nogil:
                self.lay_root()

    def __dealloc__(self):
        free(self.frames)
        free(self.open_items)
        free(self.planes)
        free(self.option_at)
        free(self.left)
        free(self.piece_bit)
        free(self.tally)
        free(self.record)
        release(&self.choices)

    def count(self, uint64_t limit, uint64_t work, run):
        """Go on until the solutions found in this call weigh `limit`, or for so much work. Returns their weight."""
        return self.resume(limit, work, NULL, run)

    def records(self, uint64_t limit, uint64_t work, run):
        """The same, returning the solutions."""
        cdef Growable found = Growable(NULL, 0, 0)
        try:
            self.resume(limit, work, &found, run)
            return as_bytes(found.items, found.size, sizeof(int32_t))
        finally:
            release(&found)

    def branches(self):
        """The rows that the search tries first, in its order. Every solution has exactly one of them."""
        cdef size_t* places = <size_t*>self.choices.items
        return [self.task.options[self.option_at[places[i]]].row for i in range(self.frames[0].end_choice)]

    def estimate(self, int probes, uint64_t work):
        """The work that the whole search would take, by Knuth's random probes. Call it before searching."""
        cdef double total = 0, paths
        cdef uint64_t random = 0, before, began = self.work
        cdef int done = 0
        cdef size_t choices, place
        cdef Frame* frame
        if self.depth or self.frames[0].next_choice:
            raise ValueError("the search has begun")
        with nogil:
            while done < probes and (done == 0 or self.work - began < work):
                paths = 1
                while True:
                    frame = &self.frames[self.depth]
                    choices = frame.end_choice - frame.next_choice
                    if choices == 0:
                        break
                    paths, before = min(paths * choices, 1e100), self.work
                    place = (<size_t*>self.choices.items)[frame.next_choice + random_below(&random, choices)]
                    outcome = self.try_option(<ManyWords*>NULL, place)
                    total += paths * (self.work - before)
                    if outcome != ENTERED:
                        break
                while self.depth:
                    self.leave_frame()
                done += 1
        self.nodes = 0
        return total / max(done, 1)

    cdef object resume(self, uint64_t limit, uint64_t work, Growable* found, run):
        cdef Watch watch
        cdef uint64_t weight = 0
        start_watch(&watch, run)
        work = self.work + min(work, UINT64_MAX - self.work)
        limit = min(limit, UINT64_MAX // 2)
        with nogil:
            if self.is_solved_at_root and not self.is_finished:
                weight, self.is_finished = self.task.placed_weight, True
                self.add_record(found, -1)
            elif self.words == 1:
                self.search(<OneWord*>NULL, limit, work, found, &weight, &watch)
            elif self.words == 2:
                self.search(<TwoWords*>NULL, limit, work, found, &weight, &watch)
            else:
                self.search(<ManyWords*>NULL, limit, work, found, &weight, &watch)
        return weight

    cdef int search(self, Width* width, uint64_t limit, uint64_t work, Growable* found, uint64_t* weight,
                    Watch* watch) except -1 nogil:
        cdef Frame* frame
        cdef size_t place
        cdef uint64_t before
        while not self.is_finished:
            frame = &self.frames[self.depth]
            if frame.next_choice == frame.end_choice:
                if self.depth:
                    self.leave_frame()
                else:
                    self.is_finished = True
                continue
            if weight[0] >= limit or self.work >= work:
                break
            place, before = (<size_t*>self.choices.items)[frame.next_choice], self.work
            frame.next_choice += 1
            if self.try_option(width, place) == SOLVED:
                weight[0] += frame.weight * self.task.options[self.option_at[place]].weight
                self.add_record(found, self.option_at[place])
            if must_stop(watch, self.work - before):
                break
        return 0

    cdef int try_option(self, Width* width, size_t place) except -1 nogil:
        """Place an option of the top frame. Unless that ends in a solution or a dead end, push the next frame."""
        cdef int w, words = words_in(width, self.words)
        cdef uint64_t[MAX_WORDS] taken, reached
        cdef Frame* frame = &self.frames[self.depth]
        cdef Frame* child = frame + 1
        cdef Option* option = &self.task.options[self.option_at[place]]
        cdef uint64_t* still_open = self.open_items + (self.depth + 1) * words
        cdef uint64_t* planes = self.planes
        cdef uint64_t any_open = 0, clash
        cdef size_t i, kept, capacity = self.capacity, first = frame.first, end = first + frame.size
        self.nodes += 1
        self.work += 12 + frame.size * words // 4
        for w in range(words):
            taken[w] = planes[w * capacity + place] & still_open[w - words]
            still_open[w] = still_open[w - words] & ~taken[w]
            any_open |= still_open[w]
            reached[w] = 0
        if self.has_stocks and not self.draw_stocks(option, frame, taken):
            return DEAD
        if not any_open:
            return SOLVED

        for i in range(first, end):
            clash = 0
            for w in range(words):
                clash |= planes[w * capacity + i] & taken[w]
            clash = UINT64_MAX if clash == 0 else 0
            for w in range(words):
                reached[w] |= planes[w * capacity + i] & clash
        for w in range(words):
            if still_open[w] & ~reached[w]:
                return DEAD

        if end + frame.size > capacity:
            self.grow(end, end + frame.size)
            planes, capacity = self.planes, self.capacity
        cdef int32_t* option_at = self.option_at
        kept = end
        for i in range(first, end):
            clash = 0
            for w in range(words):
                clash |= planes[w * capacity + i] & taken[w]
                planes[w * capacity + kept] = planes[w * capacity + i]
            option_at[kept] = option_at[i]
            kept += clash == 0
        child.first, child.size, child.option = end, kept - end, option_at[place]
        child.weight = frame.weight * option.weight
        self.work += 20 + (frame.size + 4 * child.size) * words // 2
        if self.left[option.piece] != ANY:
            self.left[option.piece] -= option.amount
        self.depth += 1
        self.list_choices(child, frame.end_choice, self.scarcest_item(width, child, still_open))
        return ENTERED

    cdef inline bint draw_stocks(self, Option* option, Frame* frame, uint64_t* taken) noexcept nogil:
        """Whether the stocks allow an option. Raises the flags of those that it empties."""
        cdef Frame* child = frame + 1
        child.spare, child.surplus = frame.spare - option.extra, frame.surplus - option.shortfall
        if child.spare < 0 or child.surplus < 0 or 0 <= self.left[option.piece] < option.amount:
            return False
        if self.left[option.piece] == option.amount:
            raise_bit(taken, self.piece_bit[option.piece])
        if option.extra and not child.spare:
            raise_bit(taken, self.spare_flag)
        if option.shortfall and not child.surplus:
            raise_bit(taken, self.surplus_flag)
        return True

    cdef inline void leave_frame(self) noexcept nogil:
        cdef Option* option = &self.task.options[self.frames[self.depth].option]
        if self.left[option.piece] != ANY:
            self.left[option.piece] += option.amount
        self.depth -= 1

    cdef inline int scarcest_item(self, Width* width, Frame* frame, const uint64_t* items) noexcept nogil:
        cdef int w, item, best = -1, fewest = 4, words = words_in(width, self.words)
        cdef uint64_t once, twice, thrice, often, word
        cdef const uint64_t* plane
        cdef size_t i
        for w in range(words):
            if not items[w]:
                continue
            if frame.size <= FEW_OPTIONS:
                return 64 * w + lowest_bit(items[w])
            # Counters that stop at four, for 64 items at once.
            once = twice = thrice = often = 0
            plane = self.planes + w * self.capacity + frame.first
            for i in range(frame.size):
                often |= thrice & plane[i]
                thrice |= twice & plane[i]
                twice |= once & plane[i]
                once |= plane[i]
            if items[w] & ~twice:
                return 64 * w + lowest_bit(items[w] & ~twice)
            if fewest > 2 and items[w] & ~thrice:
                best, fewest = 64 * w + lowest_bit(items[w] & ~thrice), 2
            elif fewest > 3 and items[w] & ~often:
                best, fewest = 64 * w + lowest_bit(items[w] & ~often), 3
        if best >= 0:
            return best
        fewest = INT32_MAX
        for w in range(words):
            memset(self.tally, 0, 64 * sizeof(int32_t))
            plane = self.planes + w * self.capacity + frame.first
            for i in range(frame.size):
                word = plane[i] & items[w]
                while word:
                    self.tally[lowest_bit(word)] += 1
                    word = without_lowest(word)
            word = items[w]
            while word:
                item = lowest_bit(word)
                if self.tally[item] < fewest:
                    best, fewest = 64 * w + item, self.tally[item]
                word = without_lowest(word)
        return best

    cdef inline int list_choices(self, Frame* frame, size_t start, int item) except -1 nogil:
        cdef const uint64_t* plane = self.planes + (item >> 6) * self.capacity
        cdef size_t i, end = start
        self.choices.size = start
        reserve(&self.choices, frame.size + 1, sizeof(size_t))
        cdef size_t* places = <size_t*>self.choices.items
        for i in range(frame.first, frame.first + frame.size):
            places[end] = i
            end += (plane[i] >> (item & 63)) & 1
        frame.next_choice, frame.end_choice = start, end
        return 0

    cdef int add_record(self, Growable* found, int last_option) except -1 nogil:
        cdef int depth, at = self.task.placed_count
        if found == NULL:
            return 0
        reserve(found, self.task.record_width, sizeof(int32_t))
        cdef int32_t* record = <int32_t*>found.items + found.size
        self.task.begin_record(record)
        for depth in range(self.depth):
            record[at + depth] = self.task.options[self.frames[depth + 1].option].row
        if last_option >= 0:
            record[at + self.depth] = self.task.options[last_option].row
        found.size += self.task.record_width
        return 0

    cdef int grow(self, size_t in_use, size_t needed) except -1 nogil:
        cdef size_t capacity = needed + needed // 2 + 8
        cdef int w
        self.option_at = <int32_t*>reallocate(self.option_at, capacity, sizeof(int32_t))
        cdef uint64_t* planes = <uint64_t*>reallocate(NULL, capacity, self.words * sizeof(uint64_t))
        if in_use:
            for w in range(self.words):
                memcpy(planes + w * capacity, self.planes + w * self.capacity, in_use * sizeof(uint64_t))
        free(self.planes)
        self.planes, self.capacity = planes, capacity
        return 0

    cdef int lay_root(self) except -1 nogil:
        cdef int i, j, piece, bits = self.task.cell_count
        cdef uint64_t[MAX_WORDS] board
        cdef Option* option
        for piece in range(self.task.piece_count):
            self.left[piece], self.piece_bit[piece] = self.task.left[piece], bits
            bits += self.left[piece] > 0
            self.has_stocks |= self.left[piece] > 1
        self.spare_flag, self.surplus_flag = bits, bits + (self.task.spare > 0)
        bits = self.surplus_flag + (self.task.surplus > 0)
        self.has_stocks |= bits > self.spare_flag
        self.words = max(1, (bits + 63) // 64)
        self.tally = <int32_t*>allocate(64, sizeof(int32_t))
        self.open_items = <uint64_t*>allocate(<size_t>(self.task.record_width + 2) * self.words, sizeof(uint64_t))
        self.grow(0, 2 * <size_t>self.task.option_count)
        for i in range(self.task.cell_count):
            raise_bit(self.open_items, i)
        for piece in range(self.task.piece_count):
            if self.left[piece] == 1:
                raise_bit(self.open_items, self.piece_bit[piece])
        for i in range(self.task.option_count):
            option = &self.task.options[i]
            memset(board, 0, self.words * sizeof(uint64_t))
            for j in range(option.size):
                raise_bit(board, self.task.cells[option.first + j])
            if self.left[option.piece] > 0:
                raise_bit(board, self.piece_bit[option.piece])
            if option.extra:
                raise_bit(board, self.spare_flag)
            if option.shortfall:
                raise_bit(board, self.surplus_flag)
            for j in range(self.words):
                self.planes[j * self.capacity + i] = board[j]
            self.option_at[i] = i
        self.frames[0] = Frame(0, self.task.option_count, 0, 0, -1, self.task.spare, self.task.surplus,
                               self.task.placed_weight)
        self.is_solved_at_root = self.task.cell_count == 0
        if not self.is_solved_at_root:
            self.list_choices(self.frames, 0, self.scarcest_item(<ManyWords*>NULL, self.frames, self.open_items))
        return 0
