// The rules of core/play.py, checked against marks. `at(slot)` gives a value, or undefined where none is decided.

import { endsOf, placeOf, sidesOf, slotAt } from "./drawing.js";
import { advise } from "./hints.js";

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  groups.delete(undefined);
  return [...groups.values()];
}

/** The items in groups that `linked(item)` joins. */
function parts(items, linked) {
  const unseen = new Set(items);
  const found = [];
  for (const first of unseen) {
    unseen.delete(first);
    const part = [first];
    for (const item of part) part.push(...linked(item).filter((other) => unseen.delete(other)));
    found.push(part);
  }
  return found;
}

const edgesRound = ([x, y]) => [`${y - 1},${x - 0.5}`, `${y},${x - 0.5}`, `${y - 0.5},${x - 1}`, `${y - 0.5},${x}`];

function sidesRound(cell) {
  const [row, col] = placeOf(cell);
  return [`${row - 0.5},${col}`, `${row + 0.5},${col}`, `${row},${col - 0.5}`, `${row},${col + 0.5}`];
}

/** The regions that the edges cut, each with its centres and the cells that have none opposite. */
export function regionsOf(rule, at) {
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

// Each gives its faults: the slots at fault, or { slots, text } where it has words of its own.
const CHECKS = {
  *Count({ terms, least, most }, at) {
    const held = terms.filter(([slot, values]) => values.includes(at(slot))).map(([slot]) => slot);
    const decided = terms.map(([slot]) => slot).filter(at);
    if (held.length > most) yield held;
    else if (held.length + terms.length - decided.length < least) yield decided;
  },

  *Distinct({ slots }, at) {
    yield* grouped(slots, at).filter((alike) => alike.length > 1);
  },

  *Alike({ slots }, at) {
    if (grouped(slots, at).length > 1) yield slots.filter(at);
  },

  *ShortRuns({ slots, longest }, at) {
    for (let first = 0; first + longest < slots.length; first++) {
      const run = slots.slice(first, first + longest + 1);
      if (run.every((slot) => at(slot) && at(slot) === at(run[0]))) yield run;
    }
  },

  *DistinctLines({ lines }, at) {
    const full = lines.filter((line) => line.every(at));
    for (const alike of grouped(full, (line) => line.map(at).join(" "))) if (alike.length > 1) yield alike.flat();
  },

  *Skyline({ slots, seen }, at) {
    const gap = slots.findIndex((slot) => !at(slot));
    const front = gap < 0 ? slots : slots.slice(0, gap);
    const heights = front.map(at).map(Number);
    const inView = front.filter((_, index) => heights[index] > Math.max(0, ...heights.slice(0, index)));
    // The tallest of all is yet to be seen, unless it stands in front.
    const isSettled = gap < 0 || heights.includes(slots.length);
    if (isSettled ? inView.length !== seen : inView.length >= seen) yield inView;
  },

  *OneLoop({ text }, at, { open, isFinal }) {
    const drawn = open.filter((edge) => at(edge) === "on");
    const drawnAt = (end) => edgesRound(end).filter((edge) => at(edge) === "on");
    for (const end of drawn.flatMap(endsOf)) {
      const slots = [slotAt(end)];
      if (drawnAt(end).length > 2) yield { slots, text: "The loop may not fork or cross itself." };
      else if (drawnAt(end).length === 1 && edgesRound(end).every(at)) yield { slots, text: "The line is cut off." };
    }
    const lines = parts(drawn, (edge) => endsOf(edge).flatMap(drawnAt));
    const isClosed = (line) => line.flatMap(endsOf).every((end) => drawnAt(end).length === 2);
    if (lines.length > 1) yield* lines.filter(isClosed).map((slots) => ({ slots, text }));
    if (isFinal && lines.length === 0) yield [];
  },

  *HalfTurnRegions(rule, at, { isFinal }) {
    for (const centre of rule.centres) {
      const [row, col] = placeOf(centre);
      const isCorner = !Number.isInteger(row) && !Number.isInteger(col);
      const slots = (isCorner ? edgesRound([col + 0.5, row + 0.5]) : [centre]).filter((edge) => at(edge) === "on");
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

/** Judges the entries of a Cells or Edges play, and gives its hints. Slots that are not `open` hold `outside`. */
export function referee(play, { blank, bold, outside }) {
  const open = new Set(play.open);

  function faultsOf(entries, isFinal = false) {
    const unmarked = isFinal ? blank : undefined;
    const at = (slot) => (open.has(slot) ? (entries.get(slot) ?? unmarked) : outside(slot));
    return play.checks.flatMap((rule) =>
      [...CHECKS[rule.type](rule, at, { open: play.open, isFinal })].map((fault) =>
        fault.text ? fault : { text: rule.text, slots: rule.clue ? [rule.clue, ...fault] : fault },
      ),
    );
  }

  function verdict(entries) {
    const isFull = entries.size === open.size;
    if (play.checks.length === 0) {
      const matches = (answer) => play.open.every((slot) => answer[slot] === (entries.get(slot) ?? blank));
      const done = play.guide.answers.some(matches);
      return { done, faults: isFull && !done ? [{ text: "Something is not right yet.", slots: [] }] : [] };
    }
    return {
      done: Boolean(isFull || blank) && faultsOf(entries, true).length === 0,
      faults: faultsOf(entries, isFull),
    };
  }

  function hint(entries, name) {
    const isPlain = (slot, known) => faultsOf(new Map(known).set(slot, bold)).length > 0;
    return advise(play.guide, entries, { name, faults: faultsOf(entries), blank, isPlain });
  }

  return { faultsOf, verdict, hint };
}
