// Single and double bridges between islands. A span has one slot for its first bridge and one for its second.

import { box, cross, distance, halo, inReadingOrder, label, least, line, pointOf } from "./drawing.js";
import { referee } from "./rules.js";
import { ARROWS } from "./table.js";

const SHORE = 0.42; // an island's radius
const DRAG = 0.6; // how far a drag must go to be no tap

export function bridges(play, table) {
  const judge = referee(play);
  const spans = play.spans.map(([start, end, one, two]) => ({ start, end, one, two, ends: [start, end].map(pointOf) }));
  const islands = inReadingOrder(new Set(spans.flatMap(({ start, end }) => [start, end])));
  const nearest = ({ ends: [from, to] }, point) =>
    point.map((at, axis) => Math.min(Math.max(at, from[axis]), to[axis]));
  let pressed = null;

  function leaving(island, way) {
    const axis = way[0] ? 0 : 1;
    return spans.find(
      (span) => span[way[axis] > 0 ? "start" : "end"] === island && span.ends[0][axis] < span.ends[1][axis],
    );
  }

  /** None, one, two, crossed out, and none again. */
  function cycle(span) {
    if (!span) return;
    const [one, two] = [table.marks.get(span.one), table.marks.get(span.two)];
    const next = !one
      ? ["on", two === "off" ? two : ""]
      : one === "off"
        ? ["", ""]
        : two === "on"
          ? ["off", "off"]
          : ["on", "on"];
    table.change({ [span.one]: next[0], [span.two]: next[1] });
  }

  function drawSpan({ one, two, ends: [from, to] }, isDone) {
    const [dx, dy] = from.map((at, axis) => Math.sign(to[axis] - at));
    const middle = from.map((at, axis) => (at + to[axis]) / 2);
    if (table.marks.get(one) === "off" && !isDone) table.over.append(cross(middle, 0.08, "cross"));
    else if (table.marks.get(two) === "off" && !isDone) {
      // Close to its island, clear of the bridges that may cross this span.
      const beside = [from[0] + 0.62 * dx + 0.38 * dy, from[1] + 0.58 * dy - 0.28 * dx];
      table.over.append(label(beside, "≤1", 0.25, "onward"));
    }
    if (table.marks.get(one) !== "on") return;
    for (const aside of table.marks.get(two) === "on" ? [-0.12, 0.12] : [0]) {
      const shore = ([x, y], reach) => [x + dx * reach + dy * aside, y + dy * reach + dx * aside];
      table.over.append(line([shore(from, SHORE), shore(to, -SHORE)], "line"));
    }
  }

  return {
    help: "Tap between two islands, or drag from one, for a bridge. Do it again for two, and again to cross it out.",
    keys: "Arrows move from island to island, and build a bridge while Shift is held.",
    stops: islands,

    flag(slot, style) {
      const span = spans.find(({ one, two }) => slot === one || slot === two);
      if (!span) return halo(slot, style);
      const [from, to] = span.ends;
      const [width, height] = from.map((at, axis) => (at === to[axis] ? 0.5 : to[axis] - at - 2 * SHORE));
      return box([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], width, height, style, 0.12);
    },

    down(point) {
      pressed = point;
    },

    move() {},

    cancel() {
      pressed = null;
    },

    up(point) {
      const from = pressed;
      pressed = null;
      if (!from || spans.length === 0) return;
      const island = least(islands, (each) => distance(pointOf(each), from));
      const [dx, dy] = point.map((at, axis) => at - from[axis]);
      if (distance(from, point) > DRAG) {
        if (distance(pointOf(island), from) < DRAG)
          cycle(leaving(island, Math.abs(dx) > Math.abs(dy) ? [dx, 0] : [0, dy]));
      } else if (distance(pointOf(island), point) > SHORE) {
        const span = least(spans, (each) => distance(nearest(each, point), point));
        if (distance(nearest(span, point), point) < 0.5) cycle(span);
      }
    },

    key({ key, shiftKey }) {
      if (!(key in ARROWS) || !table.cursor) return false;
      const span = leaving(table.cursor, ARROWS[key]);
      if (shiftKey) cycle(span);
      else if (span) table.moveCursor(span.start === table.cursor ? span.end : span.start);
      return Boolean(shiftKey || span);
    },

    hint: () => judge.hint(table.marks, (slot) => (table.marks.get(slot) === "on" ? "a bridge" : "a note")),

    draw() {
      // A second bridge counts only beside a first.
      const isLoose = (slot) => spans.some(({ one, two }) => slot === two && table.marks.get(one) !== "on");
      const verdict = judge.verdict(
        new Map([...table.marks].filter(([slot, mark]) => mark !== "on" || !isLoose(slot))),
      );
      for (const span of spans) drawSpan(span, verdict.done);
      return verdict;
    },
  };
}
