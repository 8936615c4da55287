"""Bridges in the kernel's model, with the patterns that players use on them."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlecore._native.logic import Model
from puzzlecore.logic.engine.encoding import ADVANCED, BOOKKEEPING, DIRECT, OBVIOUS, PATTERN, Rule, Wording
from puzzlecore.logic.language.bridges import Network
from puzzlecore.logic.language.statements import Statement

_TOO_MANY, _TOO_FEW = "{place} would have too many bridges", "{place} could not get enough bridges"
_CUT_OFF = "{place} and the island like it would be cut off"
_IN_ORDER = Rule(
    Wording(BOOKKEEPING, "double bridge", "a second bridge needs a first", "a second bridge would have no first"),
    statement=Statement(),
)
_FULL = Wording(OBVIOUS, "full island", "{place} has all its bridges", _TOO_MANY)
_LAST = Wording(OBVIOUS, "last bridges", "{place} needs every bridge that it can still have", _TOO_FEW)
_PATTERNS = (  # in the kernel's order
    Wording(OBVIOUS, "single bridge", "{place} cannot have a double bridge", _TOO_MANY),
    Wording(OBVIOUS, "last way", "{place} has only one way left for its bridges", _TOO_FEW),
    Wording(PATTERN, "one more", "{place} needs only one more bridge", _TOO_MANY),
    Wording(DIRECT, "every neighbour", "{place} needs a bridge to each neighbour that it can reach", _TOO_FEW),
    Wording(PATTERN, "at least one", "{place} cannot get enough bridges from its other sides", _TOO_FEW),
    Wording(OBVIOUS, "no crossing", "bridges may not cross at {place}", "two bridges would cross at {place}"),
    Wording(ADVANCED, "lone pair", f"{_CUT_OFF} if they filled each other", _CUT_OFF),
    Wording(ADVANCED, "one network", "the islands must all be linked", "some islands would be cut off"),
)


def add_spans(model: Model, first: int, cols: int, islands: Sequence[object]) -> None:
    model.spans(_IN_ORDER, first, cols, islands)


def network_rules(network: Network | None) -> list[Rule]:
    return [Rule(_FULL, _LAST, statement=network), *[Rule(wording, statement=network) for wording in _PATTERNS]]


def add_network(model: Model, network: Network) -> None:
    model.network(network_rules(network), network.layer.first, network.islands.width, network.islands.or_none())
