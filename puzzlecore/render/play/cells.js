// Values and pencil marks in cells.

import {
  box,
  button,
  cellName,
  circle,
  html,
  inReadingOrder,
  picture,
  pointOf,
  SCALE,
  slotAt,
  svg,
} from "./drawing.js";
import { brushFor } from "./painting.js";
import { pencilMarks, pencilSlot, referee } from "./rules.js";

const MOST_CYCLED = 3;
const MOST_DIGITS = 9;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"; // keys for the values past the ninth
const COMMANDS = ["h", "p"];
const NOTE_ROOM = 0.84; // the side of the square in a cell that notes fill
const TYPING_MILLISECONDS = 1200;

const CORNER = 0.28; // the height that a cage's clue takes from its cell

/** The cells of a picture that hold writing, by whether it is in their top left corner or their middle. */
function lettering(drawn) {
  const [cornered, centred] = [new Set(), new Set()];
  for (const text of picture(drawn).querySelectorAll("text")) {
    const point = ["x", "y"].map((name) => text.getAttribute(name) / SCALE);
    const slot = slotAt(point.map((value) => Math.floor(value) + 0.5));
    if (point.every((value) => value % 1 > 0 && value % 1 < 0.45)) cornered.add(slot);
    else if (point[0] % 1 === 0.5) centred.add(slot);
  }
  return { cornered, centred };
}

