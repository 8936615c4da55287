// Whether a path can be finished from a player's position, and why not. A position is a list of [cell, number].

import { cellName, counted, distance, placeOf } from "./drawing.js";
import { Fitting, NONE } from "./fitting.js";
import { neighboursAmong } from "./trails.js";

export const WORK = 60_000_000; // for each stage of a hint: about a second
const WORK_OF_A_DESCENT = 10; // with no turning back, for each pair of cells
const GROWTH = 1.5;
const SCRAMBLER = 0x9e3779b1;
export const BY_TRIAL = "every way on comes to a dead end";
export const UNSURE = "This page could not tell in time whether the path can be finished from here.";

const colourOf = (cell) => placeOf(cell).reduce((row, col) => row + col) % 2;

export class Scout {
  /** `known` are some answers, each with the number of every cell. With `isExhaustive` there are no others. */
  constructor(cells, { moves, moveName }, known = [], isExhaustive = false) {
    Object.assign(this, { cells, moveName, known, isExhaustive });
    this.indexOf = new Map(cells.map((cell, index) => [cell, index]));
    this.neighbours = [...neighboursAmong(cells, moves).values()].map((near) =>
      near.map((cell) => this.indexOf.get(cell)),
    );
    this.changesColour = moves.every(([down, across]) => (down + across) % 2);
    const middle = placeOf(cells.at(-1)).map((value) => value / 2);
    this.outwards = cells.map((cell) => distance(placeOf(cell), middle));
  }

  fitting(position) {
    const placed = this.cells.map(() => NONE);
    for (const [cell, number] of position) placed[number - 1] = this.indexOf.get(cell);
    return new Fitting(this.neighbours, placed, this.changesColour);
  }

  /** Each missing number beside a placed one, with the cells where it may go: the fewest first. */
  questions(position) {
    const counting = ({ number, beside, far, options }) => ({
      number: number + 1,
      beside: beside + 1,
      far: far === undefined ? undefined : far + 1,
      options: options.map((index) => this.cells[index]),
    });
    const { questions = [] } = this.fitting(position).survey();
    return questions.map(counting).sort((one, other) => one.options.length - other.options.length);
  }

  /** What rules a position out at a glance, as { reason, because }, if anything does. */
  obstacle(position) {
    const fitting = this.fitting(position);
    const { boxed, ends, length, unreached, pockets } = fitting.survey().obstacle ?? {};
    const found = (reason, indices) => ({ reason, because: indices.map((index) => this.cells[index]) });
    const name = (index) => cellName(this.cells[index]);
    const clash = this.colourClash(position);
    if (clash) return clash;
    if (boxed !== undefined)
      return found(`no empty cell is one ${this.moveName} from ${boxed + 1}`, [fitting.cellOf[boxed]]);
    if (unreached !== undefined) return found(`no missing number can reach ${name(unreached)}`, [unreached]);
    if (pockets) {
      const why = ["but both its ends are placed", "but it has only one end to spare", "but it has only two ends"];
      return found(
        `the path would have to end in ${pockets.map(name).join(" and in ")}, ${why[pockets.length - 1]}`,
        pockets,
      );
    }
    if (!ends) return undefined;
    const span = ends.length === 1 ? `on from ${ends[0] + 1}` : `from ${ends[0] + 1} to ${ends[1] + 1}`;
    const cells = ends.map((number) => fitting.cellOf[number]);
    return found(`no route of ${counted(length, "empty cell")} leads ${span}`, cells);
  }

  /** Where every move changes a chessboard's colour, the odd numbers take all the cells of one colour. */
  colourClash(position) {
    if (!this.changesColour || position.length === 0) return undefined;
    const oddColour = ([cell, number]) => (colourOf(cell) + number + 1) % 2;
    const [first] = position;
    const other = position.find((each) => oddColour(each) !== oddColour(first));
    const odd = this.cells.filter((cell) => colourOf(cell) === oddColour(first)).length;
    const wanted = Math.ceil(this.cells.length / 2);
    if (!other && odd === wanted) return undefined;
    const clash = other
      ? `${first[1]} and ${other[1]} are on colours that do not suit each other`
      : `the ${wanted} odd numbers would need a colour that has ${odd} cells`;
    return { reason: `each move changes the chessboard's colour, so ${clash}`, because: [(other ?? first)[0]] };
  }

  /** Gives { answer }, { isHopeless } with any obstacle, or {} if `work` ran out. Every answer is remembered. */
  *finish(position, work = WORK) {
    const answer = this.known.find((each) => position.every(([cell, number]) => Number(each[cell]) === number));
    if (answer) return { answer };
    const obstacle = this.obstacle(position);
    if (obstacle || this.isExhaustive) return { isHopeless: true, ...obstacle };
    // A poor early choice can take for ever to undo, so the search starts afresh, each time with more patience.
    const descent = WORK_OF_A_DESCENT * this.cells.length ** 2;
    for (let round = 0, left = Math.max(work, descent); left > 0; round++) {
      const allowed = Math.min(left, descent * GROWTH ** round);
      const outcome = yield* this.attempt(position, round, allowed);
      if (outcome) return outcome;
      left -= allowed;
    }
    return {};
  }

  /** By Warnsdorff's rule. Ties go to the rim in the first round, and are scrambled in the others. */
  *attempt(position, round, work) {
    const fitting = this.fitting(position);
    const tie = (cell) =>
      round ? (Math.imul((cell + round) ** 2, SCRAMBLER * round) >>> 0) / 2 ** 32 : -this.outwards[cell] / 1000;
    for (const path of fitting.paths((cell) => fitting.exits(cell).length + tie(cell))) {
      if (path) {
        this.known.push(Object.fromEntries(path.map((index, number) => [this.cells[index], number + 1])));
        return { answer: this.known.at(-1) };
      }
      if (fitting.work >= work) return undefined;
      yield;
    }
    return { isHopeless: true };
  }

  /**
   * `own` has the `outcome` of no answer. Gives how many of its first entries are shown to have one, and the outcome
   * with one more.
   */
  *lastSound(given, own, outcome) {
    let [sound, astray, next] = [0, own.length, outcome];
    while (astray - sound > 1) {
      const middle = (sound + astray) >> 1;
      const found = yield* this.finish([...given, ...own.slice(0, middle)], WORK / 3);
      if (found.answer) sound = middle;
      else [astray, next] = [middle, found];
    }
    return { sound, next };
  }
}
