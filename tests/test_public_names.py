"""The public interface, pinned in tests/stored/interface*.txt: each release adds a file of its new names.

After adding a name or a flag: python -m tests.test_public_names
"""

import inspect
import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

from puzzlecore.cli import iqfit, iqfit_scripts
from puzzlecore.cli.main import build_parser, command_names
from puzzlecore.core.registry import all_kinds

STORED = Path(__file__).parent / "stored"
UNRELEASED = STORED / "interface-0.2.txt"
MODULES = ["", ".iqfit", ".iqlove", ".packing", ".exact_cover", ".paths", ".zukei", ".jigsaw", ".logic.nonogram"]
MODULES += [".logic.setting"]
UNDOCUMENTED = ("either_way", "rims")
# Released defaults that gave a wrong result, with what took their place. docs/upgrading.md names each.
CORRECTED = {"puzzlecore.jigsaw.laser_svg(stroke_width=0.1)": "puzzlecore.jigsaw.laser_svg(stroke_width=0.025)"}


def described(name, value):
    yield name
    if inspect.isroutine(value) and callable(value):
        parameters = [each for each in inspect.signature(value).parameters.values() if each.name != "self"]
        for place, parameter in enumerate(parameters):
            default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
            where = f"{place}: " if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else ""
            yield f"{name}({where}{parameter.name}{default})"
    elif inspect.isclass(value):
        inherited = {member for base in value.__mro__[1:] for member in dir(base)}
        own = {*vars(value), *getattr(value, "__annotations__", ()), *(set(dir(value)) - inherited)}
        for member in sorted(member for member in own if not member.startswith("_") and member not in UNDOCUMENTED):
            yield from described(f"{name}.{member}", getattr(value, member, None))


def flags_of(parser):
    return {flag for action in parser._actions for flag in action.option_strings}


def interface():
    for suffix in MODULES:
        module = import_module(f"puzzlecore{suffix}")
        for name in module.__all__:
            yield from described(f"puzzlecore{suffix}.{name}", getattr(module, name))
    yield from described("puzzlecore.logic.sudoku.solve_many", import_module("puzzlecore.logic.sudoku").solve_many)
    # The language's classes have many members that are not public, so docs/rules.md and its examples hold those.
    yield from (f"puzzlecore.rules.{name}" for name in import_module("puzzlecore.rules").__all__)
    for kind in all_kinds():
        yield from (f"kind {kind.name} {word}" for word in ("", *kind.difficulties, *kind.formats))
        yield from (f"kind {kind.name} {use} {option.name}=" for option in kind.options for use in option.uses)
    for command in command_names():
        common = flags_of(build_parser(command))
        yield from (f"$ puzzlecore {command} {flag}" for flag in common)
        for kind in ("iqfit", "sudoku", "hidato", "zukei", "jigsaw", "dlx"):
            yield from (f"$ puzzlecore {command} {kind} {f}" for f in flags_of(build_parser(command, [kind])) - common)
    yield from (f"$ iqfit {flag}" for flag in (*re.findall(r"\w:?", iqfit._SHORT_FLAGS), *iqfit._LONG_FLAGS))
    yield from (f"$ iqfit_pdf.py {flag}" for flag in flags_of(iqfit_scripts._parser("", "", True)))


def lines_of(paths):
    return {CORRECTED.get(line, line) for path in paths for line in path.read_text().splitlines()}


def is_inherited(line):
    """A member that has moved to a base class is listed there, and still works."""
    owner, _, member = line.rpartition(".")
    try:
        cls = resolve_name(owner)
    except (ImportError, AttributeError, ValueError):
        return False
    return inspect.isclass(cls) and any(member in vars(base) for base in cls.__mro__[1:])


def test_the_interface_is_the_pinned_one():
    now, pinned = {line.strip() for line in interface()}, lines_of(STORED.glob("interface*.txt"))
    assert sorted(name for name in pinned - now if not is_inherited(name)) == [], "programs that use these would break"
    assert sorted(now - pinned) == [], "these are new; pin them"


if __name__ == "__main__":
    released = lines_of(set(STORED.glob("interface*.txt")) - {UNRELEASED})
    lines = {line.strip() for line in interface()} - released | lines_of([UNRELEASED])
    UNRELEASED.write_text("".join(f"{line}\n" for line in sorted(lines)))
