// The mouse or a finger in the table: selecting, filling by the corner, and dropping pictures.
import { filled, linesIn, textIn } from "./cells.js";
import { PICTURES, isOfKind, usePicture } from "./files.js";
import { lacksFiles } from "./opening.js";
import { columns, cursor, goTo, kindOf, range, rows, select, table } from "./sheet.js";
import { change, columnFor, setColumn } from "./table_commands.js";
import { editInPlace, stopTyping, typing } from "./table_keys.js";

/** The row and the column of an element. A header has just one of them. */
export function placeAt(element) {
  const index = (name) => element?.closest(`[data-${name}]`)?.dataset[name];
  const [row, column] = [index("row"), index("at")].map((text) => text && Number(text));
  return { row, column };
}

/** Call `follow` with the place under the pointer, until that is let go. */
function drag(follow, finish = () => {}) {
  const dragging = new AbortController();
  const until = { signal: dragging.signal };
  const move = ({ clientX, clientY }) =>
    follow(placeAt(document.elementFromPoint(clientX, clientY)));
  addEventListener("pointermove", move, until);
  addEventListener("pointerup", finish, until);
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => dragging.abort(), until);
  }
}

/** Repeat the selection down to where its corner is dragged. */
export function dragCorner(event) {
  if (!event.target.matches(".handle")) return;
  event.preventDefault();
  stopTyping();
  const { top, bottom, left, right } = range.value;
  const lines = linesIn(table.value, range.value);
  const stretch = ({ row }) => {
    if (row === undefined) return;
    goTo({ row: top, column: left }, { row: Math.max(row, bottom), column: right });
  };
  drag(stretch, () => change(filled, lines));
}

/** A header selects its whole row or column. A second tap on a cell puts the caret in its text. */
export function pressDown(event) {
  const { target, button, shiftKey, detail } = event;
  if (button !== 0 || target.closest("select, button, .typed")) return;
  event.preventDefault();
  const start = placeAt(target);
  const box = target.closest(".cursor")?.querySelector("input");
  const isTap = matchMedia("(pointer: coarse)").matches;
  if (box === document.activeElement && (detail > 1 || isTap)) return editInPlace(box);
  stopTyping();
  const from = shiftKey ? cursor.value : start;
  const first = {
    row: start.row === undefined ? 0 : from.row,
    column: start.column === undefined ? 0 : from.column,
  };
  const stretch = ({ row, column }) => {
    const last = {
      row: start.row === undefined ? Infinity : row,
      column: start.column === undefined ? Infinity : column,
    };
    if (last.row !== undefined && last.column !== undefined) select(first, last);
  };
  goTo(first);
  stretch(start);
  if (!isTap) drag(stretch);
}

export function followFocus({ target }) {
  const place = placeAt(target);
  const isCursor = place.row === cursor.value.row && place.column === cursor.value.column;
  if (!target.matches("input")) return;
  if (!isCursor) select(place);
  if (!typing.value) target.select();
}

/**
 * Pictures that are dropped on a row go into it and the rows below. Other files are left to the
 * page, and so are those that may be the ones that the design is waiting for.
 */
export function dropOnCell(event) {
  const files = [...event.dataTransfer.files];
  const { row, column } = placeAt(event.target);
  const takesPictures = ["picture", "shape"].includes(kindOf(columns.value[column] ?? {}));
  const arePictures = files.length > 0 && files.every(({ name }) => isOfKind(name, PICTURES));
  const mayBeAwaited = lacksFiles() && !(takesPictures && files.length === 1);
  if (row === undefined || !arePictures || mayBeAwaited) return;
  event.preventDefault();
  const side = event.target.closest("[data-meaning]")?.dataset.meaning;
  const isBack = columns.value[column]?.meaning === "back";
  const at = takesPictures ? column : columnFor(side ?? (isBack ? "back picture" : "picture"));
  const lacking = Math.max(row + files.length - rows.value.length, 0);
  change((before) => ({ ...before, rows: [...before.rows, ...Array(lacking).fill({})] }));
  files.forEach((file, below) => {
    const current = textIn(rows.value[row + below] ?? {}, columns.value[at]);
    usePicture(file, current, (path, step) => {
      goTo({ row: row + below, column: at });
      setColumn(path, step);
    });
  });
}
