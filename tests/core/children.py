"""Running a script in a process of its own, for what needs real signals and real limits."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def python(script, *words):
    return [sys.executable, "-P", "-c", f"import sys; sys.path.append({str(ROOT)!r})\n{script}", *map(str, words)]


def run_script(script, *words):
    done = subprocess.run(python(script, *words), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout
