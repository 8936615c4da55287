import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from puzzlecore import PuzzleError, SearchTimeout
from puzzlecore.cli.main import main
from puzzlecore.core.parts import run_parts
from puzzlecore.core.running import Run
from tests.exact_cover.problems import langford, queens

RESULTS = [0, -7, 2**70, "né\n\ud800", b"\0\n\xff", [1, ["a", b""]], (None, (2,))]
STORED = Path(__file__).parents[1] / "stored" / "0.1" / "queens-10-half-done.checkpoint"


def resume(path, results=RESULTS, job="job", **options):
    """The results, and the parts that had to be done for them."""
    done = []

    def work(part, run):
        done.append(part)
        return results[part]

    run = Run(threads=options.pop("threads", 1))
    return list(run_parts(work, range(len(results)), run, checkpoint=path, job=job, **options)), sorted(done)


def records(path):
    return path.read_bytes().count(b"\n") - 1 if path.exists() else 0


def test_finished_parts_are_not_done_again_wherever_they_ran(tmp_path):
    results = [*RESULTS, -(7**9000)]
    with ThreadPoolExecutor(3) as pool:
        ways = [{}, {"threads": 3}, {"executor": pool}]
        for number, first in enumerate(ways):
            assert resume(tmp_path / str(number), results, **first) == (results, list(range(8)))
            for second in ways:
                assert resume(tmp_path / str(number), results, **second) == (results, [])


def test_a_run_killed_at_any_byte_resumes(tmp_path):
    path = tmp_path / "checkpoint"
    resume(path)
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        kept = max(0, whole[: length + 1].count(b"\n") - 1)
        assert resume(path) == (RESULTS, list(range(kept, len(RESULTS))))
        assert resume(path) == (RESULTS, [])


def test_a_damaged_record_is_done_again(tmp_path):
    path = tmp_path / "checkpoint"
    resume(path)
    path.write_bytes(path.read_bytes().replace(b" 1 -7\n", b" 1 -8\n") + b"\0" * 100)
    assert resume(path) == (RESULTS, [1])


def test_repeated_and_foreign_records_count_for_nothing(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    resume(ours, [1, 2])
    resume(theirs, [5, 6, 7], job="other")
    ours.write_bytes((ours.read_bytes() * 2 + theirs.read_bytes()).replace(b"\n", b"\r\n"))
    assert resume(ours, [1, 2, 3]) == ([1, 2, 3], [2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"my notes\n", "not a checkpoint"),
        (b"\n", "not a checkpoint"),
        (bytes(range(256)) * 9, "not a checkpoint"),
        (b"puzzlecore checkpoint 2 abc\n", "format version 2; upgrade"),
        (STORED.read_bytes(), "belongs to another job"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, content, message):
    path = tmp_path / "file"
    path.write_bytes(content)
    with pytest.raises(PuzzleError, match=message) as caught:
        queens(9).count(checkpoint=path)
    assert (caught.value.file, path.read_bytes()) == (str(path), content)


def test_what_cannot_be_a_checkpoint(tmp_path):
    with pytest.raises(PuzzleError, match="ordinary file"):
        resume(tmp_path)
    with pytest.raises(PuzzleError, match="path"):
        resume(True)
    with pytest.raises(FileNotFoundError):
        resume(tmp_path / "no" / "folder")
    with pytest.raises(TypeError, match="a checkpoint holds"):
        resume(tmp_path / "checkpoint", [{1}])


def test_another_question_about_one_problem_is_another_job(tmp_path):
    path = tmp_path / "checkpoint"
    assert queens(8).count(checkpoint=path) == 92
    for other in (lambda: queens(8).count(5, checkpoint=path), lambda: queens(8).solve(checkpoint=path)):
        with pytest.raises(PuzzleError, match="another job"):
            other()


def test_a_stored_checkpoint_of_version_1_still_resumes(tmp_path):
    """Fails if the format, the branching rule or the split changes."""
    path = tmp_path / "checkpoint"
    path.write_bytes(STORED.read_bytes())
    assert queens(10).count(checkpoint=path) == 724
    assert queens(10).count(checkpoint=tmp_path / "fresh") == 724
    assert sorted(path.read_bytes().splitlines()) == sorted((tmp_path / "fresh").read_bytes().splitlines())


def test_an_enumeration_resumes(tmp_path):
    path = tmp_path / "checkpoint"
    expected = list(langford(8).solutions())
    solutions = langford(8).solutions(checkpoint=path)
    assert [next(solutions) for _ in range(100)] == expected[:100]
    solutions.close()
    assert records(path) > 0
    assert list(langford(8).solutions(checkpoint=path)) == expected


def test_a_part_cut_short_by_the_time_limit_is_not_recorded(tmp_path):
    path = tmp_path / "checkpoint"
    with pytest.raises(SearchTimeout):
        queens(24).count(checkpoint=path, timeout=0)
    for timeout in (0.01, 0.02, None):
        try:
            total = queens(13).count(checkpoint=path, timeout=timeout)
        except SearchTimeout as error:
            total = error.found
    assert total == 73_712


def test_a_killed_process_resumes_to_the_exact_total(tmp_path, capsys):
    problem, path = tmp_path / "queens.dlx", tmp_path / "checkpoint"
    problem.write_text(queens(14).to_dlx())
    words = ["count", "dlx", str(problem), "--checkpoint", str(path)]
    code = "import sys; from puzzlecore.cli.main import main; main(sys.argv[1:])"
    with subprocess.Popen([sys.executable, "-c", code, *words, "--threads", "1"], cwd=tmp_path) as process:
        while records(path) < 3 and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    before = path.read_bytes()
    assert process.returncode != 0
    assert main(words) == 0
    assert capsys.readouterr().out == "365596\n"
    assert path.read_bytes().startswith(before)
    indices = [line.split()[1] for line in path.read_bytes().splitlines()[1:]]
    assert len(set(indices)) == len(indices) > before.count(b"\n")


@pytest.mark.skipif(os.name != "posix", reason="limits a file's size")
def test_a_full_disk_names_the_file_and_loses_nothing(tmp_path):
    import resource

    path = tmp_path / "checkpoint"
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (130, usual[1]))
    try:
        with pytest.raises(OSError, match="checkpoint"):
            resume(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert resume(path) == (RESULTS, [2, 3, 4, 5, 6])
