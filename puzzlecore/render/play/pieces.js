// Picking, turning and placing pieces. A placement's slot is "piece/pose/spot".

import { button, circle, counted, distance, html, least, picture, pointOf, row, svg } from "./drawing.js";
import { advise } from "./hints.js";
import { ARROWS, stepped } from "./table.js";

const MOVES = { turned: ["Turn", "t"], flipped: ["Flip", "f"], otherFace: ["Other face", "o"] };
const DRAG_PIXELS = 8;
const FINGER_CLEARANCE = 40; // a carried piece rides this many pixels above a finger, which would hide it

/** Every way to lay one pose on the board as it starts, in reading order. */
export function placementsOf(play, piece, poseNumber, spotAt) {
  const pose = play.pieces[piece].poses[poseNumber];
  const { anchor } = pose;
  const found = play.spots.flatMap(({ point, site, centre }, number) => {
    const slid = ([x, y]) => `${x + point[0] - anchor.point[0]},${y + point[1] - anchor.point[1]}`;
    const covers = pose.points.map((each) => spotAt.get(slid(each)));
    if (site !== anchor.site || covers.includes(undefined)) return [];
    const shift = centre.map((value, axis) => value - anchor.centre[axis]);
    const grip = pose.grip.map((value, axis) => value + shift[axis]);
    return [{ slot: `${piece}/${poseNumber}/${number}`, piece, pose: poseNumber, covers, shift, grip }];
  });
  return found.sort(({ grip: [x, y] }, { grip: [a, b] }) => (Math.abs(y - b) > 0.01 ? y - b : x - a));
}

