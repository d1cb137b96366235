// A line that stays in view while only some spares of the set would be printed.
import { isVisible } from "./preview.js";
import { edit, entries } from "./work.js";

export const Narrowed = {
  setup: () => ({ edit }),
  computed: {
    spares: () => (isVisible("only") ? entries.value.only.split(",").filter(Boolean) : []),
  },
  template: `
    <div id="narrowed" role="status">
      <div v-if="spares.length" class="banner caution">
        <p>Only {{ spares.length === 1 ? "one spare is" : spares.length + " spares are" }} made.</p>
        <button @click="edit({ only: '' })">Make the whole set</button>
      </div>
    </div>`,
};
