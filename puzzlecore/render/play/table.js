// The table that a game is played on: the board, its cursor, the message and the tools.
//
// A way of playing is a function (play, table) that returns an object with
//   help, keys   what to do, and the keys that do it
//   draw()       draws the marks, and gives { done, faults, text }, each optional
// and any of
//   stops, activate(slot)   the slots that a tap or the cursor can choose, and what choosing one does
//   describe(slot)          what a screen reader says of it; with `selects` the cursor always shows
//   flag(slot, style)       how a slot is pointed at, where a frame round it will not do
//   tap(point)              a tap anywhere
//   down, move, up, cancel  (point, event), for ways that drag
//   key(event)              true if it took the key
//   hint()                  gives { text, marks, because, focus, mistake }, or a generator that yields until it has that
//   keeps(slot)             whether a mark outlasts Reset
//   close()
//
// Its controls go in `table.pad`, which is always in view and must keep its height. The rest goes in `table.aside`.

import { circle, distance, element, halo, html, label, least, picture, pointOf, svg } from "./drawing.js";
import { Progress } from "./progress.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const REACH = 0.71;
const MOST_BADGES = 12;
const THINKING_MS = 40; // at a stretch, between which the page answers the player

/** Left and right go through `items` in order, so that all can be reached. Up and down go to the nearest. */
export function stepped(items, item, key, pointAt) {
  const [across, down] = ARROWS[key];
  const at = items.indexOf(item);
  if (at < 0) return items[0];
  if (across) return items[at + across] ?? item;
  const [x, y] = pointAt(item);
  const beyond = items.filter((other) => (pointAt(other)[1] - y) * down > 0.01);
  return least(beyond, (other) => distance(pointAt(other), [x, y]) + 2 * Math.abs(pointAt(other)[0] - x)) ?? item;
}

/** How many [columns, rows] reach to the last of these cells or corners. */
const extentOf = (slots) => [0, 1].map((axis) => Math.ceil(Math.max(0, ...slots.map((slot) => pointOf(slot)[axis]))));

export class Table {
  constructor(play, makeWay, { key, pictures, view, onward, judged }) {
    Object.assign(this, { play, pictures, view, onward, judged });
    this.progress = new Progress(key, () => this.follow());
    this.marks = this.progress.marks;
    this.notes = this.progress.notes;
    this.board = element("board");
    this.pad = element("pad");
    this.aside = element("aside");
    this.under = svg("g");
    this.over = svg("g");
    this.board.replaceChildren(this.under, picture(pictures[play.scene]), this.over);
    this.pad.replaceChildren();
    this.aside.replaceChildren();
    this.frame(pictures[play.scene].box);
    this.way = makeWay(play, this);
    this.hasHints = Boolean(this.way.hint) && !play.withoutHints;
    element("hint").hidden = !this.hasHints;
    element("slide").hidden = !this.way.down;
    element("tools").hidden = element("help").hidden = element("message").hidden = !this.way.help;
    element("keys").textContent =
      `${this.way.keys} Ctrl+Z undoes and Ctrl+Y redoes.${this.hasHints ? " H gives a hint." : ""}`;
    const trouble = play.trouble || play.guide?.trouble;
    this.show(trouble ? { text: trouble, tone: "wrong" } : {});
  }

  frame(bounds) {
    this.view.frame(bounds);
    this.isNewlyFramed = true;
  }

  pointAt(event) {
    return this.view.pointAt([event.clientX, event.clientY]);
  }

  /** For a screen reader alone. */
  say(text) {
    element("spoken").textContent = text;
  }

  change(marks, remark = {}, joined = false) {
    this.progress.change(marks, joined);
    this.commit(remark);
  }

  commit(remark = {}) {
    this.thought = null;
    this.show(remark);
    const warning = this.progress.save();
    if (warning) element("message").prepend(`${warning} `);
  }

  /** Show the moves that another tab has made. It saves nothing, or two tabs would answer each other for ever. */
  follow() {
    this.thought = null;
    this.show({});
  }

