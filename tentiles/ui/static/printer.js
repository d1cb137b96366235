// The printer, by its real name.
import { shallowRef } from "vue";
import { get } from "./api.js";
import { tell } from "./banner.js";
import { Search } from "./search.js";
import { edit, editSoon, entries, setting } from "./work.js";

const printers = shallowRef({ options: [], problems: [] });

export async function loadPrinters() {
  printers.value = await get("printers");
}

/** What was typed for one printer may not suit the next, but only the user knows. */
function offerToForgetOverrides() {
  const overrides = ["bed", "max_height", "excluded", "change_gcode"];
  if (overrides.every((name) => !entries.value[name])) return;
  const act = () => edit(Object.fromEntries(overrides.map((name) => [name, ""])));
  tell("Your own bed and pause settings still apply.", { label: "Use this printer's", act });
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
  },
  methods: {
    async pick(option) {
      this.awaited = option.label ?? option.value;
      await editSoon(async () => {
        const name = option.value || setting.defaults.printer;
        const chosen = await get(`printer?name=${encodeURIComponent(name)}`);
        if (Object.keys(chosen).every((own) => chosen[own] === entries.value[own])) return;
        edit(chosen);
        offerToForgetOverrides();
      });
      this.awaited = null;
    },
    take(option) {
      this.pick(option);
      document.getElementById(this.aria.id).focus();
    },
  },
  template: `
    <Search v-bind="aria" :label="field.label" :options="printers.options"
      :text="awaited ?? text" @picked="pick" />
    <button v-for="option in offered" class="offer" @click="take(option)">
      Use {{ option.label }} <small>{{ option.detail }}</small>
    </button>
    <p v-for="problem in printers.problems" class="message">{{ problem }}</p>`,
};
