// The library draws for white paper. These are its pictures' colours for when the system is in dark mode.

import { element } from "./drawing.js";

const PAPER = 0.016; // the luminance of the dark --paper
const BRIGHTEST = 0.82;
const GLARE = 0.05; // as in WCAG's ratio of contrast
const OUTLINE = "stroke='#1a1a1a'"; // INK in scene.py, which pieces share with their board
const WEIGHTS = [0.2126, 0.7152, 0.0722];

const linear = (value) => (value <= 10 ? value / 3295 : ((value / 255 + 0.055) / 1.055) ** 2.4);
const luminance = (channels) => channels.reduce((sum, value, at) => sum + WEIGHTS[at] * linear(value), 0);
const paintsIn = ({ markup }) => markup.match(/(fill|stroke)='#[0-9a-f]{6}'/g) ?? [];

/** The colour of this hue that stands out from dark paper as much as `colour` does from white. */
function afterDark(colour) {
  const channels = colour.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16));
  const contrast = (1 + GLARE) / (luminance(channels) + GLARE);
  const wanted = Math.min(BRIGHTEST, contrast * (PAPER + GLARE) - GLARE);
  const lifted = (by) => channels.map((value) => Math.min(255, Math.max(0, value + by)));
  let lift = -256;
  for (let step = 256; step >= 1; step /= 2) if (luminance(lifted(lift + step)) <= wanted) lift += step;
  return `rgb(${lifted(lift)})`;
}

/**
 * Sets the colours for `play`, one of a puzzle's `tabs`. Colours that have a meaning stay: those of the pieces, which
 * only the tab for setting up has all of, and black and white where the rules name them.
 */
export function recolour(play, tabs, pictures) {
  const isDimmed = /\b(black|white)\b/i.test(play.rules);
  const paintsOf = (scenes) => new Set(scenes.flatMap((scene) => paintsIn(pictures[scene])));
  const poses = tabs.flatMap((tab) => tab.pieces ?? []).flatMap((piece) => piece.poses);
  const kept = paintsOf(poses.map(({ scene }) => scene));
  const paints = isDimmed ? [] : paintsOf([play.scene, ...(play.values ?? []).map(([, scene]) => scene)]);
  const rules = [...paints]
    .filter((paint) => paint === OUTLINE || !kept.has(paint))
    .map((paint) => `[${paint}] { ${paint.split("=")[0]}: ${afterDark(paint.slice(-7, -1))} }`);
  const [sheet] = document.styleSheets;
  if (sheet.cssRules[0] instanceof CSSMediaRule) sheet.deleteRule(0);
  sheet.insertRule(`@media screen and (prefers-color-scheme: dark) { ${rules.join(" ")} }`, 0);
  element("page").classList.toggle("dimmed", isDimmed);
}
