# The Model: constraints taken from Python in bulk, checked, and kept in flat arrays.

cdef enum:
    TRUE = 0
    FALSE = 1
    MAX_VARIABLES = 1 << 21
    MAX_ENTRIES = 1 << 26

cdef enum:  # the kinds of constraint that are inline; `register` numbers the rest
    AT_MOST
    EVEN

cdef enum:  # a variable's traits
    ANSWER = 1
    SWITCH = 2
    MARKED_TRUE = 4
    MARKED_FALSE = 8
    LIKELY = 16


cdef struct Constraint:
    int start       # its literals are pool[start:start + size]; whatever else its kind needs follows them
    int size
    int bound       # its number: for AT_MOST, the most that may be true
    int switch      # it holds only while this literal is true
    int rule        # an index into Model.rules
    int place       # which of the rule's groups it came from
    uint8_t kind
    uint8_t rank
    uint8_t negated  # it stands for "at least", and its literals are the opposites of those given

cdef enum:
    CONSTRAINT_INTS = 7


cdef inline int signed_literal(int literal) noexcept nogil:
    return -(literal >> 1) if literal & 1 else literal >> 1


cdef inline int to_literal(object number, int variables) except -1:
    cdef Py_ssize_t value = number
    if value == 0 or not -variables < value < variables:
        raise ValueError(f"{value} is not a literal of this model")
    return <int>(2 * value if value > 0 else 1 - 2 * value)


cdef inline object entry_for(object items, Py_ssize_t place):
    if place >= len(items):  # this module is built without bounds checks
        raise ValueError(f"a list beside the groups has nothing for group {place}")
    return items[place]


cdef inline object item_for(object items, Py_ssize_t place):
    """One value for every group, or a value each."""
    return items if type(items) is int else entry_for(items, place)


class ModelTooLarge(ValueError):
    pass


