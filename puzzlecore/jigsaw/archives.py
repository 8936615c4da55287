"""Piece files in a zip. Nothing is ever unpacked to disk."""

from __future__ import annotations

import io
import os
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, BinaryIO

from puzzlecore._native.jigsaw_read import Listing
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.jigsaw import limits
from puzzlecore.jigsaw.folders import is_piece_file
from puzzlecore.jigsaw.pieces import BATCH, Batch, in_batches

if TYPE_CHECKING:
    from zipfile import ZipInfo

# The records of PKWARE's APPNOTE. What a file's own header shares with its line in the listing is _DETAILS: the
# version needed, flags, method, time, date, checksum, packed and unpacked sizes, and the lengths of name and extras.
_DETAILS = struct.Struct("<5H3I2H")
_WHERE = struct.Struct("<3H2I")
_END_64 = struct.Struct("<4sQ2H2I4Q")
_LOCATOR_64 = struct.Struct("<4sIQI")
_END = struct.Struct("<4s4H2IH")
_STORED, _DEFLATED = 0, 8
_UTF8_NAME = 0x800
_FIRST_DAY = 0x21  # 1 January 1980, so that a seed always gives the same bytes
_MADE_ON_UNIX = b"PK\x01\x02\x2d\x03"
_PLAIN_FILE = 0o100644 << 16
_MOST_WITHOUT_64 = 0xFFFF
_LEAST_TO_DEFLATE = 4096
_LONGEST_COMMENT = 0xFFFF
_WINDOW_BYTES = 1 << 18  # room for any piece, with the longest name and extras


def write_archive(file: BinaryIO, files: Iterable[tuple[str, bytes]]) -> None:
    """Written record by record, because zipfile's cost for each file is most of the time for a large jigsaw."""
    listing, offset = [], 0
    for text, data in files:
        name, method, packed = text.encode(), _STORED, data
        if len(data) >= _LEAST_TO_DEFLATE:
            packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
            method, packed = _DEFLATED, packer.compress(data) + packer.flush()
        details = _DETAILS.pack(
            20, _UTF8_NAME, method, 0, _FIRST_DAY, zlib.crc32(data), len(packed), len(data), len(name), 0
        )
        listing.append(b"".join((_MADE_ON_UNIX, details, _WHERE.pack(0, 0, 0, _PLAIN_FILE, offset), name)))
        offset += file.write(b"".join((b"PK\x03\x04", details, name, packed)))
    count, size = len(listing), file.write(b"".join(listing))
    if count >= _MOST_WITHOUT_64:
        file.write(_END_64.pack(b"PK\x06\x06", _END_64.size - 12, 45, 45, 0, 0, count, count, size, offset))
        file.write(_LOCATOR_64.pack(b"PK\x06\x07", 0, offset + size, 1))
        count = _MOST_WITHOUT_64
    file.write(_END.pack(b"PK\x05\x06", 0, 0, count, count, size, offset, 0))


def is_archive(path: str) -> bool:
    if path.lower().endswith(".zip"):
        return True
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(4) == b"PK\x03\x04"


def read_archive(path: str, password: str | None) -> Iterator[Batch]:
    """The pieces in the archive, in whichever of its folders, by their last names."""
    if os.path.getsize(path) > limits.MAX_ARCHIVE_BYTES:
        raise PuzzleError(f"the archive is too large; the limit is {limits.MAX_ARCHIVE_BYTES >> 20} MB", path)
    done = 0
    with open(path, "rb") as file:
        listing = _plain_listing(file)
        while listing:
            if done == len(listing.names):
                return
            file.seek(listing.start_of(done))
            if not (files := listing.unpack(done, BATCH, file.read(_WINDOW_BYTES))):
                break
            yield listing.names[done : done + len(files)], files
            done += len(files)
    yield from in_batches(_read_by_zipfile(path, password, done))


