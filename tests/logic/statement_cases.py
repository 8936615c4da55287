"""Each statement on a small random board, beside its plain definition."""

from itertools import accumulate, combinations, groupby, pairwise, product

from puzzlecore.rules import Digits, Edges, Links, Regions, Shading, Symbols, count, even
from tests.logic.oracles import parts, touched

STEPS = {"T": (-1, 0), "R": (0, 1), "B": (1, 0), "L": (0, -1)}
CASES = {}


def case(*shapes, **layers):
    """A case adds statements to a blank problem, and returns their plain definition over {cell: token}."""

    def keep(state):
        CASES[state.__name__] = state, shapes, layers
        return state

    return keep


shading = case((2, 3), (3, 2), (1, 5), (2, 4), cell=Shading())
wide_shading = case((3, 3), (2, 4), (1, 6), (3, 2), cell=Shading())
digits = case((2, 2), (1, 4), (5, 1), cell=Digits(3))
edges = case((2, 3), (3, 3), (1, 4), (2, 2), (1, 1), line=Edges())
links = case((2, 3), (3, 2), (2, 2), (1, 4), line=Links())
regions = case((2, 3), (3, 2), (1, 5), (2, 2), region=Regions())


def some_groups(problem, rng, most=4):
    cells = problem.board.cells
    return [rng.sample(cells, rng.randint(1, min(most, len(cells)))) for _ in range(rng.randint(1, 3))]


def where(grid, token="#"):
    return {cell for cell in grid if grid[cell] == token}


def read(grid, group):
    return [int(grid[cell]) if grid[cell].isdecimal() else grid[cell] for cell in group]


