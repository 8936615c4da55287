// Stepping through the classes of figure among some dots.

import { box, button, counted, label, pointOf, row, svg } from "./drawing.js";

const HUES = [215, 140, 25, 330, 275, 180, 0, 90, 245];
const MOST_TOGETHER = 4; // more figures than this each get a small board of their own
const MOST_DRAWN = 64;
const LONGEST_CAPTION = 22; // in widths of the type's size

export function reveal(play, table) {
  const classes = play.classes.filter((kind) => kind.figures.length > 0);
  const shown = () => Number(table.marks.get("class") ?? 0); // from 1; 0 before the first
  const singled = () => Number(table.marks.get("figure") ?? 0);
  const [left, top, width, height] = table.pictures[play.scene].box;
  const captionSize = width / LONGEST_CAPTION;
  table.frame([left, top, width, height + 2 * captionSize]);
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

  function drawApart(kind, figures) {
    const across = Math.ceil(Math.sqrt(figures.length));
    const dots = play.dots.map((dot) => `M${pointOf(dot)}h0`).join("");
    const middle = [left + width / 2, top + height / 2];
    const boards = figures.map((figure, index) => {
      const x = left + (((index % across) + 0.5) * width) / across;
      const y = top + ((Math.floor(index / across) + 0.5) * height) / across;
      const transform = `translate(${x} ${y}) scale(${0.92 / across}) translate(${-middle[0]} ${-middle[1]})`;
      const parts = [box(middle, width, height, "chequer"), drawFigure(kind, figure, index), svg("path", { d: dots })];
      return svg("g", { class: "miniature", transform }, ...parts);
    });
    table.over.append(box(middle, width + 0.1, height + 0.1, "tag"), ...boards);
  }

  function caption(text) {
    table.over.append(label([left + width / 2, top + height + captionSize], text, captionSize, "given caption"));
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
      if (!kind) {
        caption("Find the shapes");
        return {};
      }
      const count = kind.figures.length;
      const figures = singled() ? kind.figures.slice(singled() - 1, singled()) : kind.figures.slice(0, MOST_DRAWN);
      if (figures.length > MOST_TOGETHER) drawApart(kind, figures);
      else table.over.append(...figures.map((figure, index) => drawFigure(kind, figure, index + singled())));
      const name = kind.name.replace(/^an? /, "");
      const all = counted(count, name, kind.plural);
      const part = singled() ? `Number ${singled()} of ` : count > MOST_DRAWN ? `The first ${MOST_DRAWN} of ` : "";
      caption(singled() ? `${name[0].toUpperCase()}${name.slice(1)} ${singled()} of ${count}` : part + all);
      return { text: `${part}${all}: ${kind.definition}.` };
    },
  };
}
