// The rules of core/play.py, checked against marks. `at(slot)` gives a value, or undefined where none is decided.

import { sidesOf } from "./drawing.js";
import { GRAPH_CHECKS } from "./graphs.js";
import { advise } from "./hints.js";
import { finishedCells, REGION_CHECKS } from "./regions.js";

const NOTE = "?"; // which no layer has among its tokens

export const pencilSlot = (slot) => `${slot} pencil`;
export const pencilMarks = (marks, slot) => marks.get(pencilSlot(slot))?.split(" ") ?? [];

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

function* faultsUnder(rules, at, board) {
  for (const rule of rules) {
    for (const fault of CHECKS[rule.type](rule, at, board)) {
      yield fault.text ? fault : { text: rule.text, slots: rule.clue ? [rule.clue, ...fault] : fault };
    }
  }
}

function* counted({ terms, least, most, weights, when }, at) {
  const holds = ([slot, values]) => values.includes(at(slot));
  if (when && !holds(when)) return;
  const weight = (test) => terms.reduce((sum, term, index) => sum + (test(term) ? (weights?.[index] ?? 1) : 0), 0);
  const blamed = (test) => [...terms.filter(test), ...(when ? [when] : [])].map(([slot]) => slot);
  if (weight(holds) > most) yield blamed(holds);
  else if (weight((term) => holds(term) || !at(term[0])) < least) yield blamed(([slot]) => at(slot));
}

/** Whether some path through a diagram has each of these options, where -1 is any. */
function canWalk(diagram, options) {
  let states = new Set([0]);
  for (const [index, arcs] of diagram.entries()) {
    const [before, option] = [states, options[index]];
    states = new Set();
    for (let arc = 0; arc < arcs.length; arc += 3) {
      if (before.has(arcs[arc]) && (option < 0 || option === arcs[arc + 1])) states.add(arcs[arc + 2]);
    }
  }
  return states.size > 0;
}

// Each gives its faults: the slots at fault, or { slots, text } where it has words of its own.
const CHECKS = {
  ...GRAPH_CHECKS,
  ...REGION_CHECKS,
  Count: counted,
  Total: counted,

  OfPart: ({ part, rules }, at, board) => faultsUnder(rules, (slot) => at(slot)?.split(":")[part], board),

  *Even({ terms }, at) {
    const held = terms.filter(([slot, values]) => values.includes(at(slot))).map(([slot]) => slot);
    if (held.length % 2 === 1 && terms.every(([slot]) => at(slot))) yield held;
  },

  *Walks({ values, diagrams, walks }, at) {
    for (const [text, slots, clue, diagram] of walks) {
      const options = slots.map((slot) => values.indexOf(at(slot)));
      if (!canWalk(diagrams[diagram], options)) yield { text, slots: [...(clue ? [clue] : []), ...slots.filter(at)] };
    }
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
};

/** Judges the entries of a play of cells, of lines or of both, and gives its hints. */
export function referee(play) {
  const lines = play.lines ?? (play.values ? [] : play.open);
  const [open, isLine] = [new Set([...play.open, ...lines]), new Set(lines)];
  const blankAt = (slot) => (isLine.has(slot) ? "off" : (play.blank ?? undefined));
  const boldAt = (slot) => (isLine.has(slot) ? "on" : play.values.find(([value]) => value !== play.blank)[0]);

  function faultsOf(entries, isFinal = false) {
    const entered = (slot) => entries.get(slot) ?? (isFinal ? blankAt(slot) : undefined);
    const at = (slot) => (open.has(slot) ? entered(slot) : (play.givens?.[slot] ?? "off"));
    return [...faultsUnder(play.checks, at, { lines, isFinal })];
  }

  function verdict(entries) {
    const isDecided = [...open].every((slot) => entries.has(slot) || blankAt(slot));
    return {
      done: isDecided && faultsOf(entries, true).length === 0,
      faults: faultsOf(entries, entries.size === open.size),
    };
  }

  // `advise` knows one blank, so it is told of an empty cell and of a crossed line alike, as a NOTE.
  const recast = (marks, change) => Object.fromEntries(marks.map(([slot, value]) => [slot, change(slot, value)]));
  const noted = (marks) => recast(Object.entries(marks), (slot, value) => (value === blankAt(slot) ? NOTE : value));
  const restored = (marks) => recast(marks, (slot, value) => (value === NOTE ? blankAt(slot) : value));

  function hint(entries, name, marks = entries) {
    const steps = play.guide.steps.map((step) => ({ ...step, marks: noted(step.marks) }));
    const guide = { ...play.guide, steps, answers: play.guide.answers.map(noted) };
    const isPlain = (slot, known) =>
      faultsOf(new Map(Object.entries({ ...restored([...known]), [slot]: boldAt(slot) }))).length > 0;
    const own = new Map(Object.entries(noted(Object.fromEntries(entries))));
    const pencilled = (slot) => pencilMarks(marks, slot);
    const finished = play.joins && finishedCells(play, entries);
    const isFinished = finished ? (slot) => sidesOf(slot).every((cell) => finished.has(cell)) : undefined;
    const advice = advise(guide, own, { name, faults: faultsOf(entries), blank: NOTE, isPlain, pencilled, isFinished });
    const pencil = Object.entries(advice.pencil ?? {}).map(([slot, values]) => [pencilSlot(slot), values.join(" ")]);
    return { ...advice, marks: { ...restored(Object.entries(advice.marks ?? {})), ...Object.fromEntries(pencil) } };
  }

  const entriesOf = (marks) => new Map([...marks].filter(([slot]) => open.has(slot)));

  return { entriesOf, faultsOf, verdict, hint };
}
