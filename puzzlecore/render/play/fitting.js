// The explorer's search for the paths that fit some shown numbers. Cells and numbers count from 0.
//
// It always places the number with the fewest cells left, and turns back as soon as some empty cell is out of every
// missing number's reach, or has no way both in and out.

const NONE = -1;
const NODES_BETWEEN_PAUSES = 50;

/** For each cell, the fewest moves to every other. */
export function distances(neighbours) {
  return neighbours.map((_, first) => {
    const moves = new Uint16Array(neighbours.length).fill(0xffff);
    const reached = [first];
    moves[first] = 0;
    for (const cell of reached) {
      for (const other of neighbours[cell]) {
        if (moves[other] <= moves[cell] + 1) continue;
        moves[other] = moves[cell] + 1;
        reached.push(other);
      }
    }
    return moves;
  });
}

/**
 * Yields each path as its cells in order, and null now and then, so that the caller can pause.
 * Cell n holds number n in the known path, which is tried first: the others that fit are mostly close to it.
 */
export function* fittingPaths(neighbours, apart, shown) {
  const total = neighbours.length;
  const cellOf = shown.map((isShown, number) => (isShown ? number : NONE));
  const numberAt = [...cellOf];
  const cells = [...neighbours.keys()];
  const isMissing = (number) => cellOf[number] === NONE;

  /** Each run of missing numbers, as the placed numbers at its ends; those may be off the path. */
  function gaps() {
    const found = [];
    for (let before = -1, after = 0; after <= total; after++) {
      if (isMissing(after)) continue;
      if (after - before > 1) found.push([before, after]);
      before = after;
    }
    return found;
  }

  const movesFrom = (number, cell) => (number < 0 || number === total ? 0 : apart[cellOf[number]][cell]);

  function isHopeless(open) {
    let ends = isMissing(0) + isMissing(total - 1);
    for (const cell of cells) {
      if (numberAt[cell] !== NONE) continue;
      let ways = 0;
      for (const other of neighbours[cell]) {
        const number = numberAt[other];
        ways += number === NONE || isMissing(number - 1) || isMissing(number + 1);
      }
      if (ways < 2 && --ends < 0) return true;
      if (!open.some(([before, after]) => movesFrom(before, cell) + movesFrom(after, cell) <= after - before))
        return true;
    }
    return false;
  }

  /** The number to place next and its possible cells; null when the path is whole. */
  function choice() {
    const open = gaps();
    if (open.length === 0) return null;
    if (isHopeless(open)) return { number: 0, options: [] };
    let best = { number: 0, options: cells };
    for (const [before, after] of open) {
      for (const [number, beside, far] of [
        [before + 1, before, after],
        [after - 1, after, before],
      ]) {
        if (beside < 0 || beside === total) continue;
        const fits = (cell) => numberAt[cell] === NONE && movesFrom(far, cell) <= Math.abs(far - number);
        const options = neighbours[cellOf[beside]].filter(fits);
        if (options.length < best.options.length) best = { number, options };
      }
    }
    return {
      ...best,
      options: [...best.options].sort((one, other) => (one === best.number) - (other === best.number)),
    };
  }

  const stack = [];
  for (let nodes = 1; ; nodes++) {
    const next = choice();
    if (next) stack.push({ ...next, placed: NONE });
    else yield [...cellOf];
    if (nodes % NODES_BETWEEN_PAUSES === 0) yield null;
    for (;;) {
      const top = stack.at(-1);
      if (!top) return;
      if (top.placed !== NONE) numberAt[top.placed] = cellOf[top.number] = NONE;
      top.placed = top.options.pop() ?? NONE;
      if (top.placed !== NONE) {
        [numberAt[top.placed], cellOf[top.number]] = [top.number, top.placed];
        break;
      }
      stack.pop();
    }
  }
}
