# A zip's listing and its members, by PKWARE's APPNOTE, without an object for each. Numbers are little-endian.

cdef enum:
    ENTRY_BYTES = 46   # before the name, in the listing
    HEADER_BYTES = 30  # and in front of the member
    STORED = 0
    DEFLATED = 8
    NEWEST_VERSION = 63
    UTF8_NAME = 0x800
    HARMLESS_FLAGS = 0x80E  # that one, sizes after the data, and how hard the packer tried
    WIDE_SIZES = 0x0001     # the extra fields that overrule an entry
    OTHER_NAME = 0x7075

cdef object NO_HEADER = -15  # zlib's name for a bare stream


cdef struct Member:
    const uint8_t* entry
    int64_t start, end  # in the archive: its header, and whatever comes next


cdef inline int short_at(const uint8_t* at) noexcept:
    return at[0] | at[1] << 8


cdef inline int64_t long_at(const uint8_t* at) noexcept:
    return short_at(at) | <int64_t>short_at(at + 2) << 16


cdef bint has_plain_extras(const uint8_t* extras, int size) noexcept:
    cdef int at = 0
    while at + 4 <= size:
        if short_at(extras + at) == WIDE_SIZES or short_at(extras + at) == OTHER_NAME:
            return False
        at += 4 + short_at(extras + at + 2)
    return at == size


cdef int find_last_name(const uint8_t* path, int size) noexcept:
    """Where it begins, or -1 for a path that might lead outside the archive."""
    cdef int at, start = 0
    for at in range(size + 1):
        if at == size or path[at] == c"/" or path[at] == c"\\":
            if at == 0 or at - start == 2 and path[start] == c"." and path[start + 1] == c".":
                return -1
            if at < size:
                start = at + 1
        elif path[at] == 0 or path[at] == c":" and start == 0:
            return -1
    return start


@cython.final
cdef class Listing:
    """The pieces, by their last names. Unless `is_plain`, there is something that zipfile must judge."""

    cdef readonly bint is_plain
    cdef readonly list names
    cdef readonly int64_t entry_count, unpacked_bytes
    cdef bytes entries
    cdef Member* members
    cdef Py_ssize_t count

    def __cinit__(self, bytes entries not None, int64_t start, int64_t most_bytes):
        """`entries` is the listing, which lies at `start`. A piece has at most `most_bytes`."""
        self.entries, self.names = entries, []
        self.members = <Member*>allocate(len(entries) // ENTRY_BYTES, sizeof(Member))
        try:
            self.is_plain = self.read(start, most_bytes)
        except UnicodeDecodeError:
            self.is_plain = False

    def __dealloc__(self):
        free(self.members)

    cdef bint read(self, int64_t end, int64_t most_bytes) except -1:
        cdef const uint8_t* entry = self.entries
        cdef const uint8_t* path
        cdef Py_ssize_t size, left = len(self.entries)
        cdef int64_t start = -1
        cdef int flags, path_size, last
        cdef Member* previous = NULL
        while left:
            if left < ENTRY_BYTES or memcmp(entry, b"PK\1\2", 4) or entry[6] > NEWEST_VERSION:
                return False
            flags, path, path_size = short_at(entry + 8), entry + ENTRY_BYTES, short_at(entry + 28)
            size = ENTRY_BYTES + path_size + short_at(entry + 30) + short_at(entry + 32)
            if size > left or flags & ~HARMLESS_FLAGS or not start < long_at(entry + 42) < end:
                return False
            start, last = long_at(entry + 42), find_last_name(path, path_size)
            if last < 0 or not has_plain_extras(path + path_size, short_at(entry + 30)):
                return False
            if previous != NULL:
                previous.end, previous = start, NULL
            name = decoded_name(path, last, path_size, flags)
            if has_piece_suffix(path + last, path_size - last) and path[last] != c".":
                if short_at(entry + 10) not in (STORED, DEFLATED):
                    return False
                if max(long_at(entry + 20), long_at(entry + 24)) > most_bytes:
                    return False
                previous = &self.members[self.count]
                previous[0] = Member(entry, start, end)
                self.names.append(name)
                self.count += 1
                self.unpacked_bytes += long_at(entry + 24)
            self.entry_count += 1
            entry, left = entry + size, left - size
        return True

    def start_of(self, Py_ssize_t number):
        """Where a member lies in the archive."""
        if not 0 <= number < self.count:
            raise IndexError(number)
        return self.members[number].start

    def unpack(self, Py_ssize_t first, Py_ssize_t most, bytes window not None):
        """Up to `most` members from `first` on, while they are sound and in `window`, which begins with that one."""
        cdef int64_t origin = self.start_of(first), room
        cdef const Member* member
        cdef Py_ssize_t number
        cdef list files = []
        for number in range(first, first + min(most, self.count - first)):
            member = &self.members[number]
            room = min(member.end, origin + len(window)) - member.start
            if room < HEADER_BYTES:
                break
            data = unpacked(member.entry, <const uint8_t*>window + (member.start - origin), room)
            if data is None:
                break
            files.append(data)
        return files


cdef str decoded_name(const uint8_t* path, int start, int end, int flags):
    cdef const char* text = <const char*>path
    cdef int at
    for at in range(end):
        if path[at] >= 128:
            if not flags & UTF8_NAME:
                return text[start:end].decode("cp437")
            return text[:end].decode("utf-8")[len(text[:start].decode("utf-8")):]
    return text[start:end].decode("ascii")


cdef bytes unpacked(const uint8_t* entry, const uint8_t* header, int64_t room):
    """A member's bytes, or None unless they and their header agree with the listing."""
    cdef int path_size = short_at(entry + 28)
    cdef int64_t packed = long_at(entry + 20), size = long_at(entry + 24)
    cdef int64_t start = HEADER_BYTES + path_size + short_at(header + 28)
    if memcmp(header, b"PK\3\4", 4) or short_at(header + 26) != path_size or start + packed > room:
        return None
    if (short_at(header + 6) ^ short_at(entry + 8)) & UTF8_NAME:
        return None
    if memcmp(header + HEADER_BYTES, entry + ENTRY_BYTES, path_size):
        return None
    cdef bytes data = PyBytes_FromStringAndSize(<const char*>header + start, packed)
    if short_at(entry + 10) == DEFLATED:
        try:
            data = decompress(data, NO_HEADER, size + 1)
        except ZlibError:
            return None
    return data if len(data) == size and <int64_t>crc32(data) == long_at(entry + 16) else None
