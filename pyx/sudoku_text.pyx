# Sudoku lines to grids and back. A line is 81 characters; a grid is 81 bytes, 1 to 9, or 0 for a blank.
#
# The reader takes only plain lines and stops at any other, which its caller tidies or reports.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.pyport cimport PY_SSIZE_T_MAX
from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_1BYTE_KIND, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t
from libc.string cimport memchr, memcpy

cdef enum:
    NO_DIGIT = 0x80

cdef uint8_t DIGIT_OF[256]
DIGIT_OF = [code - 48 if code in b"0123456789" else 0 if code in b".-_*?" else NO_DIGIT for code in range(256)]


cdef inline bint read_line(const uint8_t* line, Py_ssize_t size, uint8_t* grid) noexcept:
    cdef uint8_t digit, seen = 0
    cdef Py_ssize_t cell
    # A remark may follow, but no second line, which would be a puzzle lost.
    if size < 81 or (size > 81 and (line[81] not in b" \t\n,;:|#" or memchr(line + 81, c"\n", size - 82))):
        return False
    for cell in range(81):
        digit = DIGIT_OF[line[cell]]
        grid[cell] = digit
        seen |= digit
    return not seen & NO_DIGIT


def read_lines(list lines not None, Py_ssize_t start, uint8_t[::1] grids not None):
    """Read `lines[start:]` into the same rows of `grids`. Returns the index of the first that is not plain."""
    cdef Py_ssize_t index
    if grids.shape[0] != 81 * len(lines) or start < 0:
        raise ValueError("each line needs room for 81 digits, and the start is at least 0")
    for index in range(start, len(lines)):
        line = lines[index]
        if not isinstance(line, str) or PyUnicode_KIND(line) != PyUnicode_1BYTE_KIND:
            return index
        if not read_line(PyUnicode_1BYTE_DATA(line), PyUnicode_GET_LENGTH(line), &grids[81 * index]):
            return index
    return len(lines)


def write_grids(const uint8_t[::1] grids not None, bytes pattern not None):
    """`pattern` once for each grid, with its 81 question marks replaced by the digits."""
    cdef const char* source = pattern
    cdef Py_ssize_t places[81]
    cdef Py_ssize_t index, cell = 0, width = len(pattern), size = grids.shape[0] // 81
    cdef char* written
    if grids.shape[0] % 81 or pattern.count(b"?") != 81 or size > PY_SSIZE_T_MAX // width:
        raise ValueError("a grid has 81 cells, and the pattern a question mark for each")
    for index in range(width):
        if source[index] == c"?":
            places[cell] = index
            cell += 1
    text = PyBytes_FromStringAndSize(NULL, size * width)
    written = PyBytes_AS_STRING(text)
    for index in range(size):
        memcpy(written, source, width)
        for cell in range(81):
            written[places[cell]] = c"0" + grids[81 * index + cell]
        written += width
    return text
