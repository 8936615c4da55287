// Picking the corners of a figure.

import { cellName, circle, least, line, pointOf, svg } from "./drawing.js";

const keyOf = (corners) => [...corners].sort((one, other) => one - other).join(" ");

/** The points in order round their middle. */
function inOrder(points) {
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const angle = ([a, b]) => Math.atan2(b - y, a - x);
  return [...points].sort((one, other) => angle(one) - angle(other));
}

export function dots(play, table) {
  const classOf = new Map(play.classes.flatMap((kind) => kind.figures.map((figure) => [keyOf(figure), kind])));
  const answers = play.classes.flatMap((kind) => (kind.wanted ? kind.figures : []));
  const picked = () => [...table.marks.keys()].map((slot) => play.dots.indexOf(slot));

  function verdict(corners) {
    const kind = classOf.get(keyOf(corners));
    const made = kind && `These corners make ${kind.name}: ${kind.definition}.`;
    if (kind?.wanted) return { done: true, text: made };
    if (corners.length === play.corners) {
      const text = kind ? `${made} Look for ${play.goal}.` : `These corners do not make ${play.goal}.`;
      return { faults: [{ text, slots: [] }] };
    }
    const left = play.corners - corners.length;
    return corners.length > 0 ? { text: `${kind ? `So far you have ${kind.name}. ` : ""}Pick ${left} more.` } : {};
  }

  return {
    help: `Tap the dots that are the corners of ${play.goal}.`,
    keys: "Arrows move between the dots. Space picks one, or lets it go.",
    stops: play.dots,
    flag: (slot, style) => circle(pointOf(slot), 0.3, style),
    describe: (slot) => (table.marks.has(slot) ? "Picked" : ""),

    activate(slot) {
      if (table.marks.has(slot)) table.change({ [slot]: "" });
      else if (table.marks.size < play.corners) table.change({ [slot]: "on" });
      else table.show({ text: `That would be ${play.corners + 1} corners. Tap a picked dot to let it go.` });
    },

    hint() {
      const corners = picked();
      if (play.trouble) return { text: play.trouble, mistake: true };
      if (play.hints[keyOf(corners)]) return play.hints[keyOf(corners)];
      const strays = (figure) => corners.filter((corner) => !figure.includes(corner));
      const answer = least(answers, (figure) => strays(figure).length);
      if (strays(answer).length === 0) {
        const slot = play.dots[answer.find((corner) => !corners.includes(corner))];
        return { text: `Another corner is at ${cellName(slot)}.`, marks: { [slot]: "on" } };
      }
      const slot = play.dots[strays(answer).at(-1)];
      const company = corners.length > 1 ? " together with the others" : "";
      const text = `The dot at ${cellName(slot)} is not a corner of ${play.goal}${company}, so it was let go.`;
      return { text, marks: { [slot]: "" }, mistake: true };
    },

    draw() {
      const points = inOrder([...table.marks.keys()].map(pointOf));
      const outline = svg("polygon", { class: "figure picked", points: points.join(" ") });
      if (points.length > 1) table.over.append(points.length === play.corners ? outline : line(points, "outline"));
      table.over.append(...points.map((point) => circle(point, 0.22, "corner")));
      return verdict(picked());
    },
  };
}
