// The front and the back of the piece of each row that is in sight. row_pieces.py draws them.
import { shallowRef } from "vue";
import { latestOnly, send } from "./api.js";
import { isRefused, isWorking } from "./preview.js";
import { faults, rows } from "./sheet.js";
import { areSame, draft } from "./work.js";

/** By the index of the row. */
export const sides = shallowRef({});
let inSight = [];

/** So that one faulty cell does not hide the pieces of the other rows. */
function withoutFaultyRows() {
  const faulty = new Set(faults.value.map(({ row }) => row));
  const pieces = rows.value.map((row, index) => (faulty.has(index) ? {} : row));
  return { ...draft.value, entries: { ...draft.value.entries, pieces } };
}

const draw = latestOnly(async () => {
  const asked = draft.value;
  const isNarrowed = asked.entries.only || asked.entries.sample;
  const is_checked = !(isWorking.value || isRefused.value || isNarrowed);
  const question = { draft: withoutFaultyRows(), indices: inSight, is_checked };
  const drawn = await send("row-pieces", question).catch(() => ({})); // the preview says why
  if (draft.value !== asked) return; // they are drawn again after its preview
  const keptIfSame = ([index, pair]) => [
    index,
    areSame(pair, sides.value[index]) ? sides.value[index] : pair,
  ];
  sides.value = Object.fromEntries(Object.entries(drawn).map(keptIfSame));
});

export function drawRows(first, last) {
  inSight = Array.from({ length: last - first + 1 }, (_, below) => first + below);
  draw();
}
