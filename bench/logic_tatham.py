"""Simon Tatham's six games that are also ours, as Debian's sgt-puzzles installs them."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time
from typing import NamedTuple


class Game(NamedTuple):
    program: str
    letters: str  # his levels, the easiest first
    suffix: str = ""


GAMES = {
    "sudoku": Game("solo", "tbiaeu"),
    "slitherlink": Game("loopy", "enth", "t0"),
    "galaxies": Game("galaxies", "nu"),
    "mirror-maze": Game("undead", "ent"),
    "skyscrapers": Game("towers", "ehxu"),
    "binox": Game("unruly", "ten", "u"),
}


def _path(program: str) -> str | None:
    return shutil.which(f"sgt-{program}", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))


def is_installed() -> bool:
    found = all(_path(game.program) for game in GAMES.values())
    if not found:
        print("not compared with Tatham's generators: install sgt-puzzles", file=sys.stderr)
    return found


def game_ids(kind: str, side: int, letter: str, count: int) -> tuple[list[str], float]:
    """Seeded puzzles, and the seconds that they took beyond the program's start-up."""
    game, box = GAMES[kind], round(side**0.5)
    size = {"sudoku": f"{box}x{box}", "skyscrapers": f"{side}"}.get(kind, f"{side}x{side}")
    words = [str(_path(game.program)), "--generate", str(count), f"{size}{game.suffix}d{letter}#1"]
    began = time.perf_counter()
    lines = subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
    seconds = time.perf_counter() - began
    return lines, seconds - min(_start_up(game.program) for _ in range(3))


def _start_up(program: str) -> float:
    began = time.perf_counter()
    subprocess.run([str(_path(program)), "--version"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began
