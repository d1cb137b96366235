// The printer, by its real name, and the one question about it.
import { shallowRef } from "vue";
import { get, send } from "./api.js";
import { tell } from "./banner.js";
import { shown } from "./preview.js";
import { reveal } from "./reveal.js";
import { Search } from "./search.js";
import { Segments } from "./segments.js";
import { draft, edit, editSoon, entries, setting } from "./work.js";

const printers = shallowRef({ options: [], problems: [] });
let loading;

export async function loadPrinters() {
  loading = get("printers");
  printers.value = await loading;
}

/** What was typed for one printer may not suit the next, but only the user knows. */
function offerToForgetOverrides() {
  const overrides = ["bed", "max_height", "excluded", "change_gcode"];
  if (overrides.every((name) => !entries.value[name])) return;
  const act = () => edit(Object.fromEntries(overrides.map((name) => [name, ""])));
  tell("Your own bed and pause settings still apply.", { label: "Use this printer's", act });
}

/** Gives whether anything changed. */
async function usePrinter(name) {
  const chosen = await send(`printer?name=${encodeURIComponent(name)}`, draft.value);
  const isNew = Object.keys(chosen).some((own) => chosen[own] !== entries.value[own]);
  edit(chosen);
  return isNew;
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
        const isNew = await usePrinter(chosen.value);
        if (chosen.isUnlisted) reveal("bed");
        else if (isNew) offerToForgetOverrides();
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

/** With several spools the printer changes the colour, and with one the user does. */
export const SpoolsControl = {
  components: { Segments },
  props: ["field", "aria"],
  computed: {
    spools: () => entries.value.spools || shown.value.spools,
  },
  methods: {
    answer(spools) {
      const isSeveral = spools === "several";
      edit({ spools, multi_material: isSeveral, one_job: isSeveral && entries.value.one_job });
    },
  },
  template: `<Segments name="spools" :options="field.options" :chosen="spools" @choose="answer" />`,
};
