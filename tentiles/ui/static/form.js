// The form's sections and fields, as form.py describes them.
import * as plain from "./controls.js";
import { FallbackControl, FontControl, WeightControl } from "./fonts.js";
import { GameControl } from "./games.js";
import { PlayersControl } from "./players.js";
import { isVisible, messagesFor, shown } from "./preview.js";
import { ChangerControl, PrinterControl, SpoolsControl } from "./printer.js";
import { reveal } from "./reveal.js";
import { ShapeControl } from "./shapes.js";
import { TableControl } from "./table.js";
import { ValuesControl } from "./values.js";
import { edit, entries, setting } from "./work.js";

const CONTROLS = {
  text: plain.TextControl,
  switch: plain.SwitchControl,
  choice: plain.ChoiceControl,
  buttons: plain.ButtonsControl,
  game: GameControl,
  several: plain.SeveralControl,
  wording: plain.WordingControl,
  title: plain.TitleControl,
  only: plain.OnlyControl,
  printer: PrinterControl,
  spools: SpoolsControl,
  changer: ChangerControl,
  shape: ShapeControl,
  table: TableControl,
  font: FontControl,
  weight: WeightControl,
  fallback: FallbackControl,
  players: PlayersControl,
  values: ValuesControl,
};
// The controls that have several inputs.
const GROUPS = ["buttons", "game", "several", "players", "values", "spools", "shape", "table"];

const Field = {
  props: ["field"],
  setup: () => ({ CONTROLS }),
  computed: {
    isGroup() {
      return GROUPS.includes(this.field.control);
    },
    /** Such a control holds its own label. */
    isTick() {
      return ["switch", "changer"].includes(this.field.control);
    },
    isRefused() {
      return shown.value.refusals.some((refusal) => refusal.field === this.field.name);
    },
    /** A table's refusals stand in its rows, and the question about its headers above them. */
    messages() {
      const standsInTable = ({ boxes }) =>
        this.field.control === "table" && (boxes?.length || entries.value.sheet?.question);
      return messagesFor(this.field.name).filter((message) => !standsInTable(message));
    },
    aria() {
      const name = this.field.name;
      return { id: name, "aria-describedby": `about-${name}`, "aria-invalid": this.isRefused };
    },
    group() {
      const name = this.field.name;
      const about = { "aria-labelledby": `label-${name}`, "aria-describedby": `about-${name}` };
      return this.isGroup ? { role: "group", ...about } : {};
    },
  },
  methods: {
    apply(remedy) {
      edit(remedy.entries);
      reveal(this.field.name);
    },
  },
  template: `
    <div :id="'field-' + field.name" v-bind="group" class="field"
      :class="{ beside: field.is_inline }">
      <span v-if="isGroup" :id="'label-' + field.name" class="name">{{ field.label }}</span>
      <label v-else-if="!isTick" :for="field.name" class="name">
        {{ field.label }}
      </label>
      <component :is="CONTROLS[field.control]" :field="field" :aria="aria" />
      <div :id="'about-' + field.name" class="about">
        <template v-for="told in messages">
          <p class="message" :class="{ bad: isRefused }">{{ told.message }}</p>
          <p v-if="!isRefused && told.remedies.length" class="line wraps">
            <button v-for="remedy in told.remedies" @click="apply(remedy)">
              {{ remedy.label }}
            </button>
          </p>
        </template>
        <p v-if="field.help" class="help">{{ field.help }}</p>
      </div>
    </div>`,
};

const Section = {
  components: { Field },
  props: ["section"],
  computed: {
    fields() {
      return this.section.fields.filter((field) => isVisible(field.name));
    },
    /** A notice unfolds nothing, since the list of plates has a link to it. */
    isRefused() {
      const names = shown.value.refusals.map((refusal) => refusal.field);
      return this.fields.some((field) => names.includes(field.name));
    },
  },
  watch: {
    isRefused(isRefused) {
      if (isRefused && this.section.folded) this.$el.open = true;
    },
  },
  template: `
    <component :is="section.folded ? 'details' : 'div'" v-show="fields.length" class="section">
      <summary v-if="section.folded">{{ section.title }}</summary>
      <h3 v-else-if="section.title">{{ section.title }}</h3>
      <Field v-for="field in fields" :key="field.name" :field="field" />
    </component>`,
};

/** The sections of one step: "printer", "set", "table" or "print". */
export const Sections = {
  components: { FormSection: Section },
  props: ["step"],
  computed: {
    sections() {
      return setting.sections.filter((section) => section.step === this.step);
    },
  },
  template: `<FormSection v-for="section in sections" :section="section" />`,
};
