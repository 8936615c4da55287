// Values in cells and lines on one board: a tap fills a cell, and a drag draws.

import { cells } from "./cells.js";
import { cellName, distance, pointOf, slotAt } from "./drawing.js";
import { referee } from "./rules.js";
import { penFor, wantsOneLoop } from "./strokes.js";
import { ARROWS } from "./table.js";

const LINE_REACH = 0.22; // a tap this near to the middle of a cell's side is meant for the line there
const TAP_REACH = 0.4;

export function mixture(play, table) {
  const judge = referee(play);
  const filling = cells(play, table, judge);
  // Taps reach both of two values, and a phone needs the room for the pen's buttons.
  if (play.values.length === 2) table.pad.replaceChildren();
  const pen = penFor(table, play.lines, play.sort);
  const isLinked = play.sort === "link";
  const entries = () => judge.entriesOf(table.marks);
  const nameOf = (slot) => (play.lines.includes(slot) ? pen.nameOf(slot) : `your mark in ${cellName(slot)}`);

  /** A link takes the cursor with it. An edge is the side of the cursor's cell that the arrow points at. */
  function drawByKey(key) {
    const from = pointOf(table.cursor);
    const next = from.map((value, axis) => value + ARROWS[key][axis]);
    if (isLinked && filling.stops.includes(slotAt(next))) table.moveCursor(slotAt(next));
    pen.step(from, next);
  }

  return {
    ...filling,
    help: `${filling.help} Drag ${isLinked ? "from cell to cell" : "along edges"} to draw.`,
    keys: `${filling.keys} Shift and an arrow draws ${isLinked ? "a line" : "that side"}. X swaps Line and Cross.`,
    move: pen.move,
    cancel: pen.cancel,
    down: pen.down,
    tap() {}, // `up` takes it, since a click also follows a drag

    up(point, event) {
      const tapped = pen.lift(point);
      if (!tapped || distance(tapped.from, point) > TAP_REACH || pen.cycle(tapped, point, LINE_REACH)) return;
      const cell = slotAt(tapped.from.map((value) => Math.floor(value) + 0.5));
      if (!filling.stops.includes(cell)) return;
      table.cursor = cell;
      if (event.button !== 2) filling.activate(cell);
      else if (play.blank && play.open.includes(cell)) {
        table.change({ [cell]: table.marks.get(cell) === play.blank ? "" : play.blank });
      }
    },

    key(event) {
      if (event.key in ARROWS && event.shiftKey && table.cursor) drawByKey(event.key);
      else if (filling.key(event)) return true;
      else if (event.key.toLowerCase() === "x") pen.swap();
      else return false;
      return true;
    },

    hint: () => judge.hint(entries(), nameOf, table.marks),

    draw() {
      const verdict = filling.draw();
      pen.draw(verdict.done);
      if (verdict.done || verdict.text || !wantsOneLoop(play) || !pen.hasNoLooseEnd()) return verdict;
      const [lack] = judge.faultsOf(entries(), true);
      return { ...verdict, text: `The loop is closed, but there is more to do. ${(play.blank && lack?.text) || ""}` };
    },
  };
}
