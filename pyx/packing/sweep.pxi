# Sweep: breadth-first search that always fills the first empty cell, and merges the ways that lead to the same state.
#
# Level c holds the states whose first empty cell is c. All before it is full, so the board is known by a window of the
# next 64 or 128 cells, however large it is. A window is an outline; a state is an outline and a stock, the pieces and
# budgets used so far. Many states share an outline, some forty in a ten-piece toy, so all geometry is done once for
# each outline: finding the options that fit, pruning pockets, hashing. An outline then pulls its states from its
# parents' lists in two tight loops without branches: gather, and merge.
#
# A level's outlines are dealt to shards by hash. A shard reads only earlier levels, and a thread writes only its own
# piles. Threads take the shards by ticket, and whichever finishes the last one opens the next level, so none waits for
# a thread that has not come. Work and memory are counted by the item: nothing reported depends on the threads.

from time import sleep

from atomics cimport atomic_add, atomic_read, atomic_replace, spin_pause


cdef enum:
    MAX_WORKERS = 16
    SHARDS_PER_WORKER = 4
    SPINS_BEFORE_SLEEP = 6000
    # Work, in about nanoseconds.
    ARRIVAL_WORK = 25
    OUTLINE_WORK = 30
    LINK_WORK = 10
    MERGE_WORK = 20


cdef struct Tickets:  # each counts shards, over all levels
    char[64] before
    int64_t taken, issued, done
    int64_t is_closed
    char[64] after


