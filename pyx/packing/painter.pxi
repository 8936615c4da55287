# Painter: records into lines of letters. Mirror: records into their images under the board's symmetries.
#
# A line is the blank line with each row's letter at its marks. A spot of the line shows two cells, or one cell twice,
# and is a mark of the rows that cover both. A short line is built a whole cache line at a time, by XOR.

from vectors cimport Quad, differing, store_quad


cdef enum:
    SHORT_LINE = 64


cdef struct CacheLine:
    Quad low, high


cdef inline CacheLine xor_lines(CacheLine line, const CacheLine* other) noexcept nogil:
    line.low = differing(line.low, other.low)
    line.high = differing(line.high, other.high)
    return line


cdef inline void store_line(char* place, CacheLine line) noexcept nogil:
    store_quad(place, line.low)
    store_quad(place + sizeof(Quad), line.high)


cdef struct Mark:
    int32_t spot
    unsigned char letter


cdef size_t count_records(const int32_t[::1] records, int width, int row_count) except? 0:
    cdef uint32_t highest = 0
    cdef Py_ssize_t i
    if width < 1 or records.shape[0] % width:
        raise ValueError("the records are not all of this width")
    with nogil:
        for i in range(records.shape[0]):
            highest = max(highest, <uint32_t>records[i])
    if highest > <uint32_t>row_count:
        raise ValueError("a row is out of range")
    return records.shape[0] // width


