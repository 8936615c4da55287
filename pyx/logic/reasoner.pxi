# The Reasoner that Python sees: grading, the next step with its proof, and thinning clues.

cdef enum:
    MAX_RUNGS = 32


cdef int read_rung(Rung* rung, numbers) except -1:
    rung.rank, rung.confined, rung.waves, rung.trial_rank = numbers[:4]
    rung.patterns = min(max(0, getattr(numbers, "patterns", 0)), PATTERN_SORTS - 1)
    rung.inner = min(max(0, getattr(numbers, "inner", 0)), NESTED_WAVES)
    if not (0 <= rung.trial_rank <= rung.rank and 0 <= rung.confined <= MAX_CONFINED and rung.waves >= 0):
        raise ValueError(f"{numbers} is not a rung")
    return 0


cdef inline bint is_unwritten(const Engine* e, int literal) noexcept nogil:
    return is_marked(e, literal) and e.causes[literal >> 1].reason != DECIDED


cdef inline bint has_cause(const Engine* e, int position, const Cause* cause) noexcept nogil:
    cdef const Cause* own = &e.causes[e.trail[position] >> 1]
    return own.reason == cause.reason and own.horizon == cause.horizon


@cython.final
cdef class Reasoner(_Loaded):
    cdef Deducer d
    cdef Rung[MAX_RUNGS] rungs
    cdef int rung_count
    cdef int known    # trail[:known] are the givens
    cdef int settled  # trail[:settled] is what a player has written, and its bookkeeping
    cdef int told     # no mark in trail[:told] is still to be written
    cdef list rules

    def __cinit__(self, Model model not None, solution, rungs, *, bint is_unique=False):
        cdef Engine* e = &self.e
        cdef Deducer* d = &self.d
        cdef int at
        rungs = list(rungs)
        if not 0 < len(rungs) < MAX_RUNGS:
            raise ValueError(f"a ladder has 1 to {MAX_RUNGS - 1} rungs")
        self.rung_count = len(rungs) + 1
        for at in range(1, self.rung_count):
            read_rung(&self.rungs[at], rungs[at - 1])
            if self.rungs[at].rank < self.rungs[at - 1].rank:
                raise ValueError("a rung keeps the rules of those below it")
        load(e, model, False, self.rungs[self.rung_count - 1].rank)
        self.rules, self.lenders = model.rules[:], model.lenders[:]
        d.e, d.pairs, d.pair_count = e, <int*>duplicate(&model.pairs), model.pairs.size // 2
        if <int64_t>d.pair_count * e.constraint_count >> 31:
            raise ModelTooLarge("too many confinements")
        if self.rungs[self.rung_count - 1].patterns and model.pencil_grid and (grid := model.pencil_grid()):
            self.lenders.append(grid)
            attach_pencil(&d.pencil, e, grid, is_unique)
        d.is_right = <uint8_t*>allocate(2 * e.variables, 1)
        d.harmless = <int64_t*>allocate(3 * e.variables + 2 * e.constraint_count, sizeof(int64_t))
        d.listed = d.harmless + 2 * e.variables
        d.gathered = d.listed + e.variables + e.constraint_count
        for at in range(e.variables):
            d.is_right[2 * at + 1] = True
        self.take(solution)
        for at in range(self.taken.size):
            d.is_right[self.taken.items[at]], d.is_right[self.taken.items[at] ^ 1] = True, False
        for at in range(model.givens.size):
            assume(e, model.givens.items[at])
        self.known = e.size
        with nogil:
            sweep(e)
            propagate(e)
        self.settled = e.size

    def __dealloc__(self):
        free(self.d.pairs)
        free(self.d.is_right)
        free(self.d.harmless)
        free(self.d.suspects.items)
        free(self.d.cramped.items)
        free(self.d.log.items)
        free(self.d.resting.sleepers)
        free(self.d.resting.stirred.items)
        free_pencil(&self.d.pencil)

    def open_answers(self):
        self.check_idle()
        return [variable for variable in range(1, self.e.variables) if is_open_answer(&self.e, variable)]

    def close(self, run):
        cdef const Rung* rung = &self.rungs[self.rung_count - 1]
        self.enter(run)
        try:
            with nogil:
                self.e.rank = rung.rank
                sweep(&self.e)
                close(&self.d, rung, 0, True, NULL, 0)
        finally:
            end_claim(&self.busy)
        self.check_sound()
        return count_open(&self.e)

    def thin(self, groups, run):
        cdef Engine* e = &self.e
        cdef Thinning t
        cdef Ints first = Ints(NULL, 0, 0)
        cdef int count, size, at
        cdef bint solvable
        groups = [tuple(group) for group in groups]
        count = len(groups)
        if not all(groups):
            raise ValueError("a group of clues is empty")
        self.close(run)
        self.take([clue for group in groups for clue in group])
        self.enter(run)
        t.is_kept = NULL
        try:
            t.is_kept = <uint8_t*>allocate(count, 1)
            push(&first, 0)
            for at in range(count):
                push(&first, first.items[at] + len(groups[at]))
            t.rung, t.clues, t.first = &self.rungs[self.rung_count - 1], self.taken.items, first.items
            with nogil:
                size = e.size
                for at in range(self.taken.size):
                    assume(e, t.clues[at])
                close(&self.d, t.rung, size, True, NULL, 0)
                solvable = not e.failed and count_open(e) == 0
                undo(e, size)
                if solvable and count:
                    thin(&self.d, &t, 0, count, size)
                    undo(e, size)
            return [groups[at] for at in range(count) if t.is_kept[at]] if solvable else None
        finally:
            end_claim(&self.busy)
            free(t.is_kept)
            free(first.items)

    def climb(self, run, *, bint search=False):
        cdef int[MAX_RUNGS + 1] uses
        cdef int at
        self.ascend(run, uses, search, False)
        cdef const int* log = self.d.log.items
        steps = {}
        for at in range(0, self.d.log.size, 4):
            if log[at] == CONFINED:
                step = "confined", self.rules[log[at + 1]], self.rules[log[at + 2]], log[at + 3]
            elif log[at] == SPOTTED:
                step = "spotted", self.recorded(log[at + 1]), None, 0
            elif log[at] == REFUTED:
                step = "refuted", self.rules[log[at + 1]], None, log[at + 2]
            else:
                step = "searched", None, None, 0
            steps[step] = steps.get(step, 0) + 1
        return [uses[at] for at in range(1, self.rung_count + 1)], self.tally_rules(steps)

    cdef dict tally_rules(self, dict steps):
        cdef int* counts = <int*>allocate(2 * len(self.rules), sizeof(int))
        cdef int at, reason
        try:
            for at in range(self.known, self.e.size):
                reason = self.e.causes[self.e.trail[at] >> 1].reason
                if reason < 0 or not self.e.traits[self.e.trail[at] >> 1] & ANSWER:
                    continue
                if self.e.constraints[reason].rank or is_marked(&self.e, self.e.trail[at]):
                    counts[2 * self.e.constraints[reason].rule + self.e.constraints[reason].negated] += 1
            for at in range(2 * len(self.rules)):
                if counts[at]:
                    steps["ruled", self.rules[at >> 1], None, at & 1] = counts[at]
        finally:
            free(counts)
        return steps

    def next_marks(self, run, *, bint search=False):
        cdef int[MAX_RUNGS + 1] uses
        cdef Engine* e = &self.e
        self.check_idle()
        while self.told < self.settled and not is_unwritten(e, e.trail[self.told]):
            self.told += 1
        if self.told == self.settled and first_marked(e, self.settled) < 0:
            self.ascend(run, uses, search, True)
        return [signed_literal(e.trail[at]) for at in range(self.told, e.size) if is_unwritten(e, e.trail[at])]

    def settle(self, literals):
        cdef Engine* e = &self.e
        cdef int at, literal
        self.take(literals)
        self.check_idle()
        undo(e, self.settled)
        e.rank = 0
        for at in range(self.taken.size):
            literal = self.taken.items[at]
            assume(e, literal)
            if e.value[literal] > 0:
                e.causes[literal >> 1].reason = DECIDED
        propagate(e)
        self.settled = e.size
        self.check_sound()

    def is_seen(self, number):
        cdef int literal = to_literal(number, self.e.variables)
        return held(&self.e, literal, self.settled) and not is_unwritten(&self.e, literal)

    def is_mark(self, number):
        return is_marked(&self.e, to_literal(number, self.e.variables))

    def found_with(self, number):
        cdef Engine* e = &self.e
        cdef Cause cause = e.causes[self.true_literal(number) >> 1]
        cdef int first = cause.position, last = cause.position
        if cause.reason not in (DECIDED, REFUTED, SEARCHED):
            while has_cause(e, first - 1, &cause):
                first -= 1
            while last + 1 < e.size and has_cause(e, last + 1, &cause):
                last += 1
        return [signed_literal(e.trail[at]) for at in range(first, last + 1)]

    cdef int ascend(self, run, int* uses, bint search, bint to_mark) except -1:
        cdef Engine* e = &self.e
        cdef int literal = 2
        memset(uses, 0, (MAX_RUNGS + 1) * sizeof(int))
        self.enter(run)
        self.d.logging, self.d.log.size = not to_mark, 0
        try:
            if search and self.d.resting.sleepers == NULL:  # generators do not search, and their seeds must hold
                self.d.resting.sleepers = <Sleeper*>allocate(e.variables, sizeof(Sleeper))
            with nogil:
                while True:
                    climb(&self.d, self.rungs, self.rung_count, uses, to_mark)
                    if not search or e.failed or e.watch.stopped or to_mark and first_marked(e, self.settled) >= 0:
                        break
                    while literal < 2 * e.variables and not (
                        is_open_answer(e, literal >> 1) and self.d.is_right[literal] and is_marked(e, literal)
                    ):
                        literal += 1
                    if literal == 2 * e.variables:
                        break
                    uses[self.rung_count] += 1
                    note(&self.d, SEARCHED, 0, 0, 0)
                    assign(e, literal, SEARCHED, e.head)
                    e.rank = 0
                    propagate(e)
                    if to_mark:
                        break
        finally:
            self.d.logging = False
            end_claim(&self.busy)
        return self.check_sound()

    cdef int check_sound(self) except -1:
        if self.e.failed:
            raise ValueError("the solution does not fit the model")
        return 0

    def position(self, number):
        return self.e.causes[self.true_literal(number) >> 1].position

    def why(self, number):
        cdef Engine* e = &self.e
        cdef int literal = self.true_literal(number)
        cdef Cause cause = e.causes[literal >> 1]
        if cause.reason == DECIDED:
            return "given", [], [], 0
        if cause.reason == SEARCHED:
            return "searched", [], [], 0
        if cause.reason >= 0:
            e.why.size = 0
            explain_value(e, literal)
            grounds = self.pushed()
            return "ruled", [self.application(cause.reason, literal, grounds)], grounds, 0
        if cause.reason == SPOTTED:
            undo(e, self.position(self.found_with(number)[0]))
            return self.pattern(cause.horizon)
        undo(e, cause.position)
        try:
            if cause.reason == CONFINED:
                return self.confinement(cause.horizon // self.d.pair_count, cause.horizon % self.d.pair_count)
            return self.refutation(literal ^ 1, cause.horizon)
        finally:
            undo(e, cause.position)

    cdef int true_literal(self, number) except -1:
        cdef int literal = to_literal(number, self.e.variables)
        self.check_idle()
        self.check_sound()
        if self.e.value[literal] <= 0:
            raise ValueError(f"{number} is not known to be true")
        return literal

    cdef list pushed(self):
        return [signed_literal(self.e.why.items[at]) for at in range(self.e.why.size)]

    cdef tuple application(self, int index, int literal, list known):
        cdef const Constraint* constraint = &self.e.constraints[index]
        cdef const int* literals = self.e.pool + constraint.start
        cdef bint negated = constraint.negated
        cdef int listed = 0 if KINDS[constraint.kind].flags & WHOLE_BOARD else constraint.size
        if constraint.kind == IMPLICATION:
            listed += constraint.bound
        return (
            self.rules[constraint.rule],
            constraint.place,
            negated,
            constraint.size - constraint.bound if negated and constraint.kind == AT_MOST else constraint.bound,
            [signed_literal(literals[at] ^ negated) for at in range(listed)],
            signed_literal(literal),
            known,
            (),
        )

    cdef tuple confinement(self, int start, int pair):
        cdef Engine* e = &self.e
        cdef Deducer* d = &self.d
        cdef int at, size = e.size
        e.rank = -1  # bring the slacks up to date, and force nothing
        drain(e, size)
        gather_confinement(d, start, d.pairs[2 * pair + 1], MAX_CONFINED)
        groups = [d.inner[at] for at in range(d.inner_count)] + [d.outer[at] for at in range(d.outer_count)]
        e.why.size = 0
        for index in groups:
            explain(e, FALSE, index, size)
        return "confined", [self.application(index, FALSE, []) for index in groups], self.pushed(), d.inner_count

    cdef tuple recorded(self, int record):
        cdef const int* items = self.d.pencil.records.items + record
        cdef int sets = items[1], at
        nodes = tuple([items[3 + sets + at] for at in range(items[2 + sets])])
        return items[0], tuple([items[2 + at] for at in range(sets)]), nodes

    cdef tuple pattern(self, int record):
        cdef const Pencil* p = &self.d.pencil
        cdef int at, candidate
        sort, sets, nodes = self.recorded(record)
        members, grounds = [], []
        for open_set in sets:
            members.append([])
            for at in range(p.side):
                candidate = set_member(p, open_set, at)
                if self.e.value[candidate_literal(p, candidate)] < 0:
                    grounds.append(-p.first - candidate)
                else:
                    members[len(members) - 1].append(candidate)
        return "spotted", [], grounds, (sort, sets, nodes, members)

    cdef tuple refutation(self, int wrong, int horizon):
        """Run the trial again, and keep the part of it that leads to the break."""
        cdef Engine* e = &self.e
        cdef int start = e.size, waves = NESTED_WAVES, position, literal
        e.rank = horizon & (1 << RANK_BITS) - 1
        if horizon >> RANK_BITS:
            follow_nested(&self.d, wrong, horizon >> RANK_BITS, False)
        else:
            assign(e, wrong, DECIDED, e.head)
            waves = propagate_waves(e, e.variables)
        if not e.failed:
            raise ValueError("reasons must be asked for from the last literal to the first")
        explain_failure(e)
        grounds = self.pushed()
        needed = dict.fromkeys(grounds)
        chain = [self.application(e.failed_reason, e.failed_literal, grounds)]
        for position in range(e.size - 1, start - 1, -1):
            literal = e.trail[position]
            if needed.pop(signed_literal(literal), False) is not None or position == start:
                continue
            if e.causes[literal >> 1].reason == REFUTED:
                undo(e, position)
                _, within, grounds, _ = self.refutation(literal ^ 1, e.rank)
                undo(e, position)
                chain.append((*within[len(within) - 1][:5], signed_literal(literal), grounds, within))
            else:
                e.why.size = 0
                explain_value(e, literal)
                grounds = self.pushed()
                chain.append(self.application(e.causes[literal >> 1].reason, literal, grounds))
            needed.update(dict.fromkeys(grounds))
        chain.reverse()
        return "refuted", chain, list(needed), waves
