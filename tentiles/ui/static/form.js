// The form's sections and fields, as form.py describes them.
import * as plain from "./controls.js";
import { FallbackControl, FontControl, WeightControl } from "./fonts.js";
import { PlayersControl } from "./players.js";
import { isVisible, messagesFor, shown } from "./preview.js";
import { PrinterControl } from "./printer.js";
import { ValuesControl } from "./values.js";
import { setting } from "./work.js";

const CONTROLS = {
  text: plain.TextControl,
  switch: plain.SwitchControl,
  choice: plain.ChoiceControl,
  buttons: plain.ButtonsControl,
  game: plain.GameControl,
  several: plain.SeveralControl,
  back: plain.BackControl,
  only: plain.OnlyControl,
  printer: PrinterControl,
  font: FontControl,
  weight: WeightControl,
  fallback: FallbackControl,
  players: PlayersControl,
  values: ValuesControl,
};
const GROUPS = ["buttons", "game", "several", "players", "values"]; // controls with several inputs

/** Unfold a field's section, and put the keyboard in the field. */
export function reveal(name) {
  const field = document.getElementById(`field-${name}`);
  field.closest("details")?.setAttribute("open", "");
  field.scrollIntoView({ block: "center" });
  field.querySelector("input, select, button").focus();
}

const Field = {
  props: ["field"],
  setup: () => ({ CONTROLS }),
  computed: {
    isGroup() {
      return GROUPS.includes(this.field.control);
    },
    isRefused() {
      return shown.value.refusals.some((refusal) => refusal.field === this.field.name);
    },
    messages() {
      return messagesFor(this.field.name);
    },
    aria() {
      const name = this.field.name;
      return { id: name, "aria-describedby": `about-${name}`, "aria-invalid": this.isRefused };
    },
  },
  template: `
    <component :is="isGroup ? 'fieldset' : 'div'" :id="'field-' + field.name" class="field"
      :aria-describedby="isGroup ? 'about-' + field.name : null">
      <legend v-if="isGroup">{{ field.label }}</legend>
      <label v-else-if="field.control !== 'switch'" :for="field.name">{{ field.label }}</label>
      <component :is="CONTROLS[field.control]" :field="field" :aria="aria" />
      <div :id="'about-' + field.name" class="about">
        <p v-for="own in messages" class="message" :class="{ bad: isRefused }">
          {{ own.message }}
        </p>
        <p v-if="field.help" class="help">{{ field.help }}</p>
      </div>
    </component>`,
};

const Section = {
  components: { Field },
  props: ["section"],
  computed: {
    fields() {
      return this.section.fields.filter((field) => isVisible(field.name));
    },
    hasMessage() {
      return this.fields.some((field) => messagesFor(field.name).length > 0);
    },
  },
  watch: {
    hasMessage(hasMessage) {
      if (hasMessage && this.section.folded) this.$el.open = true;
    },
  },
  template: `
    <component :is="section.folded ? 'details' : 'div'" v-show="fields.length" class="section">
      <summary v-if="section.folded">{{ section.title }}</summary>
      <h3 v-else-if="section.title">{{ section.title }}</h3>
      <Field v-for="field in fields" :key="field.name" :field="field" />
    </component>`,
};

/** The sections of one step: "printer", "set" or "print". */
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
