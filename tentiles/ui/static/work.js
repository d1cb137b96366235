// The user's design and its history. It is kept in the tab at once, and on disk by the server.
import { computed, shallowReactive, shallowRef } from "vue";
import { Silence, latestOnly, pause, send } from "./api.js";
import { attempt, complain, news, tell } from "./banner.js";

const MOST_STEPS = 100;
const KEY = "tentiles";

/** What /api/start gave: the form's sections, the defaults, and so on. */
export const setting = shallowReactive({});
/** As works.py declares it. It is replaced, never changed, and so are its drafts. */
const work = shallowRef(null);
export const editsUnderWay = shallowReactive(new Set());
let workId;
let isKept = true;
let openStep = null; // names the control whose edits still count as one step

export const draft = computed(() => work.value.steps[work.value.at].draft);
export const entries = computed(() => draft.value.entries);
export const canUndo = computed(() => work.value.at > 0);
export const canRedo = computed(() => work.value.at < work.value.steps.length - 1);

export function defaultDraft() {
  return { entries: setting.defaults, files: {}, source: "" };
}

/** Take up this tab's own work, or else the latest on disk, or else begin a new one. */
export function begin(start) {
  Object.assign(setting, start);
  const own = JSON.parse(sessionStorage.getItem(KEY));
  workId = own?.id ?? crypto.randomUUID().replaceAll("-", "");
  const earlier = own?.work ?? start.resumed;
  if (!earlier) {
    const first = { draft: start.given ?? defaultDraft() };
    work.value = { steps: [first], at: 0, origin: start.given };
    return;
  }
  work.value = { ...earlier, steps: earlier.steps.map(withEveryField) };
  if (start.given && JSON.stringify(start.given) !== JSON.stringify(earlier.origin)) {
    work.value = { ...work.value, origin: start.given };
    replace(start.given);
  } else if (!own) {
    const act = () => replace(start.given ?? defaultDraft());
    const label = start.given ? "Go back to the file" : "Start afresh";
    tell("Your design from last time is back.", { label, act });
    keepInTab();
  } else if (!own.isKept) {
    update({});
  }
}

/** A later release may have more fields. A draft keeps its version, by which it is read. */
export function completed(draft) {
  const all = { ...setting.defaults };
  for (const name of ["version", ...setting.later_ways]) delete all[name];
  return { ...draft, entries: { ...all, ...draft.entries } };
}

function withEveryField(step) {
  return { ...step, draft: completed(step.draft) };
}

/** Set some fields. Edits with the same `control` are one step, until `closeStep`. */
export function edit(changes, { control = null, files = draft.value.files } = {}) {
  replace({ ...draft.value, entries: { ...entries.value, ...changes }, files }, control);
}

export function replace(next, control = null) {
  news.value = null;
  if (JSON.stringify(next) === JSON.stringify(draft.value)) return;
  const continues = control !== null && control === openStep;
  const before = work.value.steps.slice(0, continues ? work.value.at : work.value.at + 1);
  const steps = [...before, { draft: next }].slice(-MOST_STEPS);
  openStep = control;
  update({ steps, at: steps.length - 1 });
}

/** Make an edit that has to ask the server first. */
export async function editSoon(action) {
  const own = attempt(action);
  editsUnderWay.add(own);
  await own;
  editsUnderWay.delete(own);
}

/** The draft with all that the user has asked for, such as a printer typed just before a click. */
export async function finishedDraft() {
  const results = await Promise.all(editsUnderWay);
  if (results.includes(false)) throw new Error(news.value.text);
  return draft.value;
}

export function closeStep() {
  openStep = null;
}

/** For a box that loses the focus only after its slider has begun a step. */
export function closeStepOf(control) {
  if (openStep === control) closeStep();
}

export function isStepOpen() {
  return openStep !== null;
}

function goTo(at) {
  if (at < 0 || at >= work.value.steps.length) return;
  closeStep();
  news.value = null;
  update({ at });
}

export const undo = () => goTo(work.value.at - 1);
export const redo = () => goTo(work.value.at + 1);

/** The latest earlier draft that builds. What was typed on the way to a step is not one. */
export function lastGoodDraft() {
  const before = work.value.steps.slice(0, work.value.at);
  return before.findLast((step) => step.is_good)?.draft ?? null;
}

export function markGood(goodDraft, headline) {
  const isNews = (step) => step.draft === goodDraft && !step.is_good;
  if (!work.value.steps.some(isNews)) return;
  const good = { draft: goodDraft, is_good: true, headline };
  const steps = work.value.steps.map((step) => (isNews(step) ? good : step));
  if (steps.length > 1) update({ steps });
  else work.value = { ...work.value, steps }; // only looked at, so no work of the user's yet
}

function update(changes) {
  work.value = { ...work.value, ...changes };
  isKept = false;
  keepOnDisk();
  keepInTab();
}

function keepInTab() {
  const keep = (own) => {
    sessionStorage.setItem(KEY, JSON.stringify({ id: workId, work: own, isKept }));
  };
  try {
    keep(work.value);
  } catch {
    // The history is more than a tab may store, and the design matters most.
    keep({ ...work.value, steps: [work.value.steps[work.value.at]], at: 0 });
  }
}

const keepOnDisk = latestOnly(async () => {
  const sent = work.value;
  try {
    await send(`works/${workId}`, sent, "PUT");
    isKept = sent === work.value;
    keepInTab();
  } catch (error) {
    if (!(error instanceof Silence)) return complain(error.message);
    await pause(2000);
    keepOnDisk();
  }
});
