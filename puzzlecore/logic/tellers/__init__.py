"""Reasons that depend on the position, such as the combinations that a cage has left.

A *teller* looks at a step that the kernel has found, and at what the player can see, and gives the reason that a player
would. Where it knows none it gives None, and the hint has the rule's own sentence. Each sort of statement has its
usual teller, unless the kind gives it a reason of its own or chooses a teller with `told_by`.
"""

from __future__ import annotations

from collections.abc import Callable

from puzzlecore.logic.engine.encoding import Retold
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.tellers import fillings, skylines, symbol_lines, trials
from puzzlecore.logic.tellers.position import Position

_USUAL: dict[type, Callable[[Position], Retold | None]] = {
    said.Runs: symbol_lines.pair_or_gap,
    said.Skyline: skylines.edge_clue,
    said.Walk: fillings.usual,
}


def tell(position: Position, is_trial: bool) -> Retold | None:
    if (statement := position.statement) is None:
        return None
    if is_trial:
        teller = statement.trial_teller or trials.needed_elsewhere
    else:
        teller = statement.teller or (None if "reason" in statement.words else _USUAL.get(type(statement)))
    return teller(position) if teller else None
