// The values: a row for each, with a count and a label or a picture.
import { complain } from "./banner.js";
import { baseName, pictureAt } from "./files.js";
import { PictureButton } from "./picture_button.js";
import { rowsOfField } from "./rows.js";
import { edit } from "./work.js";

const HIGHEST = 99;

export const ValuesControl = {
  components: { PictureButton },
  setup: () => ({ baseName, pictureAt }),
  mixins: [rowsOfField],
  data: () => ({ range: null }),
  methods: {
    addValue() {
      const highest = Math.max(0, ...this.rows.map((row) => Number(row.number) || 0));
      this.add({ number: String(highest + 1), count: this.rows.at(-1).count, label: "" });
    },
    addBlank() {
      this.add({ number: "0", count: "2", label: "blank" });
    },
    toggleRange() {
      this.range = this.range ? null : { from: "1", to: "13", count: "2" };
    },
    useRange() {
      const { from, to, count } = this.range;
      const areNumbers = /^\d+$/.test(from) && /^\d+$/.test(to);
      if (!areNumbers || Number(from) > Number(to) || Number(to) > HIGHEST) {
        return complain(`A run goes from a lower number to a higher one, up to ${HIGHEST}.`);
      }
      const values = [];
      for (let number = Number(from); number <= Number(to); number++) {
        values.push({ number: String(number), count, label: "" });
      }
      edit({ values });
      this.range = null;
      this.$refs.add.focus();
    },
    removePicture(index) {
      edit(this.withRow(index, { picture: "" }));
      this.focusFace(index);
    },
    async focusFace(index) {
      await this.$nextTick();
      this.$el.querySelectorAll(".face")[index].firstElementChild.focus();
    },
  },
  template: `
    <div class="rows values">
      <div class="heads" aria-hidden="true">
        <span>Value</span><span>How many</span><span>Shows</span>
      </div>
      <div v-for="(row, index) in rows" class="entry">
        <input v-for="(word, cell) in { number: 'Value', count: 'How many' }" type="text"
          inputmode="numeric" :value="row[cell]" :aria-label="word + ' in row ' + (index + 1)"
          :aria-invalid="isFaulty(index, cell)" @input="type(index, cell, $event.target.value)"
          @change="closeStep">
        <div class="face line">
          <button v-if="row.picture" class="chosen" :aria-invalid="isFaulty(index, 'picture')"
            :aria-label="'Remove the picture ' + baseName(row.picture)"
            @click="removePicture(index)">
            <img v-if="pictureAt(row.picture)" :src="pictureAt(row.picture)" alt="" loading="lazy">
            <span>{{ baseName(row.picture) }}</span> ×
          </button>
          <template v-else>
            <input type="text" :value="row.label" :placeholder="row.number"
              :aria-label="'Label in row ' + (index + 1)" :aria-invalid="isFaulty(index, 'label')"
              @input="type(index, 'label', $event.target.value)" @change="closeStep">
            <PictureButton :label="'Picture in row ' + (index + 1)" current="" is-on-front
              :changes-for="(picture) => withRow(index, { picture })"
              :afterwards="() => focusFace(index)" />
          </template>
        </div>
        <button class="icon" :aria-label="'Remove row ' + (index + 1)"
          :disabled="rows.length === 1" @click="remove(index)">×</button>
      </div>
      <div class="line wraps">
        <button ref="add" @click="addValue">Add a value</button>
        <button @click="addBlank">Add blanks</button>
        <button :aria-expanded="range !== null" @click="toggleRange">Run of numbers</button>
      </div>
      <form v-if="range" class="range" data-own-undo @submit.prevent="useRange">
        <label v-for="(word, cell) in { from: 'From', to: 'To', count: 'Of each' }">
          {{ word }} <input v-model.trim="range[cell]" type="text" inputmode="numeric">
        </label>
        <button>Replace the rows</button>
      </form>
    </div>`,
};
