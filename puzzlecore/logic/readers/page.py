"""Statements as the checks that a page makes after every move."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, singledispatchmethod
from itertools import chain
from typing import Any

from puzzlecore.core import play
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.logic.geometry import connected_parts
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.language.board import RulesError
from puzzlecore.logic.language.bridges import BoundBridges
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.frame import Frame
from puzzlecore.logic.language.lines import BoundEdges, BoundLines, BoundLinks
from puzzlecore.logic.language.regions import HOLE
from puzzlecore.logic.language.terms import Term
from puzzlecore.logic.readers import wording
from puzzlecore.logic.readers.diagrams import unrolled
from puzzlecore.logic.readers.marks import CellMarks, bridge_slot, line_slot


class PageRules:
    def __init__(self, frame: Frame, start: Grid, marks: CellMarks) -> None:
        self._frame, self._start, self._marks = frame, start, marks
        self._term = cache(self._term_of)

    def rules(self, statements: Iterable[said.Statement]) -> list[play.Rule]:
        stated = [statement for statement in statements if not statement.is_implied]
        rules: list[play.Rule] = [
            play.Count(f"{cell_name(cell).capitalize()} must keep what is given.", [(play.slot(cell), values)], 1, 1)
            for cell, values in self._marks.partly_given()
        ]
        for statement in stated:
            if isinstance(statement, said.OnValues) and self._marks.layers[1:]:
                rules.append(play.OfPart("", self._marks.layers.index(statement.layer), list(self._rules(statement))))
            else:
                rules += self._rules(statement)
        if not any(isinstance(statement, said.OneLoop) for statement in stated):
            rules += (rule for layer in self._frame.bound if isinstance(layer, BoundEdges) for rule in _closed(layer))
        return rules

    def _term_of(self, fact: int) -> play.Term:
        """A fact's slot, and the marks there that make it true."""
        layer = self._frame.layer_of(fact)
        if isinstance(layer, BoundChoice):
            return play.slot(layer.cells(fact)[0]), self._marks.making_true(layer, fact)
        if isinstance(layer, BoundBridges):
            return bridge_slot(layer, fact), (play.ON if fact > 0 else play.OFF,)
        if not isinstance(layer, BoundLines):
            raise RulesError("a rule uses helpers, which an answer does not show; mark it .implied()")
        return line_slot(layer, fact), (play.ON if fact > 0 else play.OFF,)

    def _everywhere(self, term: Term) -> tuple[Sequence[play.Slot], Sequence[str]]:
        """A term's slots, and the marks that make it true in any of them."""
        terms = list(map(self._term, term.facts))
        return [slot for slot, _ in terms], list(dict.fromkeys(value for _, values in terms for value in values))

    def _region_cells(self) -> list[tuple[int, int]]:
        return [(row, col) for row, col in self._frame.board.cells if self._start[row][col] != HOLE]

    def _text(self, statement: said.Statement, index: int, facts: Sequence[int] = (), **blanks: Any) -> str:
        """`sentence` among the blanks replaces the default one, but never the statement's own."""

        def cells() -> Sequence[Any]:
            if isinstance(statement, said.OnValues):
                return statement.groups[index]
            return [cell for fact in facts if (layer := self._frame.layer_of(fact)) for cell in layer.cells(fact)]

        blanks["place"] = wording.place_of(statement, index, cells, blanks.get("n", 0))
        sentence = blanks.pop("sentence", None)
        if sentence is None or "page" in statement.words:
            sentence = wording.word(statement, "page")
        text = wording.filled(statement, sentence, blanks)
        return text[:1].upper() + text[1:]

    def _clue(self, statement: said.Statement, index: int) -> play.Slot | None:
        anchor = statement.groups and statement.groups.anchor(index)
        return play.slot(anchor) if anchor else None

    @singledispatchmethod
    def _rules(self, statement: said.Statement) -> Iterator[play.Rule]:
        raise NotImplementedError(type(statement))

    @_rules.register
    def _(self, count: said.Count) -> Iterator[play.Rule]:
        for index, facts in enumerate(count.facts):
            if not (bounds := count.bounds(index)):
                continue
            blanks = wording.about_facts(self._frame, facts, *bounds, bounds[1])
            terms, clue = list(map(self._term, facts)), self._clue(count, index)
            if not count.when and not count.weights:
                yield play.Count(self._text(count, index, facts, **blanks), terms, *bounds, clue=clue)
                continue
            weights, when = count.weights[index] if count.weights else None, count.when[index] if count.when else 0
            sentence = "{place} must have {range}"
            if weights is not None:
                sentence, blanks["range"] = "{place} must add up to {range}", _range(*bounds, sum(weights))
            if layer := when and self._frame.layer_of(when):
                holds, state = layer.state(when)
                subject = "it" if clue == self._term(when)[0] else layer.subject([when])
                blanks["condition"] = f"{subject} is {'' if holds else 'not '}{state}"
                sentence += " when {condition}"
            text = self._text(count, index, facts, sentence=f"{sentence}.", **blanks)
            yield play.Total(text, terms, *bounds, weights, self._term(when) if when else None, clue=clue)

    @_rules.register
    def _(self, even: said.Even) -> Iterator[play.Rule]:
        for index, facts in enumerate(even.facts):
            text = self._text(even, index, facts, **wording.about_facts(self._frame, facts, 0, 0, 0))
            yield play.Even(text, list(map(self._term, facts)), clue=self._clue(even, index))

    @_rules.register
    def _(self, given: said.Given) -> Iterator[play.Rule]:
        for index, facts in enumerate(given.facts):
            barred: dict[play.Slot, list[str]] = {}
            for slot, values in (self._term(-fact) for fact in facts):
                barred.setdefault(slot, []).extend(values)
            yield play.Count(self._text(given, index, facts), list(barred.items()), 0, 0)

    @_rules.register
    def _(self, different: said.Different) -> Iterator[play.Rule]:
        for index, cells in enumerate(different.groups):
            rooms = (cell for cell in cells if not self._marks.fixture(different.layer, cell))
            yield play.Distinct(self._text(different, index), play.slots(rooms))

    @_rules.register
    def _(self, alike: said.Alike) -> Iterator[play.Rule]:
        return (play.Alike(self._text(alike, at), play.slots(cells)) for at, cells in enumerate(alike.groups))

    @_rules.register
    def _(self, lines: said.DifferentLines) -> Iterator[play.Rule]:
        yield play.DistinctLines(self._text(lines, 0), list(map(play.slots, lines.groups)))

    @_rules.register
    def _(self, runs: said.Runs) -> Iterator[play.Rule]:
        for index, cells in enumerate(runs.groups):
            text = self._text(runs, index, n=runs.most)
            if runs.token is None:
                yield play.ShortRuns(text, play.slots(cells), runs.most)
            for first in range(len(cells) - runs.most) if runs.token else ():
                yield play.Count.of(
                    text, play.slots(cells[first : first + runs.most + 1]), str(runs.token), 0, runs.most
                )

    @_rules.register
    def _(self, skyline: said.Skyline) -> Iterator[play.Rule]:
        for index, (cells, seen) in enumerate(zip(skyline.groups, skyline.seen, strict=True)):
            if seen:
                text = self._text(skyline, index, n=wording.Number(seen))
                yield play.Skyline(text, play.slots(cells), seen, clue=self._clue(skyline, index))

    @_rules.register
    def _(self, walk: said.Walk) -> Iterator[play.Rule]:
        diagrams: dict[tuple[tuple[int, ...], ...], int] = {}
        known: dict[tuple[Hashable, int], int] = {}
        walks = []
        for index, (cells, start) in enumerate(zip(walk.groups, walk.starts, strict=True)):
            if start is None:
                continue
            text = self._text(walk, index, (), **wording.about_walk(walk, index))
            if not cells and not walk.accept(start):
                yield play.Count(text, (), 1, 1)
            if (key := (start, len(cells))) not in known:
                steps = unrolled(walk.step, start, walk.accept, walk.layer.values, len(cells))
                known[key] = diagrams.setdefault(tuple(tuple(chain(*arcs)) for arcs in steps), len(diagrams))
            walks.append((text, play.slots(cells), self._clue(walk, index), known[key]))
        yield play.Walks("", walk.layer.tokens, list(diagrams), walks)

    @_rules.register
    def _(self, connected: said.Connected) -> Iterator[play.Rule]:
        term = connected.term
        if term.facts:
            text = self._text(connected, 0, (), **wording.about_term(term))
            if isinstance(term.layer, BoundBridges):
                yield play.Network(text, {self._term(span.one)[0]: play.slots(span[:2]) for span in term.space.places})
            else:
                yield play.Connected(text, *self._everywhere(term), term.space.noun)

    @_rules.register
    def _(self, islands: said.Islands) -> Iterator[play.Rule]:
        text = self._text(islands, 0, (), **wording.about_term(islands.term))
        sizes = {play.slot(cell): size for cell, size in islands.sizes.items()}
        yield play.Islands(text, *self._everywhere(islands.term), sizes)

    @_rules.register
    def _(self, paired: said.Paired) -> Iterator[play.Rule]:
        text = _sentence(paired, **wording.about_term(paired.term))
        anchors = [(self._clue(paired, index), play.slots(cells)) for index, cells in enumerate(paired.groups)]
        yield play.Paired(text, *self._everywhere(paired.term), anchors)

    @_rules.register
    def _(self, loop: said.OneLoop) -> Iterator[play.Rule]:
        sort = play.OneLinkLoop if isinstance(loop.layer, BoundLinks) else play.OneLoop
        yield sort(_sentence(loop) or "There may be only one loop.")

    @_rules.register
    def _(self, turns: said.HalfTurns) -> Iterator[play.Rule]:
        cells, centres = play.slots(self._region_cells()), play.slots((y / 2, x / 2) for y, x in turns.centres)
        text = _sentence(turns) or "A region must look the same after a half turn about its circle."
        yield play.HalfTurnRegions(text, cells, centres)

    @_rules.register
    def _(self, pieces: said.Pieces) -> Iterator[play.Rule]:
        places = {cell: place for place, cell in enumerate(self._region_cells())}
        shapes = sorted({tuple(sorted(set(cells))) for cells in pieces.groups if cells and places.keys() >= set(cells)})
        for cells in shapes:
            if connected_parts(cells)[1:]:
                raise PuzzleError(
                    f"this puzzle cannot be played on a page, where regions are drawn by their borders: rule "
                    f"{pieces.name!r} allows one at {cell_name(cells[0])} that is in several parts"
                )
        listed = [[places[cell] for cell in cells] for cells in shapes]
        yield play.ListedRegions(_sentence(pieces), play.slots(places), listed)


def _sentence(statement: said.Statement, **blanks: object) -> str:
    """For a statement that the page takes as a whole, and so has no one place."""
    text = wording.filled(statement, wording.word(statement, "page"), blanks)
    return text[:1].upper() + text[1:]


def _range(least: int, most: int, whole: int) -> str:
    if least == most:
        return str(least)
    return f"at most {most}" if not least else f"at least {least}" if most >= whole else f"between {least} and {most}"


def _closed(layer: BoundEdges) -> Iterator[play.Rule]:
    """An answer on edges is its cells' insides and outsides, so its lines close even where no rule says so."""
    at_corners: dict[int, list[play.Term]] = {}
    for fact, corners in zip(layer.on.facts, layer.ends(), strict=True):
        for corner in corners:
            at_corners.setdefault(corner, []).append((line_slot(layer, fact), (play.ON,)))
    return (play.Even("A line may not have a loose end.", terms) for terms in at_corners.values())
