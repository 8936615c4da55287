"""Simon Tatham's games that are also ours, as Debian's sgt-puzzles installs them."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time
from typing import Any, NamedTuple


class Game(NamedTuple):
    program: str
    parameters: str  # with {side}, {box} and {level}
    levels: str = "-"  # his letters for them, the easiest first


GAMES = {
    "sudoku": Game("solo", "{box}x{box}d{level}", "tbiaeu"),
    "slitherlink": Game("loopy", "{side}x{side}t0d{level}", "enth"),
    "galaxies": Game("galaxies", "{side}x{side}d{level}", "nu"),
    "mirror-maze": Game("undead", "{side}x{side}d{level}", "ent"),
    "skyscrapers": Game("towers", "{side}d{level}", "ehxu"),
    "binox": Game("unruly", "{side}x{side}ud{level}", "ten"),
    "killer-sudoku": Game("solo", "{box}x{box}kd{level}", "tbiaeu"),
    "jigsaw-sudoku": Game("solo", "{side}jd{level}", "tbiaeu"),
    "sudoku-x": Game("solo", "{box}x{box}xd{level}", "tbiaeu"),
    "calcudoku": Game("keen", "{side}d{level}", "enhxu"),
    "futoshiki": Game("unequal", "{side}d{level}", "tekxr"),
    "nonogram": Game("pattern", "{side}x{side}"),
    "hashi": Game("bridges", "{side}x{side}i30e10m2d{level}", "012"),
    "akari": Game("lightup", "{side}x{side}b20s2d{level}", "012"),
    "masyu": Game("pearl", "{side}x{side}d{level}", "et"),
    "hitori": Game("singles", "{side}x{side}d{level}", "ek"),
    "shikaku": Game("rect", "{side}x{side}"),
}


def our_kind(name: str) -> tuple[str, dict[str, Any]]:
    """The kind and the options of `generate` that a name in the benchmarks stands for."""
    return ("sudoku", {"variant": "diagonals"}) if name == "sudoku-x" else (name, {})


def _path(program: str) -> str | None:
    return shutil.which(f"sgt-{program}", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))


def is_installed() -> bool:
    found = all(_path(game.program) for game in GAMES.values())
    if not found:
        print("not compared with Tatham's generators: install sgt-puzzles", file=sys.stderr)
    return found


def game_ids(kind: str, side: int, letter: str, count: int) -> tuple[list[str], float]:
    """Seeded puzzles, and the seconds that they took beyond the program's start-up."""
    game = GAMES[kind]
    parameters = game.parameters.format(side=side, box=round(side**0.5), level=letter)
    words = [str(_path(game.program)), "--generate", str(count), f"{parameters}#1"]
    began = time.perf_counter()
    lines = subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
    seconds = time.perf_counter() - began
    return lines, seconds - min(_start_up(game.program) for _ in range(3))


def _start_up(program: str) -> float:
    began = time.perf_counter()
    subprocess.run([str(_path(program)), "--version"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began
