// The rules of regions, which a player draws by their borders. See rules.js for what a check takes and gives.

import { placeOf, sidesOf } from "./drawing.js";
import { parts, sidesRound } from "./graphs.js";

/** The regions that the edges cut, each with its centres and the cells that have none opposite. */
function regionsOf(rule, at) {
  const joined = (cell) => sidesRound(cell).flatMap((edge) => (at(edge) === "on" ? [] : sidesOf(edge)));
  return parts(rule.cells, joined).map((cells) => {
    const inside = new Set(cells);
    const centres = rule.centres.filter((centre) => inside.has(sidesOf(centre)[0]));
    const [row, col] = placeOf(centres[0] ?? cells[0]);
    const isLone = (cell) => !inside.has(`${2 * row - placeOf(cell)[0]},${2 * col - placeOf(cell)[1]}`);
    const isWithin = (edge) => at(edge) === "on" && sidesOf(edge).every((cell) => inside.has(cell));
    return { cells, centres, lone: cells.filter(isLone), borders: cells.flatMap(sidesRound).filter(isWithin) };
  });
}

const outlines = new WeakMap();

/** Each listed shape's cells, the edges within it, and those between it and the other cells. */
function shapesOf(rule) {
  if (!outlines.has(rule)) {
    const board = new Set(rule.cells);
    const outlined = (places) => {
      const cells = places.map((place) => rule.cells[place]);
      const inside = new Set(cells);
      const edges = cells.flatMap(sidesRound).filter((edge) => sidesOf(edge).every((cell) => board.has(cell)));
      const isWithin = (edge) => sidesOf(edge).every((cell) => inside.has(cell));
      return { cells, within: edges.filter(isWithin), round: edges.filter((edge) => !isWithin(edge)) };
    };
    outlines.set(rule, rule.shapes.map(outlined));
  }
  return outlines.get(rule);
}

const isUncut = ({ within }, at) => within.every((edge) => at(edge) !== "on");

/** For each rule of regions, the cells of those that are finished. */
const FINISHED = {
  HalfTurnRegions: (rule, at) =>
    regionsOf(rule, at).flatMap(({ cells, centres, lone }) => (centres.length === 1 && lone.length === 0 ? cells : [])),
  ListedRegions: (rule, at) =>
    shapesOf(rule)
      .filter((shape) => shape.round.every((edge) => at(edge) === "on") && isUncut(shape, at))
      .flatMap(({ cells }) => cells),
};

/** The set of the cells whose regions are finished, in a play that has regions. */
export const finishedCells = (play, marks) =>
  new Set(play.checks.flatMap((rule) => FINISHED[rule.type]?.(rule, (edge) => marks.get(edge)) ?? []));

export const REGION_CHECKS = {
  *ListedRegions(rule, at) {
    const fits = (shape) => isUncut(shape, at) && shape.round.every((edge) => at(edge) !== "off");
    const covered = new Set(shapesOf(rule).flatMap((shape) => (fits(shape) ? shape.cells : [])));
    const stranded = rule.cells.filter((cell) => !covered.has(cell));
    if (stranded.length > 0) yield stranded;
  },

  *HalfTurnRegions(rule, at, { isFinal }) {
    for (const centre of rule.centres) {
      const [row, col] = placeOf(centre);
      const isCorner = !Number.isInteger(row) && !Number.isInteger(col);
      const slots = (isCorner ? sidesRound(centre) : [centre]).filter((edge) => at(edge) === "on");
      if (slots.length > 0) yield { slots, text: "A border may not run through a circle." };
    }
    for (const { cells, centres, lone, borders } of regionsOf(rule, at)) {
      if (centres.length > 1 ? isFinal : centres.length === 0)
        yield { slots: cells, text: "A region needs one circle." };
      else if (centres.length === 1 && lone.length > 0) yield lone;
      else if (centres.length === 1 && borders.length > 0) {
        yield { slots: borders, text: "A border may not end inside a region." };
      }
    }
  },
};
