"""Why a clue of a Mirror Maze decides a cell."""

from __future__ import annotations

from puzzlecore.logic.engine.encoding import Retold, Use
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.tellers.position import Position


def why_seen(position: Position) -> Retold:
    """A cell is decided by the one monster that would be out of sight there."""
    use, hidden = position.use, {position.layer.nouns[position.option_of(literal)] for literal in position.decided}
    ways = [(noun, way) for noun, way in (("a ghost", "directly"), ("a vampire", "in a mirror")) if noun in hidden]
    lead = position.encoding.sentence(use)
    if use.at_least:
        why = " or ".join(f"{noun} {way}" for noun, way in ways)
        return Retold(f"{lead}, and it cannot see {why}", position.decided)
    if sum(map(position.holds, use.literals)) == use.number:
        lead = f"{position.place} " + (f"already has its {use.number} in sight" if use.number else "is 0")
    why = ", and ".join(f"only {noun} cannot be seen {way}" for noun, way in ways)
    return Retold(f"{lead}{'; ' if ways[1:] else ', and '}{why}", position.decided)


def one_to_spare(position: Position) -> Retold | None:
    """One count has a single cell to spare, and another needs that cell to be elsewhere."""
    *links, broken = (use for use in position.uses if not isinstance(use.rule.statement, said.OneValue))
    cell = position.cell_of(position.decided[0])
    if len({use[:3] for use in links}) != 1 or not isinstance(links[0].rule.statement, said.Count):
        return None
    spare, cells = links[0], [position.cell_of(use.forced) for use in links]
    path = list(map(position.cell_of, spare.literals))
    if any(path.count(each) != 1 for each in (cell, *cells)) or cell in map(position.cell_of, broken.literals):
        return None
    place, other = (str(position.encoding.words(use)["place"]) for use in (spare, broken))
    if _is_total(spare):
        room = (
            f"the {place}s have only one place to spare" if spare.at_least else f"the maze takes only one more {place}"
        )
    else:
        room = f"{place} {'can miss' if spare.at_least else 'may see'} only one more monster"
    needer = f"the total of {other}s" if _is_total(broken) else other
    reason = f"{room}, and {needer} needs that one to be {'among' if cells[1:] else 'at'} {position.name(cells)}"
    return Retold(reason, position.decided)


def _is_total(use: Use) -> bool:
    return bool(use.rule.statement.name == "total")
