"""A small puzzle with the rules and the sorts of clue of a given one, to print beside its answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.randomness import EXAMPLE_SEED, Random
from puzzlecore.core.running import Run
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.clues import CellClues
from puzzlecore.logic.language.open_numbers import ANY, OpenNumbers

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Solution
    from puzzlecore.logic.puzzle import Kind

_TRIES = 40  # drafts of each size
_SIZES_COMPARED = 2


def example_for(model: Kind) -> Solution | None:
    """The first small puzzle that shows just what the model does, or else the nearest to that."""
    if not model._reader.difficulties:
        return None
    wanted, best, least, compared = _sorts_of_clue(model), None, None, 0
    for side in (side for side in model._example_sides if side <= max(*model.shape, model.usual_side)):
        for draft in _candidates(model, side):
            # A mark that the model's rules do not explain is worse than one that is missing.
            faults = len(draft._legend().keys() - model._legend().keys()), len(wanted - _sorts_of_clue(draft))
            if (least is None or faults < least) and draft != model and draft.is_unique():
                best, least = draft, faults
                if not any(faults):
                    return draft.solve()
        if (compared := compared + (best is not None)) == _SIZES_COMPARED:
            break
    return None if best is None else best.solve()


def _candidates(model: Kind, side: int) -> Iterator[Kind]:
    options, ladder = model._example_options(), model._rungs
    settings = {layer.name: options[layer.name] for layer in model._settings() if layer.name in options}
    request = Request(side, side, ladder[0].level, Random(EXAMPLE_SEED), Run(threads=1), options, ladder)
    with suppress(PuzzleError):  # these rules allow no board of this size
        for draft in filter(None, islice(model._drafts(request), _TRIES)):
            if _has_open_cells(draft) and all(getattr(draft, name) == value for name, value in settings.items()):
                yield from model._likenesses(draft)
                yield from _with_a_hidden_number(draft) if ANY in model._legend() else ()
                yield draft


def _has_open_cells(draft: Kind) -> bool:
    return (answer := draft.solve()) is not None and answer.grid != draft._start()


def _with_a_hidden_number(draft: Kind) -> Iterator[Kind]:
    for name in (layer.name for layer in draft._clue_layers if isinstance(layer, OpenNumbers)):
        clues = getattr(draft, name)
        for at in (at for at, clue in enumerate(clues) if clue != clues.blank):
            yield draft._with(**{name: [*clues[:at], ANY, *clues[at + 1 :]]})


def _sorts_of_clue(puzzle: Kind) -> set[object]:
    """All of a layer's clues with digits in them are of one sort, and any other clue is a sort of its own."""
    sorts: set[object] = {*puzzle._legend()}
    for layer in puzzle._clue_layers:
        if isinstance(clues := getattr(puzzle, layer.name), CellClues):
            sorts.update((layer.name, str(clue)[0].isdigit() or clue) for _, clue in clues.items())
    return sorts