export function pieces(play, table) {
  const spotAt = new Map(play.spots.map(({ point }, number) => [String(point), number]));
  const poses = play.pieces.map(() => 0); // how each piece lies in the tray
  const laid = new Map();
  let held = null; // a piece's number
  let aim = null; // where the held piece would go, or with none held, the placed piece that the keys point at
  let drag = null;

  function placements(piece, pose) {
    const key = `${piece}/${pose}`;
    if (!laid.has(key)) laid.set(key, placementsOf(play, piece, pose, spotAt));
    return laid.get(key);
  }

  const placementAt = (slot) => placements(...slot.split("/").map(Number)).find((each) => each.slot === slot);
  const placed = () => [...table.marks.keys()].map(placementAt);
  const poseOf = (piece, pose = poses[piece]) => play.pieces[piece].poses[pose];
  const lookOf = (piece, pose) => table.pictures[poseOf(piece, pose).scene];
  const drawn = ({ piece, pose, shift }) => picture(lookOf(piece, pose), shift);
  const ring = (point, size, style) =>
    svg("g", { class: "ring" }, ...["", style].map((each) => circle(point, size * play.unit, each)));
  const left = (piece) =>
    (play.pieces[piece].copies ?? Number.POSITIVE_INFINITY) - placed().filter((each) => each.piece === piece).length;

  function fitting() {
    const taken = new Set(placed().flatMap((each) => each.covers));
    return placements(held, poses[held]).filter((each) => !each.covers.some((spot) => taken.has(spot)));
  }

  function spotNear(point) {
    const number = least(play.spots.keys(), (each) => distance(play.spots[each].centre, point));
    return number !== undefined && distance(play.spots[number].centre, point) < 0.6 * play.unit ? number : undefined;
  }

  /** Of the places that cover `point`, the one that is held nearest to it. */
  function placeOver(point) {
    const spot = spotNear(point);
    const covering = fitting().filter((each) => each.covers.includes(spot));
    return least(covering, (each) => distance(each.grip, point)) ?? null;
  }

  function placeBeneath(grip) {
    const nearest = least(fitting(), (each) => distance(each.grip, grip));
    return nearest && distance(nearest.grip, grip) < 0.9 * play.unit ? nearest : null;
  }

  function hold(piece) {
    held = piece;
    aim = table.usesKeys && held !== null ? fitting()[0] : null;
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
    table.change({ [placement.slot]: "" });
  }

  function put(placement, joined = false) {
    if (placement) held = aim = null;
    const misfit = { text: "It does not fit there this way round.", tone: "wrong" };
    table.change(placement ? { [placement.slot]: "on" } : {}, placement ? {} : misfit, joined && Boolean(placement));
  }

  function reorient(move) {
    if (held === null) return;
    const near = aim?.grip ?? [0, 0];
    poses[held] = poseOf(held)[move] ?? poses[held];
    aim = aim || table.usesKeys ? least(fitting(), (each) => distance(each.grip, near)) : null;
    drag?.element?.replaceChildren(inHand());
    table.show({});
  }

  function inHand() {
    const [x, y] = poseOf(held).grip;
    const scale = table.board.getScreenCTM().a;
    return picture(lookOf(held), [-x * scale, -y * scale], scale);
  }

  /** `grip` is the point of the board by which a placed piece is taken. */
  function beginDrag(event, details, grip) {
    const at = table.pointAt(event);
    const clearance = event.pointerType === "touch" ? FINGER_CLEARANCE / table.board.getScreenCTM().a : 0;
    const offset = grip ? [grip[0] - at[0], grip[1] - at[1]] : [0, -clearance];
    drag = { from: [event.clientX, event.clientY], offset, ...details };
  }

  function carry(point, event) {
    if (!drag.element && distance(drag.from, [event.clientX, event.clientY]) < DRAG_PIXELS) return;
    drag.element ??= document.body.appendChild(svg("svg", { class: "carried" }, inHand()));
    const scale = table.board.getScreenCTM().a;
    const [x, y] = drag.offset;
    drag.element.style.transform = `translate(${event.clientX + x * scale}px, ${event.clientY + y * scale}px)`;
    aimAt(placeBeneath([point[0] + x, point[1] + y]));
  }

  function aimAt(placement) {
    if (placement === aim) return;
    aim = placement;
    table.show();
  }

  function endDrag() {
    drag?.element?.remove();
    drag = null;
  }

  function trayButton({ name }, piece) {
    const pointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0 || left(piece) <= 0) return;
      table.usesKeys = false;
      beginDrag(event, { turns: held === piece });
      hold(piece);
    };
    // A click with no pointer behind it comes from a key.
    const click = (event) => {
      if (event.detail > 0) return;
      table.usesKeys = true;
      table.board.focus({ preventScroll: true });
      hold(piece);
    };
    return button("", click, { pointerdown, "aria-label": name });
  }

  const tray = play.pieces.map(trayButton);
  const traySide = Math.max(0, ...play.pieces.flatMap((_, piece) => lookOf(piece).box.slice(2))) + 0.3 * play.unit;
  const offered = Object.keys(MOVES).filter((move) => play.pieces.some((_, piece) => poseOf(piece)[move] !== null));
  const movers = offered.map((move) => [move, button(MOVES[move][0], () => reorient(move))]);
  const shelf = html("div", { class: "tray" }, ...tray);
  shelf.style.setProperty(
    "--across",
    Math.min(6, Math.max(4, tray.length > 5 ? Math.ceil(tray.length / 2) : tray.length)),
  );
  table.pad.append(shelf, row(...movers.map(([, element]) => element)));

  function drawTray() {
    for (const [piece, element] of tray.entries()) {
      const look = lookOf(piece);
      const [x, y, width, height] = look.box;
      const side = Math.max(traySide, width, height);
      const viewBox = [x + (width - side) / 2, y + (height - side) / 2, side, side].join(" ");
      const { copies } = play.pieces[piece];
      // A touch that began on the picture is lost if the picture is replaced, so only its contents change.
      if (!element.firstElementChild) element.append(svg("svg", { "pointer-events": "none" }), html("small"));
      element.firstElementChild.setAttribute("viewBox", viewBox);
      element.firstElementChild.replaceChildren(picture(look));
      element.lastElementChild.textContent = copies === 1 ? "" : `×${copies ? left(piece) : "∞"}`;
      element.disabled = left(piece) <= 0;
      element.setAttribute("aria-pressed", piece === held);
    }
    for (const [move, element] of movers) element.disabled = held === null || poseOf(held)[move] === null;
  }

  function verdict() {
    const empty = play.spots.length - placed().reduce((sum, each) => sum + each.covers.length, 0);
    const owed = play.pieces.reduce((sum, { copies }, piece) => sum + (copies ? left(piece) : 0), 0);
    if (owed === 0 && (play.gaps || empty === 0)) return { done: true, text: "Everything fits." };
    if (held === null) return { text: table.marks.size > 0 && owed ? `${counted(owed, "piece")} to go.` : "" };
    const advice = fitting().length > 0 ? "Tap where it goes, or turn it first." : "It fits nowhere this way round.";
    return { text: `You hold ${play.pieces[held].name}. ${advice}` };
  }

  return {
    help: "Drag a piece onto the board, or tap it and then its place. Tap a piece again to turn it.",
    keys: [
      "N takes the next piece.",
      ...offered.map((move) => `${MOVES[move][1].toUpperCase()}: ${MOVES[move][0].toLowerCase()}.`),
      "Arrows move it, Space puts it down and Esc lets it go. With no piece in hand, arrows and Space lift one.",
    ].join(" "),
    flag: (slot, style) =>
      slot.includes("/") ? ring(placementAt(slot).grip, 0.42, style) : ring(pointOf(slot), 0.33 / play.unit, style),

    down(point, event) {
      const spot = spotNear(point);
      const placement = placed().find((each) => each.covers.includes(spot));
      if (event.button === 2) reorient("turned");
      else if (placement) {
        lift(placement);
        beginDrag(event, { lifted: true }, placement.grip);
      } else if (held !== null) put(placeOver(point));
      else table.show({ text: spot === undefined ? "The pieces that were given stay put." : "Pick a piece first." });
    },

    move(point, event) {
      if (drag && held !== null) carry(point, event);
      else if (held !== null && event.pointerType === "mouse" && !table.usesKeys) aimAt(placeOver(point));
    },

    up() {
      const ended = drag;
      endDrag();
      if (ended?.element && aim) put(aim, ended.lifted);
      else if (ended?.turns && !ended.element) reorient("turned");
    },

    cancel: endDrag,
    close: endDrag,

    key({ key }) {
      const move = offered.find((each) => MOVES[each][1] === key.toLowerCase());
      if (move) reorient(move);
      else if (key.toLowerCase() === "n") holdNext();
      else if (key === "Escape") hold(null);
      else if (key in ARROWS) aimAt(stepped(held === null ? placed() : fitting(), aim, key, (each) => each.grip));
      else if (key !== "Enter" && key !== " ") return false;
      else if (held !== null) put(aim);
      else if (aim) lift(aim);
      return true;
    },

    hint() {
      held = aim = null;
      return advise(play.guide, table.marks, { name: (slot) => play.pieces[placementAt(slot).piece].name });
    },

    draw() {
      // Undo and redo may have moved pieces from under the hand.
      if (held !== null && left(held) <= 0) held = null;
      if (aim && !(held === null ? placed() : fitting()).includes(aim)) aim = null;
      table.over.append(...placed().map(drawn));
      if (aim && held !== null) table.over.append(svg("g", { class: "ghost" }, drawn(aim)));
      else if (aim) table.over.append(ring(aim.grip, 0.42, "cursor"));
      drawTray();
      return verdict();
    },
  };
}
