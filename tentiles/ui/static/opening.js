// Whole designs and tables, as they are opened, dropped, pasted and saved.
import { download, send, sendFile } from "./api.js";
import { attempt, complain, tell } from "./banner.js";
import { FONTS, PICTURES, isOfKind, placed, requireSize, uploaded } from "./files.js";
import { useFile, useKeys } from "./files.js";
import { withFont } from "./fonts.js";
import { inGame } from "./games.js";
import { caughtUp, shown, trouble } from "./preview.js";
import { useMachine } from "./printer.js";
import { areSame, closeStep, draft, edit, editSoon, entries, entriesOf } from "./work.js";
import { finishedDraft, setting, startFrom, undo } from "./work.js";

const ONE_DROP = { control: "drop", isHeld: true }; // a table and its pictures are one step
const UNDO = { label: "Undo that", act: () => undo() };

/** Tell the user of what was opened: some `remarks`, and perhaps a `button`. */
export function report({ remarks, button }) {
  if (remarks.length) tell(remarks.join(" "), button);
}

/** Go on with a design that comes from elsewhere, just as it is. Gives what to `report`. */
export function takeUp(other, remarks = []) {
  const mine = entriesOf(setting.machine_fields);
  const isLikeMine = (those) => setting.machine_fields.every((name) => those[name] === mine[name]);
  startFrom(other);
  if (isLikeMine(other.entries) || isLikeMine(setting.defaults)) return { remarks };
  const difference =
    other.entries.printer === mine.printer
      ? "This design has other settings for the printer than you had."
      : "This design is for another printer than yours.";
  const button = { label: "Use my printer", act: () => useMachine(mine) };
  return { remarks: [difference, ...remarks], button };
}

async function openDesign(file) {
  requireSize(file, setting.largest_design);
  const { remarks, ...opened } = await sendFile("open", file);
  return takeUp(opened, remarks);
}

/** The entries that the game of a table has, or would have. */
function tableEntries() {
  return { ...entries.value, ...inGame("table").entries };
}

/** Only the same table again has the pictures from before. Another's may just share their names. */
async function openTable(file) {
  const key = await uploaded(file);
  const { table, pieces } = entries.value;
  const isAwaited = table && pieces.length === 0;
  const path = isAwaited ? table : file.name;
  const isAgain = path === tableEntries().table;
  return useTable({ path, key, is_again: isAgain }, { keepsPictures: isAgain });
}

async function useTable(given, { keepsPictures }) {
  const asked = { ...draft.value, entries: tableEntries() };
  const table = await send("table", { ...given, draft: asked });
  const game = inGame("table");
  const isKept = ([path]) => keepsPictures || !table.pictures.includes(path);
  const files = Object.fromEntries(Object.entries(game.files).filter(isKept));
  closeStep();
  edit({ ...game.entries, ...table.entries }, { ...ONE_DROP, files });
  const { pieces } = table.entries;
  const length = pieces.length === 1 ? "one row" : `${pieces.length} rows`;
  return { remarks: [`The table has ${length}.`, ...table.remarks], button: UNDO };
}

export function lacksFiles() {
  return shown.value.refusals.some((refusal) => refusal.missing.length);
}

/** Any files: a design, a table, or the fonts and pictures that go with them. */
export function takeFiles(files) {
  const isPart = (file) => isOfKind(file.name, `${FONTS},${PICTURES}`) || /^image/.test(file.type);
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
    const reports = [];
    try {
      if (designs.length) reports.push(await openDesign(designs[0]));
      if (tables.length) reports.push(await openTable(tables[0]));
      if (parts.length) reports.push(await useParts(parts, wholes.length === 0));
    } finally {
      closeStep();
    }
    const remarks = reports.flatMap((part) => part.remarks);
    report({ remarks, button: reports.find((part) => part.button)?.button });
  });
}

async function useParts(parts, areAlone) {
  const { keys, remarks, isOfNoUse } = await placed(parts);
  if (isOfNoUse && areAlone) {
    throw new Error(`To use ${parts[0].name}, choose it in the field where it belongs.`);
  }
  useKeys(keys, ONE_DROP);
  return { remarks, button: areAlone && Object.keys(keys).length ? UNDO : null };
}

/** Cells from a spreadsheet, as a whole table in the place of any other. */
export async function takePastedTable(copied) {
  const key = await send("pasted-table", { copied });
  const given = { path: tableEntries().table, key, is_again: false };
  report(await useTable(given, { keepsPictures: true }));
  closeStep();
}

/**
 * Download what the server makes of the draft. `announce` is given the file's name, unless the
 * draft has changed meanwhile: then the user is offered to do it `again`.
 */
export async function downloadDraft(path, announce, again) {
  const asked = await finishedDraft();
  const name = await download(path, asked);
  if (areSame(asked, draft.value)) return announce(name);
  const button = { label: "Download it again", act: again };
  tell(`${name} is in your downloads, but it lacks your last change.`, button);
}

/** A design is saved even while it is refused, so that no work is lost. The user is told which. */
async function announceSaved(name) {
  const saved = draft.value;
  tell(`${name} is in your downloads.`);
  await caughtUp();
  if (draft.value !== saved || trouble.value) return;
  const faults = shown.value.refusals.map(({ label, message }) =>
    label ? `${label}: ${message}` : message,
  );
  if (faults.length === 0) {
    tell(`${name} is in your downloads. It opens on any computer that has tentiles.`);
  } else {
    complain(`${name} is in your downloads, but it cannot be built yet. ${faults.join(" ")}`);
  }
}

export function saveDesign() {
  return attempt(() =>
    downloadDraft("save", announceSaved, saveDesign).catch((error) => {
      throw new Error(`The design was not saved. ${error.message}`);
    }),
  );
}
