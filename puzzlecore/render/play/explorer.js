// Hiding and showing the numbers of a path, to see what else would fit.

import { box, button, counted, html, inReadingOrder, line, pointOf, row } from "./drawing.js";
import { Fitting, NONE } from "./fitting.js";
import { map, neighboursAmong, numberIn, trail } from "./trails.js";

const MOST_COUNTED = 100;
const MOST_DRAWN = 24;
const MOST_PAUSES = 20_000;
const SLICE_MILLISECONDS = 15;

export function explorer(play, table) {
  const { tour } = play;
  const numberOf = new Map(tour.map((cell, number) => [cell, number]));
  const neighbours = [...neighboursAmong(tour, play.moves).values()].map((near) =>
    near.map((cell) => numberOf.get(cell)),
  );
  // A mark says that a cell is the other way from how the puzzle has it.
  const isShown = (cell) => cell in play.givens !== table.marks.has(cell);
  const marksFor = (cells, shown) =>
    Object.fromEntries(cells.map((cell) => [cell, shown === cell in play.givens ? "" : "swapped"]));
  const gallery = html("div", { class: "gallery" });
  let search = {};

  function drawOther(path) {
    const cells = path.map((cell) => tour[cell]);
    const moved = path.filter((cell, number) => cell !== number).length;
    const isNew = (index) => Math.abs(path[index] - path[index + 1]) !== 1;
    const newLinks = cells.slice(1).flatMap((cell, at) => (isNew(at) ? [[cells[at], cell].map(pointOf)] : []));
    const drawing = [trail(cells, "same"), ...newLinks.map((ends) => line(ends, "trail differs"))];
    return html("figure", {}, map(tour, "Another path", ...drawing), html("figcaption", {}, `${moved} moved`));
  }

  /** A slice of the search, short enough for the page to keep answering. */
  function work() {
    const until = performance.now() + SLICE_MILLISECONDS;
    while (!search.outcome && performance.now() < until) {
      const { value: path, done } = search.paths.next();
      if (done) search.outcome = "complete";
      else if (!path) search.pauses++;
      else if (path.some((cell, number) => cell !== number) && ++search.others <= MOST_DRAWN) {
        gallery.append(drawOther(path));
      }
      if (search.others >= MOST_COUNTED || search.pauses >= MOST_PAUSES) search.outcome = "capped";
    }
    if (search.outcome) table.show();
    else search.timer = setTimeout(work);
  }

  function restart(shown) {
    clearTimeout(search.timer);
    gallery.replaceChildren();
    const placed = shown.map((isPlaced, number) => (isPlaced ? number : NONE));
    // Cell n holds number n in the known path, which is tried first: the others that fit are mostly close to it.
    const paths = new Fitting(neighbours, placed).paths((cell, number) => Number(cell !== number));
    search = { shown: String(shown), paths, others: 0, pauses: 0, timer: setTimeout(work) };
  }

  function finding() {
    const { outcome, others } = search;
    const fit = counted(others, "other path fits", "other paths fit");
    if (!outcome) return "Looking for other paths…";
    if (others > 0) return `${outcome === "capped" ? "At least " : ""}${fit}. Heavy lines show where they differ.`;
    const none =
      outcome === "complete" ? "No other path fits." : "The search was cut short before it found another path.";
    return `${none} Tap a number to hide it or show it.`;
  }

  const setAll = (shown) => () => table.change(marksFor(tour, shown));
  table.pad.append(row(button("Show all", setAll(true)), button("Hide all", setAll(false))));
  table.aside.append(gallery);

  return {
    help: "Tap a number to hide it or show it.",
    keys: "Arrows move. Space hides or shows a number.",
    stops: inReadingOrder(tour),
    describe: (cell) => `${numberOf.get(cell) + 1}, ${isShown(cell) ? "shown" : "hidden"}`,
    activate: (cell) => table.change(marksFor([cell], !isShown(cell))),
    close: () => clearTimeout(search.timer),

    draw() {
      const shown = tour.map(isShown);
      if (search.shown !== String(shown)) restart(shown);
      for (const [number, cell] of tour.entries()) {
        if (shown[number]) table.under.append(box(pointOf(cell), 1, 1, "shade"));
        table.over.append(numberIn(cell, number + 1, shown[number] ? "given" : "hidden"));
      }
      return { text: `${counted(shown.filter(Boolean).length, "number")} shown. ${finding()}` };
    },
  };
}
