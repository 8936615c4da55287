// The search for the paths that fit some placed numbers. Cells and numbers count from 0.
//
// A *gap* is a run of missing numbers, named by the placed numbers at its ends, which may be off the path. The search
// always places the number with the fewest cells left, and turns back at the first *obstacle*. Work is counted, so that
// what it finds never varies.

export const NONE = -1;
const NODES_BETWEEN_PAUSES = 50;
const WORK_OF_A_CELL = 4;

export class Fitting {
  /** `placed` has each number's cell, or NONE. With `changesColour`, the routes between two cells share a parity. */
  constructor(neighbours, placed, changesColour = false) {
    Object.assign(this, { neighbours, changesColour });
    this.total = neighbours.length;
    this.cellOf = [...placed];
    this.numberAt = new Int32Array(this.total).fill(NONE);
    for (const [number, cell] of placed.entries()) if (cell !== NONE) this.numberAt[cell] = number;
    this.moves = [new Int32Array(this.total), new Int32Array(this.total)]; // from a gap's two ends; 0 is too far
    this.isReached = new Uint8Array(this.total);
    this.work = 0;
  }

  isMissing = (number) => this.cellOf[number] === NONE;
  isEmpty = (cell) => this.numberAt[cell] === NONE;
  exits = (cell) => this.neighbours[cell].filter(this.isEmpty);

  gaps() {
    const found = [];
    for (let before = -1, after = 0; after <= this.total; after++) {
      if (this.isMissing(after)) continue;
      if (after - before > 1) found.push([before, after]);
      before = after;
    }
    return found;
  }

  /** The empty cells within `most` moves of a number, through empty cells. Their distances go into `moves`. */
  spread(number, most, moves) {
    const reached = this.exits(this.cellOf[number]);
    for (const cell of reached) moves[cell] = 1;
    for (let at = 0; at < reached.length && moves[reached[at]] < most; at++) {
      const near = this.neighbours[reached[at]];
      this.work += near.length;
      for (const other of near) {
        if (moves[other] || this.numberAt[other] !== NONE) continue;
        moves[other] = moves[reached[at]] + 1;
        reached.push(other);
      }
    }
    return reached;
  }

  /** Notes the cells that a gap's numbers can reach. Gives its obstacle, or the `questions` at its ends. */
  measure(before, after) {
    const ends = [before, after].filter((number) => number >= 0 && number < this.total);
    const length = after - before - 1;
    const spreads = ends.map((number, end) => this.spread(number, length, this.moves[end]));
    const [one, other] = this.moves;
    const isSpare = (moves) => moves >= 0 && !(this.changesColour && moves % 2);
    const fits = (cell) =>
      ends.length === 1 || (one[cell] && other[cell] && isSpare(length + 1 - one[cell] - other[cell]));
    const room = spreads[0].filter(fits);
    for (const cell of room) this.isReached[cell] = 1;
    const questions = ends.map((beside) => ({
      number: beside === before ? beside + 1 : beside - 1,
      beside,
      far: ends.find((end) => end !== beside),
      options: this.exits(this.cellOf[beside]).filter(fits),
    }));
    for (const [end, cells] of spreads.entries()) for (const cell of cells) this.moves[end][cell] = 0;
    const boxed = ends.find((_, end) => spreads[end].length === 0);
    if (boxed !== undefined) return { obstacle: { boxed } };
    return room.length < length ? { obstacle: { ends, length } } : { questions };
  }

  /** The `pockets`: empty cells without a way both in and out. More than the path has loose ends are an `obstacle`. */
  stranded() {
    const [pockets, looseEnds] = [[], this.isMissing(0) + this.isMissing(this.total - 1)];
    for (let cell = 0; cell < this.total; cell++) {
      if (this.numberAt[cell] !== NONE) continue;
      if (!this.isReached[cell]) return { obstacle: { unreached: cell } };
      let ways = 0;
      for (const other of this.neighbours[cell]) {
        const number = this.numberAt[other];
        if (number === NONE || this.isMissing(number - 1) || this.isMissing(number + 1)) ways++;
        if (ways === 2) break;
      }
      if (ways < 2 && pockets.push(cell) > looseEnds) return { obstacle: { pockets } };
    }
    return { pockets };
  }

  /** The question that puts the path's one loose end in a pocket, unless a placed number beside it asks already. */
  ending(pockets = []) {
    const loose = [0, this.total - 1].filter(this.isMissing);
    const isForced = pockets.length === 1 && loose.length === 1 && this.isMissing(Math.abs(loose[0] - 1));
    return isForced ? [{ number: loose[0], options: pockets }] : [];
  }

  /** An `obstacle`, or the `questions`: each number beside a placed one, and its cells. A whole path has none. */
  survey() {
    const questions = [];
    this.work += WORK_OF_A_CELL * this.total;
    this.isReached.fill(0);
    for (const [before, after] of this.gaps()) {
      if (after - before > this.total) return { questions: [{ number: 0, options: [...this.neighbours.keys()] }] };
      const found = this.measure(before, after);
      if (found.obstacle) return found;
      questions.push(...found.questions);
    }
    const { obstacle, pockets } = this.stranded();
    return obstacle ? { obstacle } : { questions, pockets };
  }

  /**
   * Yields each path as its cells in order, and null now and then, so that the caller can pause.
   * A number's cells are tried in the order of `cost(cell, number)`.
   */
  *paths(cost) {
    const { cellOf, numberAt } = this;
    const stack = [];
    for (let nodes = 1; ; nodes++) {
      const { questions, pockets } = this.survey();
      if (questions?.length === 0) yield [...cellOf];
      else if (questions) {
        const { number, options } = [...this.ending(pockets), ...questions].reduce((one, other) =>
          other.options.length < one.options.length ? other : one,
        );
        stack.push({ number, options: options.sort((one, other) => cost(one, number) - cost(other, number)) });
      }
      if (nodes % NODES_BETWEEN_PAUSES === 0) yield null;
      for (;;) {
        if (stack.length === 0) return;
        const { number, options } = stack.at(-1);
        if (cellOf[number] !== NONE) numberAt[cellOf[number]] = NONE;
        cellOf[number] = options.shift() ?? NONE;
        if (cellOf[number] !== NONE) {
          numberAt[cellOf[number]] = number;
          break;
        }
        stack.pop();
      }
    }
  }
}
