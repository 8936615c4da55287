"""The easy level of each kind, and Sudoku's medium, as docs/hints.md words them. It shares nothing with the engine.

A fact is any hashable value. A group is (facts, least, most): that many of its facts are true.
At a dot of a loop, `most` is "two or none".
"""

from itertools import combinations, permutations, product

from puzzlecore.logic.language.regions import touched
from tests.logic.oracles import tokens_of

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def settle(groups, known):
    """Apply one rule at a time until none helps. False if one is broken."""
    before = None
    while before != len(known):
        before = len(known)
        for group in groups:
            if (forced := forced_by(group, known)) is None:
                return False
            known.update(forced)
    return True


def forced_by(group, known):
    facts, least, most = group
    true, undecided = sum(known.get(fact, False) for fact in facts), [fact for fact in facts if fact not in known]
    if most == "two or none":
        least, most = (2, 2) if true else (0, 2 * (len(undecided) > 1))
    if true > most or true + len(undecided) < least:
        return None
    return dict.fromkeys(undecided, true < most) if true == most or true + len(undecided) == least else {}


def finishes(groups, known, further=dict):
    """`further` gives what a kind's other techniques find once the groups have nothing left."""
    while True:
        assert settle(groups, known)
        if not (news := {fact: value for fact, value in further().items() if fact not in known}):
            return all(fact in known for facts, _, _ in groups for fact in facts)
        known.update(news)


def cells_and_lines(rows, cols):
    across = [[(row, col) for col in range(cols)] for row in range(rows)]
    return [cell for line in across for cell in line], across + [list(line) for line in zip(*across, strict=True)]


def one_each(cells, values):
    return [([(cell, value) for value in values], 1, 1) for cell in cells]


def symbols(puzzle):
    cells, lines = cells_and_lines(*puzzle.shape)
    groups = one_each(cells, tokens_of(puzzle))
    for line, symbol in product(lines, tokens_of(puzzle)):
        facts, share = [(cell, symbol) for cell in line], len(line) // len(tokens_of(puzzle))
        groups += [(facts, share, share), *((facts[at : at + 3], 0, 2) for at in range(len(line) - 2))]
    return finishes(groups, {fact: True for fact in zip(cells, puzzle.givens, strict=True) if fact[1] != "."})


def latin_square(size, givens, boxes=()):
    (cells, lines), values = cells_and_lines(size, size), range(1, size + 1)
    groups = one_each(cells, values)
    groups += [([(cell, value) for cell in unit], 1, 1) for unit in (*lines, *boxes) for value in values]
    return groups, {fact: True for fact in zip(cells, givens, strict=True) if fact[1]}


