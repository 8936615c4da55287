# The quick ways through a jigsaw's files, which may be 250,000: bitmaps into rims, and members out of a zip.
#
# Each takes only what is plainly sound, and declines the rest. The readers in puzzlecore/jigsaw take those cases, so
# they alone say what is legal and word every error. bitmaps.pxi reads PBM files, names.pxi checks and
# sorts their names, and members.pxi reads a zip's records.

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, qsort
from libc.string cimport memcmp, memcpy, strcmp

from memory cimport allocate

from zlib import crc32, decompress, error as ZlibError

include "bitmaps.pxi"
include "names.pxi"
include "members.pxi"
