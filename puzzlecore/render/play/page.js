// The page: which puzzle and tab is open, and where clicks and keys go.

import { button, element, html } from "./drawing.js";
import { adoptEarlierWork, offerEarlierWork } from "./earlier.js";
import { recolour } from "./night.js";
import { watchPointers } from "./pointers.js";
import { inherit, recall, remember } from "./progress.js";
import { ARROWS, Table } from "./table.js";
import { View } from "./view.js";

const ZOOM_STEP = 1.6;

/** `modules` holds the ways of playing, each under its own name. */
export function start(modules) {
  const { title, tab, sheets, shared, pictures } = JSON.parse(element("data").textContent);
  const keyBy = (idOf) => `page.${idOf(sheets[0])}.${idOf(sheets.at(-1))}.${sheets.length}.${tab}`;
  const [pageKey, formerPageKey] = [(sheet) => sheet.id, (sheet) => sheet.formerId ?? sheet.id].map(keyBy);
  inherit(pageKey, formerPageKey);
  for (const { id, formerId, plays } of sheets.filter((sheet) => sheet.formerId)) {
    for (const part of ["solved", plays[0].name]) inherit(`${id}.${part}`, `${formerId}.${part}`);
  }
  adoptEarlierWork(sheets);
  const nameOf = (sheet) => sheet.title || sheet.label || "Picture";
  const keyOf = (sheet, play) => `${play.shared ?? sheet.id}.${play.name}`;
  const isSolved = (sheet) => recall(`${sheet.id}.solved`) === true;
  const options = sheets.map(() => html("option"));
  const place = { index: 0, tab, ...recall(pageKey) };
  const view = new View();
  const focusBoard = () => element("board").focus({ preventScroll: true });
  let table;

  function judged(done) {
    const sheet = sheets[place.index];
    if (isSolved(sheet) !== done) remember(`${sheet.id}.solved`, done);
  }

  /** From what is stored, which another tab may have added to. */
  function listSheets() {
    for (const [index, sheet] of sheets.entries()) {
      const isStarted = () => recall(keyOf(sheet, sheet.plays[0]))?.marks?.length > 0;
      const state = isSolved(sheet) ? "✓ solved" : isStarted() && "started";
      options[index].textContent = [`${index + 1}. ${nameOf(sheet)}`, sheet.difficulty, state]
        .filter(Boolean)
        .join(" · ");
    }
  }

  const unfold = (isOpen) => {
    element("more").setAttribute("aria-expanded", isOpen);
    element("more").lastElementChild.textContent = isOpen ? "Less" : "More";
  };

  function open(index, wanted = place.tab) {
    Object.assign(place, { index: sheets[index] ? index : 0, tab: wanted });
    remember(pageKey, place);
    const sheet = sheets[place.index];
    const play = sheet.plays.find(({ name }) => name === wanted) ?? sheet.plays[0];
    for (const each of sheet.plays) Object.assign(each, shared[each.shared]);
    const way = play.type.toLowerCase();
    showHeadings(sheet, play);
    recolour(play, sheet.plays, pictures);
    unfold(false);
    table?.close();
    table = new Table(play, modules[way][way], {
      key: keyOf(sheet, play),
      pictures,
      view,
      onward: sheets.length > 1 ? () => open(place.index + 1) : null,
      judged: play === sheet.plays[0] ? judged : () => {},
    });
    offerEarlierWork(play === sheet.plays[0] ? sheet : {}, table, element("earlier"));
  }

  // Other tabs show the answer or are shared. A page that was made for Reveal stays there: that starts covered.
  const turnTo = (index) => open(index, place.tab === tab && table.play.type === "Reveal" ? tab : "");

  function showHeadings(sheet, play) {
    const tabFor = ({ name }) =>
      button(
        name,
        () => {
          open(place.index, name);
          focusBoard();
        },
        { "aria-pressed": name === play.name },
      );
    element("book").textContent = [title, sheet.title && sheet.label].filter(Boolean).join(" · ");
    element("name").textContent = nameOf(sheet);
    element("level").textContent = play.shared ? "" : sheet.difficulty;
    element("rules").textContent = play.rules;
    element("tabs").replaceChildren(...sheet.plays.map(tabFor));
    element("tabs").hidden = sheet.plays.length === 1;
    element("place").textContent = `${place.index + 1} / ${sheets.length}`;
    element("sheets").selectedIndex = place.index;
    element("previous").disabled = place.index === 0;
    element("next").disabled = element("onward").hidden = place.index === sheets.length - 1;
  }

  const on = (id, type, listener) => element(id).addEventListener(type, listener);
  for (const tool of ["undo", "redo", "reset", "hint"]) on(tool, "click", () => table[tool]());
  for (const [id, by] of Object.entries({ previous: -1, next: 1, onward: 1 })) {
    on(id, "click", (event) => {
      turnTo(place.index + by);
      // Someone who pages by key stays on the button for as long as it works.
      if (event.detail > 0 || id === "onward" || element(id).disabled) focusBoard();
    });
  }
  for (const type of ["pointerdown", "focus"]) on("sheets", type, listSheets);
  on("sheets", "change", (event) => {
    turnTo(event.target.selectedIndex);
    focusBoard();
  });
  // A list that was closed with no choice still has the focus, and would take arrows and digits for a choice.
  on("sheets", "keydown", (event) => {
    if (event.altKey || !/^(Arrow.*|\S)$/.test(event.key)) return;
    event.preventDefault();
    focusBoard();
    table.key(event);
  });
  on("more", "click", () => unfold(element("more").getAttribute("aria-expanded") === "false"));
  on("stage", "pointerdown", () => unfold(false));
  for (const [id, factor] of Object.entries({ nearer: ZOOM_STEP, farther: 1 / ZOOM_STEP })) {
    on(id, "click", () => {
      view.zoomBy(factor);
      table.keepInView();
    });
  }
  on("slide", "click", () => {
    view.isSliding = !view.isSliding;
    view.draw();
  });
  watchPointers(view, () => table);
  addEventListener("keydown", (event) => {
    const presses = (event.key === "Enter" || event.key === " ") && event.target.closest("button, summary");
    const isOurs = !presses && !event.altKey && !event.target.closest("select, input, textarea");
    if (!isOurs || !table.key(event)) return;
    event.preventDefault();
    table.keepInView(event.key in ARROWS ? ".cursor" : ".focus");
  });

  element("sheets").append(...options);
  element("pager").hidden = sheets.length === 1;
  element("page").hidden = false;
  open(place.index);
  listSheets();
  new ResizeObserver(() => view.draw()).observe(element("stage"));
}
