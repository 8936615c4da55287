// Stepping through the classes of figure among some dots.

import { button, counted, pointOf, row, svg } from "./drawing.js";

const HUES = [215, 140, 25, 330, 275, 180, 0, 90, 245];
const MOST_DRAWN = 300;

export function reveal(play, table) {
  const classes = play.classes.filter((kind) => kind.figures.length > 0);
  const shown = () => Number(table.marks.get("class") ?? 0); // from 1; 0 before the first
  const singled = () => Number(table.marks.get("figure") ?? 0);
  const isLast = () => shown() === classes.length;

  function step(by) {
    const wanted = shown() + by;
    const next = wanted > classes.length ? 0 : Math.max(wanted, 0);
    table.change({ class: next ? String(next) : "", figure: "" });
    if (wanted > classes.length) table.onward?.();
  }

  function single() {
    const count = classes[shown() - 1]?.figures.length;
    if (count > 1) table.change({ figure: singled() < count ? String(singled() + 1) : "" });
  }

  const back = button("Back", () => step(-1));
  const oneByOne = button("One by one", single);
  const forward = button("", () => step(1), { class: "main" });
  table.pad.append(row(forward), row(back, oneByOne));

  function drawFigure(kind, figure, index) {
    const hue = HUES[play.classes.indexOf(kind) % HUES.length] + ((index * 17) % 45) - 22;
    const points = figure.map((corner) => pointOf(play.dots[corner])).join(" ");
    return svg("polygon", { class: "figure", points, color: `hsl(${hue} 75% ${32 + ((index * 11) % 24)}%)` });
  }

  return {
    help: classes.length > 0 ? "Tap the board to reveal the first class of shapes." : "These dots make no named shape.",
    keys: "Space or → shows the next class, and ← the one before. ↓ shows its figures one by one.",
    tap: () => step(1),

    key({ key }) {
      if (key === "ArrowDown") single();
      else if (key === "ArrowLeft") step(-1);
      else if (["ArrowRight", "Enter", " "].includes(key)) step(1);
      else return false;
      return true;
    },

    draw() {
      const kind = classes[shown() - 1];
      const ending = table.onward ? "New puzzle" : "Start again";
      forward.textContent = isLast() ? ending : `Show the ${classes[shown()].plural}`;
      back.disabled = !kind;
      oneByOne.disabled = !(kind?.figures.length > 1);
      if (!kind) return {};
      const count = kind.figures.length;
      const figures = singled() ? [kind.figures[singled() - 1]] : kind.figures.slice(0, MOST_DRAWN);
      table.over.append(...figures.map((figure, index) => drawFigure(kind, figure, index + singled())));
      const all = counted(count, kind.name.replace(/^an? /, ""), kind.plural);
      const part = count > MOST_DRAWN ? `The first ${MOST_DRAWN} of ` : "";
      return { text: `${singled() ? `Number ${singled()} of ` : part}${all}: ${kind.definition}.` };
    },
  };
}
