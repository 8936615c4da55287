// Lines along the edges of cells, and notes that an edge has none.

import {
  box,
  button,
  cross,
  distance,
  endsOf,
  inReadingOrder,
  least,
  line,
  pointOf,
  row,
  sidesOf,
  slotAt,
} from "./drawing.js";
import { referee, regionsOf } from "./rules.js";
import { ARROWS } from "./table.js";

const SNAP = 0.4; // how near a drag must come to a corner, and how far it must go to be no tap

export function edges(play, table) {
  const open = new Set(play.open);
  const judge = referee(play, { blank: "off", bold: "on", outside: () => "off" });
  const regions = play.checks.find((rule) => rule.type === "HalfTurnRegions");
  const corners = inReadingOrder(new Set(play.open.flatMap(endsOf).map(slotAt)));
  const names = play.joins ? { on: "Border", off: "Join" } : { on: "Line", off: "Cross" };
  let tool = "on";
  let stroke = null;

  function choose(value) {
    tool = value;
    table.show({});
  }

  const tools = Object.keys(names).map((value) => [value, button(names[value], () => choose(value))]);
  table.pad.append(row(...tools.map(([, element]) => element)));

  /** A stroke that begins on its own kind of mark rubs marks out. */
  function extend(drag, corner) {
    const edge = slotAt(corner.map((value, axis) => (value + drag.corner[axis]) / 2));
    drag.corner = corner;
    if (!open.has(edge)) return;
    const joined = drag.value !== undefined;
    drag.value ??= table.marks.get(edge) === drag.tool ? "" : drag.tool;
    table.change({ [edge]: drag.value }, {}, joined);
  }

  function drawEdge(edge, value) {
    if (value === "on") table.over.append(line(endsOf(edge), "line"));
    else if (play.joins) table.under.append(line(sidesOf(edge).map(pointOf), "join"));
    else table.over.append(cross(pointOf(edge), 0.08, "cross"));
  }

  function tintFinishedRegions() {
    for (const { cells, centres, lone } of regionsOf(regions, (edge) => table.marks.get(edge))) {
      if (centres.length !== 1 || lone.length > 0) continue;
      table.under.append(...cells.map((cell) => box(pointOf(cell), 1.01, 1.01, "settled")));
    }
  }

  /** Once a loop is closed, it is plain that the other edges are meant to stay empty. */
  function hasNoLooseEnd() {
    const loose = new Set();
    const drawn = play.open.filter((edge) => table.marks.get(edge) === "on");
    for (const end of drawn.flatMap(endsOf).map(String)) if (!loose.delete(end)) loose.add(end);
    return drawn.length > 0 && loose.size === 0;
  }

  return {
    help: `Tap or drag along edges to draw. Tap again to ${play.joins ? "join two cells" : "cross one out"}.`,
    keys: `Arrows move from corner to corner, and draw while Shift is held. X swaps ${names.on} and ${names.off}.`,
    stops: corners,

    down(point, event) {
      stroke = { from: point, corner: point.map(Math.round), tool: event.button === 2 ? "off" : tool };
    },

    move(point) {
      const corner = point.map(Math.round);
      if (!stroke || distance(point, corner) > SNAP || distance(point, stroke.from) < SNAP) return;
      while (distance(corner, stroke.corner) > 0 && corner.some((value, axis) => value === stroke.corner[axis])) {
        const next = stroke.corner.map((value, axis) => value + Math.sign(corner[axis] - value));
        extend(stroke, next);
      }
      stroke.corner = corner;
    },

    up(point) {
      const tapped = stroke?.value === undefined ? stroke : null;
      const edge = least(play.open, (each) => distance(pointOf(each), point));
      stroke = null;
      if (!tapped || !edge || distance(pointOf(edge), tapped.from) > 0.5) return;
      const cycle = tapped.tool === "on" ? ["on", "off"] : ["off"];
      table.change({ [edge]: cycle[cycle.indexOf(table.marks.get(edge)) + 1] ?? "" });
    },

    cancel() {
      stroke = null;
    },

    key({ key, shiftKey }) {
      if (key.toLowerCase() === "x") choose(tool === "on" ? "off" : "on");
      else if (key in ARROWS && table.cursor) {
        const corner = pointOf(table.cursor);
        const next = corner.map((value, axis) => value + ARROWS[key][axis]);
        if (!corners.includes(slotAt(next))) return shiftKey;
        table.moveCursor(slotAt(next));
        if (shiftKey) extend({ corner, tool }, next);
      } else return false;
      return true;
    },

    hint: () => judge.hint(table.marks, (edge) => `a ${names[table.marks.get(edge)].toLowerCase()}`),

    draw() {
      const verdict = judge.verdict(table.marks);
      for (const [value, element] of tools) element.setAttribute("aria-pressed", value === tool);
      if (regions) tintFinishedRegions();
      else if (verdict.faults.length === 0 && hasNoLooseEnd()) verdict.faults = judge.faultsOf(table.marks, true);
      for (const [edge, value] of table.marks) if (value === "on" || !verdict.done) drawEdge(edge, value);
      return verdict;
    },
  };
}
