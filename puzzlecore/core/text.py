"""How text is read: encodings, line ends, comments, size limits and places in errors."""

from __future__ import annotations

import codecs
import os

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.limits import MAX_FILE_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from puzzlecore.core.files import FilePath

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (
    (b"PK\x03\x04", "a zip archive, a workbook or a word processor's file; save it as plain text or CSV"),
    (b"\xd0\xcf\x11\xe0", "a workbook or a word processor's file; save it as plain text or CSV"),
    (b"{\\rtf", "rich text (RTF); save it as plain text"),
    (b"\x1f\x8b", "compressed; unpack it first"),
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
)
SHEET_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
MAX_LINES = 5_000_000


class Source:
    """Text, with the name and line at which errors should place it. Its line ends are always "\\n"."""

    def __init__(self, text: str | bytes, name: str | None = None, first_line: int = 1) -> None:
        self.name = name
        self.first_line = first_line
        if not isinstance(text, (str, bytes)):
            raise TypeError(f"expected text, not {quoted(text)}")
        if len(text) > MAX_FILE_BYTES:
            raise self.error(f"the text is too long; the limit is {MAX_FILE_BYTES >> 20} MB")
        text = text if isinstance(text, str) else self._decode(text)
        # DOS editors end a file with Ctrl-Z; web pages pad grids with no-break spaces; joined files keep their marks.
        text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\xa0", " ")
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
        self.text = _unwrapped(text)

    @classmethod
    def from_file(cls, path: FilePath) -> Source:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise _too_large(os.fspath(path))
            return cls.from_stream(file, os.fspath(path))

    @classmethod
    def from_stream(cls, file: BinaryIO, name: str) -> Source:
        chunks, size = [], 0
        while size <= MAX_FILE_BYTES and (chunk := file.read(1 << 20)):
            chunks.append(chunk)
            size += len(chunk)
        if size > MAX_FILE_BYTES:
            raise _too_large(name)
        return cls(b"".join(chunks), name)

    def _decode(self, data: bytes) -> str:
        for start, what in _NOT_TEXT:
            if data.startswith(start):
                raise self.error(f"this is not a text file: it is {what}")
        encoding = encoding_of(data)
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            if encoding != "utf-8" or data.startswith(codecs.BOM_UTF8):
                raise self.error(f"byte {error.start} is not valid {encoding.upper()}") from None
            text = data.decode("cp1252", "replace")  # what Windows calls ANSI
        if "\0" in text:
            raise self.error("this is not a text file")
        return text

    def error(self, message: str, line: int | None = None, column: int | None = None) -> PuzzleError:
        """An error at this place. Lines and columns count from 1."""
        if line is None and self.first_line > 1:
            line = self.first_line
        return PuzzleError(message, self.name, line, column)

    def lines(self) -> list[tuple[int, str]]:
        """Every line with its number, exactly as written."""
        if len(self.text) > MAX_LINES and self.text.count("\n") > MAX_LINES:
            raise self.error(f"the text has too many lines; the limit is {MAX_LINES:,}")
        return list(enumerate(self.text.removesuffix("\n").split("\n"), self.first_line))

    def content(self, comment: str | None = "#") -> list[tuple[int, str]]:
        """The numbered lines that are neither blank nor begin with `comment`."""
        return [(number, line) for number, line in self.lines() if not is_blank(line) and not is_comment(line, comment)]

    def excerpt(self, lines: list[tuple[int, str]]) -> Source:
        """Some numbered lines as a source of their own, with their places kept."""
        if not lines:
            return Source("", self.name, self.first_line)
        by_number = dict(lines)
        numbers = range(lines[0][0], lines[-1][0] + 1)
        return Source("\n".join(by_number.get(number, "") for number in numbers), self.name, numbers[0])

    def blocks(self, comment: str | None = "#") -> Iterator[Source]:
        """The runs of lines between blank ones, without their comments."""
        block: list[tuple[int, str]] = []
        lines = self.lines()
        empty_rows = empty_sheet_rows(lines)
        for number, line in [*lines, (0, "")]:
            if is_blank(line) and number not in empty_rows:
                if block:
                    yield self.excerpt(block)
                block = []
            elif not is_comment(line, comment):
                block.append((number, line))


def plain_name(name: str) -> str:
    """A kind's or a game's name in its one spelling: "Star Battle" is "star-battle"."""
    return name.lower().replace("_", "-").replace(" ", "-")


def is_blank(line: str) -> bool:
    return not line or line.isspace()


def is_comment(line: str, comment: str | None) -> bool:
    """A row that opens with a spreadsheet's failed formula is no comment: it must be reported."""
    return bool(comment and line.lstrip().startswith(comment) and not line.lstrip().startswith(SHEET_ERRORS))


def empty_sheet_rows(lines: list[tuple[int, str]]) -> set[int]:
    """The lines that look blank but are a spreadsheet's rows of empty cells: they have as many tabs as other rows."""
    tabbed = [(number, line) for number, line in lines if "\t" in line]
    widths = {line.count("\t") for _, line in tabbed if not line.isspace() and " " not in line.strip()} - {1}
    return {number for number, line in tabbed if line.isspace() and line.count("\t") in widths}


def _unwrapped(text: str) -> str:
    """`text` with its places kept, less the fence of a pasted code block or the note that Excel leaves for itself."""
    if text.startswith(("sep=,\n", "sep=;\n", "sep=\t\n")):
        return text[len("sep=,") :]
    if text.startswith("```") and (body := text.rstrip()).endswith("\n```"):
        return body[body.index("\n") : -len("```")]
    return text


def _too_large(name: str) -> PuzzleError:
    return PuzzleError(f"the file is too large; the limit is {MAX_FILE_BYTES >> 20} MB", name)


def encoding_of(head: bytes) -> str:
    """The encoding that a file's first bytes show."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if len(head) >= 4 and head[0] and head[2] and head[1] == head[3] == 0:
        return "utf-16-le"
    if len(head) >= 4 and head[1] and head[3] and head[0] == head[2] == 0:
        return "utf-16-be"
    return "utf-8"
