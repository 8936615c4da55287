// Walking a tour of one's own, with Warnsdorff's rule for a guide.

import { box, button, cellName, circle, counted, halo, html, label, least, pointOf, row } from "./drawing.js";
import { countSlot } from "./progress.js";
import { BY_TRIAL, Scout, UNSURE } from "./scout.js";
import { chequers, links, neighboursAmong, numberIn } from "./trails.js";

const SMALLEST_SIDE = 3;
const LARGEST_SIDE = 50;
const DOUBLE_CLICK_MS = 400;
const TAKEN_BACK = countSlot("takenBack");

export function tourist(play, table) {
  const { notes } = table;
  const sizeOf = () => table.marks.get("size") ?? `${play.width}x${play.height}`;
  const pathOf = () =>
    [...table.marks]
      .filter(([slot]) => slot !== "size")
      .sort(([, one], [, other]) => one - other)
      .map(([cell]) => cell);
  const cleared = (cells) => Object.fromEntries(cells.map((cell) => [cell, ""]));
  const takenBack = (cells) => ({ ...cleared(cells), [TAKEN_BACK]: (notes.takenBack ?? 0) + cells.length });
  let board = {};
  let lastStep = {};

  function layBoard() {
    const [width, height] = sizeOf().split("x").map(Number);
    const cells = Array.from({ length: width * height }, (_, at) => `${Math.floor(at / width)},${at % width}`);
    board = { size: sizeOf(), width, height, cells, neighbours: neighboursAmong(cells, play.moves) };
    [sides[0].value, sides[1].value] = [width, height];
    table.frame([0, 0, width, height]);
    table.cursor = undefined;
  }

  function resize() {
    const clamped = ({ value }) => Math.min(LARGEST_SIDE, Math.max(SMALLEST_SIDE, Math.round(Number(value))));
    board = {};
    table.change({ ...cleared(pathOf()), [TAKEN_BACK]: "", size: sides.map(clamped).join("x") });
  }

  const onward = (cell) => board.neighbours.get(cell).filter((other) => !table.marks.has(other));
  const choices = (path) => (path.length > 0 ? onward(path.at(-1)) : board.cells);

  /** A cell with no way on ends the walk, so it is best only as the last. */
  function cost(cell, path) {
    return onward(cell).length || (path.length + 1 < board.cells.length ? play.moves.length + 1 : 0);
  }

  function toggle(setting) {
    notes[setting] = !notes[setting];
    table.commit();
  }

  const limits = { type: "number", min: SMALLEST_SIDE, max: LARGEST_SIDE, change: resize };
  const sides = [html("input", limits), html("input", limits)];
  const switches = Object.entries({ counts: "Onward moves", best: "Best move" }).map(([setting, name]) => [
    setting,
    button(name, () => toggle(setting)),
  ]);
  const tally = html("p", { class: "tally" });
  table.pad.append(row(...switches.map(([, element]) => element)));
  table.aside.append(tally, row(html("label", {}, "Width ", sides[0]), html("label", {}, "Height ", sides[1])));

  function drawGuides(path) {
    const next = choices(path);
    const lowest = Math.min(...next.map((cell) => cost(cell, path)));
    for (const cell of board.cells.filter((each) => !table.marks.has(each))) {
      const isNext = path.length > 0 && next.includes(cell);
      if (notes.best && next.includes(cell) && cost(cell, path) === lowest) table.over.append(halo(cell, "best"));
      if (isNext) table.over.append(circle(pointOf(cell), notes.counts ? 0.26 : 0.1, "current"));
      if (notes.counts) table.over.append(label(pointOf(cell), onward(cell).length, 0.3, "onward"));
    }
  }

  function verdict(path) {
    if (path.length === board.cells.length) {
      const isClosed = board.neighbours.get(path[0]).includes(path.at(-1));
      return { done: true, text: `You visited every cell${isClosed ? ", and can even get back to the first" : ""}.` };
    }
    const reason = play.noTour[board.size];
    if (choices(path).length === 0) {
      const aim = reason ? "This board has no tour. To try for more, tap" : "Tap";
      const text = `There is no way on. ${aim} an earlier number to go back to it.`;
      return { faults: [{ text, slots: [path.at(-1)] }] };
    }
    if (reason) return { text: `This board has no tour: ${reason}. How far can you get?` };
    return { text: path.length > 0 ? "Tap a ringed cell to go on, or a number to go back." : "" };
  }

  /** A step to `cell`, and how it stands to Warnsdorff's rule. */
  function stepTo(cell, path, caution = "") {
    const moves = counted(onward(cell).length, "onward move");
    const isByRule = choices(path).every((other) => cost(other, path) >= cost(cell, path));
    const why = isByRule
      ? `Warnsdorff's rule: go to the cell with the fewest ways on. This one has ${moves}.`
      : `Another cell has fewer ways on, but this page found a whole tour through ${cellName(cell)}.`;
    return { text: `${caution} ${why}`.trim(), marks: { [cell]: String(path.length + 1) } };
  }

  /** Where no tour is known, the rule is all that there is to follow. */
  function byRule(path, caution) {
    const cell = least(choices(path), (each) => cost(each, path));
    return cell ? stepTo(cell, path, caution) : { text: `There is no way on. ${caution}`, mistake: true };
  }

  function* hint() {
    const path = pathOf();
    if (play.noTour[board.size]) return byRule(path, "This board has no tour.");
    board.scout ??= new Scout(board.cells, play);
    const position = path.map((cell, at) => [cell, at + 1]);
    const outcome = yield* board.scout.finish(position);
    const { answer, isHopeless, reason = BY_TRIAL } = outcome;
    if (answer)
      return stepTo(
        board.cells.find((cell) => answer[cell] === path.length + 1),
        path,
      );
    if (!isHopeless) return byRule(path, UNSURE);
    const { sound, next } = yield* board.scout.lastSound([], position, outcome);
    const back = {
      marks: takenBack(path.slice(sound)),
      focus: path.slice(Math.max(0, sound - 1), sound || 1),
      mistake: true,
    };
    if (sound > 0) {
      const text = `No tour goes on that way: ${reason}. Went back to ${sound}, from where one does.`;
      return { ...back, text };
    }
    if (path.length === 0) return byRule(path, "This board has no tour.");
    const start = cellName(path[0]);
    const text = next.isHopeless
      ? `No tour starts from ${start}: ${next.reason ?? BY_TRIAL}.`
      : `No tour goes on that way, and this page could not tell in time whether any starts from ${start}.`;
    return { ...back, text: `${text} The board is clear for another start.` };
  }

  return {
    help: "Tap any cell to start.",
    keys: "Arrows move. Space steps to a cell, or back to it. O shows the onward moves, and B the best move.",
    describe: (cell) => table.marks.get(cell) ?? counted(onward(cell).length, "onward move"),

    get stops() {
      return board.cells;
    },

    activate(cell, isByKey) {
      const path = pathOf();
      // The second half of a double click would take the step back.
      if (!isByKey && cell === lastStep.cell && performance.now() < lastStep.time + DOUBLE_CLICK_MS) return;
      lastStep = { cell, time: performance.now() };
      if (table.marks.has(cell)) table.change(takenBack(path.slice(Math.min(path.indexOf(cell) + 1, path.length - 1))));
      else if (choices(path).includes(cell)) table.change({ [cell]: String(path.length + 1) });
      else table.show({ text: `That cell is not one ${play.moveName} from ${path.length}.`, tone: "wrong" });
    },

    key({ key }) {
      const setting = { o: "counts", b: "best" }[key.toLowerCase()];
      if (setting) toggle(setting);
      return Boolean(setting);
    },

    hint,

    keeps: (slot) => slot === "size",

    draw() {
      if (board.size !== sizeOf()) layBoard();
      const { width, height, cells } = board;
      const path = pathOf();
      table.under.append(chequers(cells), ...path.map((cell) => box(pointOf(cell), 1, 1, "settled")));
      table.under.append(box([width / 2, height / 2], width, height, "frame"));
      table.over.append(...links(path), ...path.map((cell, at) => numberIn(cell, at + 1)));
      if (path.length > 0) table.over.append(circle(pointOf(path.at(-1)), 0.42, "current"));
      drawGuides(path);
      for (const [setting, element] of switches) element.setAttribute("aria-pressed", Boolean(notes[setting]));
      const moves = counted(notes.takenBack ?? 0, "move");
      tally.textContent = `${path.length} of ${cells.length} cells · ${moves} taken back`;
      return verdict(path);
    },
  };
}
