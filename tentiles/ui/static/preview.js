// What the server makes of the draft, kept up with each change. preview.py gives its parts.
import { computed, ref, shallowRef, watch } from "vue";
import { Silence, latestOnly, pause, send } from "./api.js";
import { draft, editsUnderWay, isStepOpen, lastGoodDraft, markGood } from "./work.js";

const TYPING_PAUSE = 500; // ms; the 2 on the way to 25 deserves no refusal

export const view = ref("fronts");
export const shown = shallowRef({ idle: [], refusals: [], notices: [] });
const isBehind = ref(true);
export const isWorking = computed(() => isBehind.value || editsUnderWay.size > 0);
export const trouble = ref(""); // why there is no answer
export const isRefused = computed(() => shown.value.refusals.length > 0);

const catchUp = latestOnly(async () => {
  const asked = { draft: draft.value, earlier: lastGoodDraft(), view: view.value };
  const isNewest = () => asked.draft === draft.value && asked.view === view.value;
  isBehind.value = true;
  try {
    const answer = await send("preview", asked);
    trouble.value = "";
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

async function typingStops(typed) {
  const until = performance.now() + TYPING_PAUSE;
  while (isStepOpen() && draft.value === typed && performance.now() < until) await pause(20);
}

export function follow() {
  const changed = () => {
    isBehind.value = true;
    catchUp();
  };
  watch([draft, view], changed, { immediate: true });
}

/** Whether a field has an effect, or something to say. */
export function isVisible(name) {
  const { idle, refusals } = shown.value;
  return !idle.includes(name) || refusals.some((refusal) => refusal.field === name);
}

export const hasTiles = computed(() => isVisible("size"));

export function messagesFor(name) {
  const { refusals, notices } = shown.value;
  return [...refusals, ...notices].filter((message) => message.field === name);
}
