"""The kernel that reads tidy files may decline anything, but must never differ from the careful readers."""

import io
import random
import zipfile

import pytest

import puzzlecore
from puzzlecore import PuzzleError, jigsaw
from puzzlecore._native.jigsaw_read import doubtful_names, in_order, rims_of
from puzzlecore.jigsaw import archives, pieces, piles
from puzzlecore.jigsaw.pbm import each_pbm, read_pbm

PUZZLE = jigsaw.cut(3, 2, 4, seed=1).puzzle
FILES = dict(zip(PUZZLE.names, each_pbm(PUZZLE.names, PUZZLE.rims, 4), strict=True))


def damaged(data, rng, scraps):
    data = bytearray(data)
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(data))
        data[at : at + (rng.random() < 0.8)] = rng.choice(scraps)
    return bytes(data)


def zipped(files, method, comment=b""):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.comment = comment
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def outcome(path):
    try:
        return puzzlecore.load(path, "jigsaw")
    except PuzzleError as error:
        return str(error)


@pytest.mark.parametrize("edge", [3, 7, 8, 9, 31, 32])
def test_rims_come_back_from_plain_and_raw_files(edge):
    puzzle = jigsaw.cut(3, 3, edge, seed=edge).puzzle
    stride = (edge + 7) // 8
    raw = [
        b"P4 %d %d\n" % (edge, edge) + b"".join(int(row.ljust(8 * stride, "1"), 2).to_bytes(stride) for row in rows)
        for rows in puzzle.bitmaps().values()
    ]
    assert rims_of(raw, 9999) == rims_of(each_pbm(puzzle.names, puzzle.rims, edge), 9999) == (edge, puzzle.rims)


@pytest.mark.parametrize("sound", [FILES["p0001.pbm"], b"P4\n# raw\n4 4\n\x60\xf0\x70\xc0"])
def test_a_damaged_bitmap_is_declined_or_read_alike(sound):
    rng, taken = random.Random(1), 0
    for _ in range(2000):
        data = damaged(sound, rng, [b"", *(bytes([byte]) for byte in b"0014 #\n\r\v,\0\xe9p")])
        if found := rims_of([data], 9999):
            cells = pieces.to_bitmaps(pieces.rim_array(found[1]), found[0]) + ord("0")
            assert read_pbm(data, None) == (found[0], cells.tobytes())
            taken += 1
    assert 100 < taken < 1900


def test_names_are_judged_and_sorted_as_in_python():
    rng = random.Random(2)
    stems = ["".join(rng.choices("aaaB0_.@[ /\\:\x7f\0é字\udc80", k=rng.randint(0, 4))) for _ in range(3000)]
    names = [start + stem + end for stem in stems for start, end in [("", ".PbM"), ("long name", ".pbm"), ("p", "")]]
    names = sorted({*names, "p" * 201 + ".pbm", "p" * 202 + ".pbm"})
    valid = list(filter(pieces.PIECE_NAME.fullmatch, names))
    assert {"a.PbM"} <= set(names) - set(doubtful_names(names)) <= set(valid)
    rng.shuffle(valid)
    rim_of = {name: rng.randbytes(16) for name in valid}
    ordered = pieces.in_name_order(valid)
    assert in_order(valid, b"".join(rim_of.values())) == (tuple(ordered), b"".join(map(rim_of.get, ordered)))
    assert in_order(["a.pbm", "b.pbm", "a.pbm"], bytes(48)) is None


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_damaged_zip_reads_as_zipfile_has_it(tmp_path, monkeypatch, method):
    rng, path, puzzles = random.Random(3), tmp_path / "a.zip", 0
    sound = zipped([("é/", b""), *((f"é/{name}", data) for name, data in FILES.items()), ("._p.pbm", b"")], method)
    monkeypatch.setattr(archives, "BATCH", 4)
    for _ in range(300):
        path.write_bytes(damaged(sound, rng, [bytes([byte]) for byte in b"\0\1\x08\x40\xff/\\.:1"]))
        quick = outcome(path)
        with monkeypatch.context() as careful:
            careful.setattr(archives, "_plain_listing", lambda _: None)
            careful.setattr(piles.Piles, "_add_if_tidy", lambda *_: False)
            assert quick == outcome(path)
        puzzles += quick == [PUZZLE]
    assert 30 < puzzles < 270


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, "wide"])
def test_ordinary_zips_need_no_careful_reader(tmp_path, monkeypatch, method):
    if method == "wide":
        monkeypatch.setattr(archives, "_MOST_WITHOUT_64", 3)
        jigsaw.write(PUZZLE, tmp_path / "a.zip")
    else:
        files = [(f"a/{name}", data) for name, data in reversed(FILES.items())]
        files.insert(2, ("photo", random.Random(1).randbytes(300_000)))
        (tmp_path / "a.zip").write_bytes(zipped(files, method, b"a comment"))
    monkeypatch.delattr(archives, "_read_by_zipfile")
    monkeypatch.delattr(piles, "read_pbm")
    assert outcome(tmp_path / "a.zip") == [PUZZLE]


def test_the_first_fault_is_the_one_named(tmp_path):
    path, sound = tmp_path / "a.zip", FILES["p0001.pbm"]
    path.write_bytes(zipped([("a/p.pbm", sound), ("b/p.pbm", sound), ("q.pbm", b"P2")], zipfile.ZIP_STORED))
    assert "two pieces are named p.pbm" in outcome(path)
    path.write_bytes(zipped([("p.pbm", b"P2"), ("q.pbm", b"rotten")], zipfile.ZIP_STORED).replace(b"rotten", b"broken"))
    assert "p.pbm: this is not a PBM" in outcome(path)
