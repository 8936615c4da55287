// Finding the work that release 0.1 stored for a logic or path puzzle.
//
// That release filed it under a digest of the puzzle's picture and hints, which cannot be worked out once they change.
// So the work is recognised by what it holds. It is only ever copied, and the old page still finds it.

import { recall, remember, storedKeys } from "./progress.js";

// Evidence is the natural logarithm of the odds that marks were made on this puzzle and not on another of its size.
const SURE = 9;
const UNLIKELY = -9;
const SLIPS = 0.1; // the share of a player's marks that are taken to be wrong

const tally = (values) => values.reduce((counts, value) => counts.set(value, (counts.get(value) ?? 0) + 1), new Map());

/** A function that weighs a record's marks, and gives -Infinity for any that this puzzle cannot have. */
function weigher(play) {
  const [answer = {}, givens = {}] = [play.guide.answers[0], play.givens];
  const open = new Set(play.open ?? play.cells.filter((slot) => !(slot in givens)));
  const values = new Set(play.values?.map(([value]) => value));
  const counts = tally(Object.values(answer));
  const forBeingOpen = Math.log(1 + Object.keys(givens).length / open.size);
  const weigh = ([name, value]) => {
    const [slot, isPencil] = name.split(" ");
    const said = value.split(" ");
    if (!open.has(slot) || (values.size > 0 && !said.every((each) => values.has(each)))) return -Infinity;
    if (counts.size === 0 || (isPencil && said.length >= values.size)) return forBeingOpen;
    const chance = said.reduce((sum, each) => sum + (counts.get(each) ?? 0), 0.5) / (open.size + 1);
    return (
      forBeingOpen + Math.log(said.includes(answer[slot]) ? (1 - SLIPS) / chance : SLIPS / Math.max(SLIPS, 1 - chance))
    );
  };
  // Marks that were reset or undone count too, but a slip that was put right does not.
  return ({ marks, past, future }) => {
    const made = [...past, ...future].flat().map(([slot, before, after]) => [slot, after || before]);
    const last = new Map([...made, ...marks]);
    return last.size > 0 ? [...last].reduce((sum, mark) => sum + weigh(mark), 0) : -Infinity;
  };
}

function unclaimedRecords(sheets) {
  const own = new Set(sheets.flatMap((sheet) => [sheet.id, sheet.formerId]));
  return storedKeys()
    .map((key) => key.match(/^([0-9a-f]{20})\.(Play)$/))
    .filter((match) => match && !own.has(match[1]) && recall(`${match[1]}.claimed`) !== "surely")
    .map(([key, id]) => ({ id, work: recall(key) }))
    .filter(({ work }) => work && !work.version);
}

/** Whether an old page of as many puzzles could have had this record at this place. */
function placeTest(sheets) {
  const pages = storedKeys()
    .map((key) => key.match(/^page\.(\w+)\.(\w+)\.(\d+)\./))
    .filter((match) => Number(match?.[3]) === sheets.length)
    .map(({ input, 1: first, 2: last }) => ({ first, last, shown: recall(input)?.index }));
  return (id, index) =>
    pages.some(({ first, last, shown }) => {
      if (index === 0 || index === sheets.length - 1) return id === (index ? last : first);
      return index === shown && id !== first && id !== last;
    });
}

/**
 * Gives each untouched puzzle the old work that is surely its own. Failing that, it gets work that fits it and lay at
 * its place on a page, once. Each sheet is left with `earlier`, the work that might be its own, for the player to try.
 */
export function adoptEarlierWork(sheets) {
  const records = sheets.some((sheet) => sheet.adopts) ? unclaimedRecords(sheets) : [];
  const wasAt = records.length > 0 && placeTest(sheets);
  for (const [index, sheet] of records.length > 0 ? sheets.entries() : []) {
    if (!sheet.adopts || recall(`${sheet.id}.Play`)) continue;
    const weigh = weigher(sheet.plays[0]);
    const fitting = records.map((record) => ({ ...record, evidence: safely(weigh, record.work) }));
    const likely = fitting.filter(({ evidence }) => evidence > UNLIKELY).sort((a, b) => b.evidence - a.evidence);
    const isSure = likely[0]?.evidence >= SURE;
    const taken = isSure ? likely[0] : likely.find(({ id }) => wasAt(id, index) && !recall(`${id}.claimed`));
    if (taken) {
      remember(`${sheet.id}.Play`, { ...taken.work, version: 2 });
      remember(`${sheet.id}.solved`, recall(`${taken.id}.solved`) === true);
      remember(`${taken.id}.claimed`, isSure ? "surely" : "perhaps");
    }
    sheet.isGuessed = Boolean(taken) && !isSure;
    sheet.earlier = isSure ? [] : likely.filter((record) => record !== taken).map(({ work }) => work);
  }
}

function safely(weigh, work) {
  try {
    return weigh(work);
  } catch {
    return -Infinity; // the record is damaged
  }
}

/** Says where marks were restored on a guess, and lets the player try other old work that fits. */
export function offerEarlierWork({ earlier = [], isGuessed }, table, button) {
  const text = "These marks were saved by an older page. If they belong to another puzzle, press Reset.";
  if (isGuessed) table.show({ text });
  button.hidden = earlier.length === 0;
  button.onclick = () => {
    earlier.push(earlier.shift());
    const cleared = [...table.marks.keys()].map((slot) => [slot, ""]);
    table.change(Object.fromEntries([...cleared, ...earlier.at(-1).marks]), { text });
  };
}
