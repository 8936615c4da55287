"""From statements to the kernel's model. A fact is its own literal."""

from __future__ import annotations

from itertools import chain, permutations
from typing import Any

from puzzlecore._native.logic import Model
from puzzlecore.core.errors import unknown_name
from puzzlecore.logic.engine.encoding import DIRECT, OBVIOUS, PATTERN, Rule, Wording
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.language.board import RulesError
from puzzlecore.logic.language.bridges import Network
from puzzlecore.logic.language.clues import CellClues
from puzzlecore.logic.language.frame import Frame, Stated
from puzzlecore.logic.language.lines import INSIDE_AND_OUTSIDE, BoundEdges
from puzzlecore.logic.readers import bridges, diagrams, wording

_LONGEST_ORDERED = 12
_ORDERS = Wording(
    PATTERN, "line orders", "few orders of its line let {place} see exactly {n}", "{place} could not see exactly {n}"
)
_FORK = Wording(OBVIOUS, "no fork", "the loop already passes through {place}", "the loop would fork at {place}")
_END = Wording(OBVIOUS, "no loose end", "the loop cannot end at {place}", "the loop would end at {place}")
_ONE_LOOP = Wording(
    DIRECT,
    "one loop",
    "there is only one loop",
    "a loop would close and leave other lines out",
)
_SOME_LOOP = Wording(DIRECT, "one loop", "there has to be a loop", "there would be no loop")
_INSIDE = Wording(
    PATTERN,
    INSIDE_AND_OUTSIDE,
    "crossing the loop always leads from outside to inside or back",
    "some cell would be both inside the loop and outside it",
)


class Compiled:
    """A model, with the rule that each name stands for and the helpers that it has."""

    __slots__ = ("confinements", "helpers", "model", "rules", "switches")

    def __init__(self, before: Compiled | None = None) -> None:
        self.model: Model = before.model.copy() if before else Model()
        self.rules: dict[str, Rule] = before.rules.copy() if before else {}
        self.helpers: list[said.Helpers] = before.helpers if before else []
        self.confinements: list[said.Confine] = before.confinements if before else []
        self.switches = range(0)

    def add(self, stated: Stated, switched: str = "") -> None:
        """The groups of the rule named `switched` hold only while their switches are assumed."""
        for helpers in stated.helpers:
            self.model.variables(len(helpers.facts), answer=False, marks=0)
            self.helpers = [*self.helpers, helpers]
        for statement in stated.statements:
            switches = None
            if switched and statement.name == switched:
                assert statement.groups is not None
                switches = self.switches = self.model.switches(len(statement.groups))
            try:
                _ADDERS[type(statement)](self, statement, switches)
            except (TypeError, ValueError) as error:
                if type(error) not in (TypeError, ValueError):
                    raise
                raise RulesError(f"rule {statement.name!r}: {error}") from error

    def rule(self, statement: said.Statement) -> Rule:
        at_most, at_least, pattern = wording.wordings(statement)
        last = self.rules.get(statement.name)
        # Statements that read alike wherever they apply are one rule, however many a kind makes.
        if last and last.at_most == at_most == at_least and "{" not in at_most.reason + at_most.breach:
            return last
        rule = self.rules[statement.name] = Rule(at_most, at_least, pattern, statement)
        return rule

    def _count(self, count: said.Count, switches: range | None) -> None:
        least = _bounds(count.least)
        most = least if count.most is count.least else _bounds(count.most)
        if count.weights is None:
            self.model.count(self.rule(count), count.facts, least, most, switches or count.when)
        else:
            self.model.sums(self.rule(count), count.facts, count.weights, least, most, switches or count.when)

    def _even(self, even: said.Even, _: object) -> None:
        self.model.even(self.rule(even), even.facts)

    def _given(self, given: said.Given, _: object) -> None:
        self.model.give(chain.from_iterable(given.facts))

    def _one_value(self, one: said.OneValue, _: object) -> None:
        facts = range(one.layer.first, one.layer.first + one.layer.variables[0].number)
        cells = [facts[at : at + one.layer.width] for at in range(0, len(facts), one.layer.width)]
        self.model.exactly(self.rule(one), cells, 1)

    def _different(self, different: said.Different, _: object) -> None:
        if (layer := different.layer).is_wide:
            self.model.different(self.rule(different), different.groups.numbers, layer.first, layer.width)
            return
        terms = [term.facts.__getitem__ for term in layer.terms()]
        groups = (map(fact, group) for group in different.groups.numbers for fact in terms)
        least = [len(group) == len(terms) for group in different.groups.numbers for _ in terms]
        self.model.count(self.rule(different), groups, least, 1)

    def _alike(self, alike: said.Alike, _: object) -> None:
        terms = [term.facts for term in alike.layer.terms()[: alike.layer.width]]
        pairs = [(facts[group[0]], facts[at]) for group in alike.groups.numbers for at in group[1:] for facts in terms]
        self.model.even(self.rule(alike), pairs)

    def _different_lines(self, lines: said.DifferentLines, _: object) -> None:
        self.model.distinct(self.rule(lines), lines.layer.terms()[0].over(lines.groups))

    def _runs(self, runs: said.Runs, _: object) -> None:
        layer, windows, rule = runs.layer, runs.groups.windows(runs.most + 1), self.rule(runs)
        if runs.token is None and not layer.is_wide:
            self.model.count(rule, layer.terms()[0].over(windows), 1, runs.most)
            return
        for term in layer.terms() if runs.token is None else [layer[runs.token]]:
            self.model.count(rule, term.over(windows), 0, runs.most)

    def _skyline(self, skyline: said.Skyline, switches: range | None) -> None:
        layer, groups = skyline.layer, skyline.groups
        every = range(layer.first, layer.first + layer.variables[0].number)
        if (lines := groups.facts.get(every)) is None:
            heights = range(layer.width)
            lines = [[every[at * layer.width + height] for at in line for height in heights] for line in groups.numbers]
            groups.facts[every] = lines
        seen = [number or 0 for number in skyline.seen]
        self.model.sights(self.rule(skyline), lines, seen, switches)
        if layer.width <= _LONGEST_ORDERED:
            self.model.sights(Rule(_ORDERS, statement=skyline), lines, seen, switches, ordered=True)

    def _one_loop(self, loop: said.OneLoop, _: object) -> None:
        layer, model, ends = loop.layer, self.model, loop.layer.ends()
        at_points: list[list[int]] = [[] for _ in range(1 + max(map(max, ends), default=0))]
        for line, points in zip(layer.on.facts, ends, strict=True):
            for point in points:
                at_points[point].append(line)
        whole = Rule(_ONE_LOOP, _SOME_LOOP, pattern="early loop", statement=loop)
        model.count(Rule(_FORK, pattern="corner pattern", statement=loop), at_points, 0, 2)
        model.even(Rule(_END, pattern="corner pattern", statement=loop), at_points)
        model.even(Rule(_INSIDE, statement=loop), layer.inside_and_outside)
        model.count(whole, [layer.on.facts], 1, len(ends))
        model.loop(whole, layer.on.facts, ends)

    def _walk(self, walk: said.Walk, switches: range | None) -> None:
        diagrams.add_walk(self.model, self.rule(walk), walk, switches)

    def _connected(self, connected: said.Connected, _: object) -> None:
        self.model.connected(self.rule(connected), connected.term.facts, connected.term.touching())

    def _islands(self, islands: said.Islands, _: object) -> None:
        term, clues = islands.term, islands.sizes
        sizes = [clues[cell] or -1 if cell in clues else 0 for cell in term.space.places]
        self.model.give(term[cell] for cell in clues)
        steps = [Rule(step, pattern="island pattern", statement=islands) for step in wording.ISLAND_STEPS]
        self.model.islands(self.rule(islands), term.facts, term.touching(), sizes, steps)

    def _figures(self, figures: said.Figures, _: object) -> None:
        self.model.figures(self.rule(figures), figures.figures, figures.facts, figures.clues)

    def _stated_by_helpers(self, paired: said.Paired, _: object) -> None:
        """See frame.Stated."""

    def _confine(self, confine: said.Confine, _: object) -> None:
        for name in confine.names:
            if name not in self.rules:
                raise RulesError(f"confine: {unknown_name('earlier rule', name, self.rules)}")
        for inner, outer in permutations(confine.names, 2):
            self.model.confine(self.rules[inner], self.rules[outer])
        self.confinements = [*self.confinements, confine]


