"""How Windows differs, acted out on any system."""

import builtins
import ctypes
import errno
import io
import os
import signal
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

from puzzlecore import iqfit
from puzzlecore.cli import console, inputs
from puzzlecore.cli import iqfit as iqfit_command
from puzzlecore.cli.commands import sheets
from puzzlecore.cli.main import main
from puzzlecore.core import files
from puzzlecore.core.processes import Lanes
from tests.cli.samples import UNIQUE

needs_proc = pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="finds open files in /proc")


class WindowsSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    """Only the package is told so: numpy and the standard library would believe it too well."""
    for module in (console, inputs, sheets, files, sys.modules[main.__module__]):
        monkeypatch.setattr(module, "sys", WindowsSys())
    monkeypatch.setattr(files, "_PAUSES_FOR_A_HELD_FILE", (0, 0))


@pytest.fixture
def strict_files(monkeypatch):
    """A file that is open or read-only can be neither replaced nor removed."""

    def strict(call):
        def checked(*paths):
            held = {os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")}
            is_read_only = os.path.exists(paths[-1]) and not os.stat(paths[-1]).st_mode & stat.S_IWRITE
            if is_read_only or held & set(map(os.path.realpath, paths)):
                raise PermissionError(errno.EACCES, "Access is denied")
            call(*paths)

        return checked

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, strict(getattr(os, name)))


class ClosedPipe(io.FileIO):
    def write(self, data):
        try:
            return super().write(data)
        except BrokenPipeError:
            raise OSError(errno.EINVAL, "Invalid argument") from None


