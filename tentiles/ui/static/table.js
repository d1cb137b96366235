// A table of pieces, with a row for each sort, that is worked in as in a spreadsheet.
import { textIn } from "./cells.js";
import { FileButton, PICTURES } from "./files.js";
import { Head, OpenColumns } from "./headers.js";
import { takeFiles } from "./opening.js";
import { areCells, copy, pasteAtCursor } from "./pasting.js";
import { Picker, pickFor } from "./picker.js";
import { isWorking, shown } from "./preview.js";
import { drawRows, sides } from "./row_pieces.js";
import { capitalised, columns, cursor, faults, goTo, kindOf, labelOf } from "./sheet.js";
import { numberOf, range, reach, rows, select, summons } from "./sheet.js";
import { COMMANDS, clear, columnFor } from "./table_commands.js";
import { Faults } from "./table_faults.js";
import { press, stopTyping, type, typing } from "./table_keys.js";
import { dragCorner, dropOnCell, followFocus, pressDown } from "./table_pointer.js";
import { Row } from "./table_row.js";
import { entries, setting } from "./work.js";

const ROWS_AT_ONCE = 10; // whose pieces are drawn together, so that scrolling seldom asks for more
const WIDEST = 24; // characters
const AROUND_TEXT = { text: 32, picture: 44, shape: 44, colour: 68 }; // px

const Tools = {
  components: { FileButton },
  setup: () => ({ COMMANDS, PICTURES, capitalised, pickFor, setting, takeFiles }),
  computed: {
    absent: () =>
      setting.columns.filter(({ name }) => !columns.value.some(({ meaning }) => meaning === name)),
  },
  methods: {
    /** The second half of a double click must not take another row. */
    run({ act, mayRepeat }, { detail }) {
      stopTyping();
      if (detail < 2 || mayRepeat) act();
      if (detail > 0) goTo(cursor.value, reach.value); // after a click, typing goes to the cells
    },
    addColumn({ target }) {
      goTo({ ...cursor.value, column: columnFor(target.value) });
      target.value = "";
    },
  },
  template: `
    <div class="tools">
      <button v-for="command in COMMANDS" :aria-label="command.label?.()"
        :aria-keyshortcuts="command.keys" @click="run(command, $event)"
        :title="[command.label?.() ?? command.text, command.keys].filter(Boolean).join(': ')">
        {{ command.text }}
      </button>
      <button aria-label="Pick a picture" @click="pickFor('picture')">Picture</button>
      <button aria-label="Pick a colour" @click="pickFor('colour')">Colour</button>
      <select aria-label="Add a column" @change="addColumn">
        <option value="">Add a column</option>
        <option v-for="{ name } in absent" :key="name" :value="name">
          {{ capitalised(name) }}
        </option>
      </select>
      <FileButton :accept="setting.table_suffixes + ',' + PICTURES" multiple @chosen="takeFiles">
        Open a table
      </FileButton>
      <slot />
    </div>`,
};

