"""An automaton unrolled along a line of cells, as the kernel and the page take it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from puzzlecore._native.logic import STRETCH_METHODS, SUM_METHODS, Diagram, Model
from puzzlecore.core.errors import unknown_name
from puzzlecore.logic.engine.encoding import Rule
from puzzlecore.logic.language import machines
from puzzlecore.logic.language.board import RulesError
from puzzlecore.logic.language.statements import Step, Walk

Arc: TypeAlias = tuple[int, int, int]  # from a state, by the value at this place among the layer's, to a state
_MOST_ARCS = 1 << 21
_LONGEST_LINE, _MOST_DIGITS = 256, 9  # that the propagators for run lengths and for sums take


def add_walk(model: Model, rule: Rule, walk: Walk, switches: range | None) -> None:
    """Run lengths and sums of different digits have propagators of their own, and need no diagram."""
    layer, groups = walk.layer, walk.groups.numbers
    starts: Sequence[Any] = walk.starts
    if walk.step is machines.follow_stretches and max(map(len, groups), default=0) <= _LONGEST_LINE:
        term = layer[next((start[0] for start in starts if start), layer.values[0])]
        lengths = [start and start[1] for start in starts]
        model.stretches(rule, term.over(walk.groups), lengths, _method(walk, STRETCH_METHODS), switches)
    elif walk.step is machines.add_different and layer.width <= _MOST_DIGITS:
        totals = [start and start[0] for start in starts]
        model.digit_sums(rule, groups, layer.first, layer.width, totals, _method(walk, SUM_METHODS), switches)
    elif walk.by:
        raise RulesError(f"by= is for lines of up to {_LONGEST_LINE} cells, and sums of different digits up to 9")
    else:
        terms = [term.facts for term in layer.terms()]
        options = [[facts[at] for at in group for facts in terms] for group in groups]
        each = [
            None if start is None else _diagram(walk.step, start, walk.accept, layer.values, len(group))
            for start, group in zip(starts, groups, strict=True)
        ]
        model.diagrams(rule, options, len(terms), each, switches)


def _method(walk: Walk, known: Sequence[str]) -> str:
    if walk.by not in known:
        raise RulesError(unknown_name("short cut", walk.by, known[1:]))
    return walk.by


@lru_cache(maxsize=2048)
def _diagram(step: Step, start: Any, *rest: Any) -> Diagram:
    if step is machines.make_target:
        from puzzlecore._native.latin import target_layers  # only Calcudoku pays for loading it

        goals, side, seen, _ = start
        if (layers := target_layers(goals, side, seen, _MOST_ARCS)) is not None:
            return Diagram(layers)
    return Diagram(unrolled(step, start, *rest))


def unrolled(
    step: Step, start: Hashable, accept: Callable[[Any], bool], values: Sequence[object], length: int
) -> list[list[Arc]]:
    """For each cell, the arcs that lie on some accepted walk. States are numbered afresh after each cell."""
    if step is machines.follow_stretches and isinstance(start, tuple):
        return _stretches(values.index(start[0]), start[1], len(values), length)
    states, layers, room = {start: 0}, [], _MOST_ARCS
    for _ in range(length):
        before, states = states, {}
        steps = (
            (at, option, step(state, value)) for state, at in before.items() for option, value in enumerate(values)
        )
        layers.append([(at, option, states.setdefault(to, len(states))) for at, option, to in steps if to is not None])
        if (room := room - len(layers[-1])) < 0:
            raise RulesError(f"an automaton takes over {_MOST_ARCS:,} steps along {length} cells; give it fewer states")
    alive = dict.fromkeys((at for state, at in states.items() if accept(state)), 0)
    for arcs in reversed(layers):
        after, alive = alive, {}
        arcs[:] = [(alive.setdefault(at, len(alive)), option, after[to]) for at, option, to in arcs if to in after]
    return layers


def _stretches(wanted: int, lengths: Sequence[int], options: int, length: int) -> list[list[Arc]]:
    """The same for run lengths, without a search: a state is how much of the tightest fit has been laid down."""
    is_run = [laid < run for run in lengths for laid in range(run + 1)][:-1]
    whole, others = len(is_run), [option for option in range(options) if option != wanted]
    slack = length - whole
    if slack < 0:
        return [[] for _ in range(length)]
    arcs: list[Arc] = []
    firsts = [0]
    for state in range(whole + 1):
        if state in (0, whole) or not is_run[state - 1]:
            arcs += [(state, option, state) for option in others]
        firsts.append(len(arcs))  # a state with no slack left may only move on
        if state < whole:
            arcs += [(state, option, state + 1) for option in ([wanted] if is_run[state] else others)]
        firsts.append(len(arcs))
    layers = []
    for at in range(length):
        low, next_low = max(0, at - slack), max(0, at + 1 - slack)
        window = arcs[firsts[2 * low + next_low - low] : firsts[2 * min(at, whole) + 2]]
        layers.append([(state - low, option, to - next_low) for state, option, to in window])
    return layers
