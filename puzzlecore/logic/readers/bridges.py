"""Bridges in the kernel's model, with the patterns that players use on them."""

from __future__ import annotations

from puzzlecore._native.logic import Model
from puzzlecore.logic.engine.encoding import ADVANCED, BOOKKEEPING, DIRECT, OBVIOUS, PATTERN, Rule, Wording
from puzzlecore.logic.language.bridges import BoundBridges, Network
from puzzlecore.logic.language.clues import CellClues
from puzzlecore.logic.language.statements import Statement

_IN_ORDER = Rule(
    Wording(BOOKKEEPING, "double bridge", "a second bridge needs a first", "a second bridge would have no first"),
    statement=Statement(),
)
_TOO_MANY, _TOO_FEW = "{place} would have too many bridges", "{place} could not get enough bridges"
# In the kernel's order: each rule as "at most", as "at least", and the name of short trials that break it.
_RULES: list[tuple[Wording, Wording | None, str]] = [
    (
        Wording(OBVIOUS, "full island", "{place} has all its bridges", _TOO_MANY),
        Wording(OBVIOUS, "last bridges", "{place} needs every bridge that it can still have", _TOO_FEW),
        "island pattern",
    ),
    (Wording(OBVIOUS, "no double", "{place} has no room for another double bridge", _TOO_MANY), None, ""),
    (
        Wording(DIRECT, "every neighbour", "{place} needs a bridge to each neighbour that it can reach", _TOO_FEW),
        None,
        "",
    ),
    (Wording(PATTERN, "at least one", "{place} cannot get enough bridges from its other sides", _TOO_FEW), None, ""),
    (
        Wording(OBVIOUS, "no crossing", "bridges may not cross at {place}", "bridges would cross at {place}"),
        None,
        "",
    ),
    (
        Wording(
            ADVANCED,
            "lone pair",
            "{place} and its like would be cut off if they filled each other",
            "{place} and its like would be cut off",
        ),
        None,
        "cut off",
    ),
    (
        Wording(ADVANCED, "one network", "the islands must all be linked", "some islands would be cut off"),
        None,
        "cut off",
    ),
]


def add_spans(model: Model, layer: BoundBridges, islands: CellClues) -> None:
    blank = islands.blank
    model.spans(_IN_ORDER, layer.first, islands.width, [None if clue == blank else True for clue in islands])


def add_network(model: Model, network: Network) -> None:
    rules = [Rule(*rule, network) for rule in _RULES]
    model.network(rules, network.layer.first, network.islands.width, network.islands.or_none())
