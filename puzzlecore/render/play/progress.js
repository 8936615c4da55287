// A player's marks, with undo and redo, kept in the browser's storage.

const PREFIX = "puzzlecore.1.";
const MOST_SAVED_MOVES = 1000;

/** Storage may be full, switched off or damaged; the game goes on without it. */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // See recall.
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

export class Progress {
  /** A move is a list of [slot, before, after]. `notes` are counts and settings, which undo leaves alone. */
  constructor(key) {
    const saved = recall(key);
    const isSound = saved?.notes && [saved.marks, saved.past, saved.future].every(isListOfLists);
    this.key = key;
    this.marks = new Map(isSound ? saved.marks : []);
    this.past = isSound ? saved.past : [];
    this.future = isSound ? saved.future : [];
    this.notes = isSound ? saved.notes : {};
  }

  /** Set each slot, or clear it with "". With `joined` this continues the last move. */
  change(marks, joined = false) {
    const move = Object.entries(marks)
      .map(([slot, value]) => [slot, this.marks.get(slot) ?? "", value])
      .filter(([, before, after]) => before !== after);
    if (move.length === 0) return;
    for (const [slot, , after] of move) this.put(slot, after);
    this.past.push([...((joined && this.past.pop()) || []), ...move]);
    this.future = [];
  }

  undo() {
    if (this.past.length === 0) return;
    const move = this.past.pop();
    for (const [slot, before] of [...move].reverse()) this.put(slot, before);
    this.future.push(move);
  }

  redo() {
    if (this.future.length === 0) return;
    const move = this.future.pop();
    for (const [slot, , after] of move) this.put(slot, after);
    this.past.push(move);
  }

  /** A move like any other, so that a slip of the finger can be undone. */
  clear(keeps = () => false) {
    const cleared = [...this.marks.keys()].filter((slot) => !keeps(slot));
    this.change(Object.fromEntries(cleared.map((slot) => [slot, ""])));
  }

  put(slot, value) {
    this.marks.delete(slot);
    if (value) this.marks.set(slot, value);
  }

  save() {
    const [past, future] = [this.past, this.future].map((moves) => moves.slice(-MOST_SAVED_MOVES));
    remember(this.key, { marks: [...this.marks], past, future, notes: this.notes, version: 2 });
  }
}