  /** Draw everything again. A remark, { text, steps, tone, focus, because }, stays until the next one. */
  show(remark = this.remark) {
    this.remark = remark;
    this.under.replaceChildren();
    this.over.replaceChildren();
    const { done = false, faults = [], text } = this.way.draw();
    const flag = this.way.flag ?? halo;
    for (const slot of remark.because ?? []) this.over.append(flag(slot, "because"));
    for (const slot of remark.focus ?? []) this.over.append(flag(slot, "focus"));
    this.flagFaults(faults);
    if (this.cursor && (this.usesKeys || (this.way.selects && !done))) this.over.append(flag(this.cursor, "cursor"));
    const problem = [...new Set(faults.map((fault) => fault.text))].slice(0, 2).join(" ");
    const message = remark.text || problem || text || (done ? "Well done!" : this.way.help) || "";
    if (message !== element("message").textContent) {
      element("message").textContent = message;
      element("reading").scrollTop = 0;
    }
    element("message").className = remark.text ? (remark.tone ?? "") : problem && "wrong";
    element("steps").replaceChildren(...(remark.steps ?? []).map((step) => html("li", {}, step)));
    const isCut = remark.steps?.length > 0 || element("news").offsetHeight > element("reading").clientHeight + 4;
    element("more").classList.toggle("urged", isCut);
    element("undo").disabled = this.progress.past.length === 0;
    element("redo").disabled = this.progress.future.length === 0;
    element("hint").disabled = done;
    element("hint").setAttribute("aria-busy", Boolean(this.thought));
    element("finish").hidden = !done;
    element("stage").classList.toggle("solved", done);
    // Hints name rows and columns wherever there are cells to choose.
    if (this.isNewlyFramed) this.view.number(this.way.hint && this.way.stops ? extentOf(this.way.stops) : null);
    this.isNewlyFramed = false;
    this.done = done;
    this.judged(done);
  }

  flagFaults(faults) {
    const slots = [...new Set(faults.flatMap((fault) => fault.slots))];
    const group = svg("g", { class: "faults" }, ...slots.map((slot) => halo(slot, "fault")));
    for (const slot of slots.slice(0, MOST_BADGES)) {
      const [x, y] = pointOf(slot);
      const at = Number.isInteger(x) || Number.isInteger(y) ? [x, y] : [x + 0.33, y - 0.33];
      group.append(circle(at, 0.15, "badge"), label(at, "!", 0.24, "inverse"));
    }
    this.over.append(group);
  }

  undo() {
    this.progress.undo();
    this.commit();
  }

  redo() {
    this.progress.redo();
    this.commit();
  }

  reset() {
    this.progress.clear(this.way.keeps);
    this.commit({ text: "A fresh start. Undo brings your work back." });
  }

  hint() {
    if (this.done || !this.hasHints || this.thought) return;
    const advice = this.way.hint();
    if (advice.next) this.ponder(advice);
    else this.advise(advice);
  }

  /** Run a generator a slice at a time, and show the advice that it returns. Any move cuts it short. */
  ponder(thought) {
    const until = performance.now() + THINKING_MS;
    let step = thought.next();
    while (!step.done && performance.now() < until) step = thought.next();
    if (step.done) return this.advise(step.value);
    if (this.thought !== thought) {
      this.thought = thought;
      this.show({ text: "Thinking…" });
    }
    setTimeout(() => this.thought === thought && this.ponder(thought));
  }

  advise({ marks = {}, focus, mistake, ...remark }) {
    this.change(marks, { ...remark, focus: focus ?? Object.keys(marks), tone: mistake ? "wrong" : "hint" });
    this.keepInView();
  }

  /** On a zoomed board, bring into view what a hint or else the cursor points at. */
  keepInView(first = ".focus") {
    const pointer = this.over.querySelector(first) ?? this.over.querySelector(".ghost, .cursor");
    if (!pointer || this.view.zoom === 1) return;
    const { x, y, width, height } = pointer.getBoundingClientRect();
    this.view.reveal(this.view.pointAt([x + width / 2, y + height / 2]));
  }

  close() {
    this.thought = null;
    this.way.close?.();
  }

  tap(event) {
    const point = this.pointAt(event);
    const slot = least(this.way.stops ?? [], (stop) => distance(pointOf(stop), point));
    if (this.way.tap) this.way.tap(point);
    else if (this.way.activate && slot && distance(pointOf(slot), point) < REACH) {
      this.cursor = slot;
      this.way.activate(slot);
    }
  }

  /** Whether the key was taken. */
  key(event) {
    const { way } = this;
    const name = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (name === "y" || (name === "z" && event.shiftKey)) this.redo();
      else if (name === "z") this.undo();
      return name === "y" || name === "z";
    }
    if (event.key in ARROWS) {
      this.usesKeys = true;
      this.board.focus({ preventScroll: true });
    }
    if (way.key?.(event)) return true;
    if (event.key in ARROWS && way.stops?.length) this.moveCursor(stepped(way.stops, this.cursor, event.key, pointOf));
    else if ((name === "enter" || name === " ") && this.cursor && way.activate) way.activate(this.cursor, true);
    else if (name === "h") this.hint();
    else return false;
    return true;
  }

  moveCursor(slot) {
    const [x, y] = pointOf(slot).map(Math.floor);
    this.cursor = slot;
    this.say(`Row ${y + 1}, column ${x + 1}. ${this.way.describe?.(slot) ?? ""}`);
    this.show();
  }
}
