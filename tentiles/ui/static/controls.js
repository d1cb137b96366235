// The plain controls, for a parameter of any kind. `aria` holds the id and the description.
import { PictureButton } from "./picture_button.js";
import { shown } from "./preview.js";
import { Segments } from "./segments.js";
import { closeStep, closeStepOf, edit, entries } from "./work.js";

const oneEntry = {
  props: ["field", "aria"],
  computed: {
    entry() {
      return entries.value[this.field.name];
    },
  },
  methods: {
    closeStep,
    set(entry) {
      edit({ [this.field.name]: entry });
    },
    type(event) {
      edit({ [this.field.name]: event.target.value }, { control: this.field.name });
    },
  },
};

export const TextControl = {
  mixins: [oneEntry],
  computed: {
    /** Only the server reads 1in and 2,5. */
    millimetres() {
      return Number(this.entry) || shown.value.lengths[this.field.name];
    },
  },
  methods: {
    closeStepOf,
    slide(event) {
      const control = `${this.field.name} slider`;
      edit({ [this.field.name]: event.target.value }, { control, isHeld: true });
    },
  },
  template: `
    <div class="line">
      <input v-bind="aria" type="text" :class="{ short: field.slider }" :value="entry"
        :placeholder="field.auto" autocomplete="off" @input="type"
        @change="closeStepOf(field.name)">
      <span v-if="field.unit" class="unit">{{ field.unit }}</span>
      <input v-if="field.slider" type="range" v-bind="field.slider" :value="millimetres"
        :aria-label="field.label + ' slider'" @input="slide" @pointerup="closeStep"
        @blur="closeStep">
    </div>`,
};

export const SwitchControl = {
  mixins: [oneEntry],
  template: `
    <label class="tick">
      <input v-bind="aria" type="checkbox" :checked="entry" @change="set($event.target.checked)">
      {{ field.label }}
    </label>`,
};

export const ChoiceControl = {
  mixins: [oneEntry],
  template: `
    <select v-bind="aria" :value="entry" @change="set($event.target.value)">
      <option v-if="field.auto" value="">Automatic: {{ field.auto }}</option>
      <option v-for="option in field.options" :value="option.value">{{ option.label }}</option>
    </select>`,
};

/** A choice of so few options that all can be in view. */
export const ButtonsControl = {
  components: { Segments },
  mixins: [oneEntry],
  computed: {
    /** What the pieces have, which other choices may decide in the place of this one. */
    chosen() {
      const overruled = shown.value.overruled?.[this.field.name];
      return overruled?.asked === this.entry ? overruled.made : this.entry;
    },
    options() {
      const withheld = shown.value.withheld[this.field.name];
      const isOverruled = this.chosen !== this.entry;
      return this.field.options
        .filter(({ value }) => value !== withheld || [this.entry, this.chosen].includes(value))
        .map((option) => ({ ...option, isOff: isOverruled && option.value !== this.chosen }));
    },
  },
  template: `<Segments :name="field.name" :options="options" :chosen="chosen" @choose="set" />`,
};

export const SeveralControl = {
  mixins: [oneEntry],
  methods: {
    toggle(value) {
      const chosen = new Set(this.entry.split(",").filter(Boolean));
      if (!chosen.delete(value)) chosen.add(value);
      this.set([...chosen].join(","));
    },
  },
  template: `
    <div class="line wraps">
      <label v-for="option in field.options" class="tick">
        <input type="checkbox" :checked="entry.split(',').includes(option.value)"
          @change="toggle(option.value)">
        {{ option.label }}
      </label>
    </div>`,
};

/** A word, or a picture in its place. */
export const WordingControl = {
  components: { PictureButton },
  mixins: [oneEntry],
  computed: {
    picture() {
      return this.entry;
    },
  },
  methods: {
    withPicture(picture) {
      return { [this.field.name]: picture };
    },
  },
  template: `
    <div class="line">
      <input v-bind="aria" type="text" :value="entry" placeholder="Nothing" autocomplete="off"
        @input="type" @change="closeStep">
      <PictureButton :label="'Picture: ' + field.label" :current="picture"
        :changes-for="withPicture" />
    </div>`,
};

/** As that, but a picture may stand over the words. The server splits the entry into those two. */
export const TitleControl = {
  ...WordingControl,
  computed: {
    picture: () => shown.value.title?.picture,
  },
  methods: {
    withPicture(picture) {
      return { title: [picture, shown.value.title.words].filter(Boolean).join("\\n") };
    },
  },
};

/** Some of the set's tiles. One that is chosen twice is made twice. */
export const OnlyControl = {
  mixins: [oneEntry],
  computed: {
    chosen() {
      return this.entry.split(",").filter(Boolean);
    },
    names: () => shown.value.tile_names ?? [],
  },
  methods: {
    add() {
      this.set([...this.chosen, this.$refs.tile.value].join(","));
    },
    remove(index) {
      this.set(this.chosen.toSpliced(index, 1).join(","));
      this.$refs.tile.focus();
    },
  },
  template: `
    <div class="line">
      <select ref="tile" v-bind="aria"><option v-for="name in names">{{ name }}</option></select>
      <button :disabled="names.length === 0" @click="add">Add this tile</button>
    </div>
    <div v-if="chosen.length" class="chips">
      <button v-for="(name, index) in chosen" :aria-label="'Remove ' + name" @click="remove(index)">
        {{ name }} ×
      </button>
    </div>`,
};
