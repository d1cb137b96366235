// The head of the table: each column's own header, and under it the choice of what it means.
import { computed } from "vue";
import { send } from "./api.js";
import { withMeaning, withoutColumn } from "./cells.js";
import { report } from "./opening.js";
import { apply, capitalised, columns, labelOf, range, table } from "./sheet.js";
import { closeStep, draft, edit, editSoon, entries, setting } from "./work.js";

const OPEN = "?"; // the option of a column that has no meaning yet
const REMOVE = "-";
const ONE_ANSWER = { control: "meaning", isHeld: true };

/** The columns whose meaning is neither known nor said. */
export const openHeaders = computed(() =>
  entries.value.table ? columns.value.filter((column) => column.meaning === null) : [],
);

/** Go on with a table whose columns have other meanings. The server then rereads its file. */
function answer(answered) {
  return editSoon(async () => {
    closeStep();
    apply(answered, ONE_ANSWER);
    const asked = draft.value;
    const changes = await send("reconsidered", asked);
    if (draft.value === asked) edit(changes, ONE_ANSWER);
    closeStep();
  });
}

/** As a spreadsheet calls a column: A for 0, and AA for 26. */
function letterOf(index) {
  const before = index < 26 ? "" : letterOf(Math.floor(index / 26) - 1);
  return before + String.fromCharCode("A".charCodeAt(0) + (index % 26));
}

export const Head = {
  setup: () => ({ OPEN, REMOVE, capitalised, columns, labelOf, letterOf, range, setting }),
  methods: {
    choose(index, { target: { value } }) {
      if (value === REMOVE) answer(withoutColumn(table.value, index));
      else answer(withMeaning(table.value, index, value));
    },
  },
  template: `
    <thead>
      <tr>
        <th scope="col" class="row-number">Row</th>
        <th scope="col" class="piece">Piece</th>
        <th v-for="(column, at) in columns" :key="column.id" scope="col" :data-at="at"
          :class="{ open: column.meaning === null, lit: at >= range.left && at <= range.right }">
          <span v-if="column.title" class="title" :title="column.title">{{ column.title }}</span>
          <span v-else class="letter">{{ letterOf(at) }}</span>
          <select :aria-label="'Meaning of ' + (column.title || labelOf(column))"
            :value="column.meaning ?? OPEN" @change="choose(at, $event)">
            <option :value="OPEN" disabled>Choose…</option>
            <option value="">Not used</option>
            <option v-for="{ name } in setting.columns" :value="name">
              {{ capitalised(name) }}
            </option>
            <option :value="REMOVE" :disabled="columns.length === 1">Remove this column</option>
          </select>
        </th>
      </tr>
    </thead>`,
};

/** It stays until every column has a meaning, or is left out. */
export const OpenColumns = {
  setup: () => ({ openHeaders }),
  computed: {
    titles: () => openHeaders.value.map((column) => `“${labelOf(column)}”`).join(", "),
    isInDoubt: () => Boolean(entries.value.sheet?.question),
    mayLackHeader() {
      return this.isInDoubt && columns.value.every((column) => !column.meaning);
    },
  },
  methods: {
    leaveOut() {
      const settled = columns.value.map((column) => ({ ...column, meaning: column.meaning ?? "" }));
      answer({ ...table.value, columns: settled });
    },
    takeHeaderAsPiece() {
      editSoon(async () => {
        const read = await send("without-header", draft.value);
        edit(read.entries);
        report(read);
      });
    },
  },
  template: `
    <div v-if="openHeaders.length" id="headers" class="message line wraps">
      <span>These columns are not used: {{ titles }}. Choose over each what it means.</span>
      <button v-if="mayLackHeader" @click="takeHeaderAsPiece">The header is a piece too</button>
      <button v-else @click="leaveOut">
        Leave {{ openHeaders.length > 1 ? "them" : "it" }} out
      </button>
    </div>`,
};