export function cells(play, table, judge = referee(play)) {
  const values = play.values.map(([value]) => value);
  const looks = new Map(play.values.map(([value, scene]) => [value, table.pictures[scene]]));
  const open = new Set(play.open);
  const blank = play.blank ?? undefined;
  const cycles = values.length <= MOST_CYCLED;
  const entries = () => judge.entriesOf(table.marks);
  const pencilled = (slot) => pencilMarks(table.marks, slot);
  const { cornered, centred } = lettering(table.pictures[play.scene]);
  // Shading comes in runs. Lamps and stars do not, but the empty cells round them do.
  const shading = values.find((value) => looks.get(value).box[2] >= 1);
  const brush = values.length === 2 && blank && !play.lines ? brushFor(table, open, shading ?? blank) : null;
  let inPencil = false;
  let typed = {};

  function drawn(value, [x, y], size = 1) {
    const [left, top] = pointOf(play.drawnIn);
    return picture(looks.get(value), [x - size * left, y - size * top], size);
  }

  function isWritable() {
    if (open.has(table.cursor)) return true;
    table.show({ text: table.cursor ? "That cell is given. Choose an empty one." : "Choose a cell first." });
    return false;
  }

  function togglePencilled(value) {
    const noted = pencilled(table.cursor);
    const kept = values.filter((each) => noted.includes(each) !== (each === value));
    return { [pencilSlot(table.cursor)]: kept.join(" ") };
  }

  function enter(value, toggles) {
    if (!isWritable()) return;
    if (inPencil && table.marks.has(table.cursor)) {
      table.show({ text: "That cell is filled. Erase it before you make notes there." });
      return;
    }
    const written = toggles && table.marks.get(table.cursor) === value ? "" : value;
    table.change(inPencil ? togglePencilled(value) : { [table.cursor]: written });
  }

  function erase() {
    if (isWritable()) table.change({ [table.marks.has(table.cursor) ? table.cursor : pencilSlot(table.cursor)]: "" });
  }

  function togglePencil() {
    inPencil = !inPencil;
    table.show({});
  }

  const named = (text) => values.find((value) => value.toLowerCase() === text.toLowerCase());

  function valueFor(key) {
    if (/^[1-9]$/.test(key)) return named(key) ?? values[key - 1];
    const isLetter = /^[a-z]$/i.test(key) && !COMMANDS.includes(key);
    return named(key) ?? (isLetter ? values[MOST_DIGITS + LETTERS.indexOf(key.toUpperCase())] : undefined);
  }

  /** Keys in quick succession make one value, as 1 and 6 make 16. Notes come in runs, so there they make two. */
  function type(key) {
    const isFresh = typed.slot === table.cursor && Date.now() - typed.time < TYPING_MILLISECONDS;
    const goesOn = isFresh && typed.move === table.progress.past.at(-1) && !(inPencil && valueFor(key));
    const longer = goesOn && named(typed.text + key);
    const value = longer || valueFor(key);
    if (!value) return false;
    if (longer && typed.changed) table.progress.undo();
    const before = table.progress.past.at(-1);
    enter(value, false);
    const move = table.progress.past.at(-1);
    typed = { slot: table.cursor, time: Date.now(), text: value, move, changed: move !== before };
    return true;
  }

  const keyFor = (value) =>
    button(svg("svg", { viewBox: "-0.5 -0.5 1 1" }, drawn(value, [0, 0])), () => enter(value, !cycles), {
      "aria-label": value === blank ? "empty" : value,
    });
  const pencil = button("Pencil", togglePencil);
  const pad = html("div", { class: "values" }, ...values.map(keyFor), button("Erase", erase), pencil);
  const keyCount = values.length + 2;
  pad.style.setProperty("--across", Math.ceil(keyCount / Math.ceil(keyCount / 6)));
  table.pad.append(pad);

  /** Up to nine values each have their own place in a cell. More would run together, so they close ranks. */
  function noteGrid(noted) {
    if (values.length <= MOST_DIGITS) {
      const across = Math.max(2, Math.ceil(Math.sqrt(values.length)));
      const down = Math.max(2, Math.ceil(values.length / across));
      return { places: values, across, down, size: Math.min(0.5, 1.3 / across) };
    }
    const across = Math.max(2, Math.round(Math.sqrt(noted.length / 1.7)));
    const down = Math.max(2, Math.ceil(noted.length / across));
    return { places: noted, across, down, size: NOTE_ROOM * Math.min(0.97 / across, 1.7 / down) };
  }

  function drawPencilled(slot) {
    const noted = pencilled(slot);
    const { places, across, down, size } = noteGrid(noted);
    const [x, y] = pointOf(slot);
    const taken = cornered.has(slot) ? CORNER : 0;
    const offset = (index, count) => (index + 0.5) / count - 0.5;
    for (const value of noted) {
      const at = places.indexOf(value);
      const left = x + NOTE_ROOM * offset(at % across, across);
      const top = y + taken / 2.5 + (NOTE_ROOM - taken) * offset(Math.floor(at / across), down);
      table.over.append(svg("g", { class: "pencilled" }, drawn(value, [left, top], size * (1 - taken))));
    }
  }

  /** A blank's dot would be lost under a number, which is ringed instead. */
  function drawnAt(slot) {
    const value = table.marks.get(slot);
    return value === blank && centred.has(slot) ? circle(pointOf(slot), 0.4, "spared") : drawn(value, pointOf(slot));
  }

  function drawLight() {
    const shines = (slot) => (table.marks.get(slot) ?? blank) !== blank;
    const lit = new Set((play.beams ?? []).filter((beam) => beam.some(shines)).flat());
    table.under.append(...[...lit].map((slot) => box(pointOf(slot), 1, 1, "lit")));
  }

  const lastLetter = LETTERS[values.length - MOST_DIGITS - 1];
  const letterKeys = lastLetter ? ` Capital A to ${lastLetter} give ${values[MOST_DIGITS]} to ${values.at(-1)}.` : "";

  return {
    ...brush?.pointer,
    help: cycles
      ? `Tap a cell to fill it. Tap again to change it.${brush ? " Drag to mark a run." : ""}`
      : "Tap a cell, then tap what goes in it.",
    keys: `Arrows move. Type a value, or press Space for the next one.${letterKeys} Backspace erases. P turns the pencil on or off.`,
    selects: true,
    stops: inReadingOrder([...play.open, ...Object.keys(play.givens)]),
    describe: (slot) => play.givens[slot] ?? table.marks.get(slot) ?? "Empty",

    activate(slot, byKey) {
      if (!byKey && brush?.hasDragged()) return;
      if (!open.has(slot) || inPencil || !(cycles || byKey)) table.show({});
      else table.change({ [slot]: values[values.indexOf(table.marks.get(slot)) + 1] ?? "" });
    },

    key({ key }) {
      if (type(key)) return true;
      if (["Backspace", "Delete", "0"].includes(key)) erase();
      else if (key.toLowerCase() === "p") togglePencil();
      else return false;
      return true;
    },

    hint: () => judge.hint(entries(), (slot) => `your mark in ${cellName(slot)}`, table.marks),

    draw() {
      pencil.setAttribute("aria-pressed", inPencil);
      drawLight();
      const filled = table.over.appendChild(svg("g", { class: "filled" }));
      for (const slot of play.open) {
        if (table.marks.has(slot)) filled.append(drawnAt(slot));
        else drawPencilled(slot);
      }
      const verdict = judge.verdict(entries());
      return inPencil && !verdict.done
        ? { ...verdict, text: "Pencil is on. Tap a cell, then what it might hold." }
        : verdict;
    },
  };
}
