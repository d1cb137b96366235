// Under the table: what is wrong with the cell that has the cursor, and the buttons that cure it.
import { FileButton, PICTURES, baseName, supply } from "./files.js";
import { cursor, faults, goTo, numberOf, placeOf } from "./sheet.js";
import { clear, setColumn } from "./table_commands.js";
import { areSame, edit, editSoon } from "./work.js";

export const Faults = {
  components: { FileButton },
  setup: () => ({ PICTURES, baseName, clear, edit, faults, numberOf, setColumn }),
  computed: {
    at: () => faults.value.findIndex((fault) => areSame(placeOf(fault), cursor.value)),
    fault() {
      return faults.value[Math.max(this.at, 0)];
    },
  },
  watch: {
    at: {
      flush: "post",
      handler(at) {
        const isInTable = document.activeElement.matches(".scroller input");
        if (at >= 0 && isInTable) this.$el.scrollIntoView({ block: "nearest" });
      },
    },
  },
  methods: {
    /** The button is about to vanish, so the keyboard goes to the cell. */
    cure(change, ...given) {
      goTo(placeOf(this.fault));
      change(...given);
    },
    give(file, path) {
      editSoon(() => supply(file, path));
    },
    next() {
      goTo(placeOf(faults.value[(this.at + 1) % faults.value.length]));
    },
  },
  template: `
    <div v-if="fault" id="cell-fault" class="message bad line wraps">
      <span>
        <strong>Row {{ numberOf(fault.row) }}, {{ fault.cell }}:</strong> {{ fault.message }}
      </span>
      <button v-for="text in fault.meant" @click="cure(setColumn, text)">Use {{ text }}</button>
      <button v-for="{ label, entries } in fault.remedies" @click="cure(edit, entries)">
        {{ label }}
      </button>
      <FileButton v-for="path in fault.missing" :accept="PICTURES"
        @chosen="cure(give, $event[0], path)">Choose {{ baseName(path) }}</FileButton>
      <button @click="cure(clear)">Empty the cell</button>
      <button v-if="faults.length > 1 || at < 0" @click="next">
        {{ at < 0 ? "Go to it" : "Next" }} ({{ Math.max(at, 0) + 1 }} of {{ faults.length }})
      </button>
    </div>`,
};