export const TableControl = {
  components: { Faults, OpenColumns, Picker, TableHead: Head, TableRow: Row, Tools },
  props: ["field", "aria"],
  setup: () => ({
    ...{ columns, numberOf, rows, sides, summons, shown, isWorking, typing },
    ...{ dragCorner, dropOnCell, followFocus, pressDown, stopTyping, type },
  }),
  data: () => ({ firstInSight: 0, lastInSight: 0, isEnlarged: false }),
  computed: {
    /** By row and column. */
    messages() {
      const messages = {};
      for (const { row, cell, message } of faults.value) (messages[row] ??= {})[cell] = message;
      return messages;
    },
    /** Each column is as wide as its longest text needs, within reason. */
    widths() {
      return columns.value.map((column) => {
        const lengths = rows.value.map((row) => textIn(row, column).length);
        const longest = Math.max(...lengths, labelOf(column).length + 1, column.title.length, 7);
        return `calc(${Math.min(longest, WIDEST)}ch + ${AROUND_TEXT[kindOf(column)]}px)`;
      });
    },
    fileKey: () => entries.value.sheet?.key,
    inSight() {
      return `${this.firstInSight} ${this.lastInSight}`;
    },
  },
  watch: {
    isWorking(isStillWorking) {
      if (!isStillWorking) this.drawPieces();
    },
    /** A long table's first pieces do not wait until all its rows are checked. */
    "shown.scene"() {
      if (isWorking.value && Object.keys(sides.value).length === 0) this.drawPieces();
    },
    inSight() {
      if (!isWorking.value) this.drawPieces(); // or else the view goes first
    },
    fileKey() {
      select({ row: 0, column: 0 });
      sides.value = {};
      this.$refs.scroller.scrollTo(0, 0);
    },
    "rows.length": { handler: "look", flush: "post" },
    summons: { handler: "focusCursor", flush: "post" },
  },
  mounted() {
    sides.value = {};
    select({ row: 0, column: 0 });
    this.resizing = new ResizeObserver(() => {
      this.look();
      if (document.activeElement.matches(".scroller input")) this.showSelection();
    });
    this.resizing.observe(this.$refs.scroller);
  },
  unmounted() {
    this.resizing.disconnect();
  },
  methods: {
    selectionIn(index) {
      const { top, bottom, left, right } = range.value;
      const isSelected = index >= top && index <= bottom;
      const hasCursor = index === cursor.value.row;
      return {
        left: isSelected ? left : -1,
        right: isSelected ? right : -1,
        cursorAt: hasCursor ? cursor.value.column : -1,
        handleAt: index === bottom ? right : -1,
        isTyped: hasCursor && typing.value !== null,
      };
    },
    cellAt({ row, column }) {
      return this.$el.querySelector(`[data-row="${row}"] [data-at="${column}"]`);
    },
    focusCursor() {
      const box = this.cellAt(cursor.value).querySelector("input");
      box.focus({ preventScroll: true });
      if (!typing.value) box.select();
      this.showSelection();
    },
    /** What is kept in sight is the corner that moves, unless all of a row or column is taken. */
    showSelection() {
      const { top, bottom, left, right } = range.value;
      const row = bottom - top + 1 === rows.value.length ? cursor.value.row : reach.value.row;
      const isWholeRow = right - left + 1 === columns.value.length;
      const column = isWholeRow ? cursor.value.column : reach.value.column;
      this.cellAt({ row, column }).scrollIntoView({ block: "nearest", inline: "nearest" });
    },
    look() {
      const { scroller } = this.$refs;
      const height = scroller?.querySelector("tbody tr")?.offsetHeight;
      if (!height) return;
      const stretchAt = (pixels) => Math.floor(pixels / height / ROWS_AT_ONCE) * ROWS_AT_ONCE;
      this.firstInSight = stretchAt(scroller.scrollTop);
      this.lastInSight = stretchAt(scroller.scrollTop + scroller.clientHeight) + ROWS_AT_ONCE - 1;
    },
    drawPieces() {
      drawRows(this.firstInSight, this.lastInSight);
    },
    press(event) {
      if (event.target.matches("input")) press(event);
    },
    /** While a cell is typed in, the clipboard is for its text. */
    useClipboard(event) {
      const { clipboardData, type: kind } = event;
      const bringsCells = kind === "paste" && areCells(clipboardData.getData("text"));
      if (typing.value && !bringsCells) return;
      event.preventDefault();
      stopTyping();
      if (kind === "paste") return pasteAtCursor(clipboardData);
      copy(clipboardData);
      if (kind === "cut") clear();
    },
  },
  template: `
    <div class="sheet" :class="{ enlarged: isEnlarged }">
      <Tools>
        <button @click="isEnlarged = !isEnlarged">{{ isEnlarged ? "Shrink" : "Enlarge" }}</button>
      </Tools>
      <OpenColumns />
      <div ref="scroller" class="scroller" @scroll.passive="look">
        <table role="grid" aria-multiselectable="true" aria-labelledby="label-table"
          @mousedown="pressDown" @pointerdown="dragCorner" @drop="dropOnCell">
          <colgroup>
            <col class="row-number"><col class="piece">
            <col v-for="width in widths" :style="{ width }">
          </colgroup>
          <TableHead />
          <tbody @focusin="followFocus" @focusout="stopTyping" @keydown="press"
            @input="type($event.target.value)"
            @copy="useClipboard" @cut="useClipboard" @paste="useClipboard">
            <TableRow v-for="(row, index) in rows" :key="index" :row="row" :index="index"
              :number="numberOf(index)" :columns="columns" :faults="messages[index]"
              :sides="sides[index]" v-bind="selectionIn(index)" />
          </tbody>
        </table>
        <p v-if="rows.length < 3" class="help">
          Type in the cells, paste them from a spreadsheet, or drop a table or a picture here.
        </p>
      </div>
      <Faults />
      <Picker />
    </div>`,
};
