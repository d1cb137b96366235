// One row of the table. It is drawn again only when its own properties change.
import { isEmpty, keyOf, textIn } from "./cells.js";
import { Dot } from "./colours.js";
import { openPicker } from "./picker.js";
import { kindOf, labelOf } from "./sheet.js";

const SIDES = [
  { name: "Front", meaning: "picture" },
  { name: "Back", meaning: "back picture" },
];

export const Row = {
  components: { Dot },
  // `left` and `right` are its selected columns, `cursorAt` the one with the cursor, and `handleAt`
  // the one with the selection's corner. Each is -1 if the row has none.
  props: [
    ...["row", "index", "number", "columns", "faults", "sides"],
    ...["left", "right", "cursorAt", "handleAt", "isTyped"],
  ],
  setup: () => ({ SIDES, keyOf, kindOf, labelOf, openPicker, textIn }),
  methods: {
    isTypedAt(at) {
      return this.isTyped && at === this.cursorAt;
    },
    /** A box has one line, so a line break is written as in a file. */
    boxOf(column, at) {
      const fault = this.faults?.[keyOf(column)];
      const isCount = column.meaning === "count" && !isEmpty(this.row);
      return {
        value: textIn(this.row, column).replaceAll("\n", "\\n"),
        "aria-label": `${labelOf(column)} in row ${this.number}`,
        "aria-invalid": fault ? true : null,
        title: fault,
        placeholder: fault ? "?" : isCount ? "1" : null,
        tabindex: at === this.cursorAt ? 0 : -1,
      };
    },
  },
  template: `
    <tr :data-row="index" :class="{ unprinted: row.count?.trim() === '0' }">
      <th scope="row" class="row-number" :class="{ lit: left >= 0 }">{{ number }}</th>
      <td class="piece">
        <span v-for="({ name, meaning }, side) in SIDES" :data-meaning="meaning">
          <img v-if="sides" :src="sides[side]" :alt="name + ' of row ' + number" draggable="false">
        </span>
      </td>
      <td v-for="(column, at) in columns" :key="column.id" :data-at="at"
        :data-column="keyOf(column)" :aria-selected="at >= left && at <= right"
        :class="{ cursor: at === cursorAt, typed: isTypedAt(at), unused: !column.meaning }">
        <div>
          <Dot v-if="kindOf(column) === 'colour' && textIn(row, column)" :key="textIn(row, column)"
            :colour="textIn(row, column)" />
          <input type="text" autocomplete="off" spellcheck="false" v-bind="boxOf(column, at)">
          <button v-if="at === cursorAt && kindOf(column) !== 'text'" class="pick" tabindex="-1"
            aria-label="Pick from a list" title="Pick (Alt+↓)" @click="openPicker">▾</button>
        </div>
        <span v-if="at === handleAt" class="handle" title="Drag down to fill"></span>
      </td>
    </tr>`,
};
