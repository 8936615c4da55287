"""An argument in words: its conclusion first, then its reason, and a list of steps where that would run long."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from puzzlecore.logic.engine.arguments import Argument, Step, is_untold
from puzzlecore.logic.engine.encoding import Encoding, Use
from puzzlecore.logic.engine.grading import trial_name
from puzzlecore.logic.engine.notation import polished
from puzzlecore.logic.geometry import counted, listed

MOST_WORDS = 60
_USUAL_REASON = 30  # words
_ONE_THING = re.compile(r"(?:^|(?<=, )|(?<= or ))an? ([a-z]+)(?=$|,| or )")
_HISSES = ("s", "x", "ch", "sh")


class Told(NamedTuple):
    message: str
    steps: tuple[str, ...] = ()


class _Reason(NamedTuple):
    """What follows the conclusion: as one clause, or as a sentence that sums up `links`."""

    clause: str = ""
    summary: str = ""
    links: Sequence[str] = ()


def within_limit(encoding: Encoding, argument: Argument) -> tuple[Argument, Told]:
    """A conclusion that would be too long to read gives up its later cells, which get a hint of their own."""
    retold = argument.retold
    reason = _Reason(retold.reason) if retold else _reason(encoding, argument.alike[0])
    conclusion = _conclusion(encoding, argument)
    rest = reason.clause + reason.summary
    room = MOST_WORDS - 1 - (_USUAL_REASON if rest.count(" ") < _USUAL_REASON else max(_USUAL_REASON, _words(rest)))
    if retold and conclusion.count(" ") >= room:  # a pattern is best told whole
        room = MOST_WORDS - 1 - _words(rest)
    while conclusion.count(" ") >= room and _words(conclusion) > room:
        cells = list(dict.fromkeys(encoding.cells(step.literal) for step in argument.alike))
        if len(cells) == 1:
            break
        kept = cells[: len(cells) * 2 // 3]
        argument = argument._replace(alike=[step for step in argument.alike if encoding.cells(step.literal) in kept])
        conclusion = _conclusion(encoding, argument)
    lead_up = list(_lead_up(encoding, argument.lead_up))
    if retold and retold.steps:
        texts = [_sentence(conclusion, rest), *lead_up, *retold.steps, f"So {conclusion}."]
        message, *steps = polished(texts, always=True)
        return argument, Told(message, tuple(steps))
    return argument, _told(encoding, conclusion, reason, lead_up)


def technique(encoding: Encoding, argument: Argument) -> str:
    if argument.retold and argument.retold.technique:
        return argument.retold.technique
    step = max(argument.alike[:1] + argument.lead_up, key=_hardness)
    if step.means == "refuted":
        return trial_name(encoding, step.uses[-1].rule, step.size)
    if step.means == "spotted":
        return encoding.pattern_name(*step.size[:3])
    if step.means == "confined":
        size = max(step.size, len(step.uses) - step.size)
        return encoding.confinement_name(step.uses[0].rule, step.uses[-1].rule, size)
    return step.uses[0].wording.technique


def searched(encoding: Encoding, literal: int, is_free: bool) -> Told:
    claim = _capital(_claim(encoding, [literal], "can be" if is_free else "must be", "cannot be"))
    if is_free:
        return Told(f"{claim}. The puzzle has more than one solution from here, so this is a free choice.")
    return Told(f"{claim}. No single what-if decides anything here, but trying every case shows it.")


def _hardness(step: Step) -> tuple[int, int]:
    if step.means == "ruled":
        return 0, step.uses[0].wording.rank
    return (2, step.size[0]) if step.means == "spotted" else (1 + 2 * (step.means == "refuted"), step.size)


def _told(encoding: Encoding, conclusion: str, reason: _Reason, lead_up: list[str]) -> Told:
    opening, links = _sentence(conclusion, reason.clause), reason.links
    if links[1:] and links[0].startswith("Suppose"):  # straight after the conclusion, that goes without saying
        links = [links[1].replace("Then", "Otherwise,", 1), *links[2:]]
    whole = " ".join([opening, *links, *lead_up])
    if not (links or lead_up) or (_words(whole) <= MOST_WORDS and not (reason.clause and links)):
        return Told(polished([whole], always=whole.count(" ") >= MOST_WORDS)[0])
    ending = [*reason.links, f"{'Either way,' if reason.clause else 'So'} {conclusion}."] if links else [opening]
    summary = reason.summary or "This takes a few steps to see." * bool(lead_up)
    message, *steps = polished([f"{opening} {summary}".strip(), *lead_up, *ending], always=True)
    return Told(message, tuple(steps))


def _lead_up(encoding: Encoding, steps: Sequence[Step]) -> Iterator[str]:
    """Steps with one reason share a sentence, as do trials that break the same rule at once."""
    groups: list[tuple[object, list[Step]]] = []
    for step in steps:
        is_at_once = step.means == "refuted" and not _links(encoding, step.uses[:-1])
        idea = encoding.sentence(step.uses[-1], is_broken=True) if is_at_once else [use[:5] for use in step.uses]
        for other, group in reversed(groups):
            if other == idea:
                group.append(step)
                break
            if any(each.literal in step.grounds for each in group):
                groups.append((idea, [step]))
                break
        else:
            groups.append((idea, [step]))
    for _, (first, *others) in groups:
        claim = _claim(encoding, [step.literal for step in (first, *others)], "must be", "cannot be")
        reason = _reason(encoding, first)
        if first.means != "refuted":
            yield _sentence(claim, reason.clause)
            yield from reason.links
        elif len(links := _links(encoding, first.uses[:-1])) > 1:
            yield from reason.links
            yield f"So {claim}."
        else:
            results = "".join(f"{result} ({why}), and " for result, why in links)
            breach = encoding.sentence(first.uses[-1], is_broken=True)
            yield _sentence(claim, f"{'otherwise' if encoding.state(first.literal)[0] else 'then'} {results}{breach}")


def _reason(encoding: Encoding, step: Step) -> _Reason:
    if step.means == "refuted":
        return _what_if(encoding, step)
    if step.spotted:
        return _Reason(step.spotted.reason, "", step.spotted.steps)
    if step.means == "confined":
        return _Reason(encoding.confinement_reason(step.uses[: step.size], step.uses[step.size :]))
    return _Reason(encoding.sentence(step.uses[0]))


def _what_if(encoding: Encoding, step: Step) -> _Reason:
    *uses, broken = step.uses
    supposed, breach = _claim(encoding, [-step.literal], "were", "were not"), encoding.sentence(broken, is_broken=True)
    links = list(_consequences(encoding, uses))
    after = f"after {counted(len(links), 'step')} " if links else ""
    summary = f"If {supposed}, then {after}{breach}."
    sentences = [f"Suppose that {supposed}.", *links, f"But then {breach}."] if links else [summary]
    return _Reason("", summary, sentences)


def _consequences(encoding: Encoding, uses: Sequence[Use]) -> Iterator[str]:
    """The sentences of a what-if, with any what-if within it in its place."""
    for is_nested, group in groupby(uses, lambda use: bool(use.within)):
        if not is_nested:
            yield from (_sentence(f"then {result}", why) for result, why in _links(encoding, list(group)))
            continue
        for use in group:
            *within, broken = (Use(*each) for each in use.within)
            yield f"Within that, try supposing that {_claim(encoding, [-use.forced], 'were', 'were not')}."
            yield from _consequences(encoding, within)
            claim = _claim(encoding, [use.forced], "would be", "could not be")
            yield f"That try fails, as {encoding.sentence(broken, is_broken=True)}, so {claim}."


def _links(encoding: Encoding, uses: Sequence[Use]) -> list[tuple[str, str]]:
    """What would follow, and why, up to the rule that breaks."""
    told = (use for use in uses if not is_untold(encoding, use))
    return [
        (_claim(encoding, [use.forced for use in group], "would be", "could not be"), why)
        for why, group in groupby(told, encoding.sentence)
    ]


def _sentence(conclusion: str, clause: str) -> str:
    subject = conclusion.removeprefix("then ").partition(" must ")[0].partition(" would ")[0].partition(" can")[0]
    if clause.endswith(f" at {subject}"):
        clause = clause.removesuffix(f"at {subject}") + "there"
    return f"{_capital(conclusion)}{', because ' * bool(clause)}{clause}."


def _conclusion(encoding: Encoding, argument: Argument) -> str:
    """Of pencilled cells it says what is struck out or what is left, whichever is shorter."""
    marks, notes = argument.outcome()
    parts = _entries(encoding, argument, marks)
    if not notes:
        return _joined(parts)
    cells = [encoding.options(-left[0]) for left in notes]
    struck = [step.literal for step in argument.alike if any(-step.literal in options for options in cells)]
    left = [option for options in notes for option in options]
    gone, kept = ({encoding.state(literal)[1] for literal in literals} for literals in (struck, left))
    if gone.isdisjoint(kept):  # then one clause is true of every cell
        struck = [-option for options in cells for option in options if encoding.state(option)[1] in gone]
        left = [option for options in cells for option in options if encoding.state(option)[1] in kept]
    ways = [_parts(encoding, struck, "", "cannot be"), _parts(encoding, left, "can only be", "")]
    if len(kept) == len(notes) <= len(gone) + 1 and len(ways[1]) == 1 and len(gone) > 1:
        return _joined(parts + ways[1])  # as in a hidden pair, what is left is the point
    return _joined(parts + min(ways, key=lambda way: " ".join(way).count(" ")))


def _entries(encoding: Encoding, argument: Argument, marks: Sequence[int]) -> list[str]:
    """Where the reason speaks against the one rival of an entry, that rival is named too."""
    rivals = {mark: -step for step, pair in argument.open.items() if len(pair) == 2 for mark in pair if mark != -step}
    own = {step.literal for step in argument.alike}
    by_rival: dict[str, list[int]] = {}
    for mark in marks:
        by_rival.setdefault(encoding.state(rivals[mark])[1] if mark in rivals.keys() - own else "", []).append(mark)
    if len(by_rival) > 2:
        by_rival = {"": list(marks)}
    return [
        part + f" rather than {_plural(rival) if part.endswith('s') else rival}" * bool(rival)
        for rival, alike in by_rival.items()
        for part in _parts(encoding, alike, "must be", "cannot be")
    ]


def _claim(encoding: Encoding, literals: Sequence[int], is_so: str, is_not: str) -> str:
    return _joined(_parts(encoding, literals, is_so, is_not))


def _parts(encoding: Encoding, literals: Sequence[int], is_so: str, is_not: str) -> list[str]:
    """A clause for each set of places of which the literals say the same."""
    if len(literals) == 1:
        holds, what = encoding.state(literals[0])
        return [f"{encoding.subject(literals)} {is_so if holds else is_not} {what}"]
    by_place: dict[tuple[str, bool], list[int]] = {}
    for literal in sorted(literals, key=abs):
        by_place.setdefault((encoding.subject([literal]), encoding.state(literal)[0]), []).append(literal)
    by_state: dict[tuple[bool, str], list[int]] = {}
    for (_, holds), alike in by_place.items():
        states = listed(list(dict.fromkeys(encoding.state(literal)[1] for literal in alike)), "or")
        by_state.setdefault((holds, states), []).append(alike[0])
    return [
        f"{encoding.subject(alike)} {is_so if holds else is_not} {_plural(what) if alike[1:] else what}"
        for (holds, what), alike in by_state.items()
    ]


def _plural(states: str) -> str:
    return _ONE_THING.sub(lambda match: match[1] + ("es" if match[1].endswith(_HISSES) else "s"), states)


def _joined(parts: Sequence[str]) -> str:
    return listed(parts, "and", "; ")


def _words(text: str) -> int:
    """In the short notation."""
    return polished([text], always=True)[0].count(" ") + 1


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
