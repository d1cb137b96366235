// The files that are dropped on the page. Those in a folder are named by their path from it.
import { FONTS, PICTURES, isOfKind } from "./files.js";
import { takeFiles } from "./opening.js";
import { editSoon, setting } from "./work.js";

const MOST_ENTRIES = 5000;

/** A folder gives its entries in several lots. */
async function* entriesIn(folder) {
  const reader = folder.createReader();
  for (;;) {
    const lot = await new Promise((...ends) => reader.readEntries(...ends));
    if (lot.length === 0) return;
    yield* lot;
  }
}

/** Those that a design can use. */
async function filesIn(folder) {
  const kinds = [FONTS, PICTURES, setting.table_suffixes.replace(",.txt", ""), ".toml"].join();
  const entries = [folder];
  const files = [];
  for (const entry of entries) {
    if (entries.length > MOST_ENTRIES) {
      throw new Error(`${folder.name} holds too many files. Drop only your pictures' folder.`);
    }
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) {
      for await (const inner of entriesIn(entry)) entries.push(inner);
    } else if (isOfKind(entry.name, kinds)) {
      const file = await new Promise((...ends) => entry.file(...ends));
      files.push(new File([file], entry.fullPath.slice(1)));
    }
  }
  return files;
}

/** Unless a cell has taken them. The browser gives the files only while the event lasts. */
export function takeDropped(event) {
  if (event.defaultPrevented || event.dataTransfer.files.length === 0) return;
  event.preventDefault();
  const found = [...event.dataTransfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
    });
  editSoon(async () => {
    const files = (await Promise.all(found)).flat();
    if (files.length === 0) throw new Error("That folder has no table, picture or font in it.");
    takeFiles(files);
  });
}
