"""A trial of one step, said outright."""

from __future__ import annotations

from puzzlecore.logic.engine.encoding import BOOKKEEPING, Retold
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.tellers.position import Position


def needed_elsewhere(position: Position) -> Retold | None:
    """A value is struck from a cell that sees every place where some cage or region could have it."""
    supposed, statement = -position.decided[0], position.statement
    if supposed < 0 or not position.layer.is_wide or not isinstance(statement, (said.Walk, said.Different)):
        return None
    if any(use.wording.rank != BOOKKEEPING or use.forced > 0 for use in position.uses[:-1]):
        return None
    cell, value = position.cell_of(supposed), position.layer.nouns[position.option_of(supposed)]
    if cell in map(position.cell_of, position.use.literals) or not position.uses[1:]:
        return None
    if isinstance(statement, said.Different):
        return Retold(f"it is in sight of every place that {position.place} has left for {value}", position.decided)
    if "reason" in statement.words:
        return None
    reason = f"{position.encoding.sentence(position.use)}, and every way to do so has {value} in sight of this cell"
    return Retold(reason, position.decided)
