// What the server makes of the draft, kept up with each change. preview.py gives its parts.
import { computed, ref, shallowRef, watch } from "vue";
import { Silence, get, latestOnly, pause, send } from "./api.js";
import { draft, editsUnderWay, entries, isStepOpen, lastGoodDraft, markGood } from "./work.js";

const TYPING_PAUSE = 500; // ms; the 2 on the way to 25 deserves no refusal
const PROGRESS_EVERY = 1000; // ms
const MOST_IN_VIEW = 20; // rows of a table; more are too small to read
const SIDES = ["fronts", "backs"]; // the views that show those rows
export const FIRST_ROW = 2; // under the header, as a spreadsheet counts

export const view = ref("fronts");
export const shown = shallowRef({ idle: [], withheld: {}, lengths: {}, refusals: [], notices: [] });
const isBehind = ref(true);
export const isWorking = computed(() => isBehind.value || editsUnderWay.size > 0);
export const progress = ref(""); // of an answer that takes long
export const trouble = ref(""); // why there is no answer
export const isRefused = computed(() => shown.value.refusals.length > 0);
let meshes = new Map(); // those of the last scene, by id, which the server need not send again
let answered = null; // the last draft that was checked whole

export const editedRow = ref(0);
/** Of a long table, the index of the first row that is drawn with the one being edited. */
const firstInView = computed(() => {
  const length = entries.value.table ? entries.value.pieces.length : 0;
  if (length <= MOST_IN_VIEW) return null;
  return Math.floor(Math.min(editedRow.value, length - 1) / MOST_IN_VIEW) * MOST_IN_VIEW;
});
/** The numbers of those rows. */
export const rowsInView = computed(() => {
  const first = firstInView.value;
  if (first === null) return null;
  const length = Math.min(entries.value.pieces.length - first, MOST_IN_VIEW);
  return Array.from({ length }, (_, index) => FIRST_ROW + first + index);
});

/** Whether all of a table would be built again, which takes too long to do for each letter. */
function changesEveryRow() {
  const before = lastGoodDraft()?.entries ?? {};
  const differs = (name) => JSON.stringify(entries.value[name]) !== JSON.stringify(before[name]);
  const names = Object.keys(entries.value).filter((name) => !["pieces", "sheet"].includes(name));
  return Boolean(entries.value.table) && names.some(differs);
}

const catchUp = latestOnly(async () => {
  while (changesEveryRow() && !(await typingStops(draft.value)));
  const asked = { draft: draft.value, earlier: lastGoodDraft(), view: view.value };
  asked.in_view = rowsInView.value;
  const isNewest = () =>
    asked.draft === draft.value && asked.view === view.value && asked.in_view === rowsInView.value;
  isBehind.value = true;
  try {
    if (asked.in_view && SIDES.includes(asked.view) && asked.draft !== answered) {
      await glance(asked);
      await typingStops(asked.draft);
      if (!isNewest()) return;
    }
    const answer = await withProgress(send("preview", { ...asked, known: [...meshes.keys()] }));
    answered = asked.draft;
    trouble.value = "";
    if (answer.scene) fillIn(answer.scene);
    if (answer.refusals.length === 0) {
      markGood(asked.draft, answer.print.headline);
    } else {
      await typingStops(asked.draft);
      if (!isNewest()) return;
    }
    shown.value = answer;
  } catch (error) {
    trouble.value = error.message;
    if (error instanceof Silence) {
      await pause(2000);
      catchUp();
    }
  } finally {
    isBehind.value = !isNewest();
  }
});

/** Draw the rows in view at once. The rest of a long table is checked afterwards. */
async function glance(asked) {
  const question = { ...asked, earlier: null, known: [...meshes.keys()] };
  const { scene } = await withProgress(send("glance", question));
  if (!scene) return;
  fillIn(scene);
  shown.value = { ...shown.value, scene };
}

function fillIn(scene) {
  scene.meshes = scene.meshes.map((mesh) => ({ ...meshes.get(mesh.id), ...mesh }));
  meshes = new Map(scene.meshes.map((mesh) => [mesh.id, mesh]));
}

async function withProgress(answer) {
  let isAwaited = true;
  const ask = latestOnly(async () => {
    const step = await get("progress").catch(() => ""); // the answer itself reports a silence
    if (isAwaited) progress.value = step;
  });
  const timer = setInterval(ask, PROGRESS_EVERY);
  try {
    return await answer;
  } finally {
    isAwaited = false;
    clearInterval(timer);
    progress.value = "";
  }
}

/** Gives whether the draft is still the one that was typed. */
async function typingStops(typed) {
  const until = performance.now() + TYPING_PAUSE;
  while (isStepOpen() && draft.value === typed && performance.now() < until) await pause(20);
  return draft.value === typed;
}

export function follow() {
  const changed = () => {
    isBehind.value = true;
    catchUp();
  };
  watch([draft, view, firstInView], changed, { immediate: true });
}

/** Waits until the newest draft has had its answer. */
export async function caughtUp() {
  while (isWorking.value) await pause(20);
}

/** Whether a field has an effect on this printer, or something to say. */
export function isVisible(name) {
  const { idle, withheld, refusals } = shown.value;
  if (name === "table") return Boolean(entries.value.table);
  const isHidden = idle.includes(name) || withheld[name] === true;
  return !isHidden || refusals.some((refusal) => refusal.field === name);
}

export const hasTiles = computed(() => isVisible("size"));

export function messagesFor(name) {
  const { refusals, notices } = shown.value;
  return [...refusals, ...notices].filter((message) => message.field === name);
}

/** The refused boxes of a field that has rows. One with no `cell` is a whole row. */
export function boxesOf(name) {
  return shown.value.refusals.flatMap((refusal) => (refusal.field === name ? refusal.boxes : []));
}
