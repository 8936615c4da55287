// Hints for packing games, worked out from the pieces that are on the board. Each claims only what a search has shown.

import { Cover } from "./cover.js";
import { counted, least, slotAt } from "./drawing.js";

const WORK = 400_000_000; // for each stage of a hint: about a second
const QUESTIONS_WEIGHED = 6;
const TRIAL_COST = 2;
const SHORT_TRIAL = 24;
const UNSURE = "This page could not tell in time whether the board can be finished from here.";

const keyOf = ({ piece, covers }) => `${piece}:${covers}`;
const without = (placed, one) => placed.filter((each) => each !== one);
const slotsOf = (placed) => placed.map((each) => each.slot);

/** Those of `placed` that are not in `answer`. */
function outside(answer, placed) {
  const keys = new Set(answer.map(keyOf));
  return placed.filter((each) => !keys.has(keyOf(each)));
}

export class Coach {
  constructor(play, placements) {
    Object.assign(this, { play, placements });
  }

  /** `given` are the placements of a start that the player set up, and `own` are the player's, oldest first. */
  *hint(given, own) {
    if (this.play.guide.trouble) return { text: this.play.guide.trouble, mistake: true };
    const outcome = yield* this.begin([...given, ...own]);
    if (outcome.answer) return yield* this.nextStep([...given, ...own], outcome.answer);
    if (outcome.isHopeless) return yield* this.takeOff(given, own, outcome);
    const answer = this.knownFor(given);
    if (!answer) return { text: UNSURE };
    return { text: `${UNSURE} It can once the ringed pieces are taken off.`, because: slotsOf(outside(answer, own)) };
  }

  *checkStart(given) {
    const outcome = yield* this.begin(given);
    if (outcome.isHopeless) return yield* this.blameStart(given, outcome);
    return { text: outcome.answer ? "This challenge can be finished. The pieces that you set up stay put." : UNSURE };
  }

  *begin(placed) {
    this.cover ??= yield* Cover.of(this.play, this.placements);
    this.known ??= this.play.guide.answers.map((marks) => Object.keys(marks).map((slot) => this.placements.at(slot)));
    return yield* this.finish(placed, this.allowance());
  }

  allowance() {
    return this.cover.work + WORK;
  }

  /** An answer that has these placements, and no blocker besides. */
  knownFor(placed) {
    const isBlocker = ({ piece }) => this.play.pieces[piece].isBlocker;
    return this.known.find((each) => outside(each, placed).length === 0 && !outside(placed, each).some(isBlocker));
  }

  /** As Cover.solve, but every answer is remembered. */
  *finish(placed, limit) {
    const answer = this.knownFor(placed);
    const outcome = answer ? { answer } : yield* this.cover.solve(placed, limit);
    if (outcome.answer && !answer) this.known.push(outcome.answer);
    return outcome;
  }

  nameOf({ piece }) {
    return this.play.pieces[piece].name;
  }

  ringed({ spot } = {}) {
    return spot === undefined ? [] : [slotAt(this.play.spots[spot].centre)];
  }

  /** Of the questions with few answers, the one whose wrong answers are easiest to rule out. */
  *nextStep(placed, answer) {
    const { cover } = this;
    const live = cover.setTo(placed);
    const wanted = outside(placed, answer);
    const [limit, outcomes, asked, steps] = [this.allowance(), new Map(), new Set(), []];
    const questions = cover.questions().filter(({ piece }) => piece === undefined || cover.left[piece] === 1);
    for (const question of questions.sort((one, other) => one.ways - other.ways)) {
      const ways = live.filter((option) => cover.answers(question, option)).map((option) => cover.options[option]);
      const wrong = outside(wanted, ways);
      const right = ways.find((way) => !wrong.includes(way));
      // The quarters of one square often ask the same.
      if (asked.size === asked.add(`${slotsOf(ways)}`).size) continue;
      const costs = [];
      for (const way of wrong) {
        if (!outcomes.has(way)) outcomes.set(way, yield* cover.solve([...placed, way], limit, live));
        if (!outcomes.get(way).isHopeless) break;
        costs.push(outcomes.get(way).nodes && TRIAL_COST + outcomes.get(way).nodes);
        yield;
      }
      if (costs.length === wrong.length) steps.push({ question, right, costs });
      if (ways.length === 1 || asked.size === QUESTIONS_WEIGHED || cover.work >= limit) break;
    }
    const step = least(steps, ({ costs }) => costs.reduce((sum, cost) => sum + cost + 0.5, 0));
    if (step) return { text: this.explained(step), ...this.placing(step.right, step.question) };
    const way = wanted.find(({ covers }) => covers.includes(questions[0]?.spot)) ?? wanted[0];
    const isFree = !questions.length || [...outcomes.values()].some((outcome) => outcome.answer);
    const reason = isFree ? "No piece is plainly forced yet" : "This page could not tell in time which piece is forced";
    return { text: `${reason}. One way on is ${this.nameOf(way)}.`, ...this.placing(way) };
  }

