"""Star Battle's steps as its players put them: by the star, the pair, the blocks or the cages that they rest on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import ADVANCED, Retold, Use
from puzzlecore.logic.geometry import cells_name, counted, listed
from puzzlecore.logic.tellers.narrator import Narrator

_IN_A_LINE = {2: "pair", 3: "triple"}
_MOST_NAMED = 6


class StarNarrator(Narrator):
    def sentence(self, use: Use, is_broken: bool) -> str | None:
        name = use.rule.statement.name
        if name == "touching":
            stars = listed([cell_name(cell) for cell in self._cells(use.known)])
            return f"the stars at {stars} would touch" if is_broken else f"no star may touch the one at {stars}"
        if name == "in block":
            block = self.encoding.subject(use.literals[-1:])
            if is_broken:
                return f"{block} would have {'no cell for its star' if use.at_least else 'a star too many'}"
            return f"{block} {'needs a star, and has one cell left' if use.at_least else 'has no star to spare'}"
        if name in ("strip", "blocks of a cage"):
            place = self._place(use)
            chosen = [each for each in use.literals if (-each not in use.known if use.at_least else each in use.known)]
            blocks = listed([_short(self.encoding.cells(each), "+") for each in chosen])
            if use.at_least:
                only = f"only {blocks}, with room for one star each," if chosen else "no cell"
                return f"{only} {'would be' if is_broken else 'are'} left for the {use.number} stars of {place}"
            if is_broken:
                return f"a star each in {blocks} would be too many for {place}"
            return f"{blocks} hold a star each, which makes all {use.number} of {place}"
        return None

    def retold(
        self, uses: Sequence[Use], decided: Sequence[int], holds: Callable[[int], bool], is_trial: bool
    ) -> Retold | None:
        (*before, last), literal = uses, decided[0]
        if not is_trial:
            return self._cut(last, decided) if last.rule.statement.name == "cut" else None
        is_plain = all(use.wording.rank < ADVANCED and not use.within for use in uses)
        if not (before and is_plain) or not all(
            each == -literal or holds(each) for use in before for each in use.known
        ):
            return None
        if literal < 0:
            return self._crowded(-literal, before, last, holds) if last.at_least else None
        needs = listed(list(dict.fromkeys(map(self._place, before))))
        stars = listed([cell_name(cell) for cell in self._cells(use.forced for use in before)])
        breach = "they would touch" if last.rule.statement.name == "touching" else self.encoding.sentence(last, True)
        return Retold(
            f"without it {needs} would need {'stars' if before[1:] else 'a star'} at {stars}, and {breach}", decided
        )

    def helper_name(self, noun: str, about: Sequence[int]) -> str:
        return f"the {noun} {_short(self._cells(about), '+')}"

    def _crowded(self, star: int, before: Sequence[Use], group: Use, holds: Callable[[int], bool]) -> Retold:
        """A star that would leave a group too few cells; and with it all that would, just by touching them."""
        place, size = self._place(group), self.puzzle.cols
        free = self._cells(each for each in group.literals if not holds(each) and not holds(-each))
        missing = group.number - sum(map(holds, group.literals))
        near = {cell for one in free for cell in _round(one) if cell in self.puzzle._frame.board}
        crowding = [cell for cell in near if len(set(free) - _round(cell)) + (cell in free) < missing]
        facts = [fact for row, col in crowding if not holds(-(fact := row * size + col + 1))]
        stars = "its star" if group.number == 1 else "its last star" if missing == 1 else f"{missing} more stars"
        stars = f"its {missing} stars" if 1 < missing == group.number else stars
        if star in facts and len(free) <= _MOST_NAMED:
            shape = _IN_A_LINE.get(len(free)) if _is_straight(free) else None
            cells = f"the {shape} {_short(free)}" if shape else _short(free)
            reason = f"a star there would leave {place} no room for {stars}, which must go in {cells}"
            if shape and missing == 1 and not set(free) & set(crowding):
                reason = f"a star there would touch all of {cells}, where {place} must have {stars}"
            return Retold(reason, [-fact for fact in facts], (), f"{shape} in a line" if shape else "", free)
        touched = [use.forced for use in before if use.rule.statement.name == "touching"]
        filled = list(dict.fromkeys(self._place(use) for use in before if use.rule.statement.name != "touching"))
        does = [f"touch {cells_name(self._cells(touched))}"] * bool(touched) + [f"fill {listed(filled)}"] * bool(filled)
        return Retold(f"a star there would {listed(does)}, and so leave {place} no room for {stars}", [-star])

    def confinement(self, inner: Sequence[Use], outer: Sequence[Use]) -> str:
        needs, room = self._groups(inner), self._groups(outer)
        its, then = "their" if inner[1:] else "its", "have" if outer[1:] else "has"
        stars = "star" if self.puzzle.stars == 1 and not inner[1:] else "stars"
        return f"{needs} can only get {its} missing {stars} in {room}, which then {then} room for no others"

    def _cut(self, use: Use, decided: Sequence[int]) -> Retold:
        """See _star_counts.cages_across_cuts."""
        lines, stars = self._place(use), self.puzzle.stars
        axis = lines.startswith("column")
        groups = self.puzzle.cages.groups
        mostly = [cage for cage in groups if 2 * sum(cell[axis] < use.place for cell in cage) > len(cage)]
        cages = _cages_at([min(cage) for cage in mostly]) if mostly else "no cages"
        more = stars * (use.place - len(mostly))
        so_many = f"{counted(abs(more), 'star')} {'more' if more > 0 else 'fewer'}" if more else "as many stars"
        steps = [
            f"There are {stars * use.place} stars in {lines}, and {stars * len(mostly)} in {cages}.",
            f"So the other cages have {so_many} in {lines} {'than' if more else 'as'} those cages have beyond.",
        ]
        for name, sign in ((f"In {lines}, the other cages", -1), (f"Beyond {lines}, those cages", 1)):
            own = [abs(each) for each in use.literals if each * sign > 0]
            is_full = (sign < 0) != use.at_least  # all that it can hold, rather than only what it has
            cells = self._cells(each for each in own if (-each not in use.known if is_full else each in use.known))
            amount = f"{'room for at most' if is_full else 'already'} {counted(len(cells), 'star')}"
            steps.append(f"{name} have {amount}{': ' + _short(cells) if cells else ''}.")
        steps.append("That is just the difference, with nothing to spare on either side.")
        reason = f"the stars of {lines} must balance those of the {counted(len(mostly), 'cage')} lying mostly there"
        return Retold(reason, decided, steps)

    def _groups(self, uses: Sequence[Use]) -> str:
        name = uses[0].rule.statement.name
        if not uses[1:]:
            return self._place(uses[0])
        if name == "cage":
            return _cages_at([self._cells(use.literals)[0] for use in uses])
        return f"{name}s {listed(sorted(use.place + 1 for use in uses))}"

    def _place(self, use: Use) -> str:
        return str(self.encoding.words(use)["place"])

    def _cells(self, literals: Iterable[int]) -> list[Cell]:
        return sorted({cell for literal in literals for cell in self.encoding.cells(literal)})


def _round(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + across) for down, across in product((-1, 0, 1), repeat=2)}


def _is_straight(cells: Sequence[Cell]) -> bool:
    (top, left), (bottom, right) = cells[0], cells[-1]
    return (top == bottom or all(col == left for _, col in cells)) and bottom - top + right - left < len(cells)


def _cages_at(cells: Sequence[Cell]) -> str:
    return f"the cage{'s' * (len(cells) > 1)} at {_short(sorted(cells))}"


def _short(cells: Iterable[Cell], between: str = "") -> str:
    names = [f"r{row + 1}c{col + 1}" for row, col in cells]
    return between.join(names) if between else listed(names)
