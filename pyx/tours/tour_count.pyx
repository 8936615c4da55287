# Counts tours and loops without listing them, by a frontier DP.
#
# Cells leave the frontier in order, each choosing its links to later cells. A state has a byte for every cell within
# a move of the sweep, in a ring: whether it has no link or both, or else where the strand that ends in it has its
# other end. Equal states are merged and their counts added. An entry is the state's words and then the count's limbs,
# least first; a limb is added whenever the top one nears its limit, so counts are exact at any size.
#
# A loop may pass cells by, and obeys rules about its links. Its state goes on with a byte that is set once the loop
# has closed, and a byte for each rule under way: a node of that rule's decision diagram. A *gate* is one level of a
# diagram, a table from the node and the links that one cell takes to the next node. Rules begin and end at node 0.
#
#   frontier_layers.pxi   the table of states and their counts
#   frontier_step.pxi     one cell's choices, and the pruning of tours
#   frontier_scouts.pxi   refusing early a board that is too wide

from bits cimport prefetch
from libc.limits cimport INT_MAX
from libc.math cimport pow, sqrt
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs, free
from libc.string cimport memcpy, memmove, memset
from memory cimport allocate, reallocate
from splitmix cimport random_below
from tour_board cimport MAX_DIRECTIONS, Board, colour_of, free_board, read_board
from watch cimport Watch, must_stop, start_watch


cdef enum:
    BARE = 0        # no link yet
    FULL = 1        # needs no more
    ANCHORED = 2    # the strand's other end is an end of the tour
    PAIRED = 3      # plus the slot of the strand's other end
    BROKEN = 255    # in a gate's table: the rule cannot hold
    MAX_SLOTS = 128
    MAX_WORDS = 48
    QUEUE_LENGTH = 32
    HEADROOM = 36   # bits kept clear in the top limb: more than one step of the sweep can add


cdef enum Goal:
    OPEN_TOURS, CLOSED_TOURS, LOOPS


cdef struct Layer:
    uint64_t* entries
    size_t count, room  # entries, and words
    int limbs


cdef struct Waiting:
    uint64_t code
    const uint64_t* count
    uint64_t[MAX_WORDS] state


cdef struct Gate:
    int cell, place, size   # `place` is the rule's byte in a state
    const uint8_t* table


cdef struct Scarce:
    # A later cell with at most one move to a cell past the frontier, so that it depends on the frontier's.
    int slot        # negative if it is past the frontier itself
    int beyond, count
    int[MAX_DIRECTIONS] slots


cdef struct Frontier:
    const Board* board
    Watch* watch
    const Gate* gates   # those of the leaving cell and later ones, and then one of no cell
    Goal goal
    bint too_wide
    int slots, words
    int cell, slot, later_cells     # the cell that is leaving, and how many open ones follow it
    int moves                       # its moves to later cells, with their slots and their bits for a gate
    int[MAX_DIRECTIONS] targets, link_bits
    size_t most_words
    Layer before, after
    uint32_t* table     # 1 + an index into `after`, or 0
    size_t table_size
    uint64_t* total     # the finished tours; has after.limbs limbs
    uint64_t top_bits
    int waiting, scarce_count
    int surplus     # twice the sum of the later cells' signs
    int8_t[MAX_SLOTS] sign  # by slot: 1 or -1 by colour, or 0
    Waiting[QUEUE_LENGTH] queue
    Scarce[2 * MAX_SLOTS] scarce


include "frontier_layers.pxi"
include "frontier_step.pxi"
include "frontier_scouts.pxi"


cdef object whole_count(const uint64_t* limbs, int length):
    return int.from_bytes(b"".join([(<object>limbs[at]).to_bytes(8, "little") for at in range(length)]), "little")


cdef class Sweep:
    """Counts undirected "open tours", "closed tours" or "loops", for one thread. Rows should be short.

    Loops may have gates, in the order of their cells: (cell, the rule's byte from 0, table). A table has a row for each
    node, and in it an entry for each set of the board's steps.
    """

    cdef Board board
    cdef Watch watch
    cdef Frontier plan, front   # the plan is the frontier before it starts, with no memory of its own
    cdef Gate* gates
    cdef object run, tables
    cdef bint has_scouted

    def __cinit__(self, tuple shape, str goal, int64_t most_bytes, run, gates=()):
        cdef Frontier* plan = &self.plan
        cdef int direction, cell
        read_board(&self.board, shape)
        if not 0 < most_bytes <= 1 << 31:
            raise ValueError("most_bytes is out of range")
        plan.goal = <Goal><int>("open tours", "closed tours", "loops").index(goal)
        plan.board, plan.watch, plan.most_words = &self.board, &self.watch, most_bytes // 8
        plan.cell, plan.later_cells = -1, self.board.cells
        for direction in range(0, self.board.directions, 2):
            plan.slots = max(plan.slots, self.board.offset[direction])
        plan.slots += 1
        plan.words = (self.read_gates(list(gates)) + 7) // 8
        plan.too_wide = plan.slots > MAX_SLOTS or plan.words > MAX_WORDS
        for cell in range(self.board.size):
            plan.surplus += 2 * sign_of(&self.board, cell)
        self.run = run
        start_watch(&self.watch, run)
        begin_frontier(&self.front, plan)
        self.front.total[0] = self.board.cells == 1 and plan.goal == OPEN_TOURS

    def __dealloc__(self):
        free_frontier(&self.front)
        free(self.gates)
        free_board(&self.board)

    cdef int read_gates(self, list gates) except -1:
        """Returns the bytes in a state."""
        cdef int index, cell, place, last = 0, first = self.plan.slots + (self.plan.goal == LOOPS), length = first
        cdef bytes table
        self.plan.gates = self.gates = <Gate*>allocate(len(gates) + 1, sizeof(Gate))
        self.tables = []
        for index, (cell, place, table) in enumerate(gates):
            if self.plan.goal != LOOPS or not last <= cell < self.board.size or not 0 <= place < 1 << 24:
                raise ValueError("gates must be for loops, in order and in range")
            self.tables.append(table)
            self.gates[index] = Gate(cell, first + place, min(len(table), INT_MAX), <const uint8_t*>table)
            last, length = cell, max(length, first + place + 1)
        self.gates[len(gates)].cell = INT_MAX
        return length

    def advance(self, int64_t states=1LL << 62):
        """Sweep whole cells until so many states are done. Returns whether there is more to do."""
        cdef Frontier* front = &self.front
        try:
            with nogil:
                while states > 0 and not is_over(front):
                    self.watch.progress = <double>(front.cell + 1) / self.board.size
                    if not self.has_scouted and front.after.count > SAMPLES_BEFORE_SCOUTING * sample_size(front):
                        self.has_scouted = True
                        front.too_wide = will_overflow(&self.plan)
                    else:
                        states -= front.after.count
                        step(front)
        except MemoryError:
            front.too_wide = True
            raise
        return not is_over(front)

    @property
    def count(self):
        """None until the sweep is done, and if it was stopped or a layer of states would pass `most_bytes`."""
        cdef Frontier* front = &self.front
        cdef size_t index
        if front.too_wide or self.watch.stopped or not is_over(front):
            return None
        total = whole_count(front.total, front.after.limbs)
        if front.goal == LOOPS:
            for index in range(front.after.count):
                if (<const uint8_t*>entry_at(front, index))[front.slots]:
                    total += whole_count(entry_at(front, index) + front.words, front.after.limbs)
        return total
