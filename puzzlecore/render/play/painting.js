// Dragging along a row or a column, to mark many cells in one move.

import { distance, slotAt } from "./drawing.js";

const DRAG = 0.6; // how far a drag must go to be no tap

const middleOf = (point) => point.map((value) => Math.floor(value) + 0.5);

/** A drag fills empty cells with the mark that it began on, or else with `usual`. */
export function brushFor(table, open, usual) {
  let stroke = null;
  let hasDragged = false;

  function move(point) {
    if (!stroke || (!hasDragged && distance(point, stroke.from) < DRAG)) return;
    const [first, last] = [stroke.from, point].map(middleOf);
    if (!hasDragged && distance(first, last) === 0) return;
    hasDragged = true;
    stroke.axis ??= Math.abs(point[0] - stroke.from[0]) > Math.abs(point[1] - stroke.from[1]) ? 0 : 1;
    const { axis, value } = stroke;
    const [low, high] = [Math.min, Math.max].map((pick) => pick(first[axis], last[axis]));
    const passed = Array.from({ length: high - low + 1 }, (_, at) =>
      axis ? [first[0], low + at] : [low + at, first[1]],
    );
    const empty = passed.map(slotAt).filter((slot) => open.has(slot) && !table.marks.has(slot));
    if (empty.length === 0) return;
    table.change(Object.fromEntries(empty.map((slot) => [slot, value])), {}, stroke.hasPainted);
    stroke.hasPainted = true;
  }

  function cancel() {
    stroke = null;
  }

  return {
    /** Whether the click that has just come is only the end of a drag. */
    hasDragged: () => hasDragged,

    pointer: {
      move,
      cancel,
      up: cancel,

      down(point) {
        hasDragged = false;
        stroke = { from: point, value: table.marks.get(slotAt(middleOf(point))) ?? usual };
      },
    },
  };
}
