// A pen for lines of one sort, "edge" or "link": its tools, its drags and taps, and what it has drawn.

import { button, cross, distance, least, line, pointOf, row, sidesOf, slotAt } from "./drawing.js";
import { ENDS } from "./graphs.js";

const SNAP = 0.4; // how far a drag must go to be no tap
const REACH = { edge: 0.4, link: 0.5 }; // how near it must come to a line's end
const STRIDE = 0.2; // a fast drag reports few points, so the way between them is walked

const nearestEnd = (point, sort) =>
  point.map((value) => (sort === "edge" ? Math.round(value) : Math.floor(value) + 0.5));

/** With `joins`, a line that is off links two cells, in place of a cross, and is dragged from one to the other. */
export function penFor(table, lines, sort, joins = false) {
  const open = new Set(lines);
  const names = joins ? { on: "Border", off: "Join" } : { on: "Line", off: "Cross" };
  let tool = "on";
  let stroke = null;

  function choose(value) {
    tool = value;
    table.show({});
  }

  const tools = Object.keys(names).map((value) => [value, button(names[value], () => choose(value))]);
  table.pad.append(row(...tools.map(([, element]) => element)));

  /** A stroke that begins on its own kind of mark rubs marks out. */
  function extend(drag, end) {
    const slot = slotAt(end.map((value, axis) => (value + drag.end[axis]) / 2));
    drag.end = end;
    if (!open.has(slot)) return;
    const joined = drag.value !== undefined;
    drag.value ??= table.marks.get(slot) === drag.tool ? "" : drag.tool;
    table.change({ [slot]: drag.value }, {}, joined);
  }

  function pass(point) {
    const end = nearestEnd(point, stroke.sort);
    if (distance(point, end) > REACH[stroke.sort]) return;
    if (stroke.value === undefined && distance(point, stroke.from) < SNAP) return;
    while (distance(end, stroke.end) > 0 && end.some((value, axis) => value === stroke.end[axis])) {
      const next = stroke.end.map((value, axis) => value + Math.sign(end[axis] - value));
      extend(stroke, next);
    }
    stroke.end = end;
  }

  function move(point) {
    if (!stroke) return;
    const last = stroke.last;
    const strides = Math.ceil(distance(last, point) / STRIDE);
    for (let at = 1; at <= strides; at++)
      pass(last.map((value, axis) => value + ((point[axis] - value) * at) / strides));
    stroke.last = point;
  }

  function drawOne(slot, value) {
    if (value === "on") table.over.append(line(ENDS[sort](slot).map(pointOf), "line"));
    else if (joins) table.under.append(line(sidesOf(slot).map(pointOf), "join"));
    else table.over.append(cross(pointOf(slot), 0.08, "cross"));
  }

  return {
    names,
    nameOf: (slot) => `a ${names[table.marks.get(slot)].toLowerCase()}`,
    swap: () => choose(tool === "on" ? "off" : "on"),

    /** Mark the line halfway between two points, as a drag would. */
    step: (from, to) => extend({ end: from, tool }, to),

    down(point, event) {
      const used = event.button === 2 ? "off" : tool;
      const along = joins && used === "off" ? "link" : sort;
      stroke = { from: point, last: point, end: nearestEnd(point, along), tool: used, sort: along };
    },

    move,

    cancel() {
      stroke = null;
    },

    /** Ends the stroke at a point, and gives it if it drew nothing. */
    lift(point) {
      move(point);
      const tapped = stroke?.value === undefined ? stroke : null;
      stroke = null;
      return tapped;
    },

    /** Gives the line its next mark, if a stroke that ended at `point` began within `reach` of its middle. */
    cycle({ from, tool: used }, point, reach) {
      const slot = least(lines, (each) => distance(pointOf(each), point));
      if (!slot || distance(pointOf(slot), from) > reach) return false;
      const marks = used === "on" ? ["on", "off"] : ["off"];
      table.change({ [slot]: marks[marks.indexOf(table.marks.get(slot)) + 1] ?? "" });
      return true;
    },

    hasNoLooseEnd() {
      const loose = new Set();
      const drawn = lines.filter((slot) => table.marks.get(slot) === "on");
      for (const end of drawn.flatMap(ENDS[sort])) if (!loose.delete(end)) loose.add(end);
      return drawn.length > 0 && loose.size === 0;
    },

    /** Notes are left out at the finish, and within the cells of `finished` regions. */
    draw(isDone, finished = new Set()) {
      for (const [value, element] of tools) element.setAttribute("aria-pressed", value === tool);
      const isWanted = (slot) => !isDone && !sidesOf(slot).every((cell) => finished.has(cell));
      for (const [slot, value] of table.marks)
        if (open.has(slot) && (value === "on" || isWanted(slot))) drawOne(slot, value);
    },
  };
}

export const wantsOneLoop = (play) => play.checks.some(({ type }) => type === "OneLoop" || type === "OneLinkLoop");
