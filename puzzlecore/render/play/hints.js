// Choosing, from the steps and answers that the library worked out, the hint that fits the player's marks.

import { counted, least } from "./drawing.js";

const strays = (answer, entries) => [...entries.keys()].filter((slot) => answer[slot] !== entries.get(slot));

/** The marks that every answer has. */
const forcedMarks = (guide) => Object.assign({}, ...guide.steps.slice(0, guide.forced).map((step) => step.marks));

/** Whether these entries are known to lead to no answer. */
export function isAstray(guide, entries) {
  if (guide.exhaustive) return guide.answers.every((answer) => strays(answer, entries).length > 0);
  const forced = forcedMarks(guide);
  return [...entries].some(([slot, value]) => (forced[slot] ?? value) !== value);
}

/**
 * `entries` is a Map of the player's marks, and `name(slot)` words one of them. `faults` are the broken rules.
 * Marks of `blank` are only notes, and `isPlain(slot, entries)` says whether one can be seen at a glance.
 * `pencilled(slot)` lists a cell's pencil marks. Where those name the cell's region, `isFinished(slot)` says whether a
 * cell or an edge lies in a finished one, and a hint brings along the marks of the steps that it passes over.
 */
export function advise(guide, entries, { name, faults = [], blank, isPlain, pencilled, isFinished }) {
  if (guide.trouble) return { text: guide.trouble, mistake: true };
  const answer = least(guide.answers, (each) => strays(each, entries).length);
  const wrong = strays(answer, entries);
  if (wrong.length > 0) return takeBack(guide, entries, wrong, name, faults);
  const isBold = (slot) => entries.has(slot) && entries.get(slot) !== blank;
  const reached = guide.steps.map((step) => Object.keys(step.marks).some(isBold)).lastIndexOf(true);
  const known = new Map(entries);
  const isFilled = isFinished ?? ((slot) => known.has(slot));
  const [passed, owners] = [{}, {}];
  for (const [index, step] of guide.steps.entries()) {
    const marks = Object.entries(step.marks);
    if (marks.some(([slot, value]) => answer[slot] !== value)) break;
    const missing = marks.filter(([slot]) => !known.has(slot));
    // A player who is further on has seen the plain notes without writing them down.
    const isSeen = ([slot, value]) => index <= reached && value === blank && isPlain(slot, known);
    const pencil =
      step.pencil && isAhead(guide, index, known) ? narrowed(step.pencil, isFilled, pencilled, answer) : {};
    if (!missing.every(isSeen) || Object.keys(pencil).length > 0) {
      const focus = step.focus ?? [...missing.map(([slot]) => slot), ...Object.keys(pencil)];
      const inSight = Object.keys(passed).filter((slot) => !isFinished?.(slot));
      const text = [step.text, ...extras(inSight.length, Object.keys(owners).length)].join(" ");
      const made = { ...passed, ...Object.fromEntries(missing) };
      return { ...step, text, marks: made, pencil: { ...owners, ...pencil }, focus };
    }
    for (const [slot, owner] of isFinished ? Object.entries(step.pencil ?? {}) : []) {
      if (!isFinished(slot) && `${pencilled(slot)}` !== `${owner}`) owners[slot] = owner;
    }
    for (const [slot, value] of missing) {
      known.set(slot, value);
      passed[slot] = value;
    }
  }
  const slot = Object.keys(answer).find((each) => !entries.has(each) && answer[each] !== blank);
  const text = "This puzzle has more than one answer. Here is a step towards one that fits your work.";
  return { text, marks: { [slot]: answer[slot] } };
}

/** Owns up to the marks that a hint rests on, and makes, but whose own steps were too plain to tell. */
function* extras(notes, letters) {
  if (notes > 0) yield `This also adds ${counted(notes, "note")} of what your marks already rule out.`;
  if (letters > 0) yield `This also letters ${counted(letters, "cell")} whose circle was known already.`;
}

/** Whether the player has yet to make the marks that this step leads to. */
function isAhead(guide, index, known) {
  const next = guide.steps.slice(index).find((step) => Object.keys(step.marks).length > 0);
  return Object.keys(next?.marks ?? {}).some((slot) => !known.has(slot));
}

/** A step's pencil marks, for the open cells where they say more than the player's own, if those are sound. */
function narrowed(pencil, isFilled, pencilled, answer) {
  const changes = Object.entries(pencil).flatMap(([slot, values]) => {
    const own = pencilled(slot);
    const left = own.includes(answer[slot]) ? values.filter((value) => own.includes(value)) : values;
    return isFilled(slot) || `${left}` === `${own}` ? [] : [[slot, left]];
  });
  return Object.fromEntries(changes);
}

function takeBack(guide, entries, wrong, name, faults) {
  const forced = forcedMarks(guide);
  const faultAt = (slot) => faults.find((fault) => fault.slots.includes(slot));
  const isRefuted = (slot) => slot in forced;
  const slot = wrong.find(faultAt) ?? wrong.find(isRefuted) ?? wrong.at(-1);
  const fault = faultAt(slot);
  const more = wrong.length > 1 ? ` ${counted(wrong.length - 1, "more has", "more have")} to go too.` : "";
  let text = `Took back ${name(slot)}. ${fault?.text ?? "It leaves no way to finish."}${more}`;
  if (!fault && !isAstray(guide, entries)) {
    text = `Your way may work, but this page knows only some of the answers. Took back ${name(slot)}, to join one.`;
  }
  return { text, marks: { [slot]: "" }, because: fault?.slots.filter((other) => other !== slot), mistake: true };
}
