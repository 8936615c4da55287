"""A statement's words: its own where `named` gave any, and otherwise those that suit its sort.

A word is one value, or a pair for "too many" and "too few". Sentences have blanks:

    {place}   the group       {n}       its number     {found}   how many it has; {n:star} and {found:star} add a noun
    {cell}    its first cell  {value}   what is counted {amount}  n of what is counted      {length}  its size
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from puzzlecore.core.errors import quoted, unknown_name
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import DIRECT, OBVIOUS, RANKS, Wording
from puzzlecore.logic.geometry import counted
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.language.board import RulesError
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.frame import Frame
from puzzlecore.logic.language.lines import BoundLines
from puzzlecore.logic.language.terms import Term

_HINT_BLANKS = ("place", "cell", "n", "value", "amount", "up_to", "range", "too_many", "length", "things", "demand")
DEFAULTS: dict[type, dict[str, Any]] = {
    said.Count: {
        "rank": "obvious",
        "technique": ("full count", "last places"),
        "reason": ("{place} may have {up_to}", "{place} needs {amount}, and has no place to spare"),
        "breach": ("{place} would have {too_many}", "{place} would have no room for {amount}"),
        "fault": ("{place} may have {up_to}, and has {found}", "{place} needs {amount}, and has {found}"),
        "page": "{place} must have {range}.",
    },
    said.Even: {
        "rank": "obvious",
        "technique": "even count",
        "reason": "{place} has an even number that are {value}",
        "breach": "{place} would have an odd number that are {value}",
        "fault": "{place} has an odd number that are {value}",
        "page": "{place} must have an even number that are {value}.",
    },
    said.Given: {"fault": "{place} does not hold what is given there", "page": "{place} must hold what is given."},
    said.OneValue: {
        "rank": ("bookkeeping", "direct"),
        "technique": ("", "naked single"),
        "reason": ("", "every other number is ruled out at {cell}"),
        "breach": ("{cell} would hold two numbers", "no number would fit {cell}"),
    },
    said.Different: {
        "rank": ("bookkeeping", "direct"),
        "technique": ("no repeat", "hidden single"),
        "reason": ("{place} may not have a value twice", "{place} has only one place left for {value}"),
        "breach": ("{place} would have {value} twice", "{place} would have no place for {value}"),
        "fault": "{place} has more than one {value}: at {cells}",
        "page": "{place} has the same number twice.",
    },
    said.Alike: {
        "rank": "obvious",
        "technique": "same cells",
        "reason": "{place} hold the same",
        "breach": "{place} would differ",
        "fault": "{place} do not all hold the same",
        "page": "{place} must hold the same.",
    },
    said.DifferentLines: {
        "rank": "direct",
        "breach": "{place} would be the same as another",
        "fault": "{place} and {other} are the same",
        "page": "Two lines are the same.",
        "pattern": "repeated line",
    },
    said.Runs: {
        "rank": "obvious",
        "technique": "no long run",
        "reason": "{place} may not have more than {n} {value}s in a row",
        "breach": "{place} would have too long a run of {value}s",
        "fault": "{place} has a run of {found} {value}s from {cell}",
        "page": "{place} has more than {n} alike side by side.",
        "pattern": "line pattern",
    },
    said.Walk: {
        "rank": "direct",
        "technique": "possible values",
        "reason": "{place} {demand}",
        "breach": "{place}, which {demand}, could not be filled",
        "fault": "{place} {demand}",
        "page": "{place} {demand}.",
    },
    said.Connected: {
        "rank": "direct",
        "technique": "stay connected",
        "reason": "the {things} must all be connected",
        "breach": "the {things} would be cut in two",
        "fault": "the {things} at {cell} are cut off from the rest",
        "page": "The {things} must all be connected.",
    },
    said.Islands: {
        "rank": "direct",
        "technique": "island size",
        "reason": "each group of {things} holds one clue, and is of that size",
        "breach": "some group of {things} could not match its clue",
        "fault": "the group of {things} at {cell} {trouble}",
        "page": "Each group of {things} must hold one clue, and be of that size.",
    },
    said.Paired: {
        "fault": (
            "the {value} at {cell} has no clue of its own beside it",
            "the clue at {cell} has no {value} of its own",
        ),
        "page": "Each clue needs a {value} of its own beside it, and there may be no others.",
    },
    said.Pieces: {
        "fault": "the region at {cell} is not one that the rules allow",
        "page": "This region is not one that the rules allow.",
    },
    said.Skyline: {
        "rank": "direct",
        "technique": "edge clue",
        "reason": "{place} must see exactly {n}",
        "breach": "{place} could not see exactly {n}",
        "fault": "{place} is {n}, but it sees {found}",
        "page": "{place} must see {n}.",
    },
}
ISLAND_STEPS = (
    Wording(OBVIOUS, "finished island", "a finished island cannot grow", "an island would outgrow its number"),
    Wording(
        OBVIOUS,
        "islands apart",
        "islands may neither touch nor outgrow their numbers",
        "two islands would touch, or one would outgrow its number",
    ),
    Wording(OBVIOUS, "only way out", "an unfinished island has only one way to grow", "an island would be shut in"),
    Wording(DIRECT, "out of reach", "no island can reach so far", "no island could reach some of the {things}"),
    Wording(
        DIRECT,
        "way to a number",
        "{things} with no number have only one way to join an island",
        "no island could reach some of the {things}",
    ),
)


class Number(int):
    """In a sentence, {n:star} is "1 star" or "2 stars"."""

    before = ""

    def __format__(self, noun: str) -> str:
        return self.before + (counted(int(self), noun) if noun else str(int(self)))


def word(statement: said.Statement, name: str, too_few: bool = False, default: Any = "") -> Any:
    value = statement.words.get(name, DEFAULTS.get(type(statement), {}).get(name, default))
    return value[too_few] if isinstance(value, tuple) else value


def wordings(statement: said.Statement) -> tuple[Wording, Wording, str]:
    """As "at most" and as "at least", and the name of the shortest trials that end by breaking it."""
    sort: Any = type(statement)
    try:
        # A place may be a function that is made anew for each puzzle, which would never be found in the cache.
        return _wordings(sort, tuple([item for item in statement.words.items() if item[0] != "place"]))
    except RulesError as error:
        raise RulesError(f"rule {statement.name!r}: {error.message}") from None


@lru_cache(maxsize=512)
def _wordings(sort: type, words: tuple[tuple[str, Any], ...]) -> tuple[Wording, Wording, str]:
    given = {"rank": "obvious"} | DEFAULTS.get(sort, {}) | dict(words)
    pairs = [given.get(name, "") for name in Wording._fields]
    sides = [[value[side] if isinstance(value, tuple) else value for value in pairs] for side in (0, 1)]
    for rank, *_ in sides:
        if rank not in RANKS:
            raise RulesError(unknown_name("rank", rank, RANKS))
    for sentence in (sentence for side in sides for sentence in side[2:]):
        for blank in re.findall(r"(?<!\{)\{(\w*)", sentence):
            if blank not in _HINT_BLANKS:
                raise RulesError(unknown_name("blank", blank, _HINT_BLANKS))
    at_most, at_least = (Wording(RANKS.index(rank), *rest) for rank, *rest in sides)
    return at_most, at_least, given.get("pattern", "")


def place_of(statement: said.Statement, index: int, cells: Callable[[], Sequence[Cell]], number: object = 0) -> str:
    """A group's name. A statement's own `place` is a function of its index, or may use {first}, {group} and {n}."""
    own = statement.groups.name(index) if statement.groups else None
    template = statement.words.get("place")
    if callable(template):
        return str(template(index))
    if own and template is None:
        return own
    if not cells() and template is None:
        return f'an empty "{statement.name}" group'
    first = cell_name(min(cells(), default=(0, 0)))
    if template is None:
        return first if len(set(cells())) == 1 else f'the "{statement.name}" group from {first}'
    return filled(statement, template, {"first": first, "group": own or first, "n": number})


def about_facts(frame: Frame, facts: Sequence[int], least: int, most: int, number: int) -> dict[str, object]:
    """The blanks that say what is counted."""
    layer = frame.layer_of(facts[0]) if facts else None
    return _amounts(
        layer, *(layer.state(facts[0]) if layer else (True, "true")), len(facts), least, most, number
    ).copy()


@lru_cache(maxsize=512)
def _amounts(
    layer: object, holds: bool, value: str, size: int, least: int, most: int, number: int
) -> dict[str, object]:
    value = value if holds else f"not {value}"

    def amount(count: int) -> str:
        if isinstance(layer, BoundLines):
            return f"{counted(count, layer.noun)} {value}"
        if value.startswith(("a ", "an ")):
            return counted(count, value.partition(" ")[2])
        if isinstance(layer, BoundChoice) and layer.is_wide:
            return f"{counted(count, 'cell')} with {value}"
        return f"{count} {value} cell{'s' * (count != 1)}"

    up_to = f"no more than {amount(most)}" if most else amount(0).replace("0", "no", 1)
    at_least = f"at least {amount(least)}" if most >= size else f"from {least} to {amount(most)}"
    between = up_to if not least else amount(least) if least == most else at_least
    too_many = f"more than {amount(most)}" if most else amount(1)
    return {
        "too_many": too_many,
        "value": value,
        "n": Number(number),
        "amount": amount(number),
        "up_to": up_to,
        "range": between,
    }


def about_term(term: Term) -> dict[str, object]:
    holds, value = term.layer.state(term.facts[0])
    if term.space.noun != "cell":
        return {"value": value, "things": f"{term.layer.noun}s that are {value}"}
    return {"value": value, "things": f"{value} cells" if holds else f"cells that are not {value}"}


def about_walk(walk: said.Walk, index: int) -> dict[str, object]:
    number = walk.numbers[index] if walk.numbers else ""
    place = place_of(walk, index, lambda: walk.groups[index], number)
    return {"place": place, "n": number, "demand": walk.demand.format(n=number)}


def filled(statement: said.Statement, sentence: str, blanks: Mapping[str, object]) -> str:
    try:
        return sentence.format_map(blanks)
    except (KeyError, IndexError, ValueError) as error:
        known = ", ".join(f"{{{name}}}" for name in blanks)
        message = f"rule {statement.name!r}: {quoted(sentence)} has a blank that is none of {known} ({error})"
        raise RulesError(message) from None
