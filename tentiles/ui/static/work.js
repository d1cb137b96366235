// The user's design and its history.
import { computed, shallowReactive, shallowRef } from "vue";
import { send } from "./api.js";
import { attempt, news, tell } from "./banner.js";
import { keep, keepApart, keepInTab, takeUpTab, textOf } from "./keeping.js";

const MOST_STEPS = 100;
const STEP_PAUSE = 1000; // ms after which more typing is another step

/** What /api/start gave: the form's sections, the defaults, and so on. */
export const setting = shallowReactive({});
/** As works.py declares it. It is replaced, never changed, and so are its drafts. */
const work = shallowRef(null);
export const editsUnderWay = shallowReactive(new Set());
let openStep = null; // the control whose edits still count as one step, and until when

const step = computed(() => work.value.steps[work.value.at]);
export const draft = computed(() => step.value.draft);
export const entries = computed(() => draft.value.entries);
export const canUndo = computed(() => work.value.at > 0);
export const canRedo = computed(() => work.value.at < work.value.steps.length - 1);

export function areSame(one, other) {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** Take up this tab's own work, or else the latest on disk, or else begin a new one. */
export async function begin(start) {
  Object.assign(setting, start);
  setting.first_entries.table.palette = start.my_spools ?? "";
  const inTab = await takeUpTab();
  const first = start.given ?? { entries: setting.defaults, files: {}, source: "" };
  const earlier = inTab ? await send("up-to-date", inTab.work) : start.resumed;
  if (!earlier) {
    work.value = { steps: [{ draft: first }], at: 0, origin: start.given };
    return;
  }
  work.value = earlier;
  if (inTab?.isKept === false) keep(work.value);
  else keepInTab(work.value);
  if (start.given && !areSame(start.given, earlier.origin)) {
    work.value = { ...work.value, origin: start.given };
    startFrom(start.given);
  } else if (!inTab) {
    const act = () => startFrom(start.given ?? withMyPrinter(first));
    const label = start.given ? "Go back to the file" : "Start afresh";
    tell("Your design from last time is back.", { label, act });
  }
}

/** Some of the shown entries. */
export function entriesOf(names) {
  return Object.fromEntries(names.map((name) => [name, entries.value[name]]));
}

/**
 * A new design, such as an example, gets the user's printer, print settings and spools where it
 * makes no choice itself. One that is opened never does, since its pieces may have been printed.
 */
export function withMyPrinter(fresh) {
  const isOpen = (name) => fresh.entries[name] === setting.defaults[name];
  const mine = isOpen("printer") ? entriesOf(setting.printer_fields.filter(isOpen)) : {};
  if (fresh.entries.table && isOpen("palette")) mine.palette = setting.my_spools ?? "";
  return { ...fresh, entries: { ...fresh.entries, ...mine } };
}

/** Whether the design is an example or the first of all, just as it came. */
export function isUntouched() {
  const isUsual = (name) => areSame(entries.value[name], setting.defaults[name]);
  const isFirst = !draft.value.source && ["printer", ...setting.game_fields].every(isUsual);
  return step.value.is_example || isFirst;
}

/**
 * Set some fields, and give whether anything changed.
 * Edits with the same `control` are one step, until a pause or `closeStep`.
 */
export function edit(changes, { control = null, files = draft.value.files, isHeld = false } = {}) {
  const next = { ...draft.value, entries: { ...entries.value, ...changes }, files };
  const continues = control !== null && isStepOpen() && control === openStep.control;
  if (!add({ draft: next }, continues)) return false;
  openStep = control && { control, until: isHeld ? Infinity : performance.now() + STEP_PAUSE };
  return true;
}

/** Go on with another design. The user's own stays among their earlier designs. */
export function startFrom(other, { isExample = false } = {}) {
  if (!step.value.is_example && textOf(other) !== textOf(draft.value)) keepApart();
  closeStep();
  add({ draft: other, is_example: isExample }, false);
}

/** To the latest step that is no example. */
export function backToOwn() {
  goTo(work.value.steps.slice(0, work.value.at).findLastIndex((earlier) => !earlier.is_example));
}

function add(next, replacesLast) {
  news.value = null;
  if (textOf(next.draft) === textOf(draft.value)) return false;
  const before = work.value.steps.slice(0, replacesLast ? work.value.at : work.value.at + 1);
  const steps = [...before, next].slice(-MOST_STEPS);
  update({ steps, at: steps.length - 1 });
  return true;
}

/** Make an edit that has to ask the server first. */
export async function editSoon(action) {
  const underWay = attempt(action);
  editsUnderWay.add(underWay);
  await underWay;
  editsUnderWay.delete(underWay);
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
  if (openStep?.control === control) closeStep();
}

export function isStepOpen() {
  return openStep !== null && performance.now() < openStep.until;
}

function goTo(at) {
  if (at < 0 || at >= work.value.steps.length) return;
  closeStep();
  news.value = null;
  update({ at });
}

export const undo = () => goTo(work.value.at - 1);
export const redo = () => goTo(work.value.at + 1);

function lastGoodStep() {
  return work.value.steps.slice(0, work.value.at).findLastIndex((earlier) => earlier.is_good);
}

/** The latest earlier draft that builds. What was typed on the way to a step is not one. */
export function lastGoodDraft() {
  return work.value.steps[lastGoodStep()]?.draft ?? null;
}

/** The steps from that one, or from the first, to the one that is shown. */
export function stepsSinceGood() {
  return work.value.steps.slice(Math.max(lastGoodStep(), 0), work.value.at + 1);
}

export function markGood(goodDraft, headline) {
  const isNews = (kept) => kept.draft === goodDraft && !kept.is_good;
  if (!work.value.steps.some(isNews)) return;
  const good = { is_good: true, headline };
  const steps = work.value.steps.map((kept) => (isNews(kept) ? { ...kept, ...good } : kept));
  if (steps.length > 1) update({ steps });
  else work.value = { ...work.value, steps }; // only looked at, so no work of the user's yet
}

function update(changes) {
  work.value = { ...work.value, ...changes };
  keep(work.value);
}
