"""Shikaku, Masyu and Hashi against brute force that shares nothing with their statements."""

import random
from itertools import combinations, islice, product

import pytest

import puzzlecore
from puzzlecore.rules import Bridges, Kind, OpenNumbers, count

LEVELS = ("easy", "medium", "hard", "extreme")


def typed(rows, cols, clues):
    return "\n".join(" ".join(str(clues.get((row, col), ".")) for col in range(cols)) for row in range(rows))


def tilings(free, clues):
    if not free:
        return 1
    (top, left), total = min(free), 0
    for bottom, right in free:
        box = set(product(range(top, bottom + 1), range(left, right + 1)))
        if box and box <= free and [clues[cell] for cell in box if cell in clues] in ([len(box)], ["?"]):
            total += tilings(free - box, clues)
    return total


def networks(islands):
    """Each way to join the islands, as their numbers of bridges."""
    lines = {(a, b): set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))) for a, b in combinations(islands, 2)}
    water = {
        (a, b): line - {a, b}
        for (a, b), line in lines.items()
        if (a[0] == b[0] or a[1] == b[1]) and len(line & set(islands)) == 2
    }
    for bridges in product(range(3), repeat=len(water)):
        built = {pair: number for pair, number in zip(water, bridges, strict=True) if number}
        reached = {islands[0]}
        for _ in islands:
            reached |= {cell for pair in built if reached & set(pair) for cell in pair}
        if len(reached) == len(islands) and not any(water[a] & water[b] for a, b in combinations(built, 2)):
            yield [sum(number for pair, number in built.items() if cell in pair) for cell in islands]


def loops(cells, path):
    row, col = path[-1]
    for cell in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
        if cell == path[0] and len(path) > 2 and path[1] < path[-1]:
            yield path
        elif cell in cells and cell > path[0] and cell not in path:
            yield from loops(cells, [*path, cell])


def pearls_of(loop):
    turns = [a[0] != b[0] and a[1] != b[1] for a, b in zip(loop[-1:] + loop[:-1], loop[1:] + loop[:1], strict=True)]
    beside = [turns[at - 1] or turns[(at + 1) % len(loop)] for at in range(len(loop))]
    return {(cell, "B" if own else "W") for cell, own, near in zip(loop, turns, beside, strict=True) if own != near}


def agrees(puzzle, answers):
    assert puzzle.count() == answers, puzzle
    assert all(not puzzle.check(solution) for solution in islice(puzzle.solutions(), 3))
    if answers == 1:  # the patterns that only hints use must not lose the answer
        assert puzzle.grade().difficulty in LEVELS
    return answers


def test_shikaku():
    luck, cells, found = random.Random(1), list(product(range(3), range(4))), []
    for _ in range(150):
        clues = {cell: luck.choice((1, 2, 3, 4, 6, "?", "?", "?")) for cell in luck.sample(cells, luck.randint(2, 4))}
        found.append(agrees(puzzlecore.parse(typed(3, 4, clues), "shikaku"), tilings(set(cells), clues)))
    assert {0, 1, 2} <= set(found)


def test_hashi():
    luck, cells, found = random.Random(2), list(product(range(3), range(4))), []
    for _ in range(40):
        islands = sorted(luck.sample(cells, luck.randint(2, 6)))
        ways = list(networks(islands))
        for _ in range(4):
            numbers = [luck.choice((n, n, n, n, n, "?", 2)) for n in luck.choice(ways or [[1] * len(islands)])]
            answers = sum(all(n in ("?", has) for n, has in zip(numbers, way, strict=True)) for way in ways)
            text = typed(3, 4, dict(zip(islands, numbers, strict=True)))
            found.append(agrees(puzzlecore.parse(text, "hashi"), answers))
    assert {0, 1, 2} <= set(found)


def test_masyu():
    luck, cells, found = random.Random(3), list(product(range(4), range(5))), []
    allowed = [pearls_of(loop) for cell in cells for loop in loops(set(cells), [cell])]
    for _ in range(120):
        pearls = {cell: colour for cell, colour in sorted(luck.choice(allowed)) if luck.random() < 0.7}
        pearls |= {luck.choice(cells): luck.choice("WB")} if luck.random() < 0.3 or not pearls else {}
        answers = sum(pearls.items() <= each for each in allowed)
        found.append(agrees(puzzlecore.parse(typed(4, 5, pearls), "masyu"), answers))
    assert {0, 1, 2} <= set(found)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["shikaku", "masyu", "hashi"])
def test_every_level_is_reached_on_an_oblong_board(kind, level):
    puzzle = puzzlecore.generate(kind, size=(11, 8), difficulty=level, seed=2)
    assert (puzzle.shape, puzzle.grade().difficulty) == ((8, 11), level)


@pytest.mark.parametrize(
    ("kind", "text", "level", "technique"),
    [
        ("hashi", "3 . 2\n. . .\n1 . .", "easy", "single bridge"),
        ("hashi", "1 . 1\n. . .\n2 . 2", "hard", "lone pair"),
    ],
)
def test_named_patterns(kind, text, level, technique):
    grade = puzzlecore.parse(text, kind).grade()
    assert (grade.difficulty, technique in dict(grade.techniques)) == (level, True)


def test_an_outsider_can_add_rules_to_bridges():
    class SingleBridges(Kind):
        """Hashi with no double bridges."""

        islands = OpenNumbers()
        bridge = Bridges(between=islands)

        def clue_rules(self, board):
            yield self.bridge.network(self.islands).named("network")
            yield count([[span.two] for span in self.bridge.spans(self.islands.cells)], most=0).named("single")

    puzzle = SingleBridges(2, 2, ["?", "?", "?", 2])
    assert puzzle.count() == 3
    assert {fault.rule for fault in puzzle.check("11 00\n20 00")} == {"single"}
