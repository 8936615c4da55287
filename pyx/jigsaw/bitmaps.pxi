# PBM files to rims (puzzlecore/jigsaw/pieces.py). Between the two, a bitmap is one word a row, with column c in bit c.

cdef enum:
    LEAST_EDGE = 3
    MOST_EDGE = 32


cdef struct Cursor:
    const uint8_t* at
    const uint8_t* end


cdef inline bint is_space(uint8_t byte) noexcept:
    return byte == c" " or c"\t" <= byte <= c"\r"


cdef int read_side(Cursor* file) noexcept:
    """The next number of the header, after any spaces and ASCII comments. 0 if it is missing or too large."""
    cdef int side = 0
    cdef bint in_comment = False
    while file.at < file.end and file.at[0] < 128 and (in_comment or is_space(file.at[0]) or file.at[0] == c"#"):
        in_comment = file.at[0] == c"#" or in_comment and file.at[0] != c"\n" and file.at[0] != c"\r"
        file.at += 1
    while file.at < file.end and c"0" <= file.at[0] <= c"9":
        side = 10 * side + file.at[0] - c"0"
        if side > MOST_EDGE:
            return 0
        file.at += 1
    return side


cdef bint read_plain_rows(const uint8_t* at, const uint8_t* end, int edge, uint32_t* rows) noexcept:
    cdef int row, col
    cdef uint32_t cells
    for row in range(edge):
        cells = col = 0
        while col < edge:
            if at == end:
                return False
            if at[0] | 1 == c"1":
                cells |= <uint32_t>(at[0] & 1) << col
                col += 1
            elif not is_space(at[0]):
                return False
            at += 1
        rows[row] = cells
    while at < end and is_space(at[0]):
        at += 1
    return at == end


cdef bint read_raw_rows(const uint8_t* at, const uint8_t* end, int edge, uint32_t* rows) noexcept:
    cdef int row, col, stride = (edge + 7) // 8
    if end - at != 1 + stride * edge or not is_space(at[0]):
        return False
    for row in range(edge):
        rows[row] = 0
        for col in range(edge):
            rows[row] |= <uint32_t>(at[1 + row * stride + col // 8] >> (7 - col % 8) & 1) << col
    return True


cdef int read_rim(const uint8_t* data, Py_ssize_t size, uint32_t* rim) noexcept:
    """Returns the edge, or 0 to decline."""
    cdef uint32_t[MOST_EDGE] rows
    cdef Cursor file
    if size < 2 or data[0] != c"P" or data[1] != c"1" and data[1] != c"4":
        return 0
    file.at, file.end = data + 2, data + size
    cdef int step, edge = read_side(&file), last = edge - 1
    if edge < LEAST_EDGE or read_side(&file) != edge:
        return 0
    if not (read_plain_rows if data[1] == c"1" else read_raw_rows)(file.at, file.end, edge, rows):
        return 0
    cdef uint32_t inside = (<uint32_t>1 << last) - 2
    rim[0] = rim[1] = rim[2] = rim[3] = 0
    for step in range(last):
        if step and rows[step] & inside != inside:
            return 0
        rim[0] |= (rows[0] >> step & 1) << step
        rim[1] |= (rows[step] >> last & 1) << step
        rim[2] |= (rows[last] >> (last - step) & 1) << step
        rim[3] |= (rows[last - step] & 1) << step
    return edge


def rims_of(files, Py_ssize_t most_bytes):
    """The edge and the rims of PBM files that are all tidy, of one size and without holes. Else None."""
    cdef tuple every = tuple(files)
    cdef bytes data
    cdef int edge = 0, side
    cdef Py_ssize_t index, count = len(every)
    cdef uint32_t* rims = <uint32_t*>allocate(count, 4 * sizeof(uint32_t))
    try:
        for index in range(count):
            data = every[index]
            side = read_rim(data, len(data), rims + 4 * index) if len(data) <= most_bytes else 0
            if not side or edge and side != edge:
                return None
            edge = side
        return edge, PyBytes_FromStringAndSize(<char*>rims, count * 4 * sizeof(uint32_t))
    finally:
        free(rims)