@cython.final
cdef class Model:
    cdef Ints traits, pool, table, givens, pairs
    cdef bint has_loop
    cdef readonly list rules
    cdef public object pencil_grid
    cdef list lenders  # objects that the pool points into

    def __cinit__(self):
        self.rules, self.lenders = [], []
        push(&self.traits, 0)

    def __dealloc__(self):
        free(self.traits.items)
        free(self.pool.items)
        free(self.table.items)
        free(self.givens.items)
        free(self.pairs.items)

    @property
    def variable_count(self):
        return self.traits.size - 1

    def copy(self):
        cdef Model twin = Model.__new__(Model)
        twin.traits.size = 0
        extend(&twin.traits, self.traits.items, self.traits.size)
        extend(&twin.pool, self.pool.items, self.pool.size)
        extend(&twin.table, self.table.items, self.table.size)
        extend(&twin.givens, self.givens.items, self.givens.size)
        extend(&twin.pairs, self.pairs.items, self.pairs.size)
        twin.has_loop, twin.pencil_grid = self.has_loop, self.pencil_grid
        twin.rules, twin.lenders = self.rules[:], self.lenders[:]
        return twin

    def remainder(self):
        return remainder_of(self)

    def variables(self, Py_ssize_t count, *, bint answer=True, int marks=2, bint likely=True):
        if not 0 <= marks <= 2:
            raise ValueError("marks is 0, 1 or 2")
        return self.add_variables(
            count, answer * ANSWER | (marks > 0) * MARKED_TRUE | (marks > 1) * MARKED_FALSE | likely * LIKELY
        )

    def switches(self, Py_ssize_t count):
        return self.add_variables(count, SWITCH)

    def give(self, literals):
        for number in literals:
            push(&self.givens, to_literal(number, self.traits.size))

    def choose(self, Py_ssize_t first, Py_ssize_t options, choices):
        cdef Py_ssize_t choice
        if not (0 < first < self.traits.size and 0 < options < self.traits.size):
            raise ValueError("these are not variables of this model")
        for choice in choices:
            if not 0 <= choice <= max(options, 2) or first + options > self.traits.size:
                raise ValueError(f"there is no option {choice} here")
            if choice:
                push(&self.givens, <int>(2 * first + (choice - 1) * min(options, 2)))
            first += options

    def count(self, rule, groups, least, most, switches=None):
        cdef Constraint shared = self.blank(AT_MOST, rule)
        cdef Py_ssize_t place = -1, low, high
        cdef uint8_t most_rank = shared.rank, least_rank = rule.at_least.rank
        cdef int at
        for group in groups:
            place += 1
            low, high = item_for(least, place), item_for(most, place)
            if high < 0:
                continue
            self.read_group(&shared, group, place, switches)
            if high < shared.size:
                shared.bound, shared.negated, shared.rank = <int>high, False, most_rank
                self.add(&shared)
            if low > 0:
                reserve(&self.pool, shared.size, sizeof(int))
                for at in range(shared.start, shared.start + shared.size):
                    push(&self.pool, self.pool.items[at] ^ 1)
                shared.start += shared.size
                shared.bound, shared.negated, shared.rank = <int>max(-1, shared.size - low), True, least_rank
                self.add(&shared)

    def exactly(self, rule, groups, number, switches=None):
        self.count(rule, groups, number, number, switches)

    def different(self, rule, groups, Py_ssize_t first, int options):
        cdef Constraint shared = self.blank(AT_MOST, rule)
        cdef uint8_t most_rank = shared.rank, least_rank = rule.at_least.rank
        cdef Py_ssize_t cell
        cdef int option, side, at, start
        if not (options > 0 and 0 < first < self.traits.size):
            raise ValueError("these are not variables of this model")
        for group in groups:
            start = self.pool.size
            for cell in group:
                if not 0 <= cell < (self.traits.size - first) // options:
                    raise ValueError(f"there is no cell {cell}")
                push(&self.pool, <int>(2 * (first + cell * options)))
            shared.size = self.pool.size - start
            for option in range(options):
                for side in range(shared.size < 2, 1 + (shared.size == options)):
                    shared.start, shared.negated = self.pool.size, side
                    shared.bound, shared.rank = shared.size - 1 if side else 1, least_rank if side else most_rank
                    for at in range(start, start + shared.size):
                        push(&self.pool, self.pool.items[at] + 2 * option + side)
                    self.add(&shared)
                shared.place += 1

    def even(self, rule, groups):
        cdef Constraint shared = self.blank(EVEN, rule)
        for place, group in enumerate(groups):
            self.read_group(&shared, group, place, None)
            self.require_different_variables(&shared)
            self.add(&shared)

    def distinct(self, rule, lines):
        add_distinct(self, rule, lines)

    def sights(self, rule, lines, seen, switches=None, *, bint ordered=False):
        add_sights(self, rule, lines, seen, switches, ordered)

    def loop(self, rule, edges, ends):
        add_loop(self, rule, edges, ends)

    def figures(self, rule, figures, facts, clues):
        add_figures(self, rule, figures, facts, clues)

    def connected(self, rule, nodes, ends, links=None):
        add_connected(self, rule, nodes, ends, links)

    def islands(self, rule, nodes, ends, sizes, steps=()):
        add_islands(self, rule, nodes, ends, sizes, steps)

    def sums(self, rule, groups, weights, least, most, switches=None):
        add_sums(self, rule, groups, weights, least, most, switches)

    def diagrams(self, rule, groups, Py_ssize_t options, diagrams, switches=None):
        add_diagrams(self, rule, groups, options, diagrams, switches)

    def stretches(self, rule, groups, lengths, method="", switches=None):
        add_stretches(self, rule, groups, lengths, method, switches)

    def digit_sums(self, rule, groups, Py_ssize_t first, int options, totals, method="", switches=None):
        add_digit_sums(self, rule, groups, first, options, totals, method, switches)

    def half_turn_regions(self, rules, int rows, int cols, centres, holes):
        return add_half_turn_regions(self, rules, rows, cols, centres, holes)

    def rectangles(self, clue_rule, other_rule, int cols, clues):
        return add_rectangles(self, clue_rule, other_rule, cols, clues)

    def spans(self, rule, int first, int cols, islands):
        add_spans(self, rule, first, cols, islands)

    def network(self, rules, int first, int cols, islands):
        add_network(self, rules, first, cols, islands)

    def confine(self, inner, outer):
        cdef int[2] pair = [self.rule_index(inner), self.rule_index(outer)]
        extend(&self.pairs, pair, 2)

    cdef object add_variables(self, Py_ssize_t count, int traits):
        cdef int first = self.traits.size
        if count < 0:
            raise ValueError("a number of variables cannot be negative")
        if count > MAX_VARIABLES - first:
            raise ModelTooLarge("too many variables")
        for _ in range(count):
            push(&self.traits, traits)
        return range(first, self.traits.size)

    cdef int rule_index(self, rule) except -1:
        cdef int index
        for index in range(len(self.rules)):
            if self.rules[index] is rule:
                return index
        self.rules.append(rule)
        return len(self.rules) - 1

    cdef Constraint blank(self, int kind, rule) except *:
        cdef Constraint constraint
        memset(&constraint, 0, sizeof(Constraint))
        constraint.kind, constraint.rank = kind, rule.at_most.rank
        constraint.rule = self.rule_index(rule)
        return constraint

    cdef int read_group(self, Constraint* constraint, group, Py_ssize_t place, switches) except -1:
        constraint.start, constraint.place = self.pool.size, <int>place
        for number in group:
            push(&self.pool, to_literal(number, self.traits.size))
        constraint.size = self.pool.size - constraint.start
        if switches is not None:
            constraint.switch = to_literal(entry_for(switches, place), self.traits.size)
        return 0

    cdef int require_different_variables(self, const Constraint* constraint) except -1:
        if len({self.pool.items[constraint.start + at] >> 1 for at in range(constraint.size)}) < constraint.size:
            raise ValueError("a variable appears twice")
        return 0

    cdef int add(self, const Constraint* constraint) except -1:
        if self.pool.size > MAX_ENTRIES or self.table.size > MAX_ENTRIES:
            raise ModelTooLarge("too many constraints")
        return extend(&self.table, <const int*>constraint, CONSTRAINT_INTS)
