// Numbering a path: the player taps the cell that holds the next hidden number.

import { button, circle, counted, cross, html, pointOf, row } from "./drawing.js";
import { isAstray } from "./hints.js";
import { PathCoach } from "./pathhints.js";
import { recall } from "./progress.js";
import { links, map, neighboursAmong, numberIn, trail } from "./trails.js";

export function paths(play, table) {
  const total = play.cells.length;
  const neighbours = neighboursAmong(play.cells, play.moves);
  const numberAt = (cell) => Number(play.givens[cell] ?? table.marks.get(cell) ?? 0);
  const wantedText = html("output");
  const coach = new PathCoach(play);

  /** Each number's cell, from 1, and the numbers that have none. */
  function survey() {
    const cellOf = [];
    for (const cell of play.cells) if (numberAt(cell)) cellOf[numberAt(cell)] = cell;
    const missing = play.cells.map((_, index) => index + 1).filter((number) => !cellOf[number]);
    const from = table.notes.from ?? 0;
    return { cellOf, missing, wanted: missing.find((number) => number > from) ?? missing[0] };
  }

  /** The wanted number is the first missing one after `from`. */
  function goOn(from) {
    table.notes.from = from;
    table.commit();
  }

  function skip(by) {
    const { missing, wanted } = survey();
    goOn(missing.at((missing.indexOf(wanted) + by) % missing.length) - 1 || 0);
  }

  /**
   * However a number was taken back, it is the one to place. Reset starts from the beginning. A move is drawn before it
   * is saved, so only this tab's own move differs from the record: another tab's has chosen its number already.
   */
  function followTakingBack() {
    const numbers = new Set(table.marks.values());
    const gone = savedNumbers().filter((number) => !numbers.has(number));
    if (gone.length === 1 || (gone.length > 0 && numbers.size > 0)) table.notes.from = Math.min(...gone) - 1;
  }

  function savedNumbers() {
    const saved = recall(table.progress.key)?.marks;
    return Array.isArray(saved) ? saved.filter(Array.isArray).map(([, number]) => number) : [];
  }

  /** The number under the cursor, or else the latest. */
  function erase() {
    const cell = table.marks.has(table.cursor) ? table.cursor : [...table.marks.keys()].at(-1);
    if (cell) table.change({ [cell]: "" });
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
      if (numberAt(cell)) return goOn(numberAt(cell));
      // A wrong cell that is still crossed out has been counted.
      if (table.remark.misstep === cell) return;
      const text = objection(cell, wanted, cellOf);
      if (text) table.notes.missteps = (table.notes.missteps ?? 0) + 1;
      table.change(text ? {} : { [cell]: String(wanted) }, text ? { text, tone: "wrong", misstep: cell } : {});
    },

    key({ key }) {
      if (key === "+" || key === "=" || key === "-") skip(key === "-" ? -1 : 1);
      else if (key === "Backspace" || key === "Delete") erase();
      else return false;
      return true;
    },

    hint: () => coach.hint(table.marks),

    draw() {
      followTakingBack();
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
