# Patterns that players know by sight: once its literals are all true, so are the `bound` more that follow them.
#
# Unlike a clause, it never works backwards, so one sentence fits every use of it.

cdef int attach_implication(Engine* e, int index) except -1:
    e.slack[index] = e.constraints[index].size
    return 0


cdef int check_implication(Engine* e, int index) except -1 nogil:
    cdef const Constraint* constraint = &e.constraints[index]
    cdef int at
    for at in range(constraint.start + constraint.size, constraint.start + constraint.size + constraint.bound):
        force(e, e.pool[at], index)
    return 0


cdef int explain_implication(Engine* e, int index, int literal, int horizon) except -1 nogil:
    return extend(&e.why, e.pool + e.constraints[index].start, e.constraints[index].size)


cdef int IMPLICATION = register(Propagator(
    flags=HEARS_TRUE | REASONER_ONLY, attach=attach_implication, notice=NULL, propagate=check_implication,
    explain=explain_implication, undo=NULL, audit=NULL,
))

cdef enum:  # what a figure says of a spot; from 0 up, that it has this clue
    IS_TRUE = -1
    IS_FALSE = -2
    GETS_TRUE = -3
    GETS_FALSE = -4


cdef inline bint lay_figure(
    Model model, Constraint* laid, const int* marks, int count, int anchor, const int[::1] facts, const int[::1] clues
) except -1:
    """Pool the literals of a figure, whose marks are (offset, what it says), with the conclusions last."""
    cdef int at, spot, says, fact
    laid.start, laid.size, laid.bound = model.pool.size, 0, 0
    for at in range(count):
        spot, says = anchor + marks[2 * at], marks[2 * at + 1]
        if not 0 <= spot < facts.shape[0] or says >= 0 and clues[spot] != says:
            return False
        if says == IS_TRUE and clues[spot] == IS_FALSE or says == IS_FALSE and clues[spot] == IS_TRUE:
            return False
        fact = facts[spot]
        if not 0 <= fact < model.traits.size or laid.bound and says > GETS_TRUE:
            raise ValueError("a figure has its conclusions last, and lies on this model's variables")
        if fact:
            push(&model.pool, 2 * fact + (says == IS_FALSE or says == GETS_FALSE))
            laid.size += says > GETS_TRUE
            laid.bound += says <= GETS_TRUE
        elif says == IS_TRUE:
            return False
    return laid.bound > 0


cdef int add_figures(Model model, rule, figures, const int[::1] facts, const int[::1] clues) except -1:
    cdef Constraint laid = model.blank(IMPLICATION, rule)
    cdef Ints marks = Ints(NULL, 0, 0)
    cdef int spots = <int>facts.shape[0], before = model.table.size, number = 0, anchor
    if clues.shape[0] != spots or spots * len(figures) >> 31:
        raise ValueError("figures need a fact and a clue for every spot")
    try:
        for figure in figures:
            marks.size = 0
            for offset, says in figure:
                push(&marks, offset)
                push(&marks, says)
            for anchor in range(spots if marks.size else 0):
                if clues[anchor] == marks.items[1]:
                    laid.place = number * spots + anchor
                    if lay_figure(model, &laid, marks.items, marks.size // 2, anchor, facts, clues):
                        model.add(&laid)
                    else:
                        model.pool.size = laid.start
            number += 1
    finally:
        free(marks.items)
    if laid.rank == 1:  # an obvious figure goes ahead of the plain rules, which would draw it a line at a time
        move_to_front(&model.table, before)
    return 0


cdef int move_to_front(Ints* ints, int start) except -1:
    cdef int* old = <int*>duplicate(ints)
    memcpy(ints.items, old + start, (ints.size - start) * sizeof(int))
    memcpy(ints.items + ints.size - start, old, start * sizeof(int))
    free(old)
    return 0