@pytest.fixture
def close_the_pipe(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with io.TextIOWrapper(io.BufferedWriter(ClosedPipe(writer, "w")), "utf-8") as pipe, monkeypatch.context() as patch:
        yield lambda: patch.setattr(sys, "stdout", pipe)


def test_a_closed_pipe_ends_quietly(capsys, close_the_pipe):
    close_the_pipe()
    assert (main(["solve", "sudoku", UNIQUE]), capsys.readouterr().err) == (0, "")


def test_a_closed_pipe_does_not_pass_for_a_written_file(capsys, close_the_pipe, tmp_path):
    close_the_pipe()
    assert iqfit_command.main(["-p", "1", "-t", "500", "-o", str(tmp_path / "all.txt")]) == 2
    assert "the output was closed" in capsys.readouterr().err


@pytest.mark.parametrize(("is_piped", "name"), [(True, "a?.txt"), (False, None)])
def test_other_invalid_arguments_are_still_errors(capsys, close_the_pipe, is_piped, name):
    def fail():
        raise OSError(errno.EINVAL, "Invalid argument", name)

    if is_piped:
        close_the_pipe()
    assert console.run_command("puzzlecore", fail) == 2
    assert "Invalid argument" in capsys.readouterr().err


def test_a_mosaic_reads_standard_input_without_a_device(puzzlecore, monkeypatch, tmp_path):
    def no_devices(path, *arguments, real=open, **options):
        assert not str(path).startswith("/dev/")
        return real(path, *arguments, **options)

    iqfit.all_solutions(limit=3).write(tmp_path / "three.txt")
    monkeypatch.setattr(builtins, "open", no_devices)
    piped = puzzlecore("draw", "iqfit", "-", "--mosaic", "-o", "a.png", stdin=(tmp_path / "three.txt").read_text())
    assert (piped.status, puzzlecore("draw", "iqfit", "three.txt", "--mosaic", "-o", "b.png").status) == (0, 0)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert "standard input:1" in puzzlecore("draw", "iqfit", "-", "--mosaic", "-o", "a.png", stdin="no board").err


def test_a_blank_puzzle_is_not_the_present_folder(puzzlecore, monkeypatch):
    real = os.stat
    monkeypatch.setattr(os, "stat", lambda path, **options: real(str(path).rstrip(". ") or ".", **options))
    assert puzzlecore("count", "sudoku", "." * 16).out == "288\n"
    assert inputs.is_path(".")


def test_wildcards_are_expanded(puzzlecore, tmp_path):
    (tmp_path / "a[1].txt").write_text(UNIQUE)
    (tmp_path / "b[1].txt").write_text("." * 16)
    assert puzzlecore("count", "sudoku", "*[1].txt").out == "puzzle 1: 1\npuzzle 2: 288\n"
    assert "*.sdk: No such file" in puzzlecore("count", "sudoku", "*.sdk").err


@pytest.mark.parametrize("path", [r"C:\puzzles\monday", r"..\monday", r"\\school\maths\monday"])
def test_a_missing_file_is_not_taken_for_a_puzzle(puzzlecore, path):
    assert "No such file" in puzzlecore("solve", "sudoku", path).err


def test_backslashes_stay_in_a_part_of_a_sheet():
    assert sheets._words(r'games\mine.json --title "A #1"') == [r"games\mine.json", "--title", "A #1"]


@pytest.mark.parametrize(("is_console", "is_recent"), [(True, True), (True, False), (False, False)])
def test_colour_is_used_once_the_console_agrees(monkeypatch, is_console, is_recent):
    asked = []

    def get_mode(_, mode):
        mode[0] = 3
        return is_console

    kernel = SimpleNamespace(GetConsoleMode=get_mode, SetConsoleMode=lambda _, mode: asked.append(mode) or is_recent)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setattr(console.sys, "stdout", SimpleNamespace(isatty=lambda: True, fileno=lambda: 1))
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    assert (console.wants_colour(), asked) == (is_recent, [7] * is_console)


@needs_proc
@pytest.mark.parametrize("line", [UNIQUE, "." * 81])
def test_a_file_can_be_replaced_by_its_own_solutions(puzzlecore, tmp_path, strict_files, line):
    (tmp_path / "a.txt").write_text(f"{line}\n" * 3)
    assert puzzlecore("solve", "sudoku", "a.txt", "-o", "a.txt").status == 0
    assert line not in (tmp_path / "a.txt").read_text()


@needs_proc
@pytest.mark.parametrize("mode", [0o644, 0o444])
def test_a_held_file_is_named_and_kept(puzzlecore, tmp_path, strict_files, mode):
    (path := tmp_path / "a.txt").write_text("old")
    path.chmod(mode)
    with open(path):
        outcome = puzzlecore("solve", "sudoku", UNIQUE, "-o", "a.txt")
    assert (outcome.status, outcome.err) == (2, "puzzlecore: a.txt: it is open in another program, or read-only\n")
    assert (os.listdir(tmp_path), path.read_text()) == (["a.txt"], "old")


@needs_proc
def test_a_scanner_is_waited_for(tmp_path, strict_files, monkeypatch):
    (path := tmp_path / "a.txt").write_text("old")
    with open(path) as scanner:
        monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda _: scanner.close()))
        with files.replacing(path) as file:
            file.write(b"new")
    assert path.read_text() == "new"


@pytest.mark.skipif(os.name != "posix", reason="borrows SIGUSR1")
def test_ctrl_break_leaves_no_open_file_behind(tmp_path):
    script = """if True:
        import _signal, os, sys
        _signal.SIGBREAK, unlink = _signal.SIGUSR1, os.unlink
        del _signal.SIGHUP
        from puzzlecore.core.files import replacing

        def unlink_if_closed(path):
            if not file.closed:
                raise PermissionError
            unlink(path)

        os.unlink, sys.platform = unlink_if_closed, "win32"
        with replacing(sys.argv[1], in_bulk=True) as file:
            file.write(bytes(1 << 16))
            _signal.raise_signal(_signal.SIGBREAK)
    """
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.txt"]).returncode == -signal.SIGUSR1
    assert os.listdir(tmp_path) == []


def test_no_worker_waits_on_its_standard_input():
    where = "(lambda os: (os.getpid(), os.path.samestat(os.fstat(0), os.stat(os.devnull))))(__import__('os'))"
    with Lanes(2) as lanes:
        answers = (lanes.submit(eval, f"__import__('time').sleep(0.01) or {where}", {}).result(60) for _ in range(3000))
        assert next(is_null for process, is_null in answers if process != os.getpid())
