/** Radio buttons side by side. Each option has a `value` and a `label`, and may be `isOff`. */
export const Segments = {
  props: ["name", "options", "chosen"],
  emits: ["choose"],
  template: `
    <div class="segments">
      <label v-for="option in options" :key="option.value">
        <input type="radio" :name="name" :checked="chosen === option.value"
          :disabled="option.isOff" @change="$emit('choose', option.value)">
        <span>{{ option.label }}</span>
      </label>
    </div>`,
};
