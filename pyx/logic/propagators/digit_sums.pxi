# Cells hold different digits, up to 9, with a given total, as in a Kakuro.
#
# A state is the set of digits used so far, and a set of states is 512 bits, so that adding a digit is a shift. The
# literals are `bound` options for each cell, and the method and the total follow them. A detail is a place.
# The methods but EVERY_ORDER are a person's short cuts.

cdef enum:
    DIGITS = 9
    LARGEST_TOTAL = 45
    SET_WORDS = 8

cdef enum:  # up to BY_THREE, a method's number is the most open cells that it takes on
    EVERY_ORDER
    BY_ONE
    BY_TWO
    BY_THREE
    BY_COMBINATIONS  # from the filled cells alone, with no eye to pencil marks

SUM_METHODS = ("", "one open", "two open", "three open", "combinations")


cdef struct DigitSets:
    uint64_t[SET_WORDS] words


cdef DigitSets[DIGITS + 1][LARGEST_TOTAL + 1] COMBINATIONS  # by size and total
cdef uint64_t[6] WITHOUT_DIGIT  # within a word; the higher digits choose the word


cdef void list_combinations() noexcept:
    cdef int digits, digit, total
    for digits in range(1 << DIGITS):
        total = 0
        for digit in range(DIGITS):
            if digits >> digit & 1:
                total += digit + 1
            elif digit < 6:
                WITHOUT_DIGIT[digit] |= bit(digits & 63)
        COMBINATIONS[bit_count(digits)][total].words[digits >> 6] |= bit(digits & 63)


list_combinations()


cdef inline void take_digit(const DigitSets* sets, int digit, DigitSets* before) noexcept nogil:
    cdef int word
    if digit < 6:
        for word in range(SET_WORDS):
            before.words[word] |= sets.words[word] >> (1 << digit) & WITHOUT_DIGIT[digit]
    else:
        for word in range(SET_WORDS):
            if word >> (digit - 6) & 1:
                before.words[word ^ 1 << (digit - 6)] |= sets.words[word]


cdef inline void add_digit(const DigitSets* sets, int digit, DigitSets* after) noexcept nogil:
    cdef int word
    if digit < 6:
        for word in range(SET_WORDS):
            after.words[word] |= (sets.words[word] & WITHOUT_DIGIT[digit]) << (1 << digit)
    else:
        for word in range(SET_WORDS):
            if word >> (digit - 6) & 1:
                after.words[word] |= sets.words[word ^ 1 << (digit - 6)]


cdef inline bint digit_leads_on(const DigitSets* sets, int digit, const DigitSets* good) noexcept nogil:
    cdef uint64_t common = 0
    cdef int word
    if digit < 6:
        for word in range(SET_WORDS):
            common |= (sets.words[word] & WITHOUT_DIGIT[digit]) << (1 << digit) & good.words[word]
    else:
        for word in range(SET_WORDS):
            if word >> (digit - 6) & 1:
                common |= sets.words[word ^ 1 << (digit - 6)] & good.words[word]
    return common != 0


cdef inline bint find_orders(DigitSets* good, int total, const int* cells, int size, int used) noexcept nogil:
    """Before each cell, the sets that can finish. Gives whether the set `used` is among the first."""
    cdef int at
    cdef uint64_t digits
    memset(good, 0, size * sizeof(DigitSets))
    good[size] = COMBINATIONS[size + bit_count(used)][total]
    for at in range(size - 1, -1, -1):
        digits = cells[at]
        while digits:
            take_digit(good + at + 1, lowest_bit(digits), good + at)
            digits = without_lowest(digits)
    return good[0].words[used >> 6] >> (used & 63) & 1


cdef bint narrow_digit_sum(int total, int* cells, int size, int options, int method) noexcept nogil:
    """Strike digits from the cells. False means that they cannot make the total."""
    cdef DigitSets[DIGITS + 1] good
    cdef DigitSets reached, after
    cdef int[DIGITS] places, marks
    cdef int at, digit, count = 0, used = 0
    cdef uint64_t digits
    for at in range(size):
        if without_lowest(cells[at]):
            places[count] = at
            count += 1
        elif cells[at] & ~used:
            used |= cells[at]
        else:
            return False
    if EVERY_ORDER < method <= BY_THREE and count > method:
        return True
    for at in range(count):
        marks[at] = ((1 << options) - 1 if method == BY_COMBINATIONS else cells[places[at]]) & ~used
    if not find_orders(good, total, marks, count, used):
        return False
    memset(&reached, 0, sizeof(DigitSets))
    reached.words[used >> 6] = bit(used & 63)
    for at in range(count):
        memset(&after, 0, sizeof(DigitSets))
        digits = marks[at]
        while digits:
            digit, digits = lowest_bit(digits), without_lowest(digits)
            if digit_leads_on(&reached, digit, good + at + 1):
                add_digit(&reached, digit, &after)
            else:
                marks[at] ^= 1 << digit
        cells[places[at]] &= marks[at]
        if not cells[places[at]]:
            return False
        reached = after
    return True


cdef inline int read_digits(const Engine* e, int index, int horizon, int* cells) noexcept nogil:
    """Each cell's digits that are not struck. Gives the number of cells."""
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int options = e.constraints[index].bound, size = e.constraints[index].size // options, at, digit, digits
    for at in range(size):
        digits = 0
        for digit in range(options):
            digits |= (not held(e, literals[digit] ^ 1, horizon)) << digit
        cells[at] = digits
        literals += options
    return size


