"""The words for a run of facts. Each is worded on the sketch as it stood before that fact was drawn."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlecore.paths.hints.arguing import MOST_MARKS, Arguer, Fact, Sort
from puzzlecore.paths.hints.plain import route_cells
from puzzlecore.paths.hints.position import Position, either, listed

_RUN = "the path must run "
_MOST_ROUTES_NAMED = 2


class Story:
    """For each fact: what it claims, the claim with its reason, and a sentence that leaves nothing out."""

    def __init__(
        self, arguer: Arguer, facts: list[Fact], is_what_if: bool = False, before: Sequence[Fact] = ()
    ) -> None:
        """A what-if's first fact is supposed. The facts `before` it have been told already."""
        self.sketch = arguer.sketch
        self.position = arguer.position.copy() if is_what_if else arguer.position
        self.claims: list[str] = []
        self.reasons: list[str] = []
        self.sentences: list[str] = []
        self.cells: list[int] = []
        self._ruled_out: dict[str, tuple[int, list[str]]] = {}  # cells that lack the same numbers share a sentence
        self.arguer, self.facts = arguer, list(before)
        arguer.redraw(before)
        for fact in before:
            self._write(fact)
        for fact in facts:
            self.cells.append(fact.cell)
            self.facts.append(fact)
            if fact.sort is Sort.LINKS:
                self._links(fact)
            elif fact.sort is Sort.MARKS:
                self._marks(fact)
            elif not self.sentences:
                self._say(f"suppose that {fact.items[0] + 1} goes in {self.position.name(fact.cell)}")
            else:
                self._entry(fact.cell, fact.items[0])
            self._write(fact)
            self._before_last = self.sketch.save()
            if not arguer.draw(fact):
                break

    def summary(self) -> str:
        runs = [claim.removeprefix(_RUN) for claim in self.claims if claim.startswith(_RUN)]
        claims = [claim for claim in self.claims if not claim.startswith(_RUN)]
        return ", and ".join([*claims, _RUN + listed(runs)] if runs else claims)

    def contradiction(self) -> str:
        position, cell = self.position, self.sketch.failed_at
        drawn = self.sketch.ways(cell)[2]
        if len(drawn) > 2:
            return (
                f"the path would fork at {position.label(cell)}, joining it to {listed([*map(position.label, drawn)])}"
            )
        return self._no_route(position.number_at[cell]) if cell in position.number_at else self._no_number(cell)

    def _no_route(self, number: int) -> str:
        position = self.position
        ends = [other for other in position.anchors(number) if abs(other - number) > 1]
        for below, above in (sorted((number, end)) for end in ends):
            if (layers := route_cells(position, below, above)) is not None and not all(layers):
                length = f"{above - below} {position.unit}"
                return f"no route of {length} leads through empty cells from {below + 1} to {above + 1}"
        if len(ends) == 1 and not position.is_hidden(number + (1 if ends[0] < number else -1)):
            return f"no route is left from {min(number, *ends) + 1} to {max(number, *ends) + 1}"
        if len(ends) == 2:
            return f"no route is left from {ends[0] + 1} through {number + 1} to {ends[1] + 1}"
        return f"the path cannot get both to {number + 1} and on from it"

    def _no_number(self, cell: int) -> str:
        position, name = self.position, self.position.name(cell)
        self.sketch.undo(self._before_last)
        had = self.sketch.numbers(cell)
        if not (marked := position.allowed(cell, had)) and 0 < len(had) <= MOST_MARKS:
            return f"{name} would have to be {either(had)}, which is already ruled out there"
        numbers, ways = list(filter(position.is_hidden, marked)), position.open_neighbours(cell)
        may_end = not {0, len(position.placed) - 1}.isdisjoint(numbers)
        if not ways:
            return f"{name} is cut off from the path"
        if len(ways) == 1 and not may_end:
            return f"{name} is a dead end, with no way in or out but {position.label(ways[0])}"
        if not numbers:
            return f"no number is left for {name}" + (f", which could only be {either(marked)}" if marked else "")
        spans = list(dict.fromkeys(map(position.span, numbers)))
        route = f"route {listed(spans, 'or')}" if len(spans) <= _MOST_ROUTES_NAMED else "route"
        if len(numbers) > MOST_MARKS:
            return f"no route can pass through {name}{' or end there' * may_end}"
        return f"{name} could only be {either(numbers)}, but no {route} can pass through it{' or end there' * may_end}"

    def _write(self, fact: Fact) -> None:
        if fact.sort is Sort.ENTRY:
            self.position.write(fact.cell, fact.items)

    def _marks(self, fact: Fact) -> None:
        """What matters is what the pencil marks leave out."""
        name = self.position.name(fact.cell)
        gone = [number for number in self.sketch.numbers(fact.cell) if number not in fact.items]
        if not 0 < len(gone) < len(fact.items):
            self._say(f"{name} is already down to {either(fact.items)}")
            return
        start = f"{either(gone, 'and')} {'are' if gone[1:] else 'is'} already ruled out in "
        self._ruled_out.setdefault(start, (len(self.claims), []))[1].append(name)
        place, names = self._ruled_out[start]
        claim = start + listed(names)
        self.claims[place : place + 1] = self.reasons[place : place + 1] = [claim]
        self.sentences[place : place + 1] = [sentence(claim)]

    def _say(self, claim: str, reason: str = "", detail: str = "") -> None:
        self.claims.append(claim)
        self.reasons.append(claim + reason)
        self.sentences.append(sentence(claim + reason + detail))

    def _entry(self, cell: int, number: int) -> None:
        if len(self.sketch.places(number)) == 1:
            is_between = self.position.anchors(number) == [number - 1, number + 1]
            way = f"between {number} and {number + 2}" if is_between else f"on a route {self.position.span(number)}"
            reason = f", its only place {way}"
        else:
            reason = ", as no other number fits there"
        self._say(f"then {number + 1} goes in {self.position.name(cell)}", reason)

    def _links(self, fact: Fact) -> None:
        position, cell = self.position, fact.cell
        name, (ways, forced, _) = position.name(cell), self.sketch.ways(cell)
        self.cells += fact.items
        numbers = position.allowed(cell, self.sketch.numbers(cell)) or self.sketch.numbers(cell)
        others = listed([*map(position.label, fact.items)])
        if cell in position.number_at:
            beside = [other for other in (numbers[0] - 1, numbers[0] + 1) if position.is_hidden(other)]
            if len(beside) == len(ways) == 2:
                self._say(
                    _RUN + _through(position, cell, ways), f", as only those cells can hold {either(beside, 'and')}"
                )
            else:
                self._say(f"{numbers[0] + 1} must be joined to {others}", ", as every route from it goes that way")
        elif len(ways) == 2 and forced == ways:
            reason = f", or {'the corner ' * position.is_corner(cell)}{name} would be a dead end"
            self._say(_RUN + _through(position, cell, ways), reason, self._closed(cell, ways))
        else:
            held = (
                f"it can only be {either(numbers)}, and each"
                if len(numbers) <= MOST_MARKS
                else "every number that fits it"
            )
            self._say(f"{name} must be joined to {others}", f": {held} needs {others} as a way in or out")

    def _closed(self, cell: int, ways: Sequence[int]) -> str:
        """Why the neighbours that look open are not, and why the cell is no end of the path."""
        position = self.position
        full: list[str] = []
        unfit: list[str] = []
        for other in position.open_neighbours(cell):
            if other not in ways:
                (full if len(self.sketch.ways(other)[2]) == 2 else unfit).append(position.label(other))
        parts = [f"the path already runs through {listed(full)}"] if full else []
        parts += [f"no route of the right length joins it to {listed(unfit, 'or')}"] if unfit else []
        if ends := [end for end in (0, len(position.placed) - 1) if position.is_hidden(end)]:
            parts.append(f"it cannot be {either(ends)}, where the path ends")
        return f": {'; '.join(parts)}" if parts else ""


def _through(position: Position, cell: int, ways: Sequence[int]) -> str:
    return "-".join(map(position.label, (ways[0], cell, ways[1])))


def sentence(text: str) -> str:
    """A cell's name keeps its small letter."""
    return f"{text if text[1].isdigit() else text[0].upper() + text[1:]}."
