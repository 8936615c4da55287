"""Star Battle's steps as its players put them: by the star, the pair, the blocks or the cages that they rest on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import ADVANCED, Retold, Use
from puzzlecore.logic.geometry import counted, listed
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
            blocks = listed([_block(self._cells([each])) for each in chosen])
            if use.at_least:
                where = f"{counted(len(chosen), 'block')} ({blocks})" if chosen else "no cell"
                must = "would have to" if is_broken else "must"
                return f"the {use.number} stars of {place} {must} fit into {where}, and a block has room for just one"
            if is_broken:
                return f"a star each in {blocks} would be too many for {place}"
            return f"{blocks} hold a star each, which makes all {use.number} of {place}"
        if name == "cut":
            lines, cages, _, _ = self._sides_of_cut(use)
            return f"the stars of {lines} {'would not' if is_broken else 'must'} balance those of {_cages_at(cages)}"
        return None

    def retold(
        self, uses: Sequence[Use], decided: Sequence[int], holds: Callable[[int], bool], is_trial: bool
    ) -> Retold | None:
        (*before, last), literal = uses, decided[0]
        if not is_trial:
            return self._cut(last, decided) if last.rule.statement.name == "cut" else None
        if last.rule.statement.name == "in block" and {use.rule.statement.name for use in before} == {"touching"}:
            block = self.encoding.subject(last.literals[-1:])
            return Retold(f"a star there would touch every open cell of {block}, which needs a star", decided)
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
        return f"the {noun} {_block(self._cells(about))}"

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
                every = "all" if free[2:] else "both cells"
                reason = f"a star there would touch {every} of {cells}, where {place} must have {stars}"
            return Retold(reason, [-fact for fact in facts], (), f"{shape} in a line" if shape else "", free)
        touched = [use.forced for use in before if use.rule.statement.name == "touching"]
        filled = list(dict.fromkeys(self._place(use) for use in before if use.rule.statement.name != "touching"))
        does = [f"touch {_short(self._cells(touched))}"] * bool(touched) + [f"fill {listed(filled)}"] * bool(filled)
        return Retold(f"a star there would {listed(does)}, and so leave {place} no room for {stars}", [-star])

    def confinement(self, inner: Sequence[Use], outer: Sequence[Use]) -> str:
        needs, room = self._groups(inner), self._groups(outer)
        its, then = "their" if inner[1:] else "its", "have" if outer[1:] else "has"
        stars = "star" if self.puzzle.stars == 1 and not inner[1:] else "stars"
        return f"{needs} can only get {its} missing {stars} in {room}, which then {then} room for no others"

    def _sides_of_cut(self, use: Use) -> tuple[str, list[Cell], int, bool]:
        """The fewer lines, the first cells of the cages that lie mostly in them, their number, and if they come last.

        See _star_counts.cages_across_cuts.
        """
        noun, cut = self._place(use), use.place
        axis, end = noun == "column", self.puzzle.cols if noun == "column" else self.puzzle.rows
        is_last = 2 * cut > end
        first, last = (cut + 1, end) if is_last else (1, cut)
        cages = [
            min(cage)
            for cage in self.puzzle.cages.groups
            if (2 * sum(cell[axis] < cut for cell in cage) > len(cage)) != is_last
        ]
        return f"{noun}s {first} to {last}" if first < last else f"{noun} {first}", cages, last - first + 1, is_last

    def _cut(self, use: Use, decided: Sequence[int]) -> Retold:
        (lines, cages, count, is_last), stars = self._sides_of_cut(use), self.puzzle.stars
        more, those = stars * (count - len(cages)), "that cage has" if len(cages) == 1 else "those cages have"
        so_many = f"{counted(abs(more), 'star')} {'more' if more > 0 else 'fewer'}" if more else "as many stars"
        steps = [
            f"There are {stars * count} stars in {lines}, and {stars * len(cages)} in {_cages_at(cages)}.",
            f"So the other cages have {so_many} in {lines} {'than' if more else 'as'} {those} elsewhere.",
        ]
        because: list[Cell] = []
        for name, sign in (
            (f"In {lines}, the other cages have", 2 * is_last - 1),
            (f"Elsewhere, {those}", 1 - 2 * is_last),
        ):
            own = [abs(each) for each in use.literals if each * sign > 0]
            is_full = (sign < 0) != use.at_least  # all that it can hold, rather than only what it has
            cells = self._cells(each for each in own if (-each not in use.known if is_full else each in use.known))
            amount = counted(len(cells), "star") + f" ({_short(cells)})" if cells else "no star"
            steps.append(f"{name} room for {'just ' * bool(cells)}{amount}." if is_full else f"{name} {amount} so far.")
            because += self._cells(own)
        steps.append("The two balance only if that room is all used, and the other count does not grow.")
        return Retold(self.encoding.sentence(use), decided, steps, because=because)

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
    return f"the cage{'s' * (len(cells) > 1)} at {_short(sorted(cells))}" if cells else "no cage"


def _block(cells: Sequence[Cell]) -> str:
    """A whole one by two corners, and a part of one by its cells."""
    names = [_short([cell]) for cell in cells]
    return f"{names[0]}-{names[-1]}" if names[3:] else "+".join(names)


def _short(cells: Iterable[Cell]) -> str:
    return listed([f"r{row + 1}c{col + 1}" for row, col in cells])
