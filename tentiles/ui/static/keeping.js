// Where a tab's work is kept: in the tab at once, and on disk by the server.
import { Silence, latestOnly, pause, send } from "./api.js";
import { complain } from "./banner.js";

const KEY = "tentiles";
const MOST_KEPT = 200_000; // characters of history, so that a long table stays quick to edit
const texts = new WeakMap();
const unsent = new Map(); // works, by id
let workId;
let latest;

/** A draft as JSON. Drafts never change, so it is worked out once. */
export function textOf(draft) {
  if (!texts.has(draft)) texts.set(draft, JSON.stringify(draft));
  return texts.get(draft);
}

/** Whether no other open tab has this id. A duplicated tab starts with its original's. */
function claim(id) {
  return new Promise((resolve) => {
    navigator.locks.request(id, { ifAvailable: true }, (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {}); // it is held until the tab closes
    });
  });
}

/** From now on the tab keeps another work, and the last one stays on disk as it is. */
export function keepApart() {
  workId = crypto.randomUUID().replaceAll("-", "");
  claim(workId);
}

/** What this tab held before a reload, if anything: its `work`, and whether that `isKept`. */
export async function takeUpTab() {
  const held = JSON.parse(sessionStorage.getItem(KEY));
  if (held && (await claim(held.id))) workId = held.id;
  else keepApart();
  return held;
}

export function keep(work) {
  unsent.set(workId, trimmed(work));
  keepInTab(work);
  keepOnDisk();
}

export function keepInTab(work) {
  latest = work;
  const held = { id: workId, work: trimmed(work), isKept: !unsent.has(workId) };
  sessionStorage.setItem(KEY, JSON.stringify(held));
}

/** With as many steps round the shown one as there is room for, and at least one before it. */
function trimmed(work) {
  const reach = Math.ceil(MOST_KEPT / textOf(work.steps[work.at].draft).length);
  const first = Math.max(work.at - reach, 0);
  return { ...work, steps: work.steps.slice(first, work.at + reach), at: work.at - first };
}

const keepOnDisk = latestOnly(async () => {
  try {
    for (const [id, work] of [...unsent]) {
      await send(`works/${id}`, work, "PUT");
      if (unsent.get(id) === work) unsent.delete(id);
    }
    if (unsent.size === 0) keepInTab(latest);
  } catch (error) {
    if (!(error instanceof Silence)) return complain(error.message);
    await pause(2000);
    keepOnDisk();
  }
});
