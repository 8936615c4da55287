import sys
from pathlib import Path
from types import ModuleType

import pytest

from puzzlecore import __version__
from puzzlecore.cli import special
from puzzlecore.cli.main import build_parser, command_names
from puzzlecore.core.registry import all_kinds, find_kind
from tests.cli.samples import UNIQUE, records


def test_version_and_help(puzzlecore):
    assert puzzlecore("--version") == (0, f"puzzlecore {__version__}\n", "")
    assert puzzlecore() == puzzlecore("--help") == puzzlecore("help")
    assert all(f"\n  {name} " in puzzlecore().out for name in command_names())


@pytest.mark.parametrize("name", command_names())
def test_every_command_has_help(puzzlecore, name):
    status, out, err = puzzlecore(name, "--help")
    assert (status, err) == (0, "")
    assert out.startswith(f"usage: puzzlecore {name}")
    assert puzzlecore("help", name).out == out


@pytest.mark.parametrize("kind", all_kinds(), ids=lambda kind: kind.name)
def test_every_option_of_a_kind_is_a_flag(kind):
    for command, use in (("draw", "read"), ("generate", "generate"), ("count", "search"), ("solve", "search")):
        parser = build_parser(command, [kind.name])
        assert all(parser.has_flag("--" + each.name.replace("_", "-")) for each in kind.options if use in each.uses)


def test_flags_may_stand_anywhere(puzzlecore):
    usual = puzzlecore("generate", "zukei", "--find", "kite", "--seed", 1)
    assert "kite" in usual.out
    assert usual == puzzlecore("generate", "--find", "kite", "--seed=1", "zukei")
    assert puzzlecore("draw", "sudoku", UNIQUE, "--json", UNIQUE).out.count("\n") == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sovle", "unknown command 'sovle'; did you mean 'solve'?"),
        ("__init__", "unknown command"),
        ("solve", "missing KIND"),
        ("solve sodoku", "did you mean 'sudoku'?"),
        ("solve mine.txt", "the kind comes before the file"),
        ("solve sudoku mine.txt --timout 3", "unknown flag '--timout'; did you mean --timeout?"),
        ("solve sudoku mine.txt --timeout soon", "--timeout: expected a number of seconds, not 'soon'"),
        ("solve sudoku mine.txt --threads 0", "--threads: it must be at least 1"),
        ("solve sudoku mine.txt --all --explain", "--explain cannot be given with --all"),
        ("solve sudoku mine.txt --checkpoint job", "go with --all"),
        ("count sudoku mine.txt --checkpoint job", "--checkpoint does not apply here"),
        ("check sudoku mine.txt mine.txt mine.txt", "one word too many: 'mine.txt'"),
        ("generate zukei --size 3y4", "--size: a size is one number"),
        ("generate zukei -n many", "expected a whole number, not 'many'"),
        ("generate zukei --difficulty easy,hrad", "did you mean 'hard'?"),
        ("generate zukei --stars 2", "unknown flag '--stars'"),
        ("generate zukei --paper letter", "--paper needs -o FILE"),
        ("generate zukei --json -o a.txt", "--json cannot be given with --output"),
        ("kinds chess", "unknown kind of puzzle 'chess'"),
    ],
)
def test_a_usage_error_is_one_line(puzzlecore, words, message):
    Path("mine.txt").write_text(UNIQUE)
    status, out, err = puzzlecore(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("puzzlecore: ")
    assert message in err


def test_kinds(puzzlecore):
    names = [kind.name for kind in all_kinds()]
    assert [line.split()[0] for line in puzzlecore("kinds").out.splitlines()[1:]] == names
    assert [record["kind"] for record in records(puzzlecore("kinds", "--json"))] == names
    assert all(word in puzzlecore("kinds", "zukei").out for word in ("corners", "medium (default)", "--find"))


def test_a_special_file_adds_flags_and_takes_over_or_declines(puzzlecore, monkeypatch):
    def install(name, **functions):
        module = ModuleType(f"{special.__name__}.{name}")
        module.__dict__.update(functions, __spec__=special.__spec__)
        monkeypatch.setitem(sys.modules, module.__name__, module)

    install(
        "star_battle",
        draw_arguments=lambda parser: parser.add_argument("--by"),
        draw=lambda args: 7 if args.by == "kind" else None,
    )
    install("logic", draw=lambda args: 8 if args.by else None)
    assert special.family_of(find_kind("star-battle")) == "logic"
    board = "stars: 1\nAABB\nAABB\nCCDD\nCCDD"
    assert [puzzlecore("draw", "star-battle", board, *by).status for by in (["--by=kind"], ["--by=x"], [])] == [7, 8, 0]
