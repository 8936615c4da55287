"""The names and reasons of confinements: some groups that can only get what they need from as many others."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlecore.logic.engine.encoding import Encoding, Use
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.readers import wording

_TUPLES = {2: "pair", 3: "triple", 4: "quad"}
_FISH = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}
_PLURALS = {"row": "rows", "column": "columns", "box": "boxes"}
_REASON = "what {needs} still need takes all the room in {room}"


def name(confine: said.Confine, inner: said.Statement, outer: said.Statement, size: int) -> str:
    """A confinement's own `technique` may be a function of the two rules' names and the number of groups."""
    if technique := confine.words.get("technique"):
        return str(technique(inner.name, outer.name, size) if callable(technique) else technique)
    if not (isinstance(inner, said.OnValues) and isinstance(outer, said.OnValues)):
        return "confinement"
    if said.OneValue in (type(inner), type(outer)):
        return f"{'naked' if isinstance(inner, said.OneValue) else 'hidden'} {_TUPLES.get(size, 'single')}"
    board = inner.layer.board
    is_fish = {id(inner.groups), id(outer.groups)} == {id(board.rows), id(board.columns)}
    return _FISH.get(size, "hidden single") if is_fish else "locked candidates"


def reason(confine: said.Confine, encoding: Encoding, inner: Sequence[Use], outer: Sequence[Use]) -> str:
    def all_of(blank: str, uses: Sequence[Use]) -> str:
        if blank == "cell":
            return encoding.subject([use.literals[0] for use in uses])
        names = [str(encoding.words(use)[blank]) for use in sorted(uses, key=lambda use: use.place)]
        return _together(list(dict.fromkeys(names)))

    first, second = inner[0].rule.statement, outer[0].rule.statement
    if not (isinstance(first, said.OnValues) and isinstance(second, said.OnValues)):
        needs, room = (listed([encoding.words(use)["place"] for use in uses]) for uses in (inner, outer))
        return wording.filled(confine, confine.words.get("reason", _REASON), {"needs": needs, "room": room})
    if isinstance(first, said.OneValue):
        return f"{all_of('cell', inner)} must use up {all_of('value', outer)} in {all_of('place', outer)}"
    where = all_of("cell" if isinstance(second, said.OneValue) else "place", outer)
    values, places = all_of("value", inner), all_of("place", inner)
    return f"the {values}{'s' * (len(inner) > 1 and ' ' not in values)} of {places} can only go in {where}"


def _together(names: Sequence[str]) -> str:
    """As in "rows 2 and 3"."""
    nouns, _, numbers = zip(*(name.partition(" ") for name in names), strict=True)
    if names[1:] and len(set(nouns)) == 1 and nouns[0] in _PLURALS and all(map(str.isdecimal, numbers)):
        return f"{_PLURALS[nouns[0]]} {listed(numbers)}"
    return listed(names)