  placing({ slot }, question) {
    const because = this.ringed(question);
    return { marks: { [slot]: "on" }, because, focus: because.length > 0 ? [] : [slot] };
  }

  explained({ question, right, costs }) {
    const [piece, isSpot] = [this.nameOf(right), question.spot !== undefined];
    if (costs.length === 0) {
      if (isSpot) return `Only ${piece} can cover the ringed spot, and only one way round.`;
      return `There is only one place left for ${piece}.`;
    }
    const trials = costs.filter(Boolean);
    const isShort = trials.reduce((sum, cost) => sum + cost, 0) <= SHORT_TRIAL;
    const some = (count, verb, rest) => count && `${count === 1 ? `one ${verb}s` : `${count} ${verb}`} ${rest}`;
    const reasons = [
      some(costs.length - trials.length, "leave", "a cell that nothing can fill or a piece with no room"),
      some(trials.length, "come", `to a dead end ${isShort ? "within a few pieces" : "after longer trial"}`),
    ];
    const ways = `${costs.length + 1} ${isSpot ? "ways to cover the ringed spot" : `places for ${piece}`}`;
    return `Of the ${ways}, ${reasons.filter(Boolean).join(", and ")}. So it ${isSpot ? `takes ${piece}` : "goes here"}.`;
  }

  whyHopeless({ stuck, nodes }) {
    if (stuck?.spot !== undefined) return "nothing that is left could cover the ringed spot";
    if (stuck) return `there was no room for ${this.nameOf(stuck)}`;
    return nodes ? "every way on came to a dead end" : "the other pieces did not add up to the space";
  }

  *takeOff(given, own, outcome) {
    const start = own.length > 0 ? yield* this.finish(given, this.allowance()) : outcome;
    if (start.isHopeless) return yield* this.blameStart(given, start);
    const [alone] = yield* this.culprits(given, own, 1);
    const wrong = alone ?? (yield* this.firstAstray(given, own));
    const because = this.ringed(outcome.stuck);
    if (!wrong) {
      const text = "The board cannot be finished as it is, but this page could not tell in time which piece is wrong.";
      return { text, mistake: true };
    }
    const reason = alone ? `With it there, ${this.whyHopeless(outcome)}.` : "More may have to go too.";
    const text = `The board could not be finished. Took back ${this.nameOf(wrong)}. ${reason}`;
    return { text, marks: this.placements.lifting(wrong), because: alone ? because : [], focus: [], mistake: true };
  }

  /** Up to `most` of the suspects, the latest first, each of which is all that keeps the board from a finish. */
  *culprits(kept, suspects, most) {
    const [found, limit] = [[], this.allowance()];
    for (const [index, suspect] of [...suspects].reverse().entries()) {
      const share = this.cover.work + (limit - this.cover.work) / Math.min(2, suspects.length - index);
      if ((yield* this.finish([...kept, ...without(suspects, suspect)], share)).answer) found.push(suspect);
      if (found.length === most || this.cover.work >= limit) break;
      yield;
    }
    return found;
  }

  /** The earliest of the player's pieces by which the board is shown to be hopeless. */
  *firstAstray(given, own) {
    const limit = this.allowance();
    for (const [index, piece] of own.entries()) {
      const outcome = yield* this.finish([...given, ...own.slice(0, index + 1)], limit);
      if (!outcome.answer) return outcome.isHopeless ? piece : undefined;
    }
  }

  /** A start is the player's copy of a booklet, so its pieces are pointed at and left where they are. */
  *blameStart(given, { stuck }) {
    const stock = this.placements.stock(given);
    const missing = stock.find((_, piece) => this.play.pieces[piece].isBlocker)?.left;
    const pieces = given.filter(({ piece }) => !this.play.pieces[piece].isBlocker);
    const suspects = missing ? [] : yield* this.culprits(outside(pieces, given), pieces, pieces.length);
    let advice = stuck?.spot === undefined ? "" : "Nothing can cover the ringed spot.";
    if (missing) advice = `${counted(missing, "blocker is", "blockers are")} missing.`;
    else if (suspects.length === 1) advice = `It would have one without ${this.nameOf(suspects[0])}: check its place.`;
    else if (suspects.length > 1)
      advice = "It would have one without any one of the ringed pieces: check their places.";
    const because = missing || suspects.length > 0 ? slotsOf(suspects) : this.ringed(stuck);
    return { text: `This set-up has no solution. ${advice}`.trim(), because, mistake: true };
  }
}
