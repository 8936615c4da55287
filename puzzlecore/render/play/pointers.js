// Fingers and the mouse on the board: which of their moves play, and which zoom and pan.

import { distance, element } from "./drawing.js";

const SLOP_PIXELS = 8; // a tap may wander this far
const WHEEL_PIXELS = 400; // of scrolling, for a zoom of e
const LINE_PIXELS = 30;

const placeOf = (event) => [event.clientX, event.clientY];
const midway = ([one, other = one]) => one.map((value, axis) => (value + other[axis]) / 2);
const spread = ([one, other]) => (other ? Math.max(1, distance(one, other)) : 1);

/** Chromium takes a quick drag for a fling even where CSS lets nothing scroll, and drops the next tap to stop it. */
function preventFlings(area) {
  let from;
  let isOurs;

  function touchstart({ touches }) {
    from = placeOf(touches[0]);
    isOurs = touches.length > 1 && area.id === "stage";
  }

  function touchmove(event) {
    const [across, down] = placeOf(event.touches[0]).map((value, axis) => Math.abs(value - from[axis]));
    const { touchAction } = getComputedStyle(event.target.closest("#stage, .tray button") ?? area);
    const cannotScroll = ["none", across > down ? "pan-y" : "pan-x"].includes(touchAction);
    isOurs ||= cannotScroll && Math.hypot(across, down) >= SLOP_PIXELS;
    if (isOurs && event.cancelable) event.preventDefault();
  }

  area.addEventListener("touchstart", touchstart, { passive: true });
  area.addEventListener("touchmove", touchmove, { passive: false });
}

/** `current()` gives the table that is open. */
export function watchPointers(view, current) {
  const pressed = new Map(); // where each pointer that came down on the stage is now
  let undecided = null; // the press of a pointer that has yet to show what it is for
  let isViewing = false; // whether this gesture zooms and pans

  const tell = (name, event) => current().way[name]?.(current().pointAt(event), event);
  const pans = () => view.zoom > 1 && (view.isSliding || !current().way.down);

  function begin() {
    if (undecided && !isViewing && !view.isSliding) tell("down", undecided);
    undecided = null;
  }

  element("stage").addEventListener("pointerdown", (event) => {
    current().usesKeys = false;
    if (event.isPrimary) pressed.clear();
    pressed.set(event.pointerId, placeOf(event));
    isViewing = pressed.size > 1 || event.button === 1 || !view.board.contains(event.target);
    undecided = event;
    if (isViewing) tell("cancel", event);
    // A finger waits, since a second one may yet make a pinch of it.
    else if (event.pointerType !== "touch" && !pans()) begin();
  });

  addEventListener("pointermove", (event) => {
    if (undecided && !isViewing) {
      if (distance(placeOf(undecided), placeOf(event)) < SLOP_PIXELS) return;
      isViewing = pans();
      begin();
    }
    if (isViewing && pressed.has(event.pointerId)) {
      const before = [...pressed.values()];
      const after = [...pressed.set(event.pointerId, placeOf(event)).values()];
      view.shift(spread(after) / spread(before), midway(before), midway(after));
    } else if (event.isPrimary) {
      if (pressed.has(event.pointerId)) pressed.set(event.pointerId, placeOf(event));
      tell("move", event);
    }
  });

  for (const [type, name] of Object.entries({ pointerup: "up", pointercancel: "cancel" })) {
    addEventListener(type, (event) => {
      const wasViewing = pressed.delete(event.pointerId) && isViewing;
      if (name === "up") begin();
      undecided = null;
      if (event.isPrimary && !wasViewing) tell(name, event);
    });
  }

  for (const id of ["stage", "pad"]) preventFlings(element(id));
  view.board.addEventListener("click", (event) => isViewing || view.isSliding || current().tap(event));
  view.board.addEventListener("contextmenu", (event) => current().way.down && event.preventDefault());
  element("stage").addEventListener("wheel", (event) => {
    if (view.mostZoom === 1) return;
    event.preventDefault();
    const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? LINE_PIXELS : 1));
    const [x, y] = placeOf(event);
    if (Math.abs(across) > Math.abs(down)) view.shift(1, [x, y], [x - across, y]);
    else view.shift(Math.exp((-down * (event.ctrlKey ? 3 : 1)) / WHEEL_PIXELS), [x, y]);
  });
}
