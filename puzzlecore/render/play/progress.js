// A player's marks, with undo and redo, kept in the browser's storage and in step with its other tabs.

const PREFIX = "puzzlecore.1.";
const MOST_SAVED_MOVES = 1000;
const COUNT = "#"; // which begins no slot of a board
const CANNOT_SAVE = "This browser cannot save your work, so it lasts only until you close or reload the page.";

const unsaved = new Map(); // what storage refused, being full or switched off
let hasWarned = false;

function storedText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Null where there is no record, or a damaged one. */
export function recall(key) {
  try {
    return JSON.parse(storedText(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

/** Take over what an earlier release stored under another key, unless there is newer work. */
export function inherit(key, formerKey) {
  const former = recall(key) === null ? recall(formerKey) : null;
  if (former !== null) remember(key, former);
}

const isListOfLists = (value) => Array.isArray(value) && value.every(Array.isArray);

/** The slot through which a move sets the count `notes[name]`, so that Undo and Redo restore it. */
export const countSlot = (name) => COUNT + name;

let follow = () => {};
// A page that slept in the browser's history has missed the events of storage.
for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, () => follow());

export class Progress {
  /**
   * A move is a list of [slot, before, after]. `notes` are settings and counts, which are its numbers. Undo restores
   * only the counts that a move has set. The newest Progress calls `followed()` when it has taken another tab's moves.
   */
  constructor(key, followed = () => {}) {
    Object.assign(this, { key, marks: new Map(), notes: {} });
    this.catchUp();
    follow = () => this.catchUp() && followed();
  }

  /** Takes the stored record, if it is not the one last seen. `marks` and `notes` stay the same objects. */
  catchUp() {
    const text = storedText(this.key);
    if (text === this.seen || (text === null && this.seen)) return false;
    const saved = recall(this.key);
    const isSound = saved?.notes && [saved.marks, saved.past, saved.future].every(isListOfLists);
    const { marks, past, future, notes } = isSound ? saved : { marks: [], past: [], future: [], notes: {} };
    Object.assign(this, { past, future, seen: text });
    this.marks.clear();
    for (const [slot, value] of marks) this.marks.set(slot, value);
    for (const name of Object.keys(this.notes)) delete this.notes[name];
    Object.assign(this.notes, notes);
    return true;
  }

  /** Set each slot, or clear it with "". With `joined` this continues the last move. */
  change(marks, joined = false) {
    const isInterrupted = this.catchUp();
    const move = Object.entries(marks)
      .map(([slot, value]) => [slot, this.at(slot), value || ""])
      .filter(([, before, after]) => before !== after);
    if (move.length === 0) return;
    for (const [slot, , after] of move) this.put(slot, after);
    this.past.push([...((joined && !isInterrupted && this.past.pop()) || []), ...move]);
    this.future = [];
  }

  undo() {
    this.catchUp();
    if (this.past.length === 0) return;
    const move = this.past.pop();
    for (const [slot, before] of [...move].reverse()) this.put(slot, before);
    this.future.push(move);
  }

  redo() {
    this.catchUp();
    if (this.future.length === 0) return;
    const move = this.future.pop();
    for (const [slot, , after] of move) this.put(slot, after);
    this.past.push(move);
  }

  /** Clears marks and counts, in a move like any other, so that a slip of the finger can be undone. */
  clear(keeps = () => false) {
    this.catchUp();
    const counts = Object.keys(this.notes).filter((name) => typeof this.notes[name] === "number");
    const cleared = [...[...this.marks.keys()].filter((slot) => !keeps(slot)), ...counts.map(countSlot)];
    this.change(Object.fromEntries(cleared.map((slot) => [slot, ""])));
  }

  at(slot) {
    return (slot.startsWith(COUNT) ? this.notes[slot.slice(COUNT.length)] : this.marks.get(slot)) || "";
  }

  put(slot, value) {
    this.marks.delete(slot);
    if (slot.startsWith(COUNT)) this.notes[slot.slice(COUNT.length)] = Number(value);
    else if (value) this.marks.set(slot, value);
  }

  /** Gives a warning for the player the first time that storage refuses. */
  save() {
    if (this.catchUp()) return ""; // never write over work that this tab has not seen
    const [past, future] = [this.past, this.future].map((moves) => moves.slice(-MOST_SAVED_MOVES));
    remember(this.key, { marks: [...this.marks], past, future, notes: this.notes, version: 2 });
    this.seen = storedText(this.key);
    if (hasWarned || !unsaved.has(this.key)) return "";
    hasWarned = true;
    return CANNOT_SAVE;
  }
}
