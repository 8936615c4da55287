// Walking a tour of one's own, with Warnsdorff's rule for a guide.

import { box, button, circle, counted, halo, html, label, least, pointOf, row } from "./drawing.js";
import { chequers, links, neighboursAmong, numberIn } from "./trails.js";

const SMALLEST_SIDE = 3;
const LARGEST_SIDE = 50;

export function tourist(play, table) {
  const { notes } = table;
  const sizeOf = () => table.marks.get("size") ?? `${play.width}x${play.height}`;
  const pathOf = () =>
    [...table.marks]
      .filter(([slot]) => slot !== "size")
      .sort(([, one], [, other]) => one - other)
      .map(([cell]) => cell);
  const cleared = (cells) => Object.fromEntries(cells.map((cell) => [cell, ""]));
  let board = {};
  let walked = 0;

  function layBoard() {
    const [width, height] = sizeOf().split("x").map(Number);
    const cells = Array.from({ length: width * height }, (_, at) => `${Math.floor(at / width)},${at % width}`);
    board = { size: sizeOf(), width, height, cells, neighbours: neighboursAmong(cells, play.moves) };
    [sides[0].value, sides[1].value] = [width, height];
    table.frame([0, 0, width, height]);
    table.cursor = undefined;
    walked = 0;
  }

  function resize() {
    const clamped = ({ value }) => Math.min(LARGEST_SIDE, Math.max(SMALLEST_SIDE, Math.round(Number(value))));
    board = {};
    notes.takenBack = 0;
    table.change({ ...cleared(pathOf()), size: sides.map(clamped).join("x") });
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
    if (reason) return { text: `This board has no tour: ${reason}. How far can you get?` };
    if (choices(path).length > 0)
      return { text: path.length > 0 ? "Tap a ringed cell to go on, or a number to go back." : "" };
    return { faults: [{ text: "There is no way on. Tap an earlier number to go back to it.", slots: [path.at(-1)] }] };
  }

  return {
    help: "Tap any cell to start.",
    keys: "Arrows move. Space steps to a cell, or back to it. O shows the onward moves, and B the best move.",
    describe: (cell) => table.marks.get(cell) ?? counted(onward(cell).length, "onward move"),

    get stops() {
      return board.cells;
    },

    activate(cell) {
      const path = pathOf();
      if (table.marks.has(cell)) table.change(cleared(path.slice(Math.min(path.indexOf(cell) + 1, path.length - 1))));
      else if (choices(path).includes(cell)) table.change({ [cell]: String(path.length + 1) });
      else table.show({ text: `That cell is not one ${play.moveName} from ${path.length}.`, tone: "wrong" });
    },

    key({ key }) {
      const setting = { o: "counts", b: "best" }[key.toLowerCase()];
      if (setting) toggle(setting);
      return Boolean(setting);
    },

    hint() {
      const path = pathOf();
      const outwards = (cell) => Math.hypot(pointOf(cell)[0] - board.width / 2, pointOf(cell)[1] - board.height / 2);
      const cell = least(choices(path), (each) => cost(each, path) - outwards(each) / 1000);
      if (!cell)
        return { text: "There is no way on, so the last move was taken back.", marks: cleared(path.slice(-1)) };
      const moves = counted(onward(cell).length, "onward move");
      const text = `Warnsdorff's rule: go to the cell with the fewest ways on. This one has ${moves}.`;
      return { text, marks: { [cell]: String(path.length + 1) } };
    },

    reset() {
      table.progress.change({ size: board.size }, true);
      notes.takenBack = walked = 0;
    },

    draw() {
      if (board.size !== sizeOf()) layBoard();
      const { width, height, cells } = board;
      const path = pathOf();
      notes.takenBack = (notes.takenBack ?? 0) + Math.max(0, walked - path.length);
      walked = path.length;
      table.under.append(chequers(cells), ...path.map((cell) => box(pointOf(cell), 1, 1, "settled")));
      table.under.append(box([width / 2, height / 2], width, height, "frame"));
      table.over.append(...links(path), ...path.map((cell, at) => numberIn(cell, at + 1)));
      if (path.length > 0) table.over.append(circle(pointOf(path.at(-1)), 0.42, "current"));
      drawGuides(path);
      for (const [setting, element] of switches) element.setAttribute("aria-pressed", Boolean(notes[setting]));
      tally.textContent = `${path.length} of ${cells.length} cells · ${counted(notes.takenBack, "move")} taken back`;
      return verdict(path);
    },
  };
}
