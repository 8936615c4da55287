"""The clues that a unique puzzle can do without, and those that would make a puzzle unique."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Solver
from puzzlecore.core.errors import PuzzleError, printable
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import Encoding
from puzzlecore.logic.engine.searching import count
from puzzlecore.logic.language.bridges import BoundBridges
from puzzlecore.logic.language.lines import BoundEdges
from puzzlecore.logic.setting.findings import Clue, Clues, clue_in
from puzzlecore.logic.setting.form import Form
from puzzlecore.logic.setting.possibilities import Option, by_place, possible_options

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind


def redundant_clues(puzzle: Kind, run: Run) -> Clues:
    if (found := puzzle._count(2, run)) != 1:
        raise PuzzleError(
            f"only a unique puzzle has clues to spare, and this has {'several solutions' if found else 'no solution'}"
        )
    form, spare = Form(puzzle), list[Clue]()
    for at in form.taken:
        run.check()
        if count(form.encoded([*form.values[:at], None, *form.values[at + 1 :]]).model, 2, run) == 1:
            spare.append(clue_in(form.slots[at], form.values[at]))
    return Clues(puzzle, tuple(spare))


def deciding_clues(puzzle: Kind, run: Run) -> Clues:
    if (found := puzzle._count(2, run)) != 2:
        raise PuzzleError(
            "this puzzle is unique already" if found else "no further clue can give this puzzle a solution"
        )
    encoding = puzzle._encoded()
    solver = Solver(encoding.model)
    clues = tuple(_printed(Form(puzzle), solver, run)) or tuple(_revealed(puzzle, encoding, solver, run))
    return Clues(puzzle, clues, _are_new=True)


def _decides(solver: Solver, facts: tuple[int, ...], run: Run) -> bool:
    solver.restart(facts)
    found = solver.advance(2, run)
    run.check()
    return found == 1


def _printed(form: Form[Kind], solver: Solver, run: Run) -> Iterator[Clue]:
    for at, slot in enumerate(form.slots):
        for value in slot.choices if slot.value is None else ():
            if fact := form.fact(at, value):
                is_deciding = _decides(solver, (fact,), run)
            else:
                run.check()
                try:
                    encoding = form.encoded([*form.values[:at], value, *form.values[at + 1 :]])
                except PuzzleError:  # the kind allows no such clue here
                    continue
                is_deciding = count(encoding.model, 2, run) == 1
            if is_deciding:
                yield clue_in(slot, value)


def _revealed(puzzle: Kind, encoding: Encoding, solver: Solver, run: Run) -> Iterator[Clue]:
    """Parts of the answer that would decide the rest, for a puzzle that has no place for a clue that does."""
    found: set[tuple[int, ...]] = set()
    names = {layer: name for name, layer in puzzle._frame.layers.items()}
    places = by_place(possible_options(puzzle, encoding, run) or ())
    for option in (option for own in places.values() if own[1:] for option in own):
        is_entry = option.is_line or not isinstance(option.layer, BoundEdges)
        if is_entry and option.facts not in found and _decides(solver, option.facts, run):
            found.add(option.facts)  # a region is an option of each of its cells
            yield _entry(option, names[option.layer], encoding)


def _entry(option: Option, layer: str, encoding: Encoding) -> Clue:
    fact, value = option.facts[0], option.value
    words = f"{encoding.subject([fact])} being {encoding.state(fact)[1]}"
    if not option.is_line:
        if isinstance(value, tuple):
            return Clue(layer, value, len(value), printable(words))
        return Clue(layer, (option.place,), value, printable(words))
    if isinstance(option.layer, BoundBridges):
        words = (
            f"{('no bridge', 'one bridge', 'two bridges')[int(value)]} from {' to '.join(map(cell_name, option.place))}"
        )
    (x, y), (last_x, last_y) = option.ends()
    return Clue(layer, option.place, value, printable(words), ((x + last_x) / 2, (y + last_y) / 2))