cdef int read_entries(const Engine* e, int index, int horizon, int* cells, int size, int method) noexcept nogil:
    """To a short cut, a cell is filled only once its digit is written in. Gives a bit for each filled cell."""
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int options = e.constraints[index].bound, filled = 0, at, digit
    for at in range(size):
        if method == BY_COMBINATIONS or method == BY_ONE:
            cells[at] = (1 << options) - 1
        for digit in range(options):
            if held(e, literals[at * options + digit], horizon):
                cells[at], filled = 1 << digit, filled | 1 << at
    return filled


cdef int check_digit_sum(Engine* e, int index) except -1 nogil:
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef const int* numbers = literals + e.constraints[index].size
    cdef int[DIGITS] cells, before
    cdef int options = e.constraints[index].bound, size = read_digits(e, index, e.head, before), at, place
    cdef uint64_t struck
    e.work += 60 * size
    if numbers[0] != EVERY_ORDER:
        if size - bit_count(read_entries(e, index, e.head, before, size, numbers[0])) > numbers[0] < BY_COMBINATIONS:
            return 0
    for at in range(size):
        cells[at] = before[at]
    if not narrow_digit_sum(numbers[1], cells, size, options, numbers[0]):
        fail(e, FALSE, index)
        return 0
    for at in range(size):
        struck = before[at] & ~cells[at]
        if struck and numbers[0] == BY_ONE:  # a person writes the digit in, and strikes nothing
            place = at * options + lowest_bit(cells[at])
            force_with(e, literals[place], index, place)
            continue
        while struck:
            place, struck = at * options + lowest_bit(struck), without_lowest(struck)
            force_with(e, literals[place] ^ 1, index, place)
    return 0


cdef int explain_digit_sum(Engine* e, int index, int literal, int horizon) except -1 nogil:
    """Walk forward, giving back each struck digit unless that would open a way to the end."""
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef const int* numbers = literals + e.constraints[index].size
    cdef DigitSets[DIGITS + 1] good
    cdef DigitSets reached, after
    cdef int[DIGITS] cells, possible
    cdef int options = e.constraints[index].bound, size = read_digits(e, index, horizon, cells), at, digit, ground
    cdef int chosen = -1 if literal == FALSE else <int>detail_of(e, literal)
    cdef int filled = 0 if numbers[0] == EVERY_ORDER else read_entries(e, index, horizon, cells, size, numbers[0])
    for at in range(size):
        possible[at] = (1 << options) - 1
        if filled >> at & 1:
            possible[at] = cells[at]
            push_ground(e, literals[at * options + lowest_bit(cells[at])])
    if chosen >= 0:
        at, digit = chosen // options, chosen % options
        cells[at] = possible[at] = possible[at] ^ 1 << digit if literal == literals[chosen] else 1 << digit
    find_orders(good, numbers[1], cells, size, 0)
    e.work += 100 * size
    memset(&reached, 0, sizeof(DigitSets))
    reached.words[0] = 1
    for at in range(size):
        memset(&after, 0, sizeof(DigitSets))
        for digit in range(options):
            ground = literals[at * options + digit] ^ 1
            if not possible[at] >> digit & 1:
                continue
            if cells[at] >> digit & 1:
                add_digit(&reached, digit, &after)
            elif goes_without_saying(e, ground) or digit_leads_on(&reached, digit, good + at + 1):
                push_ground(e, ground)
            else:
                add_digit(&reached, digit, &after)
        reached = after
    return 0


cdef int DIGIT_SUM = register(Propagator(
    flags=HEARS_FALSE | COSTLY, attach=NULL, notice=NULL, propagate=check_digit_sum, explain=explain_digit_sum,
    undo=NULL, audit=NULL,
))
cdef int DIGIT_SUM_SHORT_CUT = register(Propagator(
    flags=HEARS_TRUE | HEARS_FALSE | COSTLY | REASONER_ONLY, attach=NULL, notice=NULL, propagate=check_digit_sum,
    explain=explain_digit_sum, undo=NULL, audit=NULL,
))


cdef int add_digit_sums(Model model, rule, groups, Py_ssize_t first, int options, totals, method, switches) except -1:
    cdef Constraint shared = model.blank(DIGIT_SUM_SHORT_CUT if method else DIGIT_SUM, rule)
    cdef int number = SUM_METHODS.index(method), digit
    cdef Py_ssize_t cell
    if not (0 < options <= DIGITS and 0 < first < model.traits.size):
        raise ValueError(f"a cell has 1 to {DIGITS} digits, which are variables of this model")
    shared.bound = options
    for place, group in enumerate(groups):
        total = entry_for(totals, place)
        if total is None:
            continue
        model.read_group(&shared, (), place, switches)
        for cell in group:
            if not 0 <= cell < (model.traits.size - first) // options:
                raise ValueError(f"there is no cell {cell}")
            for digit in range(options):
                push(&model.pool, <int>(2 * (first + cell * options + digit)))
            shared.size += options
        if shared.size > DIGITS * options or not 0 <= total <= LARGEST_TOTAL:
            shared.size, total = 0, 1  # which can never be made either
        push(&model.pool, number)
        push(&model.pool, total)
        model.add(&shared)
    return 0
