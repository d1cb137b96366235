// A table of pieces: a row for each sort, numbered as in a spreadsheet.
import { Dot, PALETTE } from "./colours.js";
import { FileButton, PICTURES, PictureCell, baseName, chooseFiles, useFile } from "./files.js";
import { Headers, titleOf } from "./headers.js";
import { areCells, takeFiles, takePasted } from "./opening.js";
import { FIRST_ROW, boxesOf, editedRow } from "./preview.js";
import { SHAPES } from "./shapes.js";
import { closeStep, edit, entries, setting } from "./work.js";

const USUAL_COLUMNS = ["text", "picture", "count", "colour"];
const DRAWING = "drawing"; // the option that asks for a file
const WHEN_EMPTY = { count: "1", colour: "As set", "mark colour": "Automatic", size: "As set" };

function withCell(index, column, text) {
  const rows = entries.value.pieces;
  return { pieces: rows.with(index, { ...rows[index], [column]: text }) };
}

/** A row is drawn again only when it changes itself, which keeps a long table quick. */
const Row = {
  components: { Dot, PictureCell },
  props: ["row", "index", "columns", "faults"],
  emits: ["remove"],
  setup: () => ({ DRAWING, FIRST_ROW, SHAPES, WHEN_EMPTY, baseName, closeStep }),
  methods: {
    labelOf(column) {
      return `${titleOf(column)} in row ${this.index + FIRST_ROW}`;
    },
    /** A box has one line, so a line break is written as in a file. */
    textOf(column) {
      return (this.row[column] ?? "").replaceAll("\n", "\\n");
    },
    faultOf(column) {
      const isFaulty = this.faults?.[column] !== undefined;
      const about = isFaulty ? `fault-${this.index}` : null;
      return { "aria-invalid": isFaulty || null, "aria-describedby": about };
    },
    type(column, text) {
      edit(withCell(this.index, column, text), { control: `table ${this.index} ${column}` });
    },
    set(column, text) {
      edit(withCell(this.index, column, text));
    },
    upload(column, file) {
      const withPath = (path) => withCell(this.index, column, path);
      return useFile(file, PICTURES, this.row[column] ?? "", withPath);
    },
    async setPicture(column, file) {
      if (file) await this.upload(column, file);
      else this.set(column, "");
      await this.$nextTick();
      this.$el.querySelector(`[data-column="${column}"] button`).focus();
    },
    setShape({ target }) {
      if (target.value !== DRAWING) return this.set("shape", target.value);
      target.value = this.row.shape ?? "";
      chooseFiles({ accept: PICTURES }, ([file]) => this.upload("shape", file));
    },
  },
  template: `
    <tbody :data-row="index">
      <tr>
        <th scope="row">{{ index + FIRST_ROW }}</th>
        <td v-for="column in columns" :key="column" :data-column="column">
          <PictureCell v-if="column.endsWith('picture')" v-bind="faultOf(column)"
            :path="row[column]" :where="labelOf(column)" @chosen="setPicture(column, $event)"
            @remove="setPicture(column, null)" />
          <select v-else-if="column === 'shape'" v-bind="faultOf(column)" :value="row.shape ?? ''"
            :aria-label="labelOf(column)" @change="setShape">
            <option value="">As set</option>
            <option v-for="({ sign }, shape) in SHAPES" :value="shape">
              {{ sign }} {{ shape }}
            </option>
            <option v-if="row.shape && !(row.shape in SHAPES)" :value="row.shape">
              {{ baseName(row.shape) }}
            </option>
            <option :value="DRAWING">Own drawing…</option>
          </select>
          <div v-else class="line">
            <Dot v-if="column.endsWith('colour') && row[column]" :key="row[column]"
              :colour="row[column]" />
            <input v-bind="faultOf(column)" type="text" :value="textOf(column)" autocomplete="off"
              :aria-label="labelOf(column)" :placeholder="WHEN_EMPTY[column]"
              :list="column.endsWith('colour') ? 'colour-names' : null"
              @input="type(column, $event.target.value)" @change="closeStep">
          </div>
        </td>
        <td>
          <button class="icon" :aria-label="'Remove row ' + (index + FIRST_ROW)"
            @click="$emit('remove', index)">×</button>
        </td>
      </tr>
      <tr v-if="faults">
        <td :id="'fault-' + index" :colspan="columns.length + 2">
          <p v-for="message in faults" class="message bad">{{ message }}</p>
        </td>
      </tr>
    </tbody>`,
};

