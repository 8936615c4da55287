// Picking, turning and placing pieces.

import { Coach } from "./coach.js";
import { button, circle, counted, distance, html, label, least, picture, pointOf, row, svg } from "./drawing.js";
import { GIVEN, LIFTED, Placements } from "./placements.js";
import { ARROWS, stepped } from "./table.js";

const MOVES = { turned: ["Turn", "t"], flipped: ["Flip", "f"], otherFace: ["Other face", "o"] };
const RIGHT_BUTTON = 2;
const DRAG_PIXELS = 8;
const FINGER_CLEARANCE = 40; // a carried piece rides this many pixels above a finger, which would hide it
const SAME_PLACE = 0.45; // of a square: a second tap this near to the first is on the same place
const LONG_TRAY = 14; // more pieces than this scroll

const isOptional = ({ owed, copies, isBlocker }) => owed === 0 && copies !== null && !isBlocker;

/** While `isSettingUp()`, what is put down becomes the start: its marks are GIVEN, and later they stay put. */
export function pieces(play, table, isSettingUp = () => false) {
  const placements = new Placements(play);
  const coach = new Coach(play, placements);
  const poses = play.pieces.map(() => 0); // how each piece lies in the tray
  let held = null; // a piece's number
  let aim = null; // where the held piece would go, or with none held, the placed piece that the keys point at
  let drag = null;
  let pivot = null; // the placement that was last tapped, and where: another tap there turns it

  const placed = () =>
    [...new Set([...play.doubtful, ...table.marks.keys()])].flatMap((slot) =>
      table.marks.get(slot) === LIFTED ? [] : (placements.at(slot) ?? []),
    );
  const isFixed = ({ slot }) => table.marks.get(slot) === GIVEN && !isSettingUp();
  const movable = () => placed().filter((each) => !isFixed(each));
  const poseOf = (piece, pose = poses[piece]) => play.pieces[piece].poses[pose];
  const lookOf = (piece, pose) => table.pictures[poseOf(piece, pose).scene];
  const ring = (point, size, style) =>
    svg("g", { class: "ring" }, ...["", style].map((each) => circle(point, size * play.unit, each)));
  const isOffered = (piece) => isSettingUp() || !play.pieces[piece].isBlocker;
  const left = (piece, stock = placements.stock(placed())) => (isOffered(piece) ? stock[piece].left : 0);

  /** For screen readers. Rows and columns count squares from the board's top left. */
  function announce(placement, what) {
    const corner = table.pictures[play.scene].box;
    const [column, line] = placement.grip.map((value, axis) => Math.floor((value - corner[axis]) / play.unit) + 1);
    table.say(`${play.pieces[placement.piece].name} ${what} row ${line}, column ${column}.`);
  }

  /** A pose, moved by `shift`, with its letter unless it is bare. */
  function drawn({ piece, pose, shift = [0, 0] }, isBare = false) {
    const { letter, isBlocker } = play.pieces[piece];
    const { grip, anchors } = poseOf(piece, pose);
    // On a piece with colours, the letter leaves room to see the one beneath it.
    const [size, stretch] = [play.unit ** 0.8 * (anchors ? 0.55 : 1), letter.length ** 0.3];
    const tag = [circle(grip, 0.25 * size * stretch, "tag"), label(grip, letter, (0.34 * size) / stretch, "given")];
    const parts = [picture(lookOf(piece, pose)), ...(isBare || isBlocker ? [] : tag)];
    return svg("g", { transform: `translate(${shift.join(" ")})` }, ...parts);
  }

  /** A blocker needs no turning to suit its cell. */
  function fitting() {
    const taken = new Set(placed().flatMap((each) => each.covers));
    const ways = play.pieces[held].isBlocker ? [...play.pieces[held].poses.keys()] : [poses[held]];
    const places = ways.flatMap((pose) => placements.of(held, pose));
    return places.filter((each) => !each.covers.some((spot) => taken.has(spot)));
  }

  /** Of the places that cover `point`, the one that is held nearest to `near`. */
  function placeOver(point, near = point) {
    const spot = placements.spotUnder(point);
    const covering = fitting().filter((each) => each.covers.includes(spot));
    return least(covering, (each) => distance(each.grip, near)) ?? null;
  }

  function placeBeneath(grip) {
    const nearest = least(fitting(), (each) => distance(each.grip, grip));
    return nearest && distance(nearest.grip, grip) < 0.9 * play.unit ? nearest : null;
  }

  function hold(piece) {
    [held, pivot] = [piece, null];
    aim = table.usesKeys && held !== null ? fitting()[0] : null;
    if (aim) announce(aim, "is over");
    table.show({});
  }

  function holdNext() {
    const loose = [...play.pieces.keys()].filter((piece) => left(piece) > 0);
    table.usesKeys = true;
    table.board.focus({ preventScroll: true });
    hold(loose.find((piece) => held !== null && piece > held) ?? loose[0] ?? null);
  }

  function lift(placement) {
    [held, aim] = [placement.piece, table.usesKeys ? placement : null];
    poses[held] = placement.pose;
    announce(placement, "is lifted from");
    table.change(placements.lifting(placement));
  }

  function put(placement, joined = false) {
    if (!placement) {
      const colours = poseOf(held).anchors ? ", or its colours do not match" : "";
      return table.show({ text: `It does not fit there this way round${colours}.`, tone: "wrong" });
    }
    // Blockers go down one after another.
    if (!play.pieces[held].isBlocker) held = null;
    aim = null;
    announce(placement, "is put down at");
    table.change({ [placement.slot]: isSettingUp() ? GIVEN : "on" }, {}, joined);
  }

  function reorient(move) {
    if (held === null) return;
    const near = aim?.grip ?? [0, 0];
    poses[held] = poseOf(held)[move] ?? poses[held];
    aim = aim || table.usesKeys ? least(fitting(), (each) => distance(each.grip, near)) : null;
    pivot = null;
    if (aim) announce(aim, `is ${move === "turned" ? "turned" : "turned over"}, and is over`);
    drag?.element?.replaceChildren(inHand());
    table.show({});
  }

  const isOnPivot = (point, piece) =>
    pivot?.piece === piece && poseOf(piece).turned !== null && distance(pivot.point, point) < SAME_PLACE * play.unit;

  /** Turn the piece that was lifted from the pivot, and lay it there again if it has room. */
  function turnOnPivot() {
    poses[held] = poseOf(held).turned;
    const place = placeOver(pivot.point, pivot.grip);
    if (place) put(place, true);
    else table.show({ text: "It has no room there this way round. Tap again to turn it on, or tap another place." });
  }

  function inHand() {
    const [x, y] = poseOf(held).grip;
    const scale = table.board.getScreenCTM().a;
    return svg("g", { transform: `scale(${scale})` }, drawn({ piece: held, shift: [-x, -y] }));
  }

  /** `grip` is the point of the board by which a placed piece is taken. */
  function beginDrag(event, details, grip) {
    const at = table.pointAt(event);
    const clearance = event.pointerType === "touch" ? FINGER_CLEARANCE / table.board.getScreenCTM().a : 0;
    const offset = grip ? [grip[0] - at[0], grip[1] - at[1]] : [0, -clearance];
    drag = { from: [event.clientX, event.clientY], offset, ...details };
  }

  /** A first tap lifts a placed piece. A second one there, or the right button, turns it. */
  function take(placement, point, event) {
    const isAgain = isOnPivot(point, placement.piece);
    if (!isAgain) pivot = { piece: placement.piece, grip: placement.grip, point };
    lift(placement);
    if (event.button !== RIGHT_BUTTON)
      beginDrag(event, { lifted: true, tapped: isAgain && turnOnPivot }, placement.grip);
    else if (isOnPivot(point, held)) turnOnPivot();
  }

  function isOverBoard([x, y]) {
    const [left, top, width, height] = table.pictures[play.scene].box;
    return x > left && x < left + width && y > top && y < top + height;
  }

  function carry(point, event) {
    if (!drag.element && distance(drag.from, [event.clientX, event.clientY]) < DRAG_PIXELS) return;
    pivot = null;
    drag.element ??= document.body.appendChild(svg("svg", { class: "carried" }, inHand()));
    const scale = table.board.getScreenCTM().a;
    const [x, y] = drag.offset;
    drag.element.style.transform = `translate(${event.clientX + x * scale}px, ${event.clientY + y * scale}px)`;
    aimAt(placeBeneath([point[0] + x, point[1] + y]));
  }

  function aimAt(placement) {
    if (placement === aim) return;
    aim = placement;
    if (aim && table.usesKeys) announce(aim, held === null ? "lies at" : "is over");
    table.show();
  }

  function endDrag() {
    drag?.element?.remove();
    drag = null;
  }

  function trayButton({ name }, piece) {
    const pointerdown = (event) => {
      if (!event.isPrimary || left(piece) <= 0) return;
      table.usesKeys = false;
      if (event.button === 0) beginDrag(event, { tapped: held === piece && (() => reorient("turned")) });
      hold(piece);
      if (event.button === RIGHT_BUTTON) reorient("turned");
    };
    // A click with no pointer behind it comes from a key.
    const click = (event) => {
      if (event.detail > 0) return;
      table.usesKeys = true;
      table.board.focus({ preventScroll: true });
      hold(piece);
    };
    return button("", click, { pointerdown, contextmenu: (event) => event.preventDefault(), "aria-label": name });
  }

  const tray = play.pieces.map(trayButton);
  const traySide = Math.max(0, ...play.pieces.flatMap((_, piece) => lookOf(piece).box.slice(2))) + 0.3 * play.unit;
  const offered = Object.keys(MOVES).filter((move) => play.pieces.some((_, piece) => poseOf(piece)[move] !== null));
  const shelved = []; // the pose that each button shows
  const movers = offered.map((move) => [move, button(MOVES[move][0], () => reorient(move))]);
  const shelf = html("div", { class: tray.length > LONG_TRAY ? "tray long" : "tray" }, ...tray);
  shelf.style.setProperty(
    "--across",
    Math.min(tray.length > LONG_TRAY ? 6 : 7, Math.max(4, tray.length > 5 ? Math.ceil(tray.length / 2) : tray.length)),
  );
  table.pad.append(shelf, row(...movers.map(([, mover]) => mover)));

  function drawTray() {
    const stock = placements.stock(placed());
    for (const [piece, control] of tray.entries()) {
      const look = lookOf(piece);
      const [x, y, width, height] = look.box;
      const side = Math.max(traySide, width, height);
      const viewBox = [x + (width - side) / 2, y + (height - side) / 2, side, side].join(" ");
      const { copies } = play.pieces[piece];
      // A touch that began on the picture is lost if the picture is replaced, so only its contents change.
      if (!control.firstElementChild) control.append(svg("svg", { "pointer-events": "none" }), html("small"));
      control.firstElementChild.setAttribute("viewBox", viewBox);
      if (shelved[piece] !== poses[piece]) control.firstElementChild.replaceChildren(drawn({ piece }));
      shelved[piece] = poses[piece];
      control.lastElementChild.textContent = copies === 1 ? "" : `×${copies ? stock[piece].left : "∞"}`;
      control.classList.toggle("optional", isOptional(play.pieces[piece]));
      control.disabled = left(piece, stock) <= 0;
      control.setAttribute("aria-pressed", piece === held);
    }
    for (const [move, control] of movers) control.disabled = held === null || poseOf(held)[move] === null;
  }

  function verdict() {
    const { owed, bare } = placements.toDo(placed());
    if (owed === 0 && bare === 0 && !isSettingUp()) return { done: true, text: "Everything fits." };
    if (held === null && play.doubtful.length > 0 && !play.doubtful.some((slot) => table.marks.get(slot) === LIFTED)) {
      return { text: "This start has no solution, so its pieces can be moved. Hint takes off one that is in the way." };
    }
    if (held === null) {
      const isCounted = owed > 0 && movable().length > 0 && !isSettingUp();
      return { text: isCounted ? `${counted(owed, "piece")} to go.` : "" };
    }
    const canTurn = offered.some((move) => poseOf(held)[move] !== null);
    const advice = `Tap where it goes${canTurn ? ", or turn it first" : ""}.`;
    const misfit = `It fits nowhere${canTurn ? " this way round" : ""}.`;
    return { text: `You hold ${play.pieces[held].name}. ${fitting().length > 0 ? advice : misfit}` };
  }

  /** What the coach needs to know. The hand is emptied, since the answer may move any piece. */
  function position() {
    held = aim = pivot = null;
    return [placed().filter(isFixed), movable()];
  }

  return {
    help: [
      "Drag a piece onto the board, or tap it and then its place.",
      ...(offered.includes("turned") ? ["Tap a piece again to turn it."] : []),
      ...(play.pieces.some(isOptional) ? ["Pieces in a dashed frame may be left over."] : []),
    ].join(" "),
    keys: [
      "N takes the next piece.",
      ...offered.map((move) => `${MOVES[move][1].toUpperCase()}: ${MOVES[move][0].toLowerCase()}.`),
      "Arrows move it, Space puts it down and Esc lets it go. With no piece in hand, arrows and Space lift one.",
    ].join(" "),
    flag: (slot, style) =>
      slot.includes("/") ? ring(placements.at(slot).grip, 0.42, style) : ring(pointOf(slot), 0.33 / play.unit, style),

    down(point, event) {
      const spot = placements.spotUnder(point);
      const placement = placed().find((each) => each.covers.includes(spot));
      const isRight = event.button === RIGHT_BUTTON;
      if (isRight && held !== null) reorient("turned");
      else if (held !== null && isOnPivot(point, held)) beginDrag(event, { lifted: true, tapped: turnOnPivot }, point);
      else if (placement && !isFixed(placement)) take(placement, point, event);
      else if (held !== null) put(placeOver(point));
      else if (placement || (spot === undefined && !isSettingUp())) {
        table.show({ text: "The pieces that were given stay put." });
      } else table.show({ text: "Pick a piece first." });
    },

    move(point, event) {
      // A second button that goes down in a drag comes as a move.
      if (drag && event.button === RIGHT_BUTTON && event.buttons & RIGHT_BUTTON) reorient("turned");
      if (drag && held !== null) carry(point, event);
      else if (held !== null && event.pointerType === "mouse" && !table.usesKeys) aimAt(placeOver(point));
    },

    up(point) {
      const ended = drag;
      endDrag();
      if (!ended || held === null) return;
      if (ended.element && (aim || isOverBoard(point))) put(aim, ended.lifted);
      else if (!ended.element && ended.tapped) ended.tapped();
    },

    cancel: endDrag,
    close: endDrag,

    key({ key }) {
      const move = offered.find((each) => MOVES[each][1] === key.toLowerCase());
      if (move) reorient(move);
      else if (key.toLowerCase() === "n") holdNext();
      else if (key === "Escape") hold(null);
      else if (key in ARROWS) aimAt(stepped(held === null ? movable() : fitting(), aim, key, (each) => each.grip));
      else if (key !== "Enter" && key !== " ") return false;
      else if (held !== null) put(aim);
      else if (aim) lift(aim);
      return true;
    },

    hint: () => coach.hint(...position()),
    checkStart: () => coach.checkStart(position()[0]),
    placed,

    draw() {
      // Undo and redo may have moved pieces from under the hand.
      if (held !== null && left(held) <= 0) held = null;
      if (aim && !(held === null ? movable() : fitting()).includes(aim)) aim = null;
      table.over.append(...placed().map((each) => drawn(each, isFixed(each))));
      if (aim && held !== null) table.over.append(svg("g", { class: "ghost" }, drawn(aim)));
      else if (aim) table.over.append(ring(aim.grip, 0.42, "cursor"));
      drawTray();
      return verdict();
    },
  };
}