_ADDERS: dict[type, Any] = {
    said.Count: Compiled._count,
    said.Even: Compiled._even,
    said.Given: Compiled._given,
    said.OneValue: Compiled._one_value,
    said.Different: Compiled._different,
    said.Alike: Compiled._alike,
    said.DifferentLines: Compiled._different_lines,
    said.Runs: Compiled._runs,
    said.Skyline: Compiled._skyline,
    said.OneLoop: Compiled._one_loop,
    said.Walk: Compiled._walk,
    said.Connected: Compiled._connected,
    said.Islands: Compiled._islands,
    said.Paired: Compiled._stated_by_helpers,
    said.Figures: Compiled._figures,
    said.Confine: Compiled._confine,
    Network: lambda compiled, network, _: bridges.add_network(compiled.model, network),
}


def _bounds(bound: said.Bound) -> Any:
    if isinstance(bound, int):
        return bound
    if isinstance(bound, CellClues) and bound.blank is not None:
        return list(bound)
    return [-1 if each is None else each for each in bound]


def shape_of(frame: Frame) -> Compiled:
    """The layers and the shape rules, compiled once: on a small board that costs more than a search."""
    shape: Compiled = frame.compiled or compile_shape(frame)
    frame.compiled = shape
    return shape


def compile_shape(frame: Frame, *, is_for_drafts: bool = False) -> Compiled:
    """A search leaves lines out until it needs them, but a random answer should wander over the board."""
    compiled = Compiled()
    for run in chain.from_iterable(layer.variables for layer in frame.with_facts):
        compiled.model.variables(
            run.number, answer=run.is_answer, marks=run.marks, likely=run.is_likely or is_for_drafts
        )
    compiled.add(frame.shape)
    looped = [statement.layer for statement in frame.shape.statements if isinstance(statement, said.OneLoop)]
    for layer in frame.with_facts:
        if isinstance(layer, BoundEdges) and layer not in looped:
            compiled.model.even(Rule(_INSIDE), layer.inside_and_outside)
    return compiled
