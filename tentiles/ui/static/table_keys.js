// The keyboard in the table, and the typing of one cell.
//
// Every cell is a text box. While it is only selected, all its text is selected too, so that
// whatever is typed takes its place, with any keyboard or input method.
import { shallowRef } from "vue";
import { filled, keyOf } from "./cells.js";
import { openPicker } from "./picker.js";
import { apply, columns, cursor, cursorColumn, goTo, reach, rows, table } from "./sheet.js";
import { COMMANDS, addRow, change, clear } from "./table_commands.js";
import { closeStep } from "./work.js";

const PAGE = 10; // rows
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** While a cell is typed in: what it held `before`, and whether arrows move the caret in it. */
export const typing = shallowRef(null);

function cursorText() {
  return rows.value[cursor.value.row][keyOf(cursorColumn.value)] ?? "";
}

export function startTyping({ movesCaret }) {
  typing.value = { before: typing.value?.before ?? cursorText(), movesCaret };
}

/** Go on from the end of the cell's text. */
export function editInPlace(box) {
  startTyping({ movesCaret: true });
  box.setSelectionRange(box.value.length, box.value.length);
}

export function stopTyping() {
  if (typing.value) closeStep();
  typing.value = null;
}

export function type(text) {
  if (!typing.value) startTyping({ movesCaret: false });
  const { row, column } = cursor.value;
  const cell = { top: row, bottom: row, left: column, right: column };
  const edited = filled(table.value, cell, [[text]]);
  apply({ ...edited, range: null }, { control: `table ${row} ${column}` });
}

/** As aria-keyshortcuts writes them. A Mac's Command key counts as Control. */
function keysOf({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  const name = key.length === 1 ? key.toUpperCase().replace(" ", "Space") : key;
  const held = [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), name].join("+");
}

function shifted({ row, column }, [down, across]) {
  return { row: row + down, column: column + across };
}

/** With Control it goes to the table's edge, and with Shift it stretches the selection. */
function move({ key, shiftKey, ctrlKey, metaKey }) {
  let step = STEPS[key];
  if (ctrlKey || metaKey) {
    const isToCorner = key === "Home" || key === "End";
    step = isToCorner ? [step[1], step[1]] : step.map((by) => by && by * Infinity);
  }
  if (shiftKey) goTo(cursor.value, shifted(reach.value, step));
  else goTo(shifted(cursor.value, step));
}

function enter(box) {
  if (typing.value && cursorText() === typing.value.before) type(box.value); // it may be spoilt
  if (cursor.value.row === rows.value.length - 1) addRow(cursor.value.column);
  else goTo(shifted(cursor.value, STEPS.ArrowDown));
}

const ALWAYS = {
  Enter: enter,
  "Shift+Enter": () => goTo(shifted(cursor.value, STEPS.ArrowUp)),
  "Control+Enter": () => change(filled, [[cursorText()]]),
  "Alt+ArrowDown": () => openPicker(),
};
const WHILE_TYPING = { Escape: () => type(typing.value.before) };
const WHILE_SELECTING = {
  Delete: clear,
  Backspace: clear,
  Escape: () => goTo(cursor.value),
  "Control+A": () => goTo({ row: 0, column: 0 }, { row: Infinity, column: Infinity }),
  "Shift+Space": () => goTo({ ...cursor.value, column: 0 }, { ...reach.value, column: Infinity }),
  "Control+Space": () => goTo({ ...cursor.value, row: 0 }, { ...reach.value, row: Infinity }),
};

/** What a key does, if it is the table's. Tab leaves the table at either end of a row. */
function actionFor(event) {
  const keys = keysOf(event);
  const command = COMMANDS.find((other) => other.keys === keys);
  const ofMode = typing.value ? WHILE_TYPING : WHILE_SELECTING;
  const action = command?.act ?? ALWAYS[keys] ?? ofMode[keys];
  if (action || event.altKey) return action;
  if (event.key === "Tab") {
    const next = shifted(cursor.value, event.shiftKey ? STEPS.ArrowLeft : STEPS.ArrowRight);
    return columns.value[next.column] && (() => goTo(next));
  }
  const isForCaret = typing.value?.movesCaret && STEPS[event.key]?.[0] === 0;
  return STEPS[event.key] && !isForCaret && (() => move(event));
}

export function press(event) {
  if (event.isComposing) return;
  const box = event.target;
  if (event.key === "F2") return editInPlace(box);
  if (keysOf(event) === "Control+Z") return stopTyping(); // the page undoes it
  if (!typing.value) box.select();
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action(box);
  stopTyping();
}
