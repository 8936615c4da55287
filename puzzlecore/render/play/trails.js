// What the path pages share: moves between cells, numbers, and drawings of a path.

import { box, circle, distance, label, line, padded, placeOf, pointOf, svg } from "./drawing.js";

/** A Map from each cell to the cells one move away. */
export function neighboursAmong(cells, moves) {
  const open = new Set(cells);
  const from = ([row, col]) => moves.map(([down, across]) => `${row + down},${col + across}`);
  return new Map(cells.map((cell) => [cell, from(placeOf(cell)).filter((other) => open.has(other))]));
}

export const numberIn = (cell, number, style) =>
  label(pointOf(cell), number, Math.min(0.54, 1.2 / String(number).length), style);

/** A line from each cell of `path` to the next, which stops short of their numbers. */
export function links(path) {
  return path.slice(1).map((cell, index) => {
    const [from, to] = [pointOf(path[index]), pointOf(cell)];
    const length = distance(from, to);
    const along = (share) => from.map((value, axis) => value + (to[axis] - value) * share);
    return line([along(0.4 / length), along(1 - 0.4 / length)], length > 2 ? "link leap" : "link");
  });
}

/** A small board with `drawing` on it. */
export function map(cells, description, ...drawing) {
  const [width, height] = [1, 0].map((axis) => 1 + Math.max(...cells.map((cell) => placeOf(cell)[axis])));
  const viewBox = padded([0, 0, width, height], 0.2).join(" ");
  return svg("svg", { class: "map", viewBox, role: "img", "aria-label": description }, chequers(cells), ...drawing);
}

export function chequers(cells) {
  const dark = cells.filter((cell) => placeOf(cell).reduce((row, col) => row + col) % 2);
  return svg("g", {}, ...dark.map((cell) => box(pointOf(cell), 1, 1, "chequer")));
}

export const trail = (path, style = "") =>
  svg("g", {}, line(path.map(pointOf), `trail ${style}`), circle(pointOf(path[0]), 0.24, "corner"));
