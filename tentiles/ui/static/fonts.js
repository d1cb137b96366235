// The font, its weight, and the fonts that stand in for it.
import { shallowRef } from "vue";
import { get } from "./api.js";
import { FONTS, FileButton, isOfKind, useFile } from "./files.js";
import { Search } from "./search.js";
import { closeStep, draft, edit, entries } from "./work.js";

const WEIGHT_NAMES = {
  100: "Thin",
  200: "Extra light",
  300: "Light",
  400: "Regular",
  500: "Medium",
  600: "Semibold",
  700: "Bold",
  800: "Extra bold",
  900: "Black",
};

const fonts = shallowRef({ families: [], fallbacks: [] });

export async function loadFonts() {
  fonts.value = await get("fonts");
}

function weightName(weight) {
  return WEIGHT_NAMES[weight] ?? `Weight ${weight}`;
}

function uploadedFonts() {
  const paths = Object.keys(draft.value.files).filter((path) => isOfKind(path, FONTS));
  return paths.map((path) => ({ value: path, label: path, detail: "Your file" }));
}

/** A weight and an index belong to the font that they were chosen for. */
export function withFont(font) {
  return font === entries.value.font ? {} : { font, weight: "", font_index: "" };
}

export const FontControl = {
  components: { FileButton, Search },
  props: ["field", "aria"],
  setup: () => ({ entries, FONTS }),
  computed: {
    options() {
      const installed = fonts.value.families.map(({ family, mood, weights, digits }) => ({
        value: family === this.field.auto ? "" : family,
        label: family,
        detail: mood ? `Comes with tentiles: ${mood}` : weights.map(weightName).join(", "),
        digits,
      }));
      return [...uploadedFonts(), ...installed];
    },
  },
  methods: {
    pick: (option) => edit(withFont(option.value)),
    upload: ([file]) => useFile(file, FONTS, entries.value.font, withFont),
  },
  template: `
    <div class="line">
      <Search v-bind="aria" :label="field.label" :options="options"
        :text="entries.font || field.auto" @picked="pick" v-slot="{ option }">
        <svg v-if="option.digits" class="digits" :viewBox="option.digits.box" aria-hidden="true"
          preserveAspectRatio="xMinYMid meet"><path :d="option.digits.path" /></svg>
      </Search>
      <FileButton :accept="FONTS" aria-label="Upload a font" @chosen="upload">Upload</FileButton>
    </div>`,
};

export const WeightControl = {
  props: ["field", "aria"],
  setup: () => ({ entries, edit, closeStep, weightName }),
  computed: {
    /** Those of the chosen family; none for a file, whose weight is typed. */
    weights() {
      const chosen = entries.value.font || fonts.value.default;
      const family = fonts.value.families.find((listed) => listed.family === chosen);
      if (!family) return null;
      const all = new Set([...family.weights.map(String), entries.value.weight]);
      return [...all].filter(Boolean);
    },
  },
  template: `
    <select v-if="weights" v-bind="aria" :value="entries.weight"
      @change="edit({ weight: $event.target.value })">
      <option value="">Automatic: {{ field.auto }}</option>
      <option v-for="weight in weights" :value="weight">{{ weightName(weight) }}</option>
    </select>
    <input v-else v-bind="aria" type="text" inputmode="numeric" :value="entries.weight"
      placeholder="Automatic; 400 is regular, 700 bold" @change="closeStep"
      @input="edit({ weight: $event.target.value }, { control: 'weight' })">`,
};

export const FallbackControl = {
  components: { FileButton, Search },
  props: ["field", "aria"],
  setup: () => ({ FONTS }),
  computed: {
    chosen: () => entries.value.fallback_font.split(",").filter(Boolean),
    options() {
      const installed = fonts.value.fallbacks.map((family) => ({ value: family, label: family }));
      return [...uploadedFonts(), ...installed];
    },
  },
  methods: {
    withAdded(font) {
      return { fallback_font: [...new Set([...this.chosen, font])].filter(Boolean).join(",") };
    },
    add(option) {
      edit(this.withAdded(option.value));
    },
    upload([file]) {
      useFile(file, FONTS, "", this.withAdded);
    },
    remove(font) {
      edit({ fallback_font: this.chosen.filter((chosen) => chosen !== font).join(",") });
      document.getElementById(this.aria.id).focus();
    },
  },
  template: `
    <div class="line">
      <Search v-bind="aria" :label="field.label" :options="options" text=""
        placeholder="Add a font" @picked="add" />
      <FileButton :accept="FONTS" aria-label="Upload one for missing characters" @chosen="upload">
        Upload
      </FileButton>
    </div>
    <div v-if="chosen.length" class="chips">
      <button v-for="font in chosen" :aria-label="'Remove ' + font" @click="remove(font)">
        {{ font }} ×
      </button>
    </div>`,
};
