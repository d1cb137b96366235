// Colours: a dot that shows one, and a palette to choose one from.
import { setting } from "./work.js";

// Colours that filament is sold in. Each has a name, which the print card then uses.
export const PALETTE = `
  black dimgray silver white ivory tan saddlebrown maroon
  firebrick red orange gold yellow limegreen forestgreen teal
  skyblue dodgerblue blue navy purple orchid hotpink pink
`
  .trim()
  .split(/\s+/);

export function codeOf(colour) {
  return setting.colours[colour] ?? colour;
}

export const Dot = {
  props: ["colour"],
  setup: () => ({ codeOf }),
  template: `<span class="dot" :style="{ backgroundColor: codeOf(colour) }"></span>`,
};

export const Palette = {
  props: { colour: String, label: String, canFollow: Boolean },
  emits: ["picked", "mixing", "close"],
  setup: () => ({ PALETTE, codeOf }),
  mounted() {
    const current = this.$el.querySelector("[aria-pressed=true]");
    (current ?? this.$el.querySelector("button")).focus();
    this.$el.scrollIntoView({ block: "nearest" });
  },
  methods: {
    mix(event) {
      const code = event.target.value;
      this.$emit("mixing", PALETTE.find((name) => codeOf(name) === code) ?? code);
    },
  },
  template: `
    <div class="palette" role="group" :aria-label="label" @keydown.esc="$emit('close')">
      <div class="swatches">
        <button v-for="name in PALETTE" :aria-label="name" :title="name"
          :aria-pressed="name === colour" :style="{ background: codeOf(name) }"
          @click="$emit('picked', name)"></button>
      </div>
      <div class="line">
        <label class="mixer">
          <input type="color" :value="codeOf(colour || 'gray')" @input="mix"> Any colour
        </label>
        <button v-if="canFollow" :aria-pressed="!colour" @click="$emit('picked', '')">
          Automatic
        </button>
        <button @click="$emit('close')">Done</button>
      </div>
    </div>`,
};
