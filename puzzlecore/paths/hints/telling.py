"""An argument as a hint: its conclusion, a short reason, and the steps where that is not all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlecore.paths.hints.arguing import MOST_MARKS, Arguer, Fact, Sort
from puzzlecore.paths.hints.position import MOST_WORDS, Position, Step, Trace, either, in_notation, listed
from puzzlecore.paths.hints.story import Story, sentence
from puzzlecore.paths.hints.supposing import Lesson, WhatIf

_MOST_NAMED = 6
_MOST_CLAIMS = 3


def entry_step(arguer: Arguer, facts: list[Fact]) -> Step:
    """The number that `facts` place."""
    sketch, position = arguer.sketch, arguer.position
    arguer.redraw(facts)
    cell, number = min(sketch.singles(), key=lambda single: _plainness(arguer, facts, *single))
    has_one_cell = len(sketch.places(number)) == 1
    arguer.redraw(())
    rivals = [other for other in sketch.places(number) if other != cell] if has_one_cell else []
    others = [other for other in position.allowed(cell, sketch.numbers(cell)) if other != number]
    conclusion = f"{number + 1} goes in {position.name(cell)}"
    anchors = [position.placed[other] for other in position.anchors(number)]
    if not facts:
        why, rivals = _without_turning_back(arguer, number, cell, has_one_cell)
        return in_notation(Step("dead-end", cell, (number,), f"{conclusion}, because {why}.", [*anchors, *rivals]))
    if has_one_cell:
        rivals = [other for other in rivals if position.allowed(other, (number,))]
        results = _why_not_elsewhere(arguer, facts, number, rivals)
    elif 0 < len(others) <= _MOST_NAMED:
        name = position.name(cell)
        results = [f"that rules out {either(others, 'and')} in {name}, and no other number can reach that cell"]
    else:
        results = [f"no other number then fits {position.name(cell)}"]
    seen = [*anchors, *rivals] if len(rivals) <= _MOST_NAMED else anchors
    return _argued(arguer, facts, cell, (number,), conclusion, results, seen)


def _why_not_elsewhere(arguer: Arguer, facts: list[Fact], number: int, rivals: list[int]) -> list[str]:
    """In few words, and before that in more if links are plainly in the way."""
    position = arguer.position
    if not rivals:
        return [f"that leaves {number + 1} no other place on a route {position.span(number)}"]
    where = position.names(rivals, "or") if len(rivals) <= _MOST_NAMED else "any other cell"
    brief = f"no route {position.span(number)} then fits with {number + 1} in {where}"
    if len(rivals) > _MOST_CLAIMS:
        return [brief]
    beside = [other for other in (number - 1, number + 1) if 0 <= other < len(position.placed)]
    obstacles = []
    for rival in rivals:
        joined = [other for link in _trace(facts).links if rival in link for other in link if other != rival]
        other = next((each for each in joined if set(beside).isdisjoint(arguer.sketch.numbers(each))), None)
        if other is None:
            return [brief]
        unfit = "" if other in position.number_at else f", which cannot be {either(beside)}"
        obstacles.append(
            f"{position.name(rival) if rivals[1:] else 'that'} is joined to {position.label(other)}{unfit}"
        )
    places = f"places for {number + 1} are" if rivals[1:] else f"place for {number + 1} is"
    return [f"the only other {places} {position.names(rivals)}, but {', and '.join(obstacles)}", brief]


def marks_step(arguer: Arguer, cell: int, left: list[int], facts: list[Fact]) -> Step:
    """The pencil marks that `facts` leave in a cell."""
    arguer.redraw(())
    had = arguer.position.allowed(cell, arguer.sketch.numbers(cell))
    gone, name = [number for number in had if number not in left], arguer.position.name(cell)
    rest = either(gone) if len(gone) <= _MOST_NAMED else "any other number"
    result = f"no route then fits with {rest} in {name}"
    return _argued(arguer, facts, cell, left, f"{name} can only be {either(left)}", [result], [])


def lesson_step(arguer: Arguer, lesson: Lesson) -> Step:
    return _what_if_step(arguer, lesson[0]) if len(lesson) == 1 else _rivals_step(arguer, lesson)


def _what_if_step(arguer: Arguer, what_if: WhatIf) -> Step:
    sketch, position, (cell, number, facts, cases) = arguer.sketch, arguer.position, what_if
    name = position.name(cell)
    arguer.redraw(arguer.marks)
    left = [other for other in sketch.numbers(cell) if other != number]
    places = [other for other in sketch.places(number) if other != cell]
    story = Story(arguer, [what_if.supposed, *facts], is_what_if=True)
    if cases:
        broken, trouble = [case.cell for case in cases], f"then {_fork(position, cases)}, and each case fails"
        steps = [*story.sentences, *_cases(arguer, story.facts, cases, "")]
    else:
        broken, trouble = [sketch.failed_at], story.contradiction()
        steps = [*story.sentences, f"Now {trouble}."]
    if len(places) == 1 and len(left) > 1:
        target, numbers = places[0], [number]
        conclusion = f"{number + 1} goes in {position.name(target)}"
        reason, rest = f"its only other place, {name},", ""
    elif len(left) == 1:
        target, numbers, conclusion = cell, left, f"{left[0] + 1} goes in {name}"
        reason, rest = f"the only other number that fits there, {number + 1},", ""
    else:
        target, numbers, conclusion = cell, left, f"{name} is not {number + 1}"
        reason, rest = f"{number + 1} there", f" That leaves {either(left)}."
    is_at_once = not facts and not cases
    fails = "fails at once" if is_at_once else "leads to a contradiction"
    message = f"{conclusion}, because {reason} {fails}: {trouble}.{rest}"
    if len(message.split()) > MOST_WORDS:
        message, is_at_once = f"{conclusion}, because {reason} {fails}.{rest}", False
    steps = [] if is_at_once else [*steps, f"So {conclusion}."]
    because = [each for each in dict.fromkeys([*story.cells, *broken]) if each != target]
    trace = _trace([*story.facts, *(case.supposed for case in cases)], broken)._replace(supposed=(cell,))
    return in_notation(Step("trial", target, numbers, message, because, steps, trace))


def _rivals_step(arguer: Arguer, rivals: Lesson) -> Step:
    """A number has one place left, because each of its others fails."""
    position, number, others = arguer.position, rivals[0].number, [each.cell for each in rivals]
    arguer.redraw(arguer.marks)
    (cell,) = set(arguer.sketch.places(number)).difference(others)
    conclusion = f"{number + 1} goes in {position.name(cell)}"
    message = f"{conclusion}, because its other places, {position.names(others)}, each lead to a contradiction."
    _, *steps = _cases(arguer, [], rivals, "")
    trace = _trace([each.supposed for each in rivals], others)._replace(supposed=tuple(others))
    return Step("trial", cell, (number,), message, others, [*steps, f"So {conclusion}."], trace)


def _cases(arguer: Arguer, before: list[Fact], cases: Sequence[WhatIf], outer: str) -> Iterator[str]:
    """The fork, and then each case to its end. Cases within case 2 are 2.1, 2.2 and so on."""
    yield f"Now {_fork(arguer.position, cases)}."
    for count, case in enumerate(cases, 1):
        story, label = Story(arguer, [case.supposed, *case.facts], is_what_if=True, before=before), f"{outer}{count}"
        yield f"Case {label}: {story.claims[0]}."
        yield from story.sentences[1:]
        if case.cases:
            yield from _cases(arguer, story.facts, case.cases, f"{label}.")
            yield f"So case {label} fails."
        else:
            yield f"Case {label} fails, as {story.contradiction()}."


def _fork(position: Position, cases: Sequence[WhatIf]) -> str:
    cell, number = cases[0][:2]
    if cases[1].cell == cell:
        return f"{position.name(cell)} can only be {either(case.number for case in cases)}"
    return f"{number + 1} can only go in {position.names((case.cell for case in cases), 'or')}"


def _argued(
    arguer: Arguer,
    facts: list[Fact],
    cell: int,
    numbers: Sequence[int],
    conclusion: str,
    results: list[str],
    seen: list[int],
) -> Step:
    """The fullest message that is short enough. The steps are given unless it says everything."""
    story = Story(arguer, facts)
    claims, links = len(story.claims), sum(fact.sort is Sort.LINKS for fact in facts)
    causes = ["the pencil marks"] * (links < len(facts)) + ["the links that the path must take"] * bool(links)
    grounds = [*story.reasons] if claims == 1 else [story.summary()] if claims <= _MOST_CLAIMS else []
    messages = (f"{conclusion}, because {each}. {sentence(result)}" for result in results for each in grounds)
    shortest = f"{conclusion}, because {listed(causes)} leave no other way."
    message = next((each for each in messages if len(each.split()) <= MOST_WORDS), shortest)
    result = sentence(results[0])
    is_whole = message.endswith(result) and (not links or story.sentences == [sentence(story.reasons[0])])
    steps = [] if is_whole else [*story.sentences, result, f"So {conclusion}."]
    because = [each for each in dict.fromkeys([*seen, *story.cells]) if each != cell]
    technique = "dead-end" if links else "pencil-marks"
    return in_notation(Step(technique, cell, numbers, message, because, steps, _trace(facts)))


def _trace(facts: list[Fact], broken: Sequence[int] = ()) -> Trace:
    links = tuple((fact.cell, other) for fact in facts if fact.sort is Sort.LINKS for other in fact.items)
    return Trace(links, tuple((fact.cell, fact.items[0]) for fact in facts if fact.sort is Sort.ENTRY), tuple(broken))


def _plainness(arguer: Arguer, facts: list[Fact], cell: int, number: int) -> tuple[bool, int, bool, int]:
    """Best is a number in the cell last spoken of, and near to a placed one."""
    steps = min((abs(other - number) for other in arguer.position.anchors(number)), default=0)
    return bool(facts) and cell != facts[-1].cell, steps, len(arguer.sketch.places(number)) > 1, number


def _without_turning_back(arguer: Arguer, number: int, cell: int, has_one_cell: bool) -> tuple[str, list[int]]:
    """The reason, and the cells that it names, where no link need be drawn."""
    position, loose = arguer.position, arguer.by_distance()
    if has_one_cell:
        rivals = [other for other in loose.places(number) if other != cell]
        rivals = rivals if len(rivals) <= _MOST_NAMED else []
        where = f"in {position.names(rivals, 'or')}" if rivals else "anywhere else"
        return f"with {number + 1} {where}, the route {position.span(number)} would have to use a cell twice", rivals
    others = [other for other in loose.numbers(cell) if other != number]
    what = "corner" if position.is_corner(cell) else "cell"
    if not 0 < len(others) <= MOST_MARKS:
        return f"with any other number there, the path would have to use a cell twice to take in that {what}", []
    twice = f"with {either(others)} there, the path would have to use a cell twice"
    return f"{twice}, and no other number can reach that {what}", []