def step(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def links_of(grid):
    """Each drawn line, as the two points that it joins."""
    return {frozenset((cell, step(cell, side))) for cell, token in grid.items() for side in token if side in STEPS}


def edges_of(grid):
    lines = set()
    for row, col in where(grid, "x"):
        lines ^= set(
            map(frozenset, pairwise([(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col), (row, col)]))
        )
    return lines


def is_joined(lines):
    reached = set(next(iter(lines), ()))
    for _ in lines:
        reached.update(*[line for line in lines if line & reached])
    return all(line <= reached for line in lines)


def is_one_loop(lines):
    points = [point for line in lines for point in line]
    return bool(lines) and is_joined(lines) and all(points.count(point) == 2 for point in points)


def regions_of(grid):
    return {frozenset(where(grid, name)) for name in grid.values()}


@shading
def count_between(problem, rng):
    groups = some_groups(problem, rng)
    least, most = [rng.randrange(3) for _ in groups], [rng.randint(1, 3) for _ in groups]
    problem.add(problem.cell.shaded.count(groups, least=least, most=most))
    return lambda grid: all(a <= read(grid, g).count("#") <= b for g, a, b in zip(groups, least, most, strict=True))


@digits
def count_least_and_most(problem, rng):
    few, many = some_groups(problem, rng), some_groups(problem, rng)
    problem.add(problem.cell[1].count(few, most=1), (~problem.cell[2]).count(many, least=2))
    return lambda grid: (
        all(read(grid, g).count(1) <= 1 for g in few) and all(len(g) - read(grid, g).count(2) >= 2 for g in many)
    )


@shading
def count_exactly(problem, rng):
    groups = some_groups(problem, rng)
    totals = [rng.choice([None, 0, 1, 1, 2]) for _ in groups]
    problem.add(problem.cell.clear.count(groups, exactly=totals))
    return lambda grid: all(n in (None, read(grid, g).count(".")) for g, n in zip(groups, totals, strict=True))


@shading
def count_when(problem, rng):
    board, (least, most) = problem.board, sorted(rng.choices(range(4), k=2))
    name, token = rng.choice([("shaded", "#"), ("clear", ".")])
    near = [board.neighbours(cell) + [cell] * rng.randrange(2) for cell in board.cells]
    problem.add(problem.cell.shaded.count(near, least=least, most=most, when=problem.cell[name]))
    return lambda grid: all(
        grid[cell] != token or least <= read(grid, g).count("#") <= most for cell, g in zip(grid, near, strict=True)
    )


def weighed(problem, rng, is_conditional):
    groups = some_groups(problem, rng, 6)
    weights = [[rng.randint(1, 5) for _ in group] for group in groups]
    least = [rng.randint(0, sum(each)) for each in weights]
    most, ifs = [n + rng.randrange(3) for n in least], rng.choices(problem.board.cells, k=len(groups))
    when = [problem.cell.shaded[cell] for cell in ifs] if is_conditional else None
    problem.add(problem.cell.shaded.count(groups, least=least, most=most, weights=weights, when=when))
    return lambda grid: all(
        (when and grid[cell] != "#") or a <= sum(w for w, at in zip(ws, g, strict=True) if grid[at] == "#") <= b
        for g, ws, a, b, cell in zip(groups, weights, least, most, ifs, strict=True)
    )


@shading
def count_weights(problem, rng):
    return weighed(problem, rng, False)


@shading
def count_weights_when(problem, rng):
    return weighed(problem, rng, True)


@case((2, 2), (1, 4), cell=Symbols("A", "B", "C"))
def never_and_always(problem, rng):
    never, always = rng.sample(problem.board.cells, 2), rng.sample(problem.board.cells, 1)
    token = rng.choice("AB")
    problem.add(problem.cell.A.never(never), problem.cell[token].always(always))
    return lambda grid: "A" not in read(grid, never) and read(grid, always) == [token]


@shading
def even_counts(problem, rng):
    groups = some_groups(problem, rng, 6)
    problem.add(even([problem.cell.clear[cell] for cell in group] for group in groups))
    return lambda grid: not any(read(grid, group).count(".") % 2 for group in groups)


def different(problem, rng):
    groups = some_groups(problem, rng, 3)
    problem.add(problem.cell.different(groups))
    return lambda grid: all(len(set(read(grid, group))) == len(group) for group in groups)


def alike(problem, rng):
    groups = some_groups(problem, rng, 3)
    problem.add(problem.cell.alike(groups))
    return lambda grid: all(len(set(read(grid, group))) == 1 for group in groups)


def runs(problem, rng):
    lines, most, of = problem.board.lines, rng.randint(1, 2), rng.choice([None, *problem.cell.tokens])
    problem.add(problem.cell.runs(lines, most=most, of=of))
    return lambda grid: all(
        len(list(run)) <= most or of not in (None, token) for line in lines for token, run in groupby(line, grid.get)
    )


def table(problem, rng):
    groups = [rng.sample(problem.board.cells, 3) for _ in range(2)]
    rows = [rng.choices(problem.cell.tokens, k=3) for _ in range(6)]
    problem.add(problem.cell.table(groups, rows))
    return lambda grid: all([grid[cell] for cell in group] in rows for group in groups)


def stretches(problem, rng):
    lines, of = problem.board.lines, rng.choice(problem.cell.tokens)

    def lengths(grid, line):
        return [len(list(run)) for token, run in groupby(line, grid.get) if token == of]

    hidden = {cell: rng.choice(problem.cell.tokens) for cell in problem.board.cells}
    clues = [rng.choice([None, None, lengths(hidden, line), lengths(hidden, line) or [0], [1]]) for line in lines]
    problem.add(problem.cell.stretches(lines, clues, of=of))
    return lambda grid: all(
        clue is None or lengths(grid, line) == list(filter(None, clue)) for line, clue in zip(lines, clues, strict=True)
    )


for state in (different, alike, runs, table, stretches):
    for name, layer in (("shading", shading), ("digits", digits)):
        CASES[f"{state.__name__}_{name}"] = CASES.pop(layer(state).__name__)


@shading
def different_lines(problem, rng):
    lines = rng.choice([problem.board.rows, problem.board.columns])
    problem.add(problem.cell.different_lines(lines))
    return lambda grid: all(read(grid, one) != read(grid, other) for one, other in combinations(lines, 2))


@case((1, 4), (1, 3), cell=Digits())
def skyline(problem, rng):
    (row,) = problem.board.rows
    views, seen = [row, row[::-1]], [rng.randint(1, 3), rng.choice([None, 1, 2, 2])]
    problem.add(problem.cell.different([row]), problem.cell.skyline(views, seen=seen))
    return lambda grid: (
        len(set(grid.values())) == len(row)
        and all(n in (None, len(set(accumulate(read(grid, g), max)))) for g, n in zip(views, seen, strict=True))
    )


@digits
def walk(problem, rng):
    groups, moves = (
        some_groups(problem, rng),
        {key: rng.choice([None, 0, 1, 2, 2]) for key in product(range(3), (1, 2, 3))},
    )
    starts = [rng.choice([None, 0, 0, 1]) for _ in groups]
    problem.add(problem.cell.walk(groups, lambda *key: moves[key], starts=starts, accept=lambda state: state != 1))

    def accepts(state, values):
        for value in values:
            state = moves.get((state, value))
        return state in (0, 2)

    return lambda grid: all(s is None or accepts(s, read(grid, g)) for g, s in zip(groups, starts, strict=True))


@digits
def sums(problem, rng):
    groups, differ = some_groups(problem, rng, 3), rng.random() < 0.5
    totals = [rng.choice([None, *range(len(group), 3 * len(group))]) for group in groups]
    problem.add(problem.cell.sums(groups, totals, different=differ))
    return lambda grid: all(
        n is None or (sum(read(grid, g)) == n and (not differ or len(set(read(grid, g))) == len(g)))
        for g, n in zip(groups, totals, strict=True)
    )


@digits
def increasing(problem, rng):
    groups = some_groups(problem, rng, 3)
    problem.add(problem.cell.increasing(groups))
    return lambda grid: all(one < other for group in groups for one, other in pairwise(read(grid, group)))


@wide_shading
def connected_cells(problem, rng):
    on, other = rng.sample(problem.board.cells, 2), rng.random() < 0.5
    problem.add(problem.cell.shaded.connected(), problem.cell.shaded.always(on[: 2 * other]))
    problem.add(*[problem.cell.clear.connected()] * other)
    return lambda grid: (
        len(parts(where(grid))) < 2 and (not other or (set(on) <= where(grid) and len(parts(where(grid, "."))) < 2))
    )


@digits
def connected_digits(problem, rng):
    value = rng.choice("123")
    problem.add((~problem.cell[value]).connected(), problem.cell[1].connected())
    return lambda grid: len(parts(set(grid) - where(grid, value))) < 2 and len(parts(where(grid, "1"))) < 2


@links
def connected_links(problem, rng):
    most = rng.randint(1, 3)
    problem.add(problem.line.on.connected(), problem.line.on.count(problem.board.links, most=most))
    return lambda grid: is_joined(links_of(grid)) and max(map(len, grid.values())) <= most


@edges
def connected_edges(problem, rng):
    problem.add(problem.line.on.connected())
    return lambda grid: is_joined(edges_of(grid))


@wide_shading
def islands(problem, rng):
    sizes = {cell: rng.choice([None, 1, 2, 3]) for cell in rng.sample(problem.board.cells, rng.choice([0, 1, 2, 2, 2]))}
    problem.add(problem.cell.shaded.islands(sizes))
    return lambda grid: (
        set(sizes) <= where(grid)
        and all([sizes[cell] for cell in part if cell in sizes] in ([None], [len(part)]) for part in parts(where(grid)))
    )


@wide_shading
def paired(problem, rng):
    anchors = rng.sample(problem.board.cells, rng.randint(1, 3))
    problem.add(problem.cell.shaded.paired(anchors))
    ways = [
        set(way) for way in product(*map(problem.board.neighbours, anchors)) if len(set(way) - set(anchors)) == len(way)
    ]
    return lambda grid: where(grid) in ways


@edges
def one_loop_of_edges(problem, rng):
    clues = [rng.choice([None] * 9 + [1, 2, 3]) for _ in problem.board.cells]
    problem.add(problem.line.on.one_loop(), problem.line.on.count(problem.board.sides, exactly=clues))
    return lambda grid: (
        is_one_loop(edges_of(grid))
        and all(
            n in (None, sum(grid.get(step(cell, side), "-") != grid[cell] for side in STEPS))
            for cell, n in zip(grid, clues, strict=True)
        )
    )


@case((2, 4), (3, 2), (2, 3), (2, 2), (1, 4), line=Links())
def one_loop_of_links(problem, rng):
    problem.add(problem.line.on.one_loop())
    return lambda grid: is_one_loop(links_of(grid))


@regions
def pieces(problem, rng):
    board = problem.board
    blocks = [block for size in ((1, 1), (1, 2), (2, 1), (1, 3), (2, 2)) for block in board.blocks(*size)]
    shapes = [block for block in blocks if rng.random() < 0.6]
    problem.add(problem.region.pieces(shapes))
    return lambda grid: regions_of(grid) <= set(map(frozenset, shapes))


@regions
def half_turns(problem, rng):
    board = problem.board
    cut = rng.randrange(board.width)  # two rectangles always have a solution; other centres may not
    centres = [(board.height - 1, x) for x in ([cut - 1] if cut else []) + [cut + board.width - 1]]
    if rng.random() < 0.5:
        centres = rng.sample(list(product(range(2 * board.height - 1), range(2 * board.width - 1))), 3)
    problem.add(problem.region.half_turns(centres))

    def is_galaxy(cells):
        held = [centre for centre in centres if cells.intersection(touched(centre))]
        turned = {(y - row, x - col) for y, x in held for row, col in cells}
        return len(held) == 1 and cells.issuperset(touched(held[0])) and turned == cells and len(parts(cells)) == 1

    return lambda grid: all(map(is_galaxy, regions_of(grid)))


@case((2, 2), cell=Shading(), line=Links())
def shading_with_links(problem, rng):
    board, n = problem.board, rng.randint(1, 2)
    problem.add(problem.line.on.count(board.links, most=0, when=problem.cell.shaded), problem.line.on.connected())
    problem.add(problem.line.on.count(board.links, least=n, when=problem.cell.clear))
    return lambda grid: (
        is_joined(links_of(grid))
        and all(token == "#:." or (token[0] == "." and len(token.strip(".:")) >= n) for token in grid.values())
    )


@case((1, 3), (3, 1), digit=Digits(3), cell=Shading())
def digits_with_shading(problem, rng):
    cells, value = problem.board.cells, rng.choice("123")
    problem.add(problem.digit.different([cells]), problem.cell.shaded.connected())
    problem.add(count([[problem.digit[value][cell], problem.cell.shaded[cell]] for cell in cells], exactly=1))
    return lambda grid: (
        len({token[0] for token in grid.values()}) == 3
        and all((token[0] == value) != (token[2] == "#") for token in grid.values())
        and len(parts(cell for cell in grid if "#" in grid[cell])) < 2
    )