@cython.final
cdef class Sweep:
    cdef Task task
    cdef readonly bint is_possible, is_over_budget
    cdef readonly int level, worker_count
    cdef readonly uint64_t work, nodes, outline_count
    cdef Plan plan
    cdef Pockets pockets
    cdef View view
    cdef int shard_count, limbs
    cdef bint keeps_graph, prunes
    cdef uint64_t bytes_held, byte_budget, work_limit, received, sent
    cdef double* commitments  # by level
    cdef double* breadths
    cdef uint64_t[2] root
    cdef uint64_t* full_board  # its one state, if that was reached
    cdef Tickets tickets
    cdef Pool pool
    cdef Worker[MAX_WORKERS] workers

    def __cinit__(self, Task task not None, const int32_t[::1] neighbours, int pruning, int worker_count,
                  bint keeps_graph, uint64_t byte_budget):
        """`neighbours` lists pairs of adjacent cells, or none if a piece is not connected.

        With `keeps_graph`, counts stop at the largest word. Without, they grow as long as they need to.
        """
        if worker_count < 1:
            raise ValueError("a sweep needs a worker")
        self.task, self.keeps_graph, self.limbs = task, keeps_graph, 1
        self.byte_budget = min(byte_budget, <uint64_t>16 << 30)
        self.worker_count = min(worker_count, MAX_WORKERS)
        self.shard_count = SHARDS_PER_WORKER * self.worker_count
        self.tickets.is_closed = True
        self.is_possible = task.is_feasible and lay_plan(&self.plan, task, not keeps_graph)
        if self.is_possible:
            prepare_pockets(&self.pockets, task, neighbours, pruning)
            self.lay_root()

    def __dealloc__(self):
        cdef int i, inbox_count = 0 if self.received == self.sent else LEVELS_IN_FLIGHT * self.shard_count
        for i in range(self.worker_count):
            release_worker(&self.workers[i], &self.pool, inbox_count)
        close_pool(&self.pool)
        release_plan(&self.plan)
        free(self.commitments)
        free(self.breadths)
        free(self.pockets.neighbour_starts)
        free(self.pockets.neighbours)

    @property
    def is_finished(self):
        return self.is_possible and self.level > self.task.cell_count

    def committed(self, int level):
        """The work done before a level, with that of the arrivals which were then waiting for later ones."""
        if not (self.is_possible and 0 <= level <= self.level):
            raise ValueError("that level has not been reached")
        return self.commitments[level]

    def levels_left(self):
        """One that is narrower than the present level counts as only a part of one."""
        cdef int level
        cdef double total = 0
        for level in range(self.level, self.task.cell_count + 1 if self.is_possible else 0):
            total += min(1.0, self.breadths[level] / self.breadths[self.level])
        return total

    def allow(self, uint64_t work_limit):
        """Let `work_on` do whole levels, until `work` has reached this limit or `is_over_budget` is set."""
        if not self.is_possible or self.is_over_budget or self.is_finished or not self.tickets.is_closed or any(
                [is_claimed(&self.workers[i].busy) for i in range(self.worker_count)]):
            raise ValueError("the sweep cannot go on")
        self.work_limit, self.tickets.is_closed = work_limit, False
        self.open_level()

    def work_on(self, int number, run):
        """Take part in what is allowed. Any of the workers may, at once; when one is stopped, all are, for good."""
        cdef Watch watch
        if not 0 <= number < self.worker_count or not try_claim(&self.workers[number].busy):
            raise ValueError("no such worker is free")
        start_watch(&watch, run)
        try:
            with nogil:
                self.take_shards(&self.workers[number], &watch)
        except BaseException:
            watch.stopped = True
            raise
        finally:
            if watch.stopped:
                self.is_possible = False
                atomic_add(&self.tickets.is_closed, 1)
            end_claim(&self.workers[number].busy)

    def total(self):
        """The weight of all solutions."""
        if not self.is_finished:
            raise ValueError("the sweep is not finished")
        if self.full_board == NULL:
            return 0
        return sum([int(self.full_board[1 + i]) << (64 * <object>i) for i in range(self.limbs)]) \
            * self.task.placed_weight

    cdef int take_shards(self, Worker* worker, Watch* watch) except -1 nogil:
        cdef Tickets* tickets = &self.tickets
        cdef int64_t ticket, spins = 0
        while not atomic_read(&tickets.is_closed) and not must_stop(watch, 20):
            ticket = atomic_read(&tickets.taken)
            if ticket == atomic_read(&tickets.issued):
                spins += 1
                spin_pause()
                if spins > SPINS_BEFORE_SLEEP:
                    watch.work_left = 0
                    with gil:
                        sleep(2e-5)
            elif atomic_replace(&tickets.taken, ticket, ticket + 1):
                spins = 0
                if self.plan.words == 1:
                    self.sweep_shard(<OneWord*>NULL, worker, ticket % self.shard_count, watch)
                else:
                    self.sweep_shard(<TwoWords*>NULL, worker, ticket % self.shard_count, watch)
                if not watch.stopped and atomic_add(&tickets.done, 1) % self.shard_count == 0:
                    self.close_level()
                    if self.is_over_budget or self.level > self.task.cell_count or self.work >= self.work_limit:
                        atomic_add(&tickets.is_closed, 1)
                    else:
                        self.open_level()
        return 0

    cdef void open_level(self) noexcept nogil:
        cdef int step, open_cells = self.task.cell_count - self.level, reach = self.plan.reach[self.level]
        self.prunes = self.pockets.pruning >= SMALL_POCKETS and open_cells > 0
        if self.prunes:
            # Near the end there is no sea: look at all that is left.
            prepare_view(&self.view, &self.pockets, self.level,
                         min(64, open_cells if open_cells <= reach + 8 else reach))
        for step in range(self.plan.step_starts[self.level], self.plan.step_starts[self.level + 1]):
            self.plan.steps[step].limbs = self.limbs
        atomic_add(&self.tickets.issued, self.shard_count)

    cdef void close_level(self) noexcept nogil:
        """Add up, and drop what is no longer needed. A level that outgrew the budget was cut short, so adds nothing."""
        cdef int i, ring = self.level % LEVELS_IN_FLIGHT
        cdef uint64_t top_limbs = 0
        cdef Worker* worker
        self.is_over_budget = self.bytes_in_use() > self.byte_budget
        if self.is_over_budget:
            return
        for i in range(self.worker_count):
            worker = &self.workers[i]
            self.work += worker.tally.work
            self.nodes += worker.tally.nodes
            self.outline_count += worker.tally.outlines
            self.received += worker.tally.received
            self.sent += worker.tally.sent
            self.bytes_held += worker.tally.bytes_added - worker.bytes_until[ring]
            self.bytes_held -= worker.tally.received * self.bytes_per_arrival()
            top_limbs |= worker.tally.top_limbs
            memset(&worker.tally, 0, sizeof(Tally))
            give_back(&worker.states[ring], &self.pool)
            worker.bytes_until[ring] = 0
        self.level += 1
        self.commitments[self.level] = <double>self.work * self.sent / self.received
        if self.level > self.task.cell_count:
            free_spares(&self.pool, <size_t>-1)
        elif top_limbs >> (64 - self.plan.headroom) and not self.keeps_graph:
            self.limbs += 1

    cdef uint64_t bytes_in_use(self) noexcept nogil:
        # Other threads' figures may be stale here, but they only rise, so the verdict at the level's end is the same.
        cdef uint64_t held = self.bytes_held, gathered = 0
        cdef int i
        for i in range(self.worker_count):
            held += self.workers[i].tally.bytes_added
            gathered = max(gathered, self.workers[i].tally.most_gathered)
        return held if self.keeps_graph else held + gathered * (2 + self.limbs) * sizeof(uint64_t)

    cdef inline Pile* inbox(self, Worker* writer, size_t level, size_t shard) noexcept nogil:
        return writer.inboxes + level % LEVELS_IN_FLIGHT * self.shard_count + shard

    cdef inline size_t arrival_size(self) noexcept nogil:
        return sizeof(Arrival) - (2 - self.plan.words) * sizeof(uint64_t)

    cdef inline size_t bytes_per_arrival(self) noexcept nogil:
        return self.arrival_size() + 4  # with its share of the tables that group the shards at hand

    cdef int sweep_shard(self, WindowWidth* width, Worker* worker, int shard, Watch* watch) except -1 nogil:
        cdef Arrival** heads
        cdef size_t i
        cdef uint64_t before, next_check = 0
        self.group_arrivals(width, worker, shard, watch)
        heads = <Arrival**>worker.heads.items
        for i in range(worker.heads.size):
            if worker.tally.bytes_added >= next_check:
                next_check = worker.tally.bytes_added + self.byte_budget // 1024
                if self.bytes_in_use() > self.byte_budget:
                    break
            if i + 16 < worker.heads.size:
                # Parents' states lie anywhere, often in another core's cache. Fetch each link of the way in its turn.
                prefetch(heads[i + 16])
                prefetch(heads[i + 10].next)
                prefetch(heads[i + 10].link.states)
                prefetch((heads[i + 5].next if heads[i + 5].next else heads[i + 5]).link.states)
            before = worker.tally.work
            self.expand(width, worker, heads[i])
            if must_stop(watch, worker.tally.work - before):
                break
        for i in range(<size_t>self.worker_count):
            give_back(self.inbox(&self.workers[i], self.level, shard), &self.pool)
        return 0

    cdef int group_arrivals(self, WindowWidth* width, Worker* worker, int shard, Watch* watch) except -1 nogil:
        """Chain the arrivals of each outline, and list the first of each chain in `heads`."""
        cdef size_t i, slot, size, count = 0, stride = self.arrival_size(), full = self.pool.room // stride
        cdef int writer, bits
        cdef Pile* inbox
        cdef Block* block
        cdef Arrival* arrival
        cdef Arrival* head
        worker.heads.size = 0
        for writer in range(self.worker_count):
            inbox = self.inbox(&self.workers[writer], self.level, shard)
            block = inbox.blocks
            while block:
                size = full - inbox.left // stride if block == inbox.blocks else full
                reserve(&worker.heads, size, sizeof(Arrival*))
                for i in range(size):
                    (<char**>worker.heads.items)[count + i] = <char*>(block + 1) + i * stride
                count = worker.heads.size = count + size
                block = block.next
        if not count:
            return 0
        bits = highest_bit(count + count // 2) + 1
        reserve(&worker.table, bit(bits), sizeof(uint32_t))
        cdef uint32_t* table = <uint32_t*>worker.table.items  # a place in `heads` + 1, or 0
        cdef Arrival** heads = <Arrival**>worker.heads.items
        memset(table, 0, bit(bits) * sizeof(uint32_t))
        worker.tally.work += ARRIVAL_WORK * count
        worker.tally.received += count
        size = 0
        for i in range(count):
            if must_stop(watch, ARRIVAL_WORK):
                break
            arrival = heads[i]
            if i + 32 < count:
                prefetch(heads[i + 32].window)
                prefetch(table + (hash_of_window(width, heads[i + 12].window) >> (64 - bits)))
            slot = hash_of_window(width, arrival.window) >> (64 - bits)
            while table[slot]:
                head = heads[table[slot] - 1]
                if head.window[0] == arrival.window[0] and (WindowWidth is OneWord
                                                            or head.window[1] == arrival.window[1]):
                    arrival.next, head.next = head.next, arrival
                    break
                slot = (slot + 1) & (bit(bits) - 1)
            else:
                heads[size] = arrival
                size += 1
                table[slot] = size
        worker.heads.size = size
        return 0

    cdef inline int expand(self, WindowWidth* width, Worker* worker, const Arrival* head) except -1 nogil:
        """Make an outline's states, and send word of them to the outlines that follow."""
        cdef size_t i, size, stride = 1 + self.limbs
        cdef uint64_t always_used = UINT64_MAX, top_limbs = 0
        cdef bint is_full = self.level == self.task.cell_count
        worker.tally.work += OUTLINE_WORK
        worker.tally.outlines += 1
        if self.prunes and self.has_hopeless_pocket(&self.view, head.window[0]):
            return 0
        cdef uint64_t wanted = self.list_fitting_steps(width, worker, head.window)
        size = self.gather(worker, head, wanted) if worker.fitting.size or is_full else 0
        if is_full and self.task.has_ranges:
            size = self.forget_stocks(<uint64_t*>worker.gathered.items, size)
        if not size:
            return 0
        cdef uint64_t* merged = <uint64_t*>worker.gathered.items
        worker.tally.work += MERGE_WORK + 3 * size * stride
        worker.tally.most_gathered = max(worker.tally.most_gathered, size)
        size = merge(&worker.merger, merged, size, self.limbs)
        for i in range(size):
            always_used &= merged[i * stride]
            top_limbs |= merged[i * stride + stride - 1]
        worker.tally.nodes += size
        worker.tally.top_limbs |= top_limbs
        cdef int last_reader = self.list_children(width, worker, head.window, always_used)
        if not worker.children.size and not is_full:
            return 0
        cdef size_t room = size * stride * sizeof(uint64_t), ring = last_reader % LEVELS_IN_FLIGHT
        cdef uint64_t* states = <uint64_t*>take(&worker.kept if self.keeps_graph else &worker.states[ring],
                                                &self.pool, room)
        copy_words(states, merged, size * stride)
        worker.tally.bytes_added += room
        if self.keeps_graph:
            self.keep_outline(worker, head, states, size)
        else:
            worker.bytes_until[ring] += room
        if is_full:
            self.full_board = states
        self.send_children(width, worker, states, size)
        return 0

    cdef size_t forget_stocks(self, uint64_t* states, size_t size) noexcept nogil:
        """Keep the full board's states that are solutions, all with one stock. Returns how many."""
        cdef size_t i, kept = 0, stride = 1 + self.limbs
        for i in range(size):
            if is_solution(&self.plan, self.level, states[i * stride]):
                memmove(states + kept * stride, states + i * stride, stride * sizeof(uint64_t))
                states[kept * stride] = 0
                kept += 1
        return kept

    cdef inline bint has_hopeless_pocket(self, const View* view, uint64_t filled) noexcept nogil:
        cdef uint64_t pocket, sealed = view.cells & ~filled
        cdef int size
        sealed &= ~flood(view, sealed & view.shore, sealed)
        while sealed:
            pocket = flood(view, only_lowest(sealed), sealed)
            sealed &= ~pocket
            size = bit_count(pocket)
            if size <= self.pockets.one_piece_sizes:
                if not self.pockets.possible_sizes & bit(size) or not self.is_one_step(pocket):
                    return True
            elif self.pockets.pruning >= POCKET_SUMS and size < 64 and not self.pockets.possible_sizes & bit(size):
                return True
        return False

    cdef bint is_one_step(self, uint64_t pocket) noexcept nogil:
        cdef int step, skipped = lowest_bit(pocket), level = self.level + skipped
        for step in range(self.plan.step_starts[level], self.plan.step_starts[level + 1]):
            if self.plan.steps[step].window[0] == pocket >> skipped:
                return True
        return False

    cdef inline uint64_t list_fitting_steps(self, WindowWidth* width, Worker* worker,
                                            const uint64_t* window) noexcept nogil:
        """Fill `fitting`. Returns stock bits of which a state must have one clear to take any of these steps."""
        cdef uint32_t* fitting = <uint32_t*>worker.fitting.items
        cdef const Step* steps = self.plan.steps
        cdef size_t i, count = 0
        cdef uint64_t clash, wanted = 0, low = window[0]
        cdef int step, first = self.plan.step_starts[self.level], end = self.plan.step_starts[self.level + 1]
        for step in range(first, end):
            clash = low & steps[step].window[0]
            if WindowWidth is TwoWords:
                clash |= window[1] & steps[step].window[1]
            fitting[count] = step
            count += clash == 0
        for i in range(count):
            wanted |= steps[fitting[i]].once or self.plan.guards | bit(63)
        worker.fitting.size = count
        worker.tally.work += end - first
        return wanted if count else bit(63)

    cdef inline int64_t gather(self, Worker* worker, const Arrival* arrival, uint64_t wanted) except -1 nogil:
        """List every state that reaches an outline and can go on from it, repeats included. Returns how many."""
        cdef uint64_t stock, need, once, weight, due = self.plan.due[self.level], tested = self.plan.guards | due
        cdef size_t i, stride = 1 + self.limbs, parent_stride, size = 0
        cdef const Step* step
        cdef const uint64_t* state
        cdef const uint64_t* end
        cdef uint64_t* out
        while arrival:
            if arrival.next:
                prefetch(arrival.next.next)
                for i in range(0, min(<size_t>arrival.next.link.size * 2, <size_t>128), 8):
                    prefetch(arrival.next.link.states + i)
            step = &self.plan.steps[arrival.link.step]
            need, once, weight, parent_stride = step.need, step.once, step.weight, 1 + step.limbs
            worker.gathered.size = size * stride
            reserve(&worker.gathered, arrival.link.size * stride, sizeof(uint64_t))
            out = <uint64_t*>worker.gathered.items
            state = arrival.link.states
            end = state + arrival.link.size * parent_stride
            if stride == 2:
                while state != end:
                    stock = state[0] + need
                    i = (((state[0] & once) | ((stock ^ due) & tested)) == 0) & ((wanted & ~stock) != 0)
                    out[2 * size], out[2 * size + 1] = stock, state[1] * weight
                    size += i
                    state += 2
            while state != end:
                stock = state[0] + need
                if not (state[0] & once) | ((stock ^ due) & tested) and wanted & ~stock:
                    scale_state(out + size * stride, stride, state, parent_stride, weight)
                    out[size * stride] = stock
                    size += 1
                state += parent_stride
            worker.tally.work += LINK_WORK + arrival.link.size * stride
            arrival = arrival.next
        return size

    cdef inline int list_children(self, WindowWidth* width, Worker* worker, const uint64_t* window,
                                  uint64_t always_used) noexcept nogil:
        """Fill `children`. Returns the last level that one of them is on."""
        cdef Child* child = <Child*>worker.children.items
        cdef const Step* step
        cdef uint64_t missed
        cdef size_t i
        cdef int last = self.level + 1
        for i in range(worker.fitting.size):
            child.step = (<uint32_t*>worker.fitting.items)[i]
            step = &self.plan.steps[child.step]
            child.window[0] = window[0] | step.window[0]
            if WindowWidth is TwoWords:
                child.window[1] = window[1] | step.window[1]
            child.level = self.level + drop_filled(width, child.window)
            missed = step.once & always_used | self.plan.due_cells[child.level] & ~child.window[0]
            last = max(last, 0 if missed else child.level)
            child += missed == 0
        worker.children.size = child - <Child*>worker.children.items
        return last

    cdef inline int send_children(self, WindowWidth* width, Worker* worker, uint64_t* states,
                                  size_t size) except -1 nogil:
        cdef const Child* child
        cdef Arrival* arrival
        cdef size_t i, shard
        for i in range(worker.children.size):
            child = <Child*>worker.children.items + i
            shard = ((hash_of_window(width, child.window) >> 20) & 0xFFFF) * self.shard_count >> 16
            arrival = <Arrival*>take(self.inbox(worker, child.level, shard), &self.pool, self.arrival_size())
            arrival.link, arrival.next = Link(states, child.step, size), NULL
            arrival.window[0] = child.window[0]
            if WindowWidth is TwoWords:
                arrival.window[1] = child.window[1]
        worker.tally.sent += worker.children.size
        worker.tally.bytes_added += worker.children.size * self.bytes_per_arrival()
        return 0

    cdef int keep_outline(self, Worker* worker, const Arrival* head, uint64_t* states, size_t size) except -1 nogil:
        cdef size_t i, link_count = 0
        cdef const Arrival* arrival = head
        while arrival:
            link_count, arrival = link_count + 1, arrival.next
        cdef Outline* outline = <Outline*>take(&worker.kept, &self.pool, sizeof(Outline) + link_count * sizeof(Link))
        outline[0] = Outline(worker.last_outline, states, size, link_count, self.level)
        worker.last_outline = outline
        for i in range(link_count):
            (<Link*>(outline + 1))[i] = head.link
            head = head.next
        # The header counts as in the first release, whose graphs must still fit when its checkpoints are resumed.
        worker.tally.bytes_added += (1 + link_count) * sizeof(Link)
        return 0

    cdef int lay_root(self) except -1:
        cdef int i, most_steps = 1
        cdef Worker* worker
        # Every pile has a block that is partly empty, so a small budget needs small blocks.
        cdef uint64_t room = self.byte_budget // (512 * self.worker_count * self.shard_count)
        open_pool(&self.pool, min(max(room, <uint64_t>512), <uint64_t>16384) // 64 * 64)
        self.sent = 1
        self.breadths = level_breadths(self.task, NULL)
        self.commitments = <double*>allocate(self.task.cell_count + 2, sizeof(double))
        for i in range(self.task.cell_count):
            most_steps = max(most_steps, self.plan.step_starts[i + 1] - self.plan.step_starts[i])
        for i in range(self.worker_count):
            worker = &self.workers[i]
            worker.inboxes = <Pile*>allocate(LEVELS_IN_FLIGHT * self.shard_count, sizeof(Pile))
            worker.merger.key_mask = bit(self.plan.key_bits) - 1
            worker.merger.is_direct = worker.merger.key_mask < min(
                max(self.byte_budget // (128 * self.worker_count), bit(14)), bit(20))
            reserve(&worker.fitting, most_steps + 32, sizeof(uint32_t))  # with a margin against shared cache lines
            reserve(&worker.children, most_steps + 8, sizeof(Child))
        self.root[0], self.root[1] = self.plan.first_stock, 1
        cdef Arrival* arrival = <Arrival*>take(self.workers[0].inboxes, &self.pool, self.arrival_size())
        memset(arrival, 0, self.arrival_size())
        arrival.link = Link(&self.root[0], self.task.option_count, 1)
        self.bytes_held = self.bytes_per_arrival()
        return 0
