"""Runs the comparisons in bench/jobs with whichever peers are present, and prints their tables."""

from __future__ import annotations

import argparse
import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

from bench import jobs, summary
from bench.harness import ROOT, Row, figure

PAGE = ROOT / "docs" / "performance.md"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def table(rows: list[Row]) -> str:
    columns = {
        "Job": [row.job for row in rows],
        "puzzlecore": [duration(row.ours) for row in rows],
        "Beside": [row.peer if row.theirs else "" for row in rows],
        "Its time": [duration(row.theirs) for row in rows],
        "Ratio": [f"{figure(row.theirs / row.ours)}x" if row.theirs else "" for row in rows],
        "Our peak": [f"{row.megabytes:.0f} MB" if row.megabytes else "" for row in rows],
        "Note": [row.note for row in rows],
    }
    lines = zip(*([name, "---", *cells] for name, cells in columns.items() if any(cells)), strict=True)
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def section(name: str) -> str:
    job = import_module(f"{jobs.__name__}.{name}")
    title, _, method = (inspect.getdoc(job) or name).partition("\n")
    return f"## {title.rstrip('.')}\n{method}\n\n{table(list(job.measure()))}"


def publish(name: str, text: str, path: Path = PAGE) -> None:
    opening, closing = f"<!-- bench {name} -->\n", f"<!-- end {name} -->\n"
    page = path.read_text(encoding="utf-8")
    if opening not in page:
        page += f"\n{opening}{closing}"
    page = re.sub(f"{opening}.*?{closing}", lambda _: f"{opening}{text}\n{closing}", page, flags=re.DOTALL)
    path.write_text(page, encoding="utf-8")


def publish_summary() -> None:
    lines = list(summary.headlines(PAGE.read_text(encoding="utf-8")))
    for path in (PAGE, ROOT / "README.md"):
        publish("summary", summary.table(lines), path)
    (PAGE.parent / "images" / "speed.svg").write_text(summary.chart(lines), encoding="utf-8")


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules(jobs.__path__)]
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument(
        "--write", action="store_true", help="also rewrite the tables in docs/performance.md and the README"
    )
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(names):
        parser.error(f"no such job: {', '.join(sorted(unknown))}")
    for name in options.jobs or names:
        text = section(name)
        print(text, flush=True)
        if options.write:
            publish(name, text)
            publish_summary()


if __name__ == "__main__":
    main()