export const TableControl = {
  components: { ColumnMeanings: Headers, FileButton, TableRow: Row },
  props: ["field", "aria"],
  setup: () => ({ PALETTE, PICTURES, setting, takeFiles, titleOf }),
  data: () => ({ columns: [] }),
  computed: {
    rows: () => entries.value.pieces,
    /** By row and column. */
    faults() {
      const faults = {};
      for (const { row, cell, message } of boxesOf("table")) (faults[row] ??= {})[cell] = message;
      return faults;
    },
    filledColumns() {
      return setting.columns.filter((column) => this.rows.some((row) => row[column])).join();
    },
  },
  watch: {
    /** A column stays when its last cell is emptied, since the cursor may be in it. */
    filledColumns: {
      immediate: true,
      handler(filled) {
        this.showColumns(...USUAL_COLUMNS, ...filled.split(","));
      },
    },
  },
  methods: {
    showColumns(...more) {
      const wanted = [...this.columns, ...more];
      this.columns = setting.columns.filter((column) => wanted.includes(column));
    },
    addColumn({ target }) {
      this.showColumns(target.value);
      target.value = "";
    },
    async focus(index, column) {
      await this.$nextTick();
      const cell = this.$el.querySelector(`[data-row="${index}"] [data-column="${column}"]`);
      cell?.querySelector("input, select, button").focus();
    },
    add() {
      const { name, text, picture, corner, ...looks } = this.rows.at(-1) ?? {};
      edit({ pieces: [...this.rows, looks] });
      this.focus(this.rows.length - 1, "text");
    },
    remove(index) {
      const rest = this.rows.toSpliced(index, 1);
      edit({ pieces: rest.length ? rest : [{}] });
      this.focus(Math.min(index, this.rows.length - 1), "text");
    },
    placeOf({ target }) {
      const cell = target.closest("[data-column]");
      return cell && [Number(cell.closest("[data-row]").dataset.row), cell.dataset.column];
    },
    follow(event) {
      editedRow.value = this.placeOf(event)?.[0] ?? editedRow.value;
    },
    /** Enter goes down a row, as in a spreadsheet, and with Shift up. */
    enter(event) {
      if (!event.target.matches("input")) return;
      const [index, column] = this.placeOf(event);
      this.focus(index + (event.shiftKey ? -1 : 1), column);
    },
    paste(event) {
      const text = event.clipboardData.getData("text");
      if (!this.placeOf(event) || !areCells(text)) return;
      event.preventDefault();
      const [index, column] = this.placeOf(event);
      const columns = this.columns.slice(this.columns.indexOf(column));
      takePasted(text, columns, (pasted) => {
        const filled = pasted.map((row, below) => ({ ...this.rows[index + below], ...row }));
        edit({ pieces: this.rows.toSpliced(index, filled.length, ...filled) });
      });
    },
  },
  template: `
    <div class="sheet">
      <ColumnMeanings />
      <div class="line wraps">
        <button @click="add">Add a row</button>
        <select aria-label="Add a column" @change="addColumn">
          <option value="">Add a column</option>
          <option v-for="column in setting.columns" :key="column" :value="column"
            :disabled="columns.includes(column)">{{ titleOf(column) }}</option>
        </select>
        <FileButton :accept="setting.table_suffixes + ',' + PICTURES" multiple @chosen="takeFiles">
          Open a table
        </FileButton>
        <span class="help">Or drop a table on the page, or paste cells from a spreadsheet.</span>
      </div>
      <div class="scroller">
        <table @focusin="follow" @paste="paste" @keydown.enter="enter">
          <thead>
            <tr>
              <th scope="col">Row</th>
              <th v-for="column in columns" scope="col">{{ titleOf(column) }}</th>
              <td></td>
            </tr>
          </thead>
          <TableRow v-for="(row, index) in rows" :key="index" :row="row" :index="index"
            :columns="columns" :faults="faults[index]" @remove="remove" />
        </table>
      </div>
      <datalist id="colour-names"><option v-for="name in PALETTE" :value="name" /></datalist>
    </div>`,
};
