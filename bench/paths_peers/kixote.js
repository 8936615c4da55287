// Times dmackinnon1/kixote's generator. usage: node kixote.js CHECKOUT CLASS COUNT
// Prints the seconds and the clues for each puzzle, on average, after as many again to warm up.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const [checkout, name, count] = process.argv.slice(2);
const sources = ["chess_base", "puzzles", "solver"].map((file) =>
  fs.readFileSync(path.join(checkout, "js", `${file}.js`), "utf8"),
);
const maker = `return () => { game = new ${name}(); game.init(); new Fixer(game).fix(); return game; };`;
const make = new Function("console", "game", [...sources, maker].join("\n"))({ log() {} });

function batch() {
  const began = process.hrtime.bigint();
  let clues = 0;
  for (let made = 0; made < count; made++) clues += make().path.cells.filter((cell) => !cell.hide).length;
  return [Number(process.hrtime.bigint() - began) / 1e9 / count, clues / count];
}

batch();
console.log(batch().join(" "));
