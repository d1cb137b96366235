// Take back the one change that was refused. Later changes stay.
import { complain } from "./banner.js";
import { isEmpty } from "./cells.js";
import { gameOf } from "./games.js";
import { areSame, draft, edit, stepsSinceGood, undo } from "./work.js";

/** A refusal names its field, and in a field that has rows it marks `boxes`. */
export function takeBack({ field, boxes }) {
  const drafts = draftsOfThisSet();
  const cell = markedCellBefore(drafts, field === "table" ? "pieces" : field, boxes);
  if (cell) return edit(cell);
  if (drafts.length === 1) return undo(); // the set itself has only just come
  const [first] = drafts;
  const entry = first.entries[field];
  const isRetyped = !Array.isArray(entry) && entry !== draft.value.entries[field];
  if (isRetyped) return edit({ [field]: entry });
  const files = { ...draft.value.files, ...first.files };
  if (first.isGood && edit(firstChange(drafts), { files })) return;
  complain("That cannot be taken back by itself. Correct it, or go back step by step with Undo.");
}

/** The drafts from the last good one to the shown one, as far back as they are of the same set. */
function draftsOfThisSet() {
  const now = draft.value;
  const steps = stepsSinceGood();
  const isOther = ({ draft: { source, entries } }) =>
    source !== now.source ||
    gameOf(entries) !== gameOf(now.entries) ||
    entries.table !== now.entries.table ||
    haveOtherMeanings(entries.sheet?.columns ?? [], now.entries.sheet?.columns ?? []);
  const ofThisSet = steps.slice(steps.findLastIndex(isOther) + 1);
  return ofThisSet.map((step) => ({ ...step.draft, isGood: step.is_good }));
}

function haveOtherMeanings(columns, others) {
  const differs = (column) =>
    others.some((other) => other.id === column.id && other.meaning !== column.meaning);
  return columns.some(differs);
}

function namesChanged(earlier, later) {
  const differs = (name) => !areSame(earlier.entries[name], later.entries[name]);
  return Object.keys(later.entries).filter(differs);
}

/** What one of the shown rows was in each draft. Those from before it was added have nothing. */
function historyOfRow(drafts, name, shownIndex) {
  const history = Array(drafts.length);
  let index = shownIndex;
  for (let at = drafts.length - 1; at >= 0 && index >= 0; at--) {
    const rows = drafts[at].entries[name];
    history[at] = rows[index];
    index = at > 0 ? indexBefore(drafts[at - 1].entries[name], rows, index) : -1;
  }
  return history;
}

/** One step either moves, adds and removes whole rows, or changes rows in their places. */
function indexBefore(earlier, later, index) {
  const row = later[index];
  if (areSame(earlier[index], row)) return index;
  const texts = new Set(earlier.map((other) => JSON.stringify(other)));
  const isOld = (other) => isEmpty(other) || texts.has(JSON.stringify(other));
  if (later.every(isOld)) return earlier.findIndex((other) => areSame(other, row));
  return index < earlier.length ? index : -1;
}

/** The entry in which the first marked cell that has changed is as it was; null if none has. */
function markedCellBefore(drafts, name, boxes) {
  const rows = draft.value.entries[name];
  for (const { row, cell } of boxes) {
    if (!rows[row]) continue;
    const before = historyOfRow(drafts, name, row).find(Boolean)[cell] ?? "";
    if (before !== (rows[row][cell] ?? "")) {
      return { [name]: rows.with(row, { ...rows[row], [cell]: before }) };
    }
  }
  return null;
}

/** The entries that take back the step after the first draft. */
function firstChange(drafts) {
  const [first, second] = drafts;
  const entryBefore = (name) => {
    const entry = draft.value.entries[name];
    const isEditedSince = Array.isArray(entry) && !areSame(entry, second.entries[name]);
    if (!isEditedSince) return first.entries[name];
    return entry.map((row, index) => rowBefore(row, ...historyOfRow(drafts, name, index)));
  };
  return Object.fromEntries(namesChanged(first, second).map((name) => [name, entryBefore(name)]));
}

/** A row, with those cells as in `first` that differ between its `first` and `second` states. */
function rowBefore(row, first, second) {
  if (!first) return row;
  const cells = Object.keys({ ...first, ...second }).filter((cell) => first[cell] !== second[cell]);
  return { ...row, ...Object.fromEntries(cells.map((cell) => [cell, first[cell] ?? ""])) };
}
