// The draft's table as cells.js takes it, the cells that are selected, and those that are refused.
import { computed, ref, shallowRef, watch } from "vue";
import { keyOf, rangeBetween, withColumn } from "./cells.js";
import { FIRST_ROW, boxesOf, editedRow } from "./preview.js";
import { areSame, edit, entries, setting } from "./work.js";

export const rows = computed(() => entries.value.pieces);

/** Those that the draft lists, or else the usual ones; and any other that has cells. */
export const columns = computed((before) => {
  let all = entries.value.sheet?.columns ?? [];
  const isListed = all.length > 0;
  for (const { name, is_usual } of setting.columns) {
    if (all.some((column) => column.meaning === name)) continue;
    if ((is_usual && !isListed) || rows.value.some((row) => row[name])) all = withColumn(all, name);
  }
  return areSame(all, before) ? before : all;
});

export const table = computed(() => ({ rows: rows.value, columns: columns.value }));

/** The number beside a row, which for a dropped file is the one that its spreadsheet shows. */
export function numberOf(index) {
  const numbers = entries.value.sheet?.numbers ?? [];
  return numbers[index] ?? (numbers.at(-1) ?? FIRST_ROW - 1) + 1 + index - numbers.length;
}

export function capitalised(name) {
  return name[0].toUpperCase() + name.slice(1);
}

/** What the page calls a column. */
export function labelOf({ meaning, title }) {
  return meaning ? capitalised(meaning) : title || "New column";
}

/** "text", "picture", "colour" or "shape". */
export function kindOf({ meaning }) {
  return setting.columns.find(({ name }) => name === meaning)?.kind ?? "text";
}

const START = { row: 0, column: 0 };
const selected = shallowRef({ cursor: START, reach: START });
/** It counts the times that the keyboard was sent to the cursor. */
export const summons = ref(0);

function within({ row, column }) {
  const clamped = (index, { length }) => Math.max(Math.min(index, length - 1), 0);
  return { row: clamped(row, rows.value), column: clamped(column, columns.value) };
}

/** The cell that is typed in, and the opposite corner of the selection. */
export const cursor = computed(() => within(selected.value.cursor));
export const reach = computed(() => within(selected.value.reach));
export const range = computed(() => rangeBetween(cursor.value, reach.value));
export const cursorColumn = computed(() => columns.value[cursor.value.column]);
watch(selected, () => (editedRow.value = cursor.value.row));

export function select(cell, opposite = cell) {
  selected.value = { cursor: within(cell), reach: within(opposite) };
}

/** Select, and put the keyboard there. */
export function goTo(cell, opposite = cell) {
  select(cell, opposite);
  summons.value += 1;
}

export function goToRow(row) {
  goTo({ row, column: 0 }, { row, column: Infinity });
}

/** Make an edit of cells.js part of the design. `step` is as for `edit`. */
export function apply(edited, step = {}) {
  if (edited.rows.length > setting.most_rows) {
    throw new Error(`A table has up to ${setting.most_rows} rows. Split it up.`);
  }
  const sheet = { ...entries.value.sheet, columns: edited.columns };
  if (!areSame(edited.columns, columns.value) || !areSame(edited.rows, rows.value)) {
    edit({ pieces: edited.rows, sheet }, step);
  }
  if (edited.range && !areSame(edited.range, range.value)) {
    const { top, bottom, left, right } = edited.range;
    select({ row: top, column: left }, { row: bottom, column: right });
  }
}

/** The refused cells, in the order of the rows. refusals.py says what each has. */
export const faults = computed(() => boxesOf("table").filter(({ row }) => row < rows.value.length));

export function placeOf({ row, cell }) {
  return { row, column: columns.value.findIndex((column) => keyOf(column) === cell) };
}
