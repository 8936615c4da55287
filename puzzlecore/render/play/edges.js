// Lines along the edges of cells, and notes that an edge has none.

import { box, inReadingOrder, label, pointOf, slotAt } from "./drawing.js";
import { ENDS } from "./graphs.js";
import { finishedCells } from "./regions.js";
import { pencilMarks, referee } from "./rules.js";
import { penFor, wantsOneLoop } from "./strokes.js";
import { ARROWS } from "./table.js";

const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZabdefghmnqrt"; // none that looks like another, or like a border

export function edges(play, table, sort = "edge") {
  const judge = referee(play);
  const pen = penFor(table, play.open, sort, play.joins);
  const regions = play.checks.find((rule) => rule.centres);
  const ends = inReadingOrder(new Set(play.open.flatMap(ENDS[sort])));
  const [{ on, off }, end] = [pen.names, sort === "edge" ? "corner" : "cell"];
  const entries = () => judge.entriesOf(table.marks);

  /** A hint pencils into a cell the number of the centre that it belongs to. Both get one letter. */
  function drawOwners(finished) {
    const letterOf = (owner) => LETTERS[owner % LETTERS.length];
    const owners = new Set();
    for (const cell of regions.cells.filter((each) => !finished.has(each))) {
      for (const owner of pencilMarks(table.marks, cell)) {
        owners.add(owner);
        table.over.append(label(pointOf(cell), letterOf(owner), 0.42));
      }
    }
    table.over.append(
      ...[...owners].map((owner) => label(pointOf(regions.centres[owner]), letterOf(owner), 0.3, "given")),
    );
  }

  return {
    help: `Tap or drag along edges to draw. ${play.joins ? "Join links cells of one region." : "Tap again to cross one out."}`,
    keys: `Arrows move from ${end} to ${end}, and draw while Shift is held. X swaps ${on} and ${off}.`,
    stops: ends,
    down: pen.down,
    move: pen.move,
    cancel: pen.cancel,

    up(point) {
      const tapped = pen.lift(point);
      if (tapped) pen.cycle(tapped, point, sort === "edge" ? 0.5 : 0.4);
    },

    key({ key, shiftKey }) {
      if (key.toLowerCase() === "x") pen.swap();
      else if (key in ARROWS && table.cursor) {
        const from = pointOf(table.cursor);
        const next = from.map((value, axis) => value + ARROWS[key][axis]);
        if (!ends.includes(slotAt(next))) return shiftKey;
        table.moveCursor(slotAt(next));
        if (shiftKey) pen.step(from, next);
      } else return false;
      return true;
    },

    hint: () => judge.hint(entries(), pen.nameOf, table.marks),

    draw() {
      const verdict = judge.verdict(entries());
      const finished = finishedCells(play, table.marks);
      table.under.append(...[...finished].map((cell) => box(pointOf(cell), 1.01, 1.01, "settled")));
      // Once the loop is closed, it is plain that the other lines are meant to stay off.
      if (verdict.faults.length === 0 && wantsOneLoop(play) && pen.hasNoLooseEnd()) {
        verdict.faults = judge.faultsOf(entries(), true);
      }
      pen.draw(verdict.done, finished);
      if (regions) drawOwners(finished);
      return verdict;
    },
  };
}
