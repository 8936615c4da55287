// Numbering a path: the player taps the cell that holds the next hidden number.

import { button, cellName, circle, counted, cross, html, pointOf, row } from "./drawing.js";
import { advise, isAstray } from "./hints.js";
import { links, map, neighboursAmong, numberIn, trail } from "./trails.js";

export function paths(play, table) {
  const total = play.cells.length;
  const neighbours = neighboursAmong(play.cells, play.moves);
  const numberAt = (cell) => Number(play.givens[cell] ?? table.marks.get(cell) ?? 0);
  const wantedText = html("output");
  let from = 0; // the wanted number is the first missing one after this
  let seen = 0;

  /** Each number's cell, from 1, and the numbers that have none. */
  function survey() {
    const cellOf = [];
    for (const cell of play.cells) if (numberAt(cell)) cellOf[numberAt(cell)] = cell;
    const missing = play.cells.map((_, index) => index + 1).filter((number) => !cellOf[number]);
    return { cellOf, missing, wanted: missing.find((number) => number > from) ?? missing[0] };
  }

  function skip(by) {
    const { missing, wanted } = survey();
    from = missing.at((missing.indexOf(wanted) + by) % missing.length) - 1 || 0;
    table.show({});
  }

  function objection(cell, wanted, cellOf) {
    const isFar = (number) => cellOf[number] && !neighbours.get(cell).includes(cellOf[number]);
    const far = [wanted - 1, wanted + 1].find(isFar);
    if (far) return `${wanted} must be one ${play.moveName} from ${far}.`;
    return isAstray(play.guide, new Map(table.marks).set(cell, String(wanted))) ? `${wanted} does not go there.` : "";
  }

  function runsOf(cellOf) {
    const runs = [];
    cellOf.forEach((cell, number) => {
      if (cellOf[number - 1]) runs.at(-1).push(cell);
      else runs.push([cell]);
    });
    return runs.filter((run) => run.length > 1);
  }

  const earlier = button("−", () => skip(-1), { "aria-label": "An earlier number" });
  const later = button("+", () => skip(1), { "aria-label": "A later number" });
  table.pad.append(row(earlier, wantedText, later));

  return {
    help: "Tap the cell where the next number goes.",
    keys: "Arrows move. Space puts the next number. + and − choose another number, and Backspace takes one back.",
    stops: play.cells,
    describe: (cell) => String(numberAt(cell) || "Empty"),

    activate(cell) {
      const { cellOf, wanted } = survey();
      if (numberAt(cell)) {
        from = numberAt(cell);
        table.show({});
        return;
      }
      const text = objection(cell, wanted, cellOf);
      if (text) table.notes.missteps = (table.notes.missteps ?? 0) + 1;
      table.change(text ? {} : { [cell]: String(wanted) }, text ? { text, tone: "wrong", misstep: cell } : {});
    },

    key({ key }) {
      if (key === "+" || key === "=" || key === "-") skip(key === "-" ? -1 : 1);
      else if (key === "Backspace" || key === "Delete") table.change({ [table.cursor]: "" });
      else return false;
      return true;
    },

    hint: () => advise(play.guide, table.marks, { name: (cell) => `the ${numberAt(cell)} in ${cellName(cell)}` }),

    reset() {
      table.notes.missteps = 0;
    },

    draw() {
      // After an undo, the number that was taken back is the one to place.
      if (table.marks.size < seen) from = Number(table.progress.future.at(-1)?.[0][2] || 1) - 1;
      seen = table.marks.size;
      const { cellOf, missing, wanted } = survey();
      const runs = runsOf(cellOf);
      const last = cellOf[wanted - 1] ?? cellOf[wanted + 1];
      table.over.append(...runs.flatMap(links));
      if (last) table.over.append(circle(pointOf(last), 0.42, "current"));
      for (const [cell, number] of table.marks) table.over.append(numberIn(cell, number));
      if (table.remark.misstep) table.over.append(cross(pointOf(table.remark.misstep), 0.25, "misstep"));
      wantedText.replaceChildren(...(wanted ? ["Where is ", html("strong", {}, String(wanted)), "?"] : ["All found"]));
      earlier.disabled = later.disabled = missing.length < 2;
      const missteps = counted(table.notes.missteps ?? 0, "misstep");
      const tally = html("p", { class: "tally" }, `${total - missing.length} of ${total} numbers\n${missteps}`);
      table.aside.replaceChildren(row(map(play.cells, "The path so far", ...runs.map((run) => trail(run))), tally));
      if (!wanted && !play.guide.trouble) return { done: true, text: `You found the whole path, with ${missteps}.` };
      return { text: wanted && `Tap the cell where ${wanted} goes. To work somewhere else, tap a number there.` };
    },
  };
}
