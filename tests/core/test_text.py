import io

import pytest

from puzzlecore import PuzzleError
from puzzlecore.core import text
from puzzlecore.core.text import Source

CLEAN = "Café\n1 2\n3 4\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding, line_end):
    assert Source(CLEAN.replace("\n", line_end).encode(encoding)).text == CLEAN


def test_what_editors_and_joining_leave_behind():
    assert Source("\ufeffCafé\n\ufeff1\xa02\n3 4\n\x1a").text == CLEAN


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04abc", "save it as plain text or CSV"),
        (b"{\\rtf1 1 2}", "rich text"),
        (b"\x89PNG\r\n", "a picture"),
        (b"12\x00\x00\x07", "not a text file"),
        (b"\xff\xfe1\x002", "byte 4 is not valid UTF-16"),
        (b"\xef\xbb\xbf1\xff", "byte 4 is not valid UTF-8"),
    ],
)
def test_what_is_not_text_is_named(data, message):
    with pytest.raises(PuzzleError, match=f"^f: .*{message}"):
        Source(data, "f")


def test_blocks_keep_their_places():
    blocks = list(Source("a\n# note\nb\n \n\nc", "f").blocks())
    assert [block.content() for block in blocks] == [[(1, "a"), (3, "b")], [(6, "c")]]
    assert str(blocks[1].error("bad")) == "f:6: bad"


def test_a_spreadsheet_row_of_empty_cells_parts_no_blocks():
    assert len(list(Source("1\t\t2\n\t\t\n\t3\t\n").blocks())) == 1
    assert len(list(Source("\t\t1 2\n\t\t\n\t\t3 4\n").blocks())) == 2


def test_an_endless_stream_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"1" * size

    monkeypatch.setattr(text, "MAX_FILE_BYTES", 2 << 20)
    with pytest.raises(PuzzleError, match="pipe: the file is too large; the limit is 2 MB"):
        Source.from_stream(Endless(), "pipe")
