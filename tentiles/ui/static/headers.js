// What the headers of a dropped table mean. table_file.py reads the file again for each answer.
import { computed } from "vue";
import { send } from "./api.js";
import { report } from "./opening.js";
import { ask } from "./question.js";
import { draft, edit, editSoon, entries, setting } from "./work.js";

const OPEN = "?"; // the option of a header that has no meaning yet

const sheet = computed(() => (entries.value.table ? entries.value.sheet : null));
/** The headers whose meaning is neither known nor said. */
export const openHeaders = computed(
  () => sheet.value?.headers.filter((header) => header.meaning === null) ?? [],
);

export function titleOf(column) {
  return column[0].toUpperCase() + column.slice(1);
}

function mayReplaceEdits() {
  return ask({
    title: "This reads the table again",
    text: "The rows will be as they are in its file, without your changes to them on this page.",
    points: [],
    answers: [{ label: "Read it again", value: true }],
    refusal: "Keep my changes",
  });
}

/** `answers` are pairs of a header and its column, which is empty if it means nothing. */
function answer(answers) {
  return editSoon(async () => {
    const table = await send("meanings", { draft: draft.value, answers });
    if (table.replaces_edits && !(await mayReplaceEdits())) return;
    edit(table.entries);
    report(table);
  });
}

export const Headers = {
  setup: () => ({ OPEN, openHeaders, setting, sheet, titleOf }),
  computed: {
    needsAnswer: () => Boolean(sheet.value.question) || openHeaders.value.length > 0,
    summary() {
      if (sheet.value.question) return "Say what the columns of your file mean.";
      if (!this.needsAnswer) return "What the columns of your file mean";
      const titles = openHeaders.value.map(({ title }) => `“${title}”`).join(", ");
      return `These columns of your file are not used: ${titles}. Say what they mean.`;
    },
  },
  methods: {
    async choose(index, { target }) {
      await answer([[sheet.value.headers[index].title, target.value]]);
      target.value = sheet.value.headers[index]?.meaning ?? OPEN; // the answer may not have held
      await this.keepFocus();
    },
    async leaveOut() {
      await answer(openHeaders.value.map(({ title }) => [title, ""]));
      await this.keepFocus();
    },
    /** The last answer folds the choices away, and the keyboard with them. */
    async keepFocus() {
      await this.$nextTick();
      if (!this.$el.open) this.$el.querySelector("summary").focus();
    },
  },
  template: `
    <details v-if="sheet?.headers.length" id="headers" :class="{ message: needsAnswer }"
      :open="needsAnswer">
      <summary>{{ summary }}</summary>
      <div class="line wraps">
        <label v-for="({ title, sample, meaning }, index) in sheet.headers">
          <span><strong>{{ title }}</strong> {{ sample }}</span>
          <select :aria-label="'Meaning of ' + title" :value="meaning ?? OPEN"
            @change="choose(index, $event)">
            <option :value="OPEN" disabled>Choose…</option>
            <option value="">Leave it out</option>
            <option v-for="column in setting.columns" :value="column">{{ titleOf(column) }}</option>
          </select>
        </label>
        <button v-if="openHeaders.length && !sheet.question" @click="leaveOut">
          Leave {{ openHeaders.length > 1 ? "them" : "it" }} out
        </button>
      </div>
    </details>`,
};
