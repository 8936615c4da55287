// The part of the board that is on show, and the row and column numbers beside it.

import { element, padded, svg } from "./drawing.js";

const MARGIN = 0.2; // round the scene, in board units
const ROOMY_PIXELS = 46; // a board whose cells are this large needs no zoom
const LARGEST_PIXELS = 100;
const RULER_PIXELS = 16; // as in layout.css
const NUMBER_PIXELS = 13;

const clamped = (value, low, high) => Math.min(Math.max(value, low), high);

export class View {
  board = element("board");
  zoom = 1;
  isSliding = false; // whether a drag moves the board even where it could draw

  /** Show all of [left, top, width, height]. */
  frame(bounds) {
    this.bounds = padded(bounds, MARGIN);
    element("page").style.setProperty("--aspect", this.bounds[2] / this.bounds[3]);
    this.zoom = 1;
    this.centre = [0, 0];
    this.draw();
  }

  /** Number this many [columns, rows], or with null none. The numbers keep away from clues outside the grid. */
  number(counts) {
    const [left, top, width, height] = this.bounds;
    this.counts = counts;
    this.isFar = Boolean(counts) && -left - top > left + width - counts[0] + top + height - counts[1] + 1.5;
    element("stage").classList.toggle("numbered", Boolean(counts));
    element("stage").classList.toggle("far", this.isFar);
    this.draw();
  }

  get size() {
    const { width, height } = this.board.getBoundingClientRect();
    return [width || 1, height || 1];
  }

  /** Pixels to a board unit when all is on show. */
  get fit() {
    return Math.min(...this.size.map((side, axis) => side / this.bounds[axis + 2]));
  }

  get mostZoom() {
    return this.fit < ROOMY_PIXELS ? LARGEST_PIXELS / this.fit : 1;
  }

  get scale() {
    return this.fit * this.zoom;
  }

  pointAt(place) {
    const { x, y } = new DOMPoint(...place).matrixTransform(this.board.getScreenCTM().inverse());
    return [x, y];
  }

  /** Zoom by `factor`, so that what is at `from` on the screen comes to lie at `to`. */
  shift(factor, from, to = from) {
    const [held, { x, y, width, height }] = [this.pointAt(from), this.board.getBoundingClientRect()];
    this.zoom = clamped(this.zoom * factor, 1, this.mostZoom);
    this.centre = [x + width / 2, y + height / 2].map((middle, axis) => held[axis] - (to[axis] - middle) / this.scale);
    this.draw();
  }

  zoomBy(factor) {
    this.zoom *= factor;
    this.draw();
  }

  /** Pan as little as brings the cell at `point` into view. */
  reveal(point) {
    const reach = this.size.map((side) => Math.max(0, side / this.scale / 2 - 0.6));
    this.centre = point.map((value, axis) => clamped(this.centre[axis], value - reach[axis], value + reach[axis]));
    this.draw();
  }

  draw() {
    this.zoom = this.zoom < 1.01 ? 1 : Math.min(this.zoom, this.mostZoom);
    const { bounds, scale, zoom } = this;
    const spans = this.size.map((side, axis) => Math.min(side / scale, bounds[axis + 2]));
    const corner = spans.map((span, axis) =>
      clamped(this.centre[axis] - span / 2, bounds[axis], bounds[axis] + bounds[axis + 2] - span),
    );
    this.centre = corner.map((low, axis) => low + spans[axis] / 2);
    this.board.setAttribute("viewBox", [...corner, ...spans].join(" "));
    this.isSliding &&= zoom > 1;
    element("zoom").hidden = this.mostZoom === 1;
    element("farther").disabled = element("slide").disabled = zoom === 1;
    element("nearer").disabled = zoom === this.mostZoom;
    element("slide").setAttribute("aria-pressed", this.isSliding);
    element("stage").classList.toggle("sliding", this.isSliding);
    element("rulers").replaceChildren(...(this.counts ? [0, 1].map((axis) => this.ruler(axis, spans)) : []));
  }

  /** The numbers along one axis. They follow the board's side, which stops at the stage's when it is zoomed. */
  ruler(axis, spans) {
    const { scale, size, isFar } = this;
    const middle = size.map((side) => side / 2 + (isFar ? 0 : RULER_PIXELS));
    const aside = middle[1 - axis] + ((isFar ? 1 : -1) * (spans[1 - axis] * scale + RULER_PIXELS - 2)) / 2;
    const every = [1, 2, 5].find((step) => step * scale >= NUMBER_PIXELS) ?? 10;
    const group = svg("g");
    for (let number = every; number <= this.counts[axis]; number += every) {
      const along = (number - 0.5 - this.centre[axis]) * scale;
      const [x, y] = axis ? [aside, middle[1] + along] : [middle[0] + along, aside];
      if (Math.abs(along) < size[axis] / 2 - 3) group.append(svg("text", { x, y, dy: "0.36em" }, String(number)));
    }
    return group;
  }
}
