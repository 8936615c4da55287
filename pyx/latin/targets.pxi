# A Calcudoku cage's automaton (machines.make_target), unrolled into the layers of a Diagram.
#
# Each operation has states of its own, as a diagram may have several arcs for one digit. A state is whether it
# multiplies, what is left to make, and a lane of barred digits for each cell to come; before the last cell, its digit.

def target_layers(goals, int side, seen, Py_ssize_t most_arcs):
    cdef int cells = len(seen), at, digit, rest, source, later
    cdef int64_t left, after, highest
    cdef uint64_t barred, sight, spread
    cdef bint multiplies
    cdef list layers = [], arcs, states = []
    cdef dict found
    if not (0 < side <= LANE and cells and (cells <= LANES or not any(seen))):
        raise ValueError(f"a side is at most {LANE}, and only {LANES} cells can remember their digits")
    for sign, target in goals:
        states.append((0, sign, target, 0))
    for at in range(cells):
        rest, sight, spread, highest, arcs, found = cells - 1 - at, seen[at], 0, 1, [], {}
        for later in range(min(rest, LANES)):
            spread |= (sight >> later & 1) << LANE * later
        for later in range(rest):
            highest = highest * side if highest < INT64_MAX // LANE else INT64_MAX
        for source, sign, left, barred in states:
            multiplies, is_plain = sign == "*", sign == "*" or sign == "+"
            for digit in range(1, side + 1):
                if barred >> digit - 1 & 1:
                    continue
                if not is_plain:
                    for last in range(1, side + 1):
                        small, large = min(digit, last), max(digit, last)
                        if (large - small == left if sign == "-" else large == small * <object>left) and rest == 1:
                            if not (sight and last == digit):
                                arcs.append((source, digit - 1, found.setdefault(("+", last, 0), len(found))))
                    continue
                after = (0 if left % digit else left // digit) if multiplies else left - digit
                if not (0 < after <= highest if multiplies else rest <= after <= rest * side):
                    continue
                if rest > 1:
                    key = sign, after, barred >> LANE | spread << digit - 1
                elif rest and (barred >> LANE | spread << digit - 1) >> after - 1 & 1:
                    continue
                else:
                    key = "+", after if rest else 0, 0
                arcs.append((source, digit - 1, found.setdefault(key, len(found))))
        most_arcs -= len(arcs)
        if most_arcs < 0:
            return None
        layers.append(arcs)
        states = [(number, key[0], key[1], key[2]) for key, number in found.items()]
    return layers
