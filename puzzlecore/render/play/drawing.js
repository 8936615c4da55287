// Elements, and the geometry of slots. A slot is "row,col"; a point is [x, y] in board units.

const SVG = "http://www.w3.org/2000/svg";
export const SCALE = 100; // as in html.py

export const element = (id) => document.getElementById(id);

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/** A function among the attributes is a listener. Strings among the children stay text. */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);
export const button = (content, click, attributes = {}) =>
  html("button", { type: "button", click, ...attributes }, content);
export const row = (...children) => html("div", { class: "row" }, ...children);

export const placeOf = (slot) => slot.split(",").map(Number);
export const pointOf = (slot) =>
  placeOf(slot)
    .map((value) => value + 0.5)
    .reverse();
export const slotAt = ([x, y]) => `${y - 0.5},${x - 0.5}`;
export const distance = ([x, y], [a, b]) => Math.hypot(x - a, y - b);
export const counted = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;

export function inReadingOrder(slots) {
  return [...slots].sort((one, other) => placeOf(one)[0] - placeOf(other)[0] || placeOf(one)[1] - placeOf(other)[1]);
}

export function cellName(slot) {
  const [down, across] = placeOf(slot);
  return `row ${down + 1}, column ${across + 1}`;
}

/** The item of least cost, the first of several, or undefined where there is none. */
export function least(items, cost) {
  let best;
  let lowest = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const own = cost(item);
    if (own < lowest) [best, lowest] = [item, own];
  }
  return best;
}

/** An edge's two ends. */
export function endsOf(slot) {
  const [x, y] = pointOf(slot);
  const [across, down] = Number.isInteger(x) ? [0, 0.5] : [0.5, 0];
  return [
    [x - across, y - down],
    [x + across, y + down],
  ];
}

/** The cells on an edge's two sides. */
export function sidesOf(slot) {
  const [down, across] = placeOf(slot);
  return [Math.floor, Math.ceil].map((round) => `${round(down)},${round(across)}`);
}

const templates = new WeakMap();

/** A scene that the library drew, shrunk by `size` and then moved. */
export function picture(drawn, [x, y] = [0, 0], size = 1) {
  if (!templates.has(drawn)) templates.set(drawn, Object.assign(svg("g"), { innerHTML: drawn.markup }));
  const group = templates.get(drawn).cloneNode(true);
  group.setAttribute("transform", `translate(${x} ${y}) scale(${size / SCALE})`);
  return group;
}

export function label([x, y], text, size, style = "") {
  const transform = `translate(${x} ${y + 0.365 * size}) scale(${1 / SCALE})`;
  return svg("text", { class: `label ${style}`, transform, "font-size": size * SCALE }, String(text));
}

export const line = (points, style) => svg("polyline", { class: style, points: points.join(" ") });
export const circle = ([cx, cy], r, style) => svg("circle", { class: style, cx, cy, r });
export const box = ([x, y], width, height, style, rx = 0) =>
  svg("rect", { class: style, x: x - width / 2, y: y - height / 2, width, height, rx });

export function cross([x, y], reach, style) {
  const span = 2 * reach;
  return svg("path", { class: style, d: `M${x - reach} ${y - reach}l${span} ${span}m0 ${-span}l${-span} ${span}` });
}

/** A frame round a cell, an edge or a corner. */
export function halo(slot, style) {
  const [width, height] = pointOf(slot).map((value) => (Number.isInteger(value) ? 0.36 : 0.88));
  return box(pointOf(slot), width, height, style, 0.12);
}

export const padded = ([left, top, width, height], margin) => [
  left - margin,
  top - margin,
  width + 2 * margin,
  height + 2 * margin,
];
