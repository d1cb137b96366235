// Whole designs and tables, as they are opened, dropped, pasted and saved.
import { download, send, sendFile } from "./api.js";
import { attempt, tell } from "./banner.js";
import { FONTS, PICTURES, isOfKind, requireSize, supply, useFile } from "./files.js";
import { withFont } from "./fonts.js";
import { withGame } from "./games.js";
import { shown } from "./preview.js";
import { areSame, draft, edit, editSoon, entries, finishedDraft, setting, undo } from "./work.js";
import { myPrinter, startFrom, withMyPrinter } from "./work.js";

/** Go on with a design that comes from elsewhere, and say what there is to know of it. */
export function takeUp(other, remarks = []) {
  const mine = myPrinter();
  startFrom(withMyPrinter(other));
  if ([entries.value.printer, setting.defaults.printer].includes(mine.printer)) {
    if (remarks.length) tell(remarks.join(" "));
  } else {
    const button = { label: "Use my printer", act: () => edit(mine) };
    tell(["This design is for another printer than yours.", ...remarks].join(" "), button);
  }
}

async function openDesign(file) {
  requireSize(file, setting.largest_design);
  const { remarks, ...opened } = await sendFile("open", file);
  takeUp(opened, remarks);
}

async function openTable(file) {
  requireSize(file);
  const isAwaited = entries.value.table && entries.value.pieces.length === 0;
  const path = isAwaited ? entries.value.table : file.name;
  useTable(path, await sendFile("table", file, path));
}

function useTable(path, { rows, remarks }) {
  edit({ ...withGame("table"), table: path, pieces: rows });
  const button = { label: "Undo that", act: undo };
  const length = rows.length === 1 ? "one row" : `${rows.length} rows`;
  tell([`The table has ${length}.`, ...remarks].join(" "), button);
}

function lacksFiles() {
  return shown.value.refusals.some((refusal) => refusal.missing.length);
}

/** Any files: a design, a table, or the fonts and pictures that go with them. */
export function takeFiles(files) {
  const isPart = (file) => isOfKind(file.name, `${FONTS},${PICTURES}`);
  const parts = files.filter(isPart);
  const wholes = files.filter((file) => !isPart(file));
  const tables = wholes.filter((file) => isOfKind(file.name, setting.table_suffixes));
  const designs = wholes.filter((file) => !tables.includes(file));
  if (files.length === 1 && isOfKind(files[0].name, FONTS) && !lacksFiles()) {
    return useFile(files[0], FONTS, entries.value.font, withFont);
  }
  return editSoon(async () => {
    if (designs.length > 1 || tables.length > 1) {
      throw new Error("Nothing was opened. Choose one design or one table, and its pictures.");
    }
    if (designs.length) await openDesign(designs[0]);
    if (tables.length) await openTable(tables[0]);
    if (parts.length === 0) return;
    const missing = await send("missing", draft.value);
    if (missing.length) await supply(parts, missing);
    else if (wholes.length === 0) {
      throw new Error(`To use ${parts[0].name}, choose it in the field where it belongs.`);
    }
  });
}

/** Cells from a spreadsheet. With no header they go to `fill`, as these `columns`. */
export function takePasted(text, columns = [], fill = null) {
  return editSoon(async () => {
    const table = await send("pasted", { text, columns });
    if (table.has_header) useTable(entries.value.table || "pieces.csv", table);
    else fill(table.rows);
  });
}

/** Whether a paste is other than one filled cell, which a spreadsheet ends with a line break. */
export function areCells(text) {
  return /[\t\n]/.test(text.replace(/(?<=\S *)\r?\n$/, ""));
}

/** Download what the server makes of the draft, and say so; also if it has changed meanwhile. */
export async function downloadDraft(path, advice, again) {
  const asked = await finishedDraft();
  const name = await download(path, asked);
  if (areSame(asked, draft.value)) return tell(`${name} is in your downloads. ${advice}`);
  const button = { label: "Download it again", act: again };
  tell(`${name} is in your downloads, but it lacks your last change.`, button);
}

export function saveDesign() {
  return attempt(async () => {
    const advice = lacksFiles()
      ? "It lacks the files that the page asks for."
      : "It opens on any computer that has tentiles.";
    await downloadDraft("save", advice, saveDesign).catch((error) => {
      throw new Error(`The design was not saved. ${error.message}`);
    });
  });
}
