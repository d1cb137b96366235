// The printer, by its real name, and the one question about it.
import { shallowRef } from "vue";
import { get, send } from "./api.js";
import { tell } from "./banner.js";
import { shown } from "./preview.js";
import { ask } from "./question.js";
import { reveal } from "./reveal.js";
import { Search } from "./search.js";
import { Segments } from "./segments.js";
import { draft, edit, editSoon, entries, entriesOf, isUntouched, setting } from "./work.js";

const TYPED_FOR_A_PRINTER = ["slicer", "bed", "max_height", "excluded", "change_gcode"];
const printers = shallowRef({ options: [], problems: [] });
let loading;

export async function loadPrinters() {
  loading = get("printers");
  printers.value = await loading;
}

/** Of a change that printer_change.py gives, what the user agrees to; null for none of it. */
function agreed(change) {
  if (change.piece_changes.length === 0 || isUntouched()) return change;
  const answers = [{ label: "Change the pieces", value: change }];
  if (change.with_several) {
    answers.unshift({ label: "It has several spools", value: change.with_several });
  }
  const cause = change.with_several ? "If it has one spool," : "On this printer";
  return ask({
    title: "This printer changes the pieces",
    text: `${cause} they would not match any that you have printed from this design. They get:`,
    points: change.piece_changes,
    answers,
    refusal: "Keep the design as it is",
  });
}

/** Move the design to another printer. Gives whether the user went through with it. */
async function move(change) {
  const chosen = await agreed(change);
  if (!chosen) return false;
  if (chosen !== change) return move(chosen);
  edit(change.entries);
  return true;
}

/** Move the design to the printer that the entries in `machine` describe. */
export function useMachine(machine) {
  return editSoon(async () => move(await send("to-machine", { draft: draft.value, machine })));
}

/** What was typed for the last printer goes with it, but it can be had back. */
async function usePicked(name) {
  const typed = entriesOf(TYPED_FOR_A_PRINTER.filter((field) => entries.value[field]));
  const change = await send(`to-picked-printer?name=${encodeURIComponent(name)}`, draft.value);
  const isMoved = await move(change);
  if (Object.keys(typed).some((field) => typed[field] !== entries.value[field])) {
    const button = { label: "Use my earlier settings", act: () => edit(typed) };
    tell("This printer brings its own slicer, bed and pause.", button);
  }
  return isMoved;
}

export const PrinterControl = {
  components: { Search },
  props: ["field", "aria"],
  setup: () => ({ printers }),
  data: () => ({ awaited: null }), // the name that the server is looking up
  computed: {
    text() {
      const name = entries.value.printer;
      return printers.value.options.find((option) => option.value === name)?.label ?? name;
    },
    /** Those selected in a slicer, until the user has chosen a printer. */
    offered() {
      if (entries.value.printer !== setting.defaults.printer) return [];
      return printers.value.options.filter((option) => option.is_selected);
    },
    unlisted: () => ({
      value: setting.defaults.printer,
      label: "My printer is not in the list",
      detail: "Give the size of its bed, and your slicer.",
      isUnlisted: true,
    }),
  },
  methods: {
    async pick(option) {
      this.awaited = option.label ?? option.value;
      await editSoon(async () => {
        const chosen = option.label ? option : await this.meantBy(option.value);
        const isMoved = await usePicked(chosen.value);
        if (isMoved && chosen.isUnlisted) reveal("bed");
      });
      this.awaited = null;
    },
    /** For a name that was typed and left, perhaps before the list had come. */
    async meantBy(typed) {
      if (!typed) return { value: setting.defaults.printer };
      const option = this.$refs.search.meantBy(typed, (await loading).options);
      if (option) return option;
      throw new Error(
        `“${typed}” is not one printer of the list, so the printer is as it was. ` +
          "Pick yours from the list, or give its bed and your slicer.",
      );
    },
    take(option) {
      this.pick(option);
      document.getElementById(this.aria.id).focus();
    },
  },
  template: `
    <div>
      <Search ref="search" v-bind="aria" :label="field.label" :options="printers.options"
        :otherwise="printers.options.length ? unlisted : null" :text="awaited ?? text"
        @picked="pick" />
      <button v-for="option in offered" class="offer" @click="take(option)">
        Use {{ option.label }} <small>{{ option.detail }}</small>
      </button>
      <p v-for="problem in printers.problems" class="message">{{ problem }}</p>
    </div>`,
};

const MOST_SPOOLS_OFFERED = 16;

/** With several spools the printer changes the colour, and with one the user does. */
export const SpoolsControl = {
  components: { Segments },
  props: ["field", "aria"],
  computed: {
    count: () => Number(entries.value.spools) || "several",
    counts() {
      const most = Math.max(MOST_SPOOLS_OFFERED, Number(this.count) || 0);
      return Array.from({ length: most - 1 }, (_, index) => index + 2);
    },
    spools() {
      return this.count > 1 ? "several" : entries.value.spools || shown.value.spools;
    },
  },
  methods: {
    edit,
    answer(spools) {
      edit({ spools, multi_material: "", one_job: spools === "several" && entries.value.one_job });
    },
  },
  template: `
    <div class="line wraps">
      <Segments name="spools" :options="field.options" :chosen="spools" @choose="answer" />
      <select v-if="spools === 'several'" id="spool-count" aria-label="How many spools"
        :value="count" @change="edit({ spools: $event.target.value })">
        <option value="several">The usual number</option>
        <option v-for="number in counts" :value="number">{{ number }} spools</option>
      </select>
    </div>`,
};

/** Who changes the colour. Until the user says, that follows from the spools. */
export const ChangerControl = {
  props: ["field", "aria"],
  computed: {
    isOn() {
      const entry = entries.value.multi_material;
      return entry === "" ? shown.value.spools === "several" : entry;
    },
  },
  methods: { edit },
  template: `
    <label class="tick">
      <input v-bind="aria" type="checkbox" :checked="isOn"
        @change="edit({ multi_material: $event.target.checked })">
      {{ field.label }}
    </label>`,
};