def sudoku(puzzle, medium=False):
    (cells, lines), values = cells_and_lines(9, 9), range(1, 10)
    boxes = [[(r, c) for r, c in cells if (r // 3, c // 3) == box] for box in product(range(3), repeat=2)]
    groups, known = latin_square(9, puzzle.givens, boxes)

    def struck(needs, rooms, most):
        """Where some needs can only be met in as many rooms, those rooms hold nothing else."""
        room_of = {fact: at for at, room in enumerate(rooms) for fact in room}
        needs = [left for need in needs if (left := {fact for fact in need if fact not in known})]
        for size in range(1, most + 1):
            for chosen in combinations(needs, size):
                wanted = set().union(*chosen)
                if len(used := {room_of[fact] for fact in wanted}) == size:
                    yield from (fact for at in used for fact in rooms[at] if fact not in wanted)

    def patterns():
        found = []
        for unit in (*lines, *boxes):  # naked and hidden pairs and triples
            by_cell = [[(cell, value) for value in values] for cell in unit]
            by_value = list(zip(*by_cell, strict=True))
            found += [*struck(by_cell, by_value, 3), *struck(by_value, by_cell, 3)]
        for value in values:
            rows, cols, blocks = (
                [[(cell, value) for cell in unit] for unit in units] for units in (lines[:9], lines[9:], boxes)
            )
            for line in (rows, cols):  # locked candidates
                found += [*struck(line, blocks, 1), *struck(blocks, line, 1)]
        return dict.fromkeys(found, False)

    return finishes(groups, known, patterns if medium else dict)


def skyscrapers(puzzle):
    """An edge clue rules out a height that it could not allow even if the line's heights were free to repeat."""
    size, (top, bottom, left, right) = puzzle.size, puzzle.sights
    (groups, known), (_, lines) = latin_square(size, puzzle.givens), cells_and_lines(size, size)
    views = [
        *zip(lines, (*left, *top), strict=True),
        *zip((line[::-1] for line in lines), (*right, *bottom), strict=True),
    ]

    def edge_clues():
        found = {}
        for line, clue in views:
            options = [[height for height in range(1, size + 1) if known.get((cell, height), True)] for cell in line]
            ways = [heights for heights in product(*options) if seen_in(heights) == clue] if clue else ()
            for at, cell in enumerate(line if clue else ()):
                found |= {(cell, height): False for height in set(options[at]) - {way[at] for way in ways}}
        return found

    def seen_in(heights):
        tallest = seen = 0
        for at, height in enumerate(heights):
            if height == tallest or max(tallest, height) <= at:
                return None
            tallest, seen = max(tallest, height), seen + (height > tallest)
        return seen

    return finishes(groups, known, edge_clues)


def mirror_maze(puzzle):
    (rows, cols), (top, bottom, left, right) = puzzle.shape, puzzle.sights
    board = dict(zip(cells_and_lines(rows, cols)[0], puzzle.board, strict=True))
    rooms = [cell for cell, content in board.items() if content not in "/\\"]
    groups = one_each(rooms, "VGZ")
    groups += [([(room, monster) for room in rooms], n, n) for monster, n in zip("VGZ", puzzle.totals, strict=True)]
    doors = [((0, at), (1, 0), clue) for at, clue in enumerate(top)]
    doors += [((rows - 1, at), (-1, 0), clue) for at, clue in enumerate(bottom)]
    doors += [((at, 0), (0, 1), clue) for at, clue in enumerate(left)]
    doors += [((at, cols - 1), (0, -1), clue) for at, clue in enumerate(right)]
    for cell, (down, across), clue in doors:
        unseen, hidden = [], "G"
        while cell in board:
            if cell in rooms:
                unseen.append((cell, hidden))
            else:
                (down, across), hidden = (across, down) if board[cell] == "\\" else (-across, -down), "V"
            cell = cell[0] + down, cell[1] + across
        if clue is not None:
            groups.append((unseen, len(unseen) - clue, len(unseen) - clue))
    return finishes(groups, {(room, board[room]): True for room in rooms if board[room] != "."})


def galaxies(puzzle):
    cells, _ = cells_and_lines(*puzzle.shape)
    known = {(cell, centre): True for centre in puzzle.centres for cell in touched(centre)}

    def turned_and_out_of_reach():
        found = {}
        for centre in puzzle.centres:
            opposite = {cell: (centre[0] - cell[0], centre[1] - cell[1]) for cell in cells}
            free = {cell for cell in cells if known.get((cell, centre), True)}
            reached = touched(centre)
            for row, col in reached:
                beside = [(row + down, col + across) for down, across in STEPS]
                reached += [cell for cell in beside if cell in free and opposite[cell] in free and cell not in reached]
            found |= {(cell, centre): False for cell in cells if cell not in reached}
            found |= {(opposite[cell], centre): True for cell in cells if known.get((cell, centre))}
        return found

    return finishes(one_each(cells, puzzle.centres), known, turned_and_out_of_reach)


def refuted(groups, known, rules, further=lambda known: {}):
    """What cannot be, as supposing it breaks something within so many rules in a row."""
    groups_of = {}
    for group in groups:
        for fact in group[0]:
            groups_of.setdefault(fact, []).append(group)

    def breaks(news):
        supposed = dict(known)
        for _ in range(rules):
            supposed |= news
            results = [forced_by(group, supposed) for fact in news for group in groups_of[fact]] + [further(supposed)]
            if None in results:
                return True
            pairs = {pair for result in results for pair in result.items()}
            if len(news := dict(pairs)) < len(pairs):
                return True
        return False

    trials = product(groups_of.keys() - known.keys(), (True, False))
    return {fact: not value for fact, value in trials if breaks({fact: value})}


def star_battle(puzzle):
    """With one star a line."""
    cells, lines = cells_and_lines(*puzzle.shape)
    cages = [[cell for cell, at in zip(cells, puzzle.cages, strict=True) if at == cage] for cage in set(puzzle.cages)]
    blocks = [[(row + down, col + across) for down, across in product((0, 1), repeat=2)] for row, col in cells]
    groups = [(unit, 1, 1) for unit in (*lines, *cages)] + [(block, 0, 1) for block in blocks if block[3] in cells]
    known = {}
    return finishes(groups, known, lambda: refuted(groups, known, 2))


def slitherlink(puzzle):
    """An edge is the pair of its dots."""
    (rows, cols), known = puzzle.shape, {}
    dots, _ = cells_and_lines(rows + 1, cols + 1)
    groups, edges_at = [], {dot: [] for dot in dots}
    for (row, col), clue in zip(cells_and_lines(rows, cols)[0], puzzle.clues, strict=True):
        sides = sides_of((row, col))
        groups += [(sides, clue, clue)] * (clue >= 0)
        for side in sides:
            for dot in side:
                edges_at[dot] += [side] * (side not in edges_at[dot])
    groups += [(edges, 0, "two or none") for edges in edges_at.values()]

    def one_loop(known):
        drawn = [edge for edge, is_drawn in known.items() if is_drawn]
        paths = {dot: {dot} for dot in dots}
        for one, other in drawn:
            if paths[one] is paths[other]:
                rest = {edge: False for edges in edges_at.values() for edge in edges if edge not in known}
                return rest if all(edge <= paths[one] for edge in drawn) else None
            paths |= dict.fromkeys(joined := paths[one] | paths[other], joined)
        closing = (
            edge for dot in dots if len(paths[dot]) <= len(drawn) for edge in edges_at[dot] if edge <= paths[dot]
        )
        return {edge: False for edge in closing if edge not in known}

    clues = dict(zip(cells_and_lines(rows, cols)[0], puzzle.clues, strict=True))
    return finishes(groups, known, lambda: one_loop(known) or at_corners(clues, edges_at, known) | threes(clues))


def sides_of(cell):
    corners = [(cell[0] + down, cell[1] + across) for down, across in ((0, 0), (0, 1), (1, 1), (1, 0))]
    return [frozenset((corners[at - 1], corners[at])) for at in range(4)]


def at_corners(clues, edges_at, known):
    """What a clue in a corner settles, with the dots beside that for a 2; and a 3 that a line reaches."""
    found = {}
    for (cell, clue), dot in product(clues.items(), edges_at):
        sides = sides_of(cell)
        if not (0 < clue < 4 and any(dot in side for side in sides)):
            continue
        near, outer = [side for side in sides if dot in side], [edge for edge in edges_at[dot] if edge not in sides]
        is_corner = all(known.get(edge) is False for edge in outer)
        if not (is_corner or (clue == 3 and any(map(known.get, outer)))):
            continue
        for other in {dot}.union(*near) if clue == 2 else [dot]:
            edges = list({*sides, *edges_at[dot], *edges_at[other]})
            values = product(*([known[edge]] if edge in known else (False, True) for edge in edges))
            ways = [
                way
                for way in (dict(zip(edges, each, strict=True)) for each in values)
                if sum(map(way.get, sides)) == clue
                and all(sum(map(way.get, edges_at[each])) in (0, 2) for each in (dot, other))
            ]
            found |= {edge: ways[0][edge] for edge in edges if len({way[edge] for way in ways}) == 1}
    return found


def threes(clues):
    found = {}
    for one, other in combinations([cell for cell, clue in clues.items() if clue == 3], 2):
        own, its = sides_of(one), sides_of(other)
        shared = frozenset().union(*own) & frozenset().union(*its)
        found |= {side: True for side in own + its if shared and (side == shared or not side & shared)}
        for (row, col), (far_row, far_col) in permutations(shared, 2):
            found[frozenset(((row, col), (2 * row - far_row, 2 * col - far_col)))] = False
    return found


SIDES = {"star-battle": 8, "skyscrapers": 5, "slitherlink": 6}
IS_EASY = {
    "star-battle": star_battle,
    "slitherlink": slitherlink,
    "binox": symbols,
    "troix": symbols,
    "sudoku": sudoku,
    "skyscrapers": skyscrapers,
    "mirror-maze": mirror_maze,
    "galaxies": galaxies,
}
