# Graph: the states of a finished Sweep that lead to a solution, found by walking back from the full board.
#
# Node 0 is the full board. A node's edges each take one row off, in ascending order of step, and end at the Task
# itself, whose one edge is a padding row back to itself. Every path is a solution, and a node knows its number of
# paths, so solutions have ranks: any range of them can be read without the rest, by any thread. It never changes.
#
# The walk marks a live state with the top bit of its stock, and puts its node in place of its ways.


cdef enum:
    EDGES_AT_ONCE = 4  # copied whether a node has that many or not


cdef struct Node:
    uint32_t first_edge, end_edge
    uint64_t paths  # stops at the largest

cdef struct Edge:
    int32_t row
    uint32_t node

cdef struct FoundEdge:
    uint32_t source
    Edge edge


cdef inline bint is_live(const uint64_t* state) noexcept nogil:
    return state[0] >> 63


cdef int compare_links(const void* a, const void* b) noexcept nogil:
    return compare_int32(&(<const Link*>a).step, &(<const Link*>b).step)


cdef int compare_stocks(const void* a, const void* b) noexcept nogil:
    return ((<const uint64_t*>a)[0] > (<const uint64_t*>b)[0]) - ((<const uint64_t*>a)[0] < (<const uint64_t*>b)[0])


cdef inline void sort_links(Link* links, size_t count) noexcept nogil:
    cdef size_t i, j
    cdef Link link
    if count > 64:
        qsort(links, count, sizeof(Link), compare_links)
        return
    for i in range(1, count):
        link, j = links[i], i
        while j and links[j - 1].step > link.step:
            links[j] = links[j - 1]
            j -= 1
        links[j] = link


