// What the lists of players and of values share: a field whose entry is a list of rows.
import { boxesOf } from "./preview.js";
import { closeStep, edit, entries } from "./work.js";

export const rowsOfField = {
  props: ["field", "aria"],
  computed: {
    rows() {
      return entries.value[this.field.name];
    },
  },
  methods: {
    closeStep,
    isFaulty(index, cell) {
      const isHere = (box) => box.row === index && ["", cell].includes(box.cell);
      return boxesOf(this.field.name).some(isHere) || null;
    },
    withRow(index, changes) {
      return { [this.field.name]: this.rows.with(index, { ...this.rows[index], ...changes }) };
    },
    type(index, cell, text) {
      const control = `${this.field.name} ${index} ${cell}`;
      edit(this.withRow(index, { [cell]: text }), { control });
    },
    async add(...rows) {
      const first = this.rows.length;
      edit({ [this.field.name]: [...this.rows, ...rows] });
      await this.$nextTick();
      this.$el.querySelectorAll(".entry")[first].querySelector("input").focus();
    },
    remove(index) {
      edit({ [this.field.name]: this.rows.toSpliced(index, 1) });
      this.$refs.add.focus();
    },
  },
};