def _plain_listing(file: BinaryIO) -> Listing | None:
    """The pieces of an ordinary archive that is within the limits. zipfile is slow, but judges all the others."""
    if not file.seekable():
        return None
    tail_start = file.seek(max(0, file.seek(0, os.SEEK_END) - _END.size - _LONGEST_COMMENT))
    tail = file.read()
    end = tail.rfind(b"PK\x05\x06")
    if not 0 <= end <= len(tail) - _END.size:
        return None
    *_, size, start, comment_size = _END.unpack_from(tail, end)
    if end + _END.size + comment_size != len(tail) or (tail_start and end < _END_64.size + _LOCATOR_64.size):
        return None
    if end >= _LOCATOR_64.size and tail.startswith(b"PK\x06\x07", end - _LOCATOR_64.size):
        locator = _LOCATOR_64.unpack_from(tail, end - _LOCATOR_64.size)
        end -= _LOCATOR_64.size + _END_64.size
        if end < 0 or locator[1:] != (0, tail_start + end, 1):
            return None
        mark, record_size, *_, size, start = _END_64.unpack_from(tail, end)
        if (mark, record_size) != (b"PK\x06\x06", _END_64.size - 12):
            return None
    if start + size != tail_start + end or size > limits.MAX_ARCHIVE_LISTING_BYTES:
        return None
    file.seek(start)
    listing = Listing(file.read(size), start, limits.MAX_PIECE_BYTES)
    is_modest = listing.entry_count <= limits.MAX_FILES and listing.unpacked_bytes <= limits.MAX_UNPACKED_BYTES
    return listing if listing.is_plain and is_modest else None


def _read_by_zipfile(path: str, password: str | None, first: int) -> Iterator[tuple[str, bytes]]:
    import zipfile

    key = None if password is None else os.fsencode(password)
    place = path
    with _ModestReader(io.FileIO(path)) as file:
        try:
            archive = zipfile.ZipFile(file)
            for name, member in _pieces(archive.infolist(), path)[first:]:
                place = os.path.join(path, name)
                if member.flag_bits & 1 and not key:
                    raise PuzzleError("the archive is encrypted; give its password", path)
                with archive.open(member, pwd=key) as packed:
                    data = packed.read(limits.MAX_PIECE_BYTES + 1)
                yield name, data
        except PuzzleError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError) as error:
            reason = "the password is wrong" if "Bad password" in str(error) else f"the zip cannot be read: {error}"
            raise PuzzleError(reason, place) from None


class _ModestReader(io.BufferedReader):
    """zipfile reads an archive's whole listing at once, and makes an object of each entry."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > limits.MAX_ARCHIVE_LISTING_BYTES:
            most = limits.MAX_ARCHIVE_LISTING_BYTES >> 20
            raise PuzzleError(f"the archive's list of files is too long; the limit is {most} MB", self.name)
        return super().read(size)


def _pieces(members: list[ZipInfo], path: str) -> list[tuple[str, ZipInfo]]:
    if len(members) > limits.MAX_FILES:
        raise PuzzleError(f"the archive has too many files; the limit is {limits.MAX_FILES:,}", path)
    pieces = []
    for member in members:
        parts = member.filename.replace("\\", "/").split("/")
        if ".." in parts or not parts[0] or parts[0][1:2] == ":":
            raise PuzzleError(f"the name {quoted(member.filename)} leads outside the archive", path)
        if is_piece_file(parts[-1]):
            # The other methods unpack without bound.
            if member.compress_type not in (_STORED, _DEFLATED):
                raise PuzzleError(
                    "only stored or deflated files, without AES, can be read", os.path.join(path, parts[-1])
                )
            pieces.append((parts[-1], member))
    if sum(min(member.file_size, limits.MAX_PIECE_BYTES) for _, member in pieces) > limits.MAX_UNPACKED_BYTES:
        raise PuzzleError(f"the pieces unpack to too much; the limit is {limits.MAX_UNPACKED_BYTES >> 20} MB", path)
    return pieces
