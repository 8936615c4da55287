# The names of pieces (puzzlecore/jigsaw/pieces.py).

cdef enum:
    LONGEST_NAME = 205
    RIM_BYTES = 16


cdef struct Named:
    uint64_t head  # the length in characters and then the first bytes, which settle nearly every comparison
    const char* text
    Py_ssize_t place


cdef inline bint has_piece_suffix(const uint8_t* name, Py_ssize_t size) noexcept:
    if size <= 4 or name[size - 4] != c".":
        return False
    return name[size - 3] | 32 == c"p" and name[size - 2] | 32 == c"b" and name[size - 1] | 32 == c"m"


cdef bint is_plain_name(const uint8_t* name, Py_ssize_t size) noexcept:
    cdef Py_ssize_t at
    if size > LONGEST_NAME or not has_piece_suffix(name, size):
        return False
    for at in range(size):
        if not c" " <= name[at] <= c"~" or name[at] in b"/\\:":
            return False
    return c"a" <= name[0] | 32 <= c"z" or c"0" <= name[0] <= c"9"


def doubtful_names(names):
    """Those that are not plain ASCII names of pieces."""
    cdef Py_ssize_t size = 0
    cdef const char* text
    cdef list doubtful = []
    for name in names:
        try:
            text = PyUnicode_AsUTF8AndSize(name, &size)
        except UnicodeEncodeError:
            text, size = "", 0
        if not is_plain_name(<const uint8_t*>text, size):
            doubtful.append(name)
    return doubtful


cdef int compare_names(const void* one, const void* other) noexcept nogil:
    cdef const Named* first = <const Named*>one
    cdef const Named* second = <const Named*>other
    if first.head != second.head:
        return -1 if first.head < second.head else 1
    return strcmp(first.text, second.text)


def in_order(names, const uint8_t[::1] rims):
    """Valid names and their rims, sorted as `pieces.in_name_order` does. None if a name is there twice."""
    cdef tuple every = tuple(names)
    cdef Py_ssize_t index, at, size = 0, count = len(every)
    cdef bint is_sorted = True
    if rims.shape[0] != count * RIM_BYTES:
        raise ValueError("each name needs one rim")
    cdef bytes moved = PyBytes_FromStringAndSize(NULL, count * RIM_BYTES)
    cdef Named* order = <Named*>allocate(count, sizeof(Named))
    try:
        for index in range(count):
            order[index] = Named(len(every[index]), PyUnicode_AsUTF8AndSize(every[index], &size), index)
            for at in range(7):
                order[index].head = order[index].head << 8 | (<uint8_t>order[index].text[at] if at < size else 0)
            is_sorted = is_sorted and (index == 0 or compare_names(&order[index - 1], &order[index]) < 0)
        if not is_sorted:
            qsort(order, count, sizeof(Named), compare_names)
        for index in range(count):
            if not is_sorted and index and compare_names(&order[index - 1], &order[index]) == 0:
                return None
            memcpy(<char*>moved + index * RIM_BYTES, &rims[order[index].place * RIM_BYTES], RIM_BYTES)
        return every if is_sorted else tuple([every[order[index].place] for index in range(count)]), moved
    finally:
        free(order)
