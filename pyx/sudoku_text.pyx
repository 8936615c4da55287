# Sudoku lines to grids and back. A line is 81 characters, 1 to 9 or a blank as "." or "0"; a grid is 81 bytes, 0 to 9.
#
# The readers take only the plainest lines and stop at any other, which their caller tidies or reports.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_1BYTE_KIND, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport int64_t, uint8_t


cdef inline bint read_line(const uint8_t* line, uint8_t* grid) noexcept nogil:
    cdef uint8_t digit, highest = 0
    cdef int cell
    for cell in range(81):
        digit = 0 if line[cell] == c"." else line[cell] - c"0"
        highest = max(highest, digit)
        grid[cell] = digit
    return highest <= 9


def read_strings(list lines not None, Py_ssize_t start, uint8_t[::1] grids not None):
    """Read `lines[start:]` into the same rows of `grids`. Returns the index of the first that is not plain."""
    cdef Py_ssize_t index
    if grids.shape[0] != 81 * len(lines) or start < 0:
        raise ValueError("each line needs room for 81 digits, and the start is at least 0")
    for index in range(start, len(lines)):
        line = lines[index]
        if not isinstance(line, str) or PyUnicode_KIND(line) != PyUnicode_1BYTE_KIND:
            return index
        if not holds_one_line(PyUnicode_1BYTE_DATA(line), PyUnicode_GET_LENGTH(line)):
            return index
        if not read_line(PyUnicode_1BYTE_DATA(line), &grids[81 * index]):
            return index
    return len(lines)


cdef inline bint holds_one_line(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    while size > 81 and text[size - 1] in b" \t\r\n":
        size -= 1
    return size == 81