@cython.final
cdef class Graph:
    cdef Task task
    cdef readonly bint is_complete
    cdef Growable nodes, edges
    cdef Growable live_stocks, live_nodes, found  # of the outline at hand

    def __cinit__(self, Sweep sweep not None, run):
        """`is_complete` is false if the run stopped, or the graph would exceed what is left of the sweep's memory."""
        cdef Watch watch
        if not (sweep.keeps_graph and sweep.is_finished) or (sweep.full_board and is_live(sweep.full_board)):
            raise ValueError("the sweep has kept no graph")
        self.task = sweep.task
        start_watch(&watch, run)
        with nogil:
            self.is_complete = sweep.full_board == NULL or self.walk_back(sweep, &watch)

    def __dealloc__(self):
        release(&self.nodes)
        release(&self.edges)
        release(&self.live_stocks)
        release(&self.live_nodes)
        release(&self.found)

    @property
    def solution_count(self):
        """Exact below 2**64 - 1."""
        return (<Node*>self.nodes.items)[0].paths if self.nodes.size and self.is_complete else 0

    def records(self, uint64_t first, uint64_t count):
        """The solutions of ranks `first` to `first + count - 1`, as far as there are any."""
        cdef uint64_t total = self.solution_count
        count = min(count, total - min(first, total))
        if count > <uint64_t>INT32_MAX // self.task.record_width:
            raise ValueError("too many solutions at once")
        cdef bytes result = as_bytes(NULL, count * self.task.record_width, sizeof(int32_t))
        cdef int32_t* out = <int32_t*>PyBytes_AS_STRING(result)
        cdef size_t room = count + EDGES_AT_ONCE
        cdef int levels = self.task.record_width - self.task.placed_count
        cdef Edge* taken = <Edge*>reallocate(NULL, room * (levels + 1), sizeof(Edge) + sizeof(uint32_t))
        if count:
            with nogil:
                self.read(first, count, levels, taken, <uint32_t*>(taken + room * (levels + 1)), out)
        free(taken)
        return result

    cdef void read(self, uint64_t skip, size_t count, int levels, Edge* taken, uint32_t* parents,
                   int32_t* records) noexcept nogil:
        """Follow all paths a level at a time, which stalls on neither branches nor memory; then trace each back."""
        cdef const Node* nodes = <Node*>self.nodes.items
        cdef const Edge* edges = <Edge*>self.edges.items
        cdef size_t i, size = 1, grown, room = count + EDGES_AT_ONCE
        cdef int level, j, width = self.task.record_width, placed = self.task.placed_count
        cdef uint32_t edge, end
        taken[0].node = 0
        for level in range(levels):
            edge, grown = nodes[taken[0].node].first_edge, 0
            while skip >= nodes[edges[edge].node].paths:
                skip -= nodes[edges[edge].node].paths
                edge += 1
            for i in range(size):
                edge, end = nodes[taken[i].node].first_edge if i else edge, nodes[taken[i].node].end_edge
                while True:
                    memcpy(taken + room + grown, edges + edge, EDGES_AT_ONCE * sizeof(Edge))
                    for j in range(EDGES_AT_ONCE):
                        parents[room + grown + j] = i
                    grown += min(end - edge, <uint32_t>EDGES_AT_ONCE)
                    edge += EDGES_AT_ONCE
                    if edge >= end or grown >= count:
                        break
                if grown >= count:
                    break
            size, taken, parents = min(grown, count), taken + room, parents + room
        cdef uint32_t* entry_of = parents - levels * room  # the first level has no parents, so its room is free
        for i in range(count):
            entry_of[i] = i
            for j in range(placed):
                records[i * width + j] = self.task.placed[j]
        for level in range(levels):
            for i in range(count):
                records[i * width + placed + level] = taken[entry_of[i]].row
                entry_of[i] = parents[entry_of[i]]
            taken, parents = taken - room, parents - room

    cdef int walk_back(self, Sweep sweep, Watch* watch) except -1 nogil:
        cdef int level, i
        cdef Outline* outline
        cdef uint32_t root = 0
        self.node_for(sweep.full_board)
        for level in reversed(range(self.task.cell_count + 1)):
            for i in range(sweep.worker_count):
                outline = sweep.workers[i].last_outline
                while outline and outline.level == level:
                    if outline.earlier:
                        prefetch(outline.earlier.earlier)
                        prefetch(outline.earlier.states)
                    if level == 0:  # which holds only the Task itself
                        root = self.node_for(outline.states)
                    elif must_stop(watch, self.add_edges(sweep, outline)):
                        return False
                    if sweep.bytes_held + self.nodes.size * sizeof(Node) + self.edges.size * sizeof(Edge) \
                            > sweep.byte_budget:
                        return False
                    outline = outline.earlier
                sweep.workers[i].last_outline = outline
        (<Node*>self.nodes.items)[root] = Node(self.edges.size, self.edges.size + 1, 1)
        for i in range(EDGES_AT_ONCE):
            (<Edge*>append(&self.edges, sizeof(Edge)))[0] = Edge(self.task.rows.count, root)
        return True

    cdef inline int64_t node_for(self, uint64_t* state) except -1 nogil:
        if not is_live(state):
            (<Node*>append(&self.nodes, sizeof(Node)))[0] = Node(0, 0, state[1])
            state[0], state[1] = state[0] | bit(63), self.nodes.size - 1
        return state[1]

    cdef int64_t add_edges(self, Sweep sweep, Outline* outline) except -1 nogil:
        """Give the live states of one outline their edges, which makes their parents live. Returns the work done."""
        cdef Link* links = <Link*>(outline + 1)
        cdef uint64_t stock, need, once
        cdef size_t i, j, count, live = 0
        cdef uint32_t at
        cdef int64_t work = outline.size
        cdef bint ends_ranges = self.task.has_ranges and outline.level == self.task.cell_count
        cdef uint64_t* states = outline.states
        cdef const Step* step
        cdef FoundEdge* found
        reserve(&self.live_stocks, outline.size, sizeof(uint64_t))
        reserve(&self.live_nodes, outline.size, sizeof(uint32_t))
        cdef uint64_t* live_stocks = <uint64_t*>self.live_stocks.items
        cdef uint32_t* live_nodes = <uint32_t*>self.live_nodes.items
        for i in range(outline.size):
            live_stocks[live], live_nodes[live] = states[2 * i], <uint32_t>states[2 * i + 1]
            live += is_live(states + 2 * i)
        if not live:
            return work
        for i in range(outline.link_count):
            prefetch(links[i].states)
        clear_slots(&sweep.workers[0].merger, live)
        cdef Merger merger = sweep.workers[0].merger
        sweep.workers[0].merger.serial += live
        for i in range(live):
            merger.slots[slot_of(&merger, live_stocks[i], live_stocks, 1)] = merger.serial + i
        sort_links(links, outline.link_count)
        # Only here does one step lead from several stocks to one state, and their order depends on the threads.
        for i in range(<size_t>outline.link_count if ends_ranges else <size_t>0):
            qsort(links[i].states, links[i].size, 2 * sizeof(uint64_t), compare_stocks)
        self.found.size = 0
        for i in range(outline.link_count):
            step, states = &sweep.plan.steps[links[i].step], links[i].states
            work += 10 + links[i].size
            reserve(&self.found, links[i].size, sizeof(FoundEdge))
            found, count = <FoundEdge*>self.found.items + self.found.size, 0
            need, once = step.need, step.once
            for j in range(links[i].size):
                stock = states[2 * j]
                at = merger.slots[slot_of(&merger, stock + need, live_stocks, 1)] - merger.serial
                if ends_ranges:
                    at = not is_solution(&sweep.plan, outline.level, stock + need)
                found[count].source, found[count].edge.node = at, j
                count += (at < live) & (stock & once == 0)
            for j in range(count):
                at = live_nodes[found[j].source]
                found[j] = FoundEdge(at, Edge(step.row, self.node_for(states + 2 * <size_t>found[j].edge.node)))
                (<Node*>self.nodes.items)[at].end_edge += 1
            self.found.size += count
        self.file_edges(live_nodes, live)
        return work + 5 * self.found.size

    cdef int file_edges(self, const uint32_t* sources, size_t source_count) except -1 nogil:
        """Sort the found edges by source, keeping their order. Each source's `end_edge` comes in as its count."""
        cdef Node* nodes = <Node*>self.nodes.items
        cdef const FoundEdge* found = <FoundEdge*>self.found.items
        cdef size_t i
        reserve(&self.edges, self.found.size, sizeof(Edge))
        for i in range(source_count):
            nodes[sources[i]].first_edge = self.edges.size
            self.edges.size += nodes[sources[i]].end_edge
            nodes[sources[i]].end_edge = nodes[sources[i]].first_edge
        for i in range(self.found.size):
            (<Edge*>self.edges.items)[nodes[found[i].source].end_edge] = found[i].edge
            nodes[found[i].source].end_edge += 1
        return 0
