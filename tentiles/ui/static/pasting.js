// Cells to and from the clipboard. pasting.py reads those of a spreadsheet.
import { send } from "./api.js";
import { tell } from "./banner.js";
import { linesFromCalc } from "./calc_clipboard.js";
import * as cells from "./cells.js";
import { takePastedTable } from "./opening.js";
import { apply, columns, cursorColumn, range, rows, table } from "./sheet.js";
import { change } from "./table_commands.js";
import { areSame, editSoon, entries, setting, undo } from "./work.js";

const OUR_CELLS = "application/x-tentiles-cells"; // among which none is a header

/** Whether a paste is other than one filled cell, which a spreadsheet ends with a line break. */
export function areCells(text) {
  return /[\t\n]/.test(text.replace(/(?<=\S *)\r?\n$/, ""));
}

export function copy(clipboard) {
  const lines = cells.linesIn(table.value, range.value);
  clipboard.setData("text/plain", cells.asClipboardText(lines));
  clipboard.setData(OUR_CELLS, JSON.stringify(lines));
}

/** Lines of cells, or else a text. */
function copiedIn(clipboard) {
  return linesFromCalc(clipboard.getData("text/html")) ?? clipboard.getData("text/plain");
}

function blockIn(copied) {
  const cursor_key = cells.keyOf(cursorColumn.value);
  return send("pasted-block", { copied, columns: columns.value, cursor_key });
}

function hasOwnRows() {
  const isFirst = areSame(rows.value, setting.first_entries.table.pieces);
  return Boolean(entries.value.table) && !isFirst && !rows.value.every(cells.isEmpty);
}

/** The user is told, since a first row that looks like headers may be a piece after all. */
function pasteUnderHeaders({ lines, keys }, place) {
  apply(cells.pastedUnderHeaders(table.value, place.top, lines, keys));
  const act = () => {
    undo();
    apply(cells.pasted(table.value, place, lines));
  };
  tell("The first row was taken for headers, and says where the cells go.", {
    label: "It is a piece",
    act,
  });
}

export function pasteAtCursor(clipboard) {
  const ours = clipboard.getData(OUR_CELLS);
  if (ours) return change(cells.pasted, JSON.parse(ours));
  const copied = copiedIn(clipboard);
  if (!copied) return;
  const place = range.value;
  editSoon(async () => {
    const block = await blockIn(copied);
    if (!block.keys) apply(cells.pasted(table.value, place, block.lines));
    else if (block.keys.length > 1 && !hasOwnRows()) await takePastedTable(copied);
    else pasteUnderHeaders(block, place);
  });
}

/** Cells that are pasted outside the table. Only a whole table takes the place of the user's. */
export function takePasted(clipboard) {
  const copied = copiedIn(clipboard);
  return editSoon(async () => {
    if (!hasOwnRows()) return takePastedTable(copied);
    const block = await blockIn(copied);
    const isOnFace = ({ name, is_on_face }) => is_on_face && block.keys.includes(name);
    const rowAt = (top) => ({ top, bottom: top, left: 0, right: 0 });
    if (!block.keys) {
      const end = rows.value.findLastIndex((row) => !cells.isEmpty(row)) + 1;
      apply(cells.pasted(table.value, rowAt(end), block.lines));
      tell("The rows are at the end of the table.", { label: "Undo that", act: () => undo() });
    } else if (block.keys.length > 1 && setting.columns.some(isOnFace)) {
      await takePastedTable(copied);
    } else {
      pasteUnderHeaders(block, rowAt(0));
    }
  });
}
