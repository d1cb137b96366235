// What the buttons over the table do to the selection, and the keys that do the same.
import { complain } from "./banner.js";
import * as cells from "./cells.js";
import { apply, columns, cursor, cursorColumn, goTo, numberOf } from "./sheet.js";
import { range, rows, table } from "./sheet.js";

/** Make an edit of cells.js to the selection, and say why if that cannot be done. */
export function change(edit, ...more) {
  try {
    apply(edit(table.value, range.value, ...more));
  } catch (error) {
    complain(error.message);
  }
}

export const clear = () => change(cells.filled, [[""]]);

/** Give the cursor's column one text in all the selected rows. `step` is as for `edit`. */
export function setColumn(text, step = {}) {
  const { column } = cursor.value;
  apply(cells.filled(table.value, { ...range.value, left: column, right: column }, [[text]]), step);
}

/** Go to the end of the table, where an empty row is added if there is none. */
export function addRow(column = 0) {
  if (!cells.isEmpty(rows.value.at(-1))) {
    change((before) => ({ ...before, rows: [...before.rows, {}] }));
  }
  goTo({ row: Infinity, column });
}

/** The index of the column with a meaning, which is added if there is none. */
export function columnFor(meaning) {
  const find = () => columns.value.findIndex((column) => column.meaning === meaning);
  if (find() < 0) apply({ ...table.value, columns: cells.withColumn(columns.value, meaning) });
  return find();
}

export function selectedRows() {
  const [first, last] = [range.value.top, range.value.bottom].map(numberOf);
  return first === last ? `row ${first}` : `rows ${first} to ${last}`;
}

function insert() {
  change(cells.inserted);
  goTo({ row: range.value.top, column: cursor.value.column });
}

/** Each has the `text` of its button, and may have a fuller `label` and its `keys`. */
export const COMMANDS = [
  { text: "Add a row", act: () => addRow(), mayRepeat: true },
  {
    text: "Insert",
    label: () => `Insert above ${selectedRows()}`,
    keys: "Alt+Insert",
    act: insert,
    mayRepeat: true,
  },
  {
    text: "Remove",
    label: () => `Remove ${selectedRows()}`,
    keys: "Alt+Delete",
    act: () => change(cells.removed),
  },
  {
    text: "↑",
    label: () => `Move ${selectedRows()} up`,
    keys: "Alt+Shift+ArrowUp",
    act: () => change(cells.moved, -1),
    mayRepeat: true,
  },
  {
    text: "↓",
    label: () => `Move ${selectedRows()} down`,
    keys: "Alt+Shift+ArrowDown",
    act: () => change(cells.moved, 1),
    mayRepeat: true,
  },
  { text: "Fill down", keys: "Control+D", act: () => change(cells.filledDown) },
  {
    text: "A–Z",
    label: () => "Sort A–Z by this column",
    act: () => change(cells.sorted, cursorColumn.value, 1),
  },
  {
    text: "Z–A",
    label: () => "Sort Z–A by this column",
    act: () => change(cells.sorted, cursorColumn.value, -1),
  },
];
