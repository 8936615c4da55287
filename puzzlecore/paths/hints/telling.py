"""The words for an argument. Each fact is worded on the sketch as it stood before that fact was drawn."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlecore.paths.hints.arguing import MOST_MARKS, Arguer, Fact, Sort, WhatIf
from puzzlecore.paths.hints.plain import route_cells
from puzzlecore.paths.hints.position import MOST_WORDS, Position, Step, Trace, either, in_notation, listed

_MOST_NAMED = 6
_MOST_CLAIMS = 3
_RUN = "the path must run "


def entry_step(arguer: Arguer, facts: list[Fact]) -> Step:
    """The number that `facts` place."""
    sketch, position = arguer.sketch, arguer.position
    arguer.redraw(facts)
    cell, number = min(sketch.singles(), key=lambda single: _plainness(arguer, facts, *single))
    has_one_cell = len(sketch.places(number)) == 1
    arguer.redraw(())
    rivals = [other for other in sketch.places(number) if other != cell] if has_one_cell else []
    others = [other for other in sketch.numbers(cell) if other != number]
    conclusion = f"{number + 1} goes in {position.name(cell)}"
    anchors = [position.placed[other] for other in position.anchors(number)]
    if not facts:
        why, rivals = _without_turning_back(arguer, number, cell, has_one_cell)
        return in_notation(Step("dead-end", cell, (number,), f"{conclusion}, because {why}.", [*anchors, *rivals]))
    rivals = rivals if len(rivals) <= _MOST_NAMED else []
    if has_one_cell:
        result = _why_not_elsewhere(arguer, facts, number, rivals)
    elif 0 < len(others) <= _MOST_NAMED:
        result = (
            f"that rules out {either(others, 'and')} in {position.name(cell)}, and no other number can reach that cell"
        )
    else:
        result = f"no other number then fits {position.name(cell)}"
    return _argued(arguer, facts, cell, (number,), conclusion, result, [*anchors, *rivals])


def _why_not_elsewhere(arguer: Arguer, facts: list[Fact], number: int, rivals: list[int]) -> str:
    position, sketch = arguer.position, arguer.sketch
    if len(rivals) == 1:
        arguer.redraw(facts)
        joined = sketch.ways(rivals[0])[2]
        arguer.redraw(())
        beside = [other for other in (number - 1, number + 1) if 0 <= other < len(position.placed)]
        for other in joined:
            if other not in position.number_at and not set(beside).intersection(sketch.numbers(other)):
                place = f"the only other place for {number + 1} is {position.name(rivals[0])}"
                return f"{place}, but {position.name(other)}, which is joined to it, cannot be {either(beside)}"
    where = position.names(rivals, "or") if rivals else "any other cell"
    return f"no route {position.span(number)} then fits with {number + 1} in {where}"


def marks_step(arguer: Arguer, cell: int, left: list[int], facts: list[Fact]) -> Step:
    """The pencil marks that `facts` leave in a cell."""
    arguer.redraw(())
    had = [each for each in arguer.sketch.numbers(cell) if each in arguer.position.marks.get(cell, (each,))]
    gone, name = [number for number in had if number not in left], arguer.position.name(cell)
    rest = either(gone) if len(gone) <= _MOST_NAMED else "any other number"
    result = f"no route then fits with {rest} in {name}"
    return _argued(arguer, facts, cell, left, f"{name} can only be {either(left)}", result, [])


def what_if_step(arguer: Arguer, what_if: WhatIf) -> Step:
    sketch, position, (cell, number, facts) = arguer.sketch, arguer.position, what_if
    name, supposed = position.name(cell), Fact(Sort.ENTRY, cell, (number,))
    arguer.redraw(arguer.marks)
    left = [other for other in sketch.numbers(cell) if other != number]
    places = [other for other in sketch.places(number) if other != cell]
    story = _Story(arguer, [supposed, *facts], is_what_if=True)
    broken, trouble = sketch.failed_at, story.contradiction()
    lead = "leads, step by step, to a contradiction:" if facts else "fails at once:"
    if len(places) == 1 and len(left) > 1:
        target, numbers = places[0], [number]
        conclusion = f"{number + 1} goes in {position.name(target)}"
        message = f"{conclusion}, because its only other place, {name}, {lead} {trouble}."
    elif len(left) == 1:
        target, numbers, conclusion = cell, left, f"{left[0] + 1} goes in {name}"
        message = f"{conclusion}, because the only other number that fits there, {number + 1}, {lead} {trouble}."
    else:
        target, numbers, conclusion = cell, left, f"{name} is not {number + 1}"
        message = f"{conclusion}, because {number + 1} there {lead} {trouble}. That leaves {either(left)}."
    steps = [*story.sentences, f"Now {trouble}.", f"So {conclusion}."] if facts else []
    because = [each for each in dict.fromkeys([*story.cells, broken]) if each != target]
    return in_notation(Step("trial", target, numbers, message, because, steps, _trace([supposed, *facts], broken)))


def rivals_step(arguer: Arguer, cell: int, what_ifs: list[WhatIf]) -> Step:
    """A number goes in `cell` because each of its other places fails."""
    position, number = arguer.position, what_ifs[0].number
    rivals, conclusion = [each.cell for each in what_ifs], f"{number + 1} goes in {position.name(cell)}"
    steps = []
    for rival, _, facts in what_ifs:
        story = _Story(arguer, [Fact(Sort.ENTRY, rival, (number,)), *facts], is_what_if=True)
        steps += [*story.sentences, f"Now {story.contradiction()}, so {position.name(rival)} is not {number + 1}."]
    places = position.names(rivals, "or")
    message = f"{conclusion}, because in {places} it leads to a contradiction, and no other cell fits."
    return Step("trial", cell, (number,), message, rivals, [*steps, f"So {conclusion}."], Trace())


def _argued(
    arguer: Arguer, facts: list[Fact], cell: int, numbers: Sequence[int], conclusion: str, result: str, seen: list[int]
) -> Step:
    """The fullest message that is short enough. The steps are given unless it says everything."""
    story = _Story(arguer, facts)
    links = sum(fact.sort is Sort.LINKS for fact in facts)
    causes = ["the pencil marks"] * (links < len(facts)) + ["the links that the path must take"] * bool(links)
    grounds = [*story.reasons] if len(facts) == 1 else [story.summary()] if len(facts) <= _MOST_CLAIMS else []
    messages = (f"{conclusion}, because {each}. {_sentence(result)}" for each in grounds)
    shortest = f"{conclusion}, because {listed(causes)} leave no other way."
    message = next((each for each in messages if len(each.split()) <= MOST_WORDS), shortest)
    is_whole = message != shortest and (not links or story.sentences == [_sentence(story.reasons[0])])
    steps = [] if is_whole else [*story.sentences, _sentence(result), f"So {conclusion}."]
    because = [each for each in dict.fromkeys([*seen, *story.cells]) if each != cell]
    technique = "dead-end" if links else "pencil-marks"
    return in_notation(Step(technique, cell, numbers, message, because, steps, _trace(facts)))


def _trace(facts: list[Fact], broken: int | None = None) -> Trace:
    links = tuple((fact.cell, other) for fact in facts if fact.sort is Sort.LINKS for other in fact.items)
    return Trace(links, tuple((fact.cell, fact.items[0]) for fact in facts if fact.sort is Sort.ENTRY), broken)


class _Story:
    """For each fact: what it claims, the claim with its reason, and a sentence that leaves nothing out."""

    def __init__(self, arguer: Arguer, facts: list[Fact], is_what_if: bool = False) -> None:
        self.sketch = arguer.sketch
        self.position = arguer.position.copy() if is_what_if else arguer.position
        self.claims: list[str] = []
        self.reasons: list[str] = []
        self.sentences: list[str] = []
        self.cells: list[int] = []
        self.arguer, self.facts = arguer, facts
        arguer.redraw(())
        for fact in facts:
            self.cells.append(fact.cell)
            name = self.position.name(fact.cell)
            if fact.sort is Sort.LINKS:
                self._links(fact)
            elif fact.sort is Sort.MARKS:
                self._say(f"{name} is already down to {either(fact.items)}")
            elif not self.sentences:
                self._say(f"suppose that {fact.items[0] + 1} goes in {name}")
            else:
                self._entry(fact.cell, fact.items[0])
            if fact.sort is Sort.ENTRY:
                self.position.write(fact.cell, fact.items)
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
        if cell in position.number_at:
            number = position.number_at[cell]
            ends = [other for other in position.anchors(number) if abs(other - number) > 1]
            if len(ends) == 1 and not position.is_hidden(number + (1 if ends[0] < number else -1)):
                return f"no route is left from {min(number, *ends) + 1} to {max(number, *ends) + 1}"
            if len(ends) == 2:
                return f"no route is left from {ends[0] + 1} through {number + 1} to {ends[1] + 1}"
            return f"the path cannot get both to {number + 1} and on from it"
        self.arguer.redraw(self.facts[:-1])
        numbers = self.sketch.numbers(cell)
        if len(numbers) > MOST_MARKS:
            return f"no route can pass through {position.name(cell)}"
        return f"{position.name(cell)} can only be {either(numbers)}, and no route through it is left"

    def _say(self, claim: str, reason: str = "", detail: str = "") -> None:
        self.claims.append(claim)
        self.reasons.append(claim + reason)
        self.sentences.append(_sentence(claim + reason + detail))

    def _entry(self, cell: int, number: int) -> None:
        if len(self.sketch.places(number)) == 1:
            reason = f", its only place on a route {self.position.span(number)}"
        else:
            reason = ", as no other number fits there"
        self._say(f"then {number + 1} goes in {self.position.name(cell)}", reason)

    def _links(self, fact: Fact) -> None:
        position, cell = self.position, fact.cell
        name, (ways, forced, _) = position.name(cell), self.sketch.ways(cell)
        self.cells += fact.items
        numbers, others = self.sketch.numbers(cell), listed([*map(position.label, fact.items)])
        if cell in position.number_at:
            beside = [other for other in (numbers[0] - 1, numbers[0] + 1) if position.is_hidden(other)]
            if len(beside) == len(ways) == 2:
                self._say(
                    _RUN + _through(position, cell, ways), f", as only those cells can hold {either(beside, 'and')}"
                )
            else:
                self._say(f"{numbers[0] + 1} must be joined to {others}", ", as every route from it goes that way")
        elif len(ways) == 2 and forced == ways:
            reason = f", or {'the corner ' * _is_corner(position, cell)}{name} would be a dead end"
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
        for other in sorted(position.neighbours[cell].difference(ways)):
            number = position.number_at.get(other)
            if number is None or position.is_hidden(number - 1) or position.is_hidden(number + 1):
                (full if len(self.sketch.ways(other)[2]) == 2 else unfit).append(position.label(other))
        parts = [f"the path already runs through {listed(full)}"] if full else []
        parts += [f"no route of the right length joins it to {listed(unfit, 'or')}"] if unfit else []
        if ends := [end for end in (0, len(position.placed) - 1) if position.is_hidden(end)]:
            parts.append(f"it cannot be {either(ends)}, where the path ends")
        return f": {'; '.join(parts)}" if parts else ""


def _plainness(arguer: Arguer, facts: list[Fact], cell: int, number: int) -> tuple[bool, int, bool, int]:
    """Best is a number in the cell last spoken of, and near to a placed one."""
    steps = min((abs(other - number) for other in arguer.position.anchors(number)), default=0)
    return bool(facts) and cell != facts[-1].cell, steps, len(arguer.sketch.places(number)) > 1, number


def _through(position: Position, cell: int, ways: Sequence[int]) -> str:
    return "-".join(map(position.label, (ways[0], cell, ways[1])))


def _without_turning_back(arguer: Arguer, number: int, cell: int, has_one_cell: bool) -> tuple[str, list[int]]:
    """The reason, and the cells that it names, where no link need be drawn."""
    position = arguer.position
    if not has_one_cell:
        what = "corner" if _is_corner(position, cell) else "cell"
        return (
            (
                f"the path must enter that {what} from one neighbour and leave by another. Only the route "
                f"{position.span(number)} can, and only with {number + 1} there; any other would run into a dead end"
            )
            if 0 < number < len(position.placed) - 1
            else f"that {what} is a dead end: no route can pass through it, and only {number + 1} can end one there",
            [],
        )
    anchors = position.anchors(number)
    layers = route_cells(position, *anchors) if len(anchors) == 2 else None
    rivals = sorted(layers[number - anchors[0] - 1] - {cell}) if layers else []
    rivals = rivals if len(rivals) <= _MOST_NAMED else []
    where = f"in {position.names(rivals, 'or')}" if rivals else "anywhere else"
    return f"with {number + 1} {where}, the route {position.span(number)} would have to use a cell twice", rivals


def _is_corner(position: Position, cell: int) -> bool:
    row, col = position.board.cell(cell)
    return row in (0, position.board.height - 1) and col in (0, position.board.width - 1)


def _sentence(text: str) -> str:
    """A cell's name keeps its small letter."""
    return f"{text if text[1].isdigit() else text[0].upper() + text[1:]}."