@cython.final
cdef class Painter:
    cdef Rows rows
    cdef bytes blank
    cdef size_t length
    cdef int32_t* mark_starts  # by row, the padding row included
    cdef Growable marks
    cdef uint64_t* changes     # for short lines: by row, what XOR turns the blank line into; then the blank line
    cdef char* changes_block   # `changes` begins on a cache line within this

    def __cinit__(self, Rows rows not None, bytes blank not None, const int32_t[::1] spots,
                  const unsigned char[::1] letters):
        """`spots` has two cells for each byte of `blank`, or -1.

        `letters` has equally many for each piece, and byte n of a line takes the nth of them, counting round. A piece
        whose first letter is 0 leaves no mark.
        """
        cdef int row, i, spot, first, size = letters.shape[0] // max(rows.piece_count, 1)
        if spots.shape[0] != 2 * len(blank) or letters.shape[0] != size * rows.piece_count or not (blank and size):
            raise ValueError("there must be two cells for each spot and a letter for each piece")
        require_within(spots, -1, rows.cell_count, "cell")
        self.rows, self.blank, self.length = rows, blank, len(blank)
        self.mark_starts = <int32_t*>allocate(rows.count + 2, sizeof(int32_t))
        cdef int32_t* covered_by = <int32_t*>allocate(2 * rows.cell_count + self.length, sizeof(int32_t))
        cdef int32_t* first_spot = covered_by + rows.cell_count  # these two chain spot + 1, ending in 0
        cdef int32_t* next_spot = first_spot + rows.cell_count
        try:
            for spot in range(<int>self.length):
                if spots[2 * spot] >= 0 and spots[2 * spot + 1] >= 0:
                    next_spot[spot], first_spot[spots[2 * spot]] = first_spot[spots[2 * spot]], spot + 1
            for row in range(rows.count):
                first = rows.piece[row] * size
                for i in range(rows.starts[row], rows.starts[row + 1]):
                    covered_by[rows.cells[i]] = row + 1
                for i in range(rows.starts[row], rows.starts[row + 1]):
                    spot = first_spot[rows.cells[i]] - 1
                    while spot >= 0 and letters[first]:
                        if covered_by[spots[2 * spot + 1]] == row + 1:
                            (<Mark*>append(&self.marks, sizeof(Mark)))[0] = Mark(spot, letters[first + spot % size])
                        spot = next_spot[spot] - 1
                self.mark_starts[row + 1] = self.mark_starts[row + 2] = self.marks.size
        finally:
            free(covered_by)
        if self.length <= SHORT_LINE:
            self.tabulate_changes()

    def __dealloc__(self):
        free(self.mark_starts)
        free(self.changes_block)
        release(&self.marks)

    def paint(self, const int32_t[::1] records, int width):
        """The records' lines, one after another."""
        cdef size_t i, count = count_records(records, width, self.rows.count)
        cdef bytes result = as_bytes(NULL, count, self.length)
        cdef char* out = PyBytes_AS_STRING(result)
        cdef const char* blank = self.blank
        # A whole cache line spills into the next line's room, so the last few are painted mark by mark.
        cdef size_t quick = count - min(count, SHORT_LINE // self.length) if self.changes else 0
        with nogil:
            if quick:
                self.paint_short_lines(&records[0], width, quick, out)
            for i in range(quick, count):
                self.paint_marks(&records[i * width], width, blank, out + i * self.length)
        return result

    cdef void paint_short_lines(self, const int32_t* records, int width, size_t count, char* out) noexcept nogil:
        cdef const CacheLine* changes = <CacheLine*>self.changes
        cdef CacheLine line, blank = changes[self.rows.count + 1]
        cdef size_t i, length = self.length
        cdef int j
        for i in range(count):
            line = blank
            for j in range(width):
                line = xor_lines(line, changes + records[i * width + j])
            store_line(out + i * length, line)

    cdef void paint_marks(self, const int32_t* record, int width, const char* blank, char* line) noexcept nogil:
        cdef const Mark* marks = <Mark*>self.marks.items
        cdef int i, at
        memcpy(line, blank, self.length)
        for i in range(width):
            for at in range(self.mark_starts[record[i]], self.mark_starts[record[i] + 1]):
                line[marks[at].spot] = marks[at].letter

    cdef int tabulate_changes(self) except -1:
        cdef const unsigned char* blank = self.blank
        cdef int row, at
        cdef Mark mark
        self.changes_block = <char*>allocate(self.rows.count + 3, SHORT_LINE)
        self.changes = <uint64_t*>(self.changes_block + SHORT_LINE - <size_t>self.changes_block % SHORT_LINE)
        cdef unsigned char* table = <unsigned char*>self.changes
        for row in range(self.rows.count):
            for at in range(self.mark_starts[row], self.mark_starts[row + 1]):
                mark = (<Mark*>self.marks.items)[at]
                table[<size_t>row * SHORT_LINE + mark.spot] = blank[mark.spot] ^ mark.letter
        memcpy(table + <size_t>(self.rows.count + 1) * SHORT_LINE, blank, self.length)
        return 0


@cython.final
cdef class Mirror:
    cdef Painter painter
    cdef int symmetry_count, most_images
    cdef size_t stride
    cdef int32_t* row_maps
    cdef uint64_t* images_of

    def __cinit__(self, Painter painter not None, const int32_t[::1] row_maps, dict images not None):
        """`row_maps` has Rows.row_map for each symmetry, the identity first.

        A record with a row in `images` stands for its images under the symmetries in that row's bit mask.
        """
        self.painter, self.stride = painter, painter.rows.count + 1
        if row_maps.shape[0] % self.stride or not 1 <= row_maps.shape[0] // self.stride <= 64:
            raise ValueError("there must be from 1 to 64 whole row maps")
        require_within(row_maps, 0, self.stride, "row")
        self.symmetry_count = row_maps.shape[0] // self.stride
        self.row_maps, self.most_images = copy_of(row_maps), 1
        self.images_of = <uint64_t*>allocate(self.stride, sizeof(uint64_t))
        for row, mask in images.items():
            painter.rows.require_row(row)
            if mask >> self.symmetry_count:
                raise ValueError("no such symmetry")
            self.images_of[<int>row] = mask
            self.most_images = max(self.most_images, bit_count(<uint64_t>mask | 1))

    def __dealloc__(self):
        free(self.row_maps)
        free(self.images_of)

    def unfold(self, const int32_t[::1] records, int width, bint distinct, uint64_t images=0):
        """The records that these stand for; with `distinct`, only those whose line sorts first among its images.

        Every record also stands for its images under the symmetries in the bit mask `images`.
        """
        cdef size_t i, kept = 0, count = count_records(records, width, self.painter.rows.count)
        cdef size_t most = self.most_images_with(images), room = count * (1 if distinct else most)
        cdef uint64_t mask
        cdef const char* blank = self.painter.blank
        cdef bytes result = as_bytes(NULL, room * width, sizeof(int32_t))
        cdef int32_t* out = <int32_t*>PyBytes_AS_STRING(result)
        cdef int32_t* scratch = <int32_t*>allocate(3 * width + self.painter.length + SHORT_LINE, sizeof(int32_t))
        with nogil:
            for i in range(count):
                mask = images | self.mask_of(&records[i * width], width)
                if distinct:
                    kept += self.first_image(&records[i * width], width, mask, blank, scratch, out + kept * width)
                    continue
                while mask and kept < room:
                    self.move(&records[i * width], width, lowest_bit(mask), out + kept * width)
                    kept += 1
                    mask = without_lowest(mask)
        free(scratch)
        return result if kept == room else result[:kept * width * sizeof(int32_t)]

    def lines(self, const int32_t[::1] records, int width, bint distinct, uint64_t images=0):
        """What painting `unfold`'s records gives. Short lines are painted straight from the records at hand."""
        if distinct or not self.painter.changes:
            return self.painter.paint(memoryview(self.unfold(records, width, distinct, images)).cast("i"), width)
        cdef size_t count = count_records(records, width, self.painter.rows.count), length = self.painter.length
        cdef size_t kept = 0, room = count * self.most_images_with(images)
        cdef bytes result = as_bytes(NULL, room, length)
        cdef char* out = PyBytes_AS_STRING(result)
        if count:
            with nogil:
                kept = self.paint_images(&records[0], width, count, images, out, room)
        return result if kept == room else result[:kept * length]

    cdef size_t paint_images(self, const int32_t* record, int width, size_t count, uint64_t images, char* out,
                             size_t room) noexcept nogil:
        cdef const CacheLine* changes = <CacheLine*>self.painter.changes
        cdef const int32_t* row_map
        cdef const uint64_t* images_of = self.images_of
        cdef CacheLine line, blank = changes[self.stride]
        cdef size_t kept = 0, length = self.painter.length
        cdef uint64_t mask
        cdef char[SHORT_LINE] last
        cdef int j
        for _ in range(count):
            line, mask = blank, images | 1
            for j in range(width):
                line = xor_lines(line, changes + record[j])
                mask |= images_of[record[j]]
            while kept < room:
                if (room - kept) * length >= SHORT_LINE:
                    store_line(out + kept * length, line)
                else:
                    store_line(last, line)
                    memcpy(out + kept * length, last, length)
                kept += 1
                mask = without_lowest(mask)
                if not mask:
                    break
                line, row_map = blank, self.row_maps + lowest_bit(mask) * self.stride
                for j in range(width):
                    line = xor_lines(line, changes + row_map[record[j]])
            record += width
        return kept

    cdef int most_images_with(self, uint64_t images) except -1:
        if images >> 1 >> (self.symmetry_count - 1):
            raise ValueError("no such symmetry")
        return min(self.most_images + bit_count(images >> 1), 64)

    cdef inline uint64_t mask_of(self, const int32_t* record, int width) noexcept nogil:
        cdef uint64_t mask = 1
        cdef int i
        for i in range(width):
            mask |= self.images_of[record[i]]
        return mask

    cdef inline void move(self, const int32_t* record, int width, int symmetry, int32_t* image) noexcept nogil:
        cdef const int32_t* row_map = self.row_maps + symmetry * self.stride
        cdef int i
        for i in range(width):
            image[i] = row_map[record[i]]

    cdef bint first_image(self, const int32_t* record, int width, uint64_t mask, const char* blank, int32_t* scratch,
                          int32_t* best) noexcept nogil:
        """Find the image in `mask` whose line sorts first. Returns whether no other image comes before it."""
        cdef int32_t* image = scratch
        cdef size_t length = self.painter.length
        cdef char* best_line = <char*>(scratch + 3 * width)
        cdef char* line = best_line + length + SHORT_LINE
        cdef uint64_t others = ~mask & (UINT64_MAX >> (64 - self.symmetry_count)), own = mask
        cdef int order
        while own or others:
            self.move(record, width, lowest_bit(own or others), image)
            if self.painter.changes:
                self.painter.paint_short_lines(image, width, 1, line)
            else:
                self.painter.paint_marks(image, width, blank, line)
            order = -1 if own == mask else memcmp(line, best_line, length)
            if order == 0:  # copies of a piece can lie differently under one line
                order = compare_as_sets(image, best, width, scratch + width)
            if order < 0:
                if not own:
                    return False
                memcpy(best, image, width * sizeof(int32_t))
                line, best_line = best_line, line
            own, others = without_lowest(own), others if own else without_lowest(others)
        return True


cdef int compare_as_sets(const int32_t* a, const int32_t* b, int size, int32_t* scratch) noexcept nogil:
    cdef int i, order = 0
    memcpy(scratch, a, size * sizeof(int32_t))
    memcpy(scratch + size, b, size * sizeof(int32_t))
    sort_numbers(scratch, size)
    sort_numbers(scratch + size, size)
    for i in range(size):
        order = order or compare_int32(scratch + i, scratch + size + i)
    return order
