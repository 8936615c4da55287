// Hints for a path puzzle, worked out from the numbers that are on the board. Each claims only what has been shown.

import { cellName, least } from "./drawing.js";
import { BY_TRIAL, Scout, UNSURE, WORK } from "./scout.js";

const QUESTIONS_WEIGHED = 8;
const SUSPECTS_TRIED = 6;

const positionOf = (entries) => [...entries].map(([cell, number]) => [cell, Number(number)]);

export class PathCoach {
  constructor(play) {
    const known = play.guide.answers.map((answer) => ({ ...answer, ...play.givens }));
    this.play = play;
    this.given = positionOf(Object.entries(play.givens));
    this.scout = new Scout(play.cells, play, known, play.guide.exhaustive);
  }

  /** `entries` are the player's cells and numbers, oldest first. */
  *hint(entries) {
    if (this.play.guide.trouble) return { text: this.play.guide.trouble, mistake: true };
    const own = positionOf(entries);
    const position = [...this.given, ...own];
    const outcome = yield* this.scout.finish(position);
    if (outcome.answer) return this.storedStep(own) ?? (yield* this.nextStep(position, outcome.answer));
    if (outcome.isHopeless) return yield* this.takeBack(own, outcome);
    const { sound } = yield* this.scout.lastSound(this.given, own, outcome);
    const because = own.slice(sound).map(([cell]) => cell);
    return { text: `${UNSURE} It can once the framed numbers are taken back.`, because };
  }

  /** The library argues better, but each of its reasons is of one position. */
  storedStep(own) {
    const { steps } = this.play.guide;
    const made = Object.assign({}, ...steps.slice(0, own.length).map((step) => step.marks));
    return own.every(([cell, number]) => Number(made[cell]) === number) ? steps[own.length] : undefined;
  }

  /** Of the numbers with few cells, the one whose wrong cells are easiest to rule out. */
  *nextStep(position, answer) {
    const questions = this.scout.questions(position).slice(0, QUESTIONS_WEIGHED);
    const rightOf = ({ number, options }) => options.find((cell) => Number(answer[cell]) === number);
    const steps = [];
    let isFree = false;
    for (const question of questions) {
      const refuted = [];
      for (const cell of question.options.filter((each) => each !== rightOf(question))) {
        const outcome = yield* this.scout.finish([...position, [cell, question.number]], WORK / QUESTIONS_WEIGHED);
        isFree ||= Boolean(outcome.answer);
        if (!outcome.isHopeless) break;
        refuted.push({ cell, ...outcome });
      }
      if (refuted.length === question.options.length - 1) steps.push({ question, refuted });
      if (question.options.length === 1) break;
    }
    const step = least(steps, ({ refuted }) => refuted.reduce((sum, { reason }) => sum + (reason ? 1 : 10), 0));
    const question = step?.question ?? questions[0];
    const [cell, { number }] = [rightOf(question), question];
    const marks = { [cell]: String(number) };
    if (step) return { marks, ...this.explained(position, cell, step) };
    const reason = isFree ? "No number is plainly forced" : "This page could not tell in time which number is forced";
    return { marks, text: `${reason}. One way on is ${number} in ${cellName(cell)}.` };
  }

  explained(position, cell, { question: { number, beside, far }, refuted }) {
    const because = position.filter(([, each]) => each === beside || each === far).map(([each]) => each);
    const reach = far ? (Math.abs(far - number) === 1 ? ` and from ${far}` : ` and within reach of ${far}`) : "";
    const near = `one ${this.play.moveName} from ${beside}${reach}`;
    const claim = `${number} goes in ${cellName(cell)}, because`;
    if (refuted.length === 0) return { text: `${claim} no other empty cell is ${near}.`, because };
    const others =
      refuted.length === 1 ? "the only other such cell fails" : `the ${refuted.length} other such cells fail`;
    return {
      text: `${claim} it must be ${near}, and ${others}.`,
      steps: refuted.map((each) => `Not in ${cellName(each.cell)}: then ${each.reason ?? BY_TRIAL}.`),
      because: [...because, ...refuted.map((each) => each.cell)],
    };
  }

  /** A late number that alone is in the way, or else all from the first that went astray. */
  *takeBack(own, outcome) {
    const advice = (wrong, what) => ({
      text: `The path cannot be finished that way: ${outcome.reason ?? BY_TRIAL}. Took back ${what}.`,
      marks: Object.fromEntries(wrong.map(([cell]) => [cell, ""])),
      because: outcome.because,
      mistake: true,
    });
    const name = ([cell, number]) => `the ${number} in ${cellName(cell)}`;
    for (const suspect of own.slice(-SUSPECTS_TRIED).reverse()) {
      const rest = [...this.given, ...own.filter((each) => each !== suspect)];
      if ((yield* this.scout.finish(rest, WORK / SUSPECTS_TRIED)).answer) return advice([suspect], name(suspect));
    }
    const { sound } = yield* this.scout.lastSound(this.given, own, outcome);
    const { answer } = yield* this.scout.finish([...this.given, ...own.slice(0, sound)]);
    const wrong = own.filter(([cell, number]) => Number(answer[cell]) !== number);
    return advice(wrong, `${name(wrong[0])}${wrong.length > 1 ? `, and ${wrong.length - 1} more` : ""}`);
  }
}
