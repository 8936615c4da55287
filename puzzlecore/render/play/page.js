// The page: which puzzle and tab is open, and where clicks and keys go.

import { button, html } from "./drawing.js";
import { adoptEarlierWork, offerEarlierWork } from "./earlier.js";
import { inherit, recall, remember } from "./progress.js";
import { element, Table } from "./table.js";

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
  const solved = sheets.map((sheet) => recall(`${sheet.id}.solved`) === true);
  const nameOf = (sheet) => sheet.title || sheet.label || "Picture";
  const captionOf = (sheet, index) => `${index + 1}. ${nameOf(sheet)}${solved[index] ? " ✓" : ""}`;
  const options = sheets.map((sheet, index) => html("option", {}, captionOf(sheet, index)));
  const place = { index: 0, tab, ...recall(pageKey) };
  let table;

  function judged(done) {
    const sheet = sheets[place.index];
    if (solved[place.index] !== done) remember(`${sheet.id}.solved`, done);
    solved[place.index] = done;
    options[place.index].textContent = captionOf(sheet, place.index);
  }

  function open(index, wanted = place.tab) {
    Object.assign(place, { index: sheets[index] ? index : 0, tab: wanted });
    remember(pageKey, place);
    const sheet = sheets[place.index];
    const play = sheet.plays.find(({ name }) => name === wanted) ?? sheet.plays[0];
    Object.assign(play, shared[play.shared]);
    const way = play.type.toLowerCase();
    showHeadings(sheet, play);
    table?.close();
    table = new Table(play, modules[way][way], {
      key: `${play.shared ?? sheet.id}.${play.name}`,
      pictures,
      onward: sheets.length > 1 ? () => turnTo(place.index + 1) : null,
      judged: play === sheet.plays[0] ? judged : () => {},
    });
    offerEarlierWork(play === sheet.plays[0] ? sheet : {}, table, element("earlier"));
  }

  // The next puzzle must not open on its answer, nor on a tab that it shares with this one.
  const turnTo = (index) => open(index, table.play.shared ? "" : place.tab === "Answer" ? tab : place.tab);

  function showHeadings(sheet, play) {
    const tabFor = ({ name }) =>
      button(
        name,
        () => {
          open(place.index, name);
          element("board").focus({ preventScroll: true });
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
  for (const id of ["next", "onward"]) on(id, "click", () => turnTo(place.index + 1));
  on("previous", "click", () => turnTo(place.index - 1));
  on("sheets", "change", (event) => turnTo(event.target.selectedIndex));
  on("board", "click", (event) => table.tap(event));
  on("board", "pointerdown", (event) => {
    table.usesKeys = false;
    if (event.isPrimary) table.way.down?.(table.pointAt(event), event);
  });
  on("board", "contextmenu", (event) => table.way.down && event.preventDefault());
  for (const [type, name] of Object.entries({ pointermove: "move", pointerup: "up", pointercancel: "cancel" })) {
    addEventListener(type, (event) => event.isPrimary && table.way[name]?.(table.pointAt(event), event));
  }
  addEventListener("keydown", (event) => {
    const presses = (event.key === "Enter" || event.key === " ") && event.target.closest("button, summary");
    const isOurs = !presses && !event.altKey && !event.target.closest("select, input, textarea");
    if (isOurs && table.key(event)) event.preventDefault();
  });

  element("sheets").append(...options);
  element("pager").hidden = sheets.length === 1;
  element("page").hidden = false;
  open(place.index);
}
