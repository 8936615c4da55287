"""The command as a process of its own: pipes, terminals, encodings and signals."""

import os
import signal
import subprocess
import sys

import pytest

from tests.cli.samples import ANSWER, UNIQUE, VAST

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses terminals and signals")
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture
def start():
    children = []

    def start(*words, env=(), **streams):
        plain = {name: value for name, value in os.environ.items() if not name.endswith("_COLOR")}
        child = subprocess.Popen(
            [sys.executable, "-m", "puzzlecore", *words],
            env={**plain, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", **dict(env)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **PIPES | streams,
        )
        children.append(child)
        return child

    yield start
    for child in children:
        with child:
            child.kill()


@pytest.fixture
def terminal():
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


def read_until(terminal, ending):
    from select import select

    seen = b""
    while ending not in seen:
        assert select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 1 << 16)
    return seen.decode(errors="replace")


def test_a_closed_pipe_ends_quietly(start):
    child = start("solve", "sudoku", VAST, "--all")
    child.stdout.readline()
    child.stdout.close()
    assert (child.wait(60), child.stderr.read()) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_line(start):
    with open("/dev/full", "w") as full:
        child = start("draw", "sudoku", UNIQUE, stdout=full)
    assert (child.wait(60), child.stderr.read()) == (2, b"puzzlecore: No space left on device\n")


def test_a_long_search_shows_progress_on_a_terminal_and_ctrl_c_ends_it(start, terminal):
    child = start("count", "sudoku", VAST, stderr=terminal[1])
    read_until(terminal[0], b"00:0")
    child.send_signal(signal.SIGINT)
    assert "Traceback" not in read_until(terminal[0], b"puzzlecore: interrupted")
    assert (child.wait(60), child.stdout.read()) == (130, b"")


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_a_board(start, terminal, env, coloured):
    assert start("solve", "sudoku", UNIQUE, stdout=terminal[1], env=env).wait(60) == 0
    assert ("\x1b[" in read_until(terminal[0], "┛".encode())) == coloured


def test_boards_fall_back_on_ascii(start):
    out, err = start("solve", "sudoku", UNIQUE, "--format", "board", env={"PYTHONIOENCODING": "ascii"}).communicate()
    text = out.decode("ascii")
    assert ([char for char in text if char.isdigit()], err) == (ANSWER.split(), b"")
    assert "?" not in text
