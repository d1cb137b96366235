// The dialog in which a picture, a colour or a shape is picked by eye for the selected cells.
import { shallowRef } from "vue";
import { get, latestOnly } from "./api.js";
import { attempt } from "./banner.js";
import { textIn } from "./cells.js";
import { Dot, Palette } from "./colours.js";
import { FileButton, PICTURES, usePicture } from "./files.js";
import { shown } from "./preview.js";
import { SHAPES } from "./shapes.js";
import { cursor, cursorColumn, goTo, kindOf, labelOf, reach, rows, select } from "./sheet.js";
import { Spools, spoolsIn } from "./spools.js";
import { columnFor, selectedRows, setColumn } from "./table_commands.js";
import { closeStep, entries, setting } from "./work.js";

const picking = shallowRef(null); // the kind of thing, while the dialog is open

/** For the cursor's column. One of texts has nothing to pick from. */
export function openPicker() {
  const kind = kindOf(cursorColumn.value);
  if (kind !== "text") picking.value = kind;
}

/** For the selected rows, in the cursor's column if that is of this kind, or else the usual one. */
export function pickFor(kind) {
  if (kindOf(cursorColumn.value) !== kind) {
    const column = columnFor(kind);
    select({ ...cursor.value, column }, { ...reach.value, column });
  }
  openPicker();
}

function cursorRow() {
  return rows.value[cursor.value.row];
}

export const Pictures = {
  props: ["inColours"], // of a field, in the place of those of the cursor's row
  components: { Spools },
  emits: ["picked"],
  data: () => ({ words: "", found: null }),
  computed: {
    /** All that a picture's colours depend on. */
    colours() {
      const row = cursorRow();
      const [player] = shown.value.players ?? [];
      const usualMark = row.colour ? "" : player?.mark_colour;
      return {
        spools: entries.value.palette ?? "",
        body: row.colour || player?.colour || "",
        mark: row["picture colour"] || row["mark colour"] || usualMark || "",
      };
    },
  },
  created() {
    this.search = latestOnly(() =>
      attempt(async () => {
        const { words } = this;
        this.found = { words, ...(await get(`icons?${new URLSearchParams({ words })}`)) };
      }),
    );
    this.$watch("words", this.search, { immediate: true });
  },
  methods: {
    addressOf({ written }) {
      return `/api/icon?${new URLSearchParams({ written, ...(this.inColours ?? this.colours) })}`;
    },
    /** Enter in the search box takes the best match. */
    pickFirst() {
      const [first] = this.found?.words === this.words ? this.found.pictures : [];
      if (first) this.$emit("picked", first.written);
    },
  },
  template: `
    <Spools v-if="!inColours" />
    <input v-model="words" type="text" aria-label="Search icons and emoji" autocomplete="off"
      placeholder="Search in English: sword, bee, dice…" autofocus data-own-undo
      @keydown.enter.prevent="pickFirst">
    <div class="found">
      <button v-for="picture in found?.pictures" :key="picture.written"
        @click="$emit('picked', picture.written)">
        <img :src="addressOf(picture)" alt="" loading="lazy"><span>{{ picture.name }}</span>
      </button>
    </div>
    <p class="help" role="status">
      <template v-if="found?.more">There are {{ found.more }} more. Add a word.</template>
      <template v-else-if="found?.pictures.length === 0">
        Nothing has that name. Try another.
      </template>
    </p>`,
};

export const Picker = {
  components: { Dot, FileButton, Palette, Pictures },
  setup: () => ({ PICTURES, SHAPES, picking }),
  computed: {
    title: () => `${labelOf(cursorColumn.value)} for ${selectedRows()}`,
    current: () => textIn(cursorRow(), cursorColumn.value),
    mySpools: () => spoolsIn(setting.my_spools),
  },
  watch: {
    async picking(kind) {
      await this.$nextTick();
      if (kind) this.$el.showModal();
    },
  },
  methods: {
    close() {
      this.$el.close();
      picking.value = null;
      closeStep();
      goTo(cursor.value, reach.value);
    },
    pick(text) {
      setColumn(text);
      this.close();
    },
    mix: (colour) => setColumn(colour, { control: "mixing", isHeld: true }),
    upload([file]) {
      usePicture(file, this.current, setColumn);
      this.close();
    },
  },
  template: `
    <dialog id="picker" :class="picking" aria-labelledby="picker-title" @cancel.prevent="close"
      @paste.stop>
      <template v-if="picking">
        <div class="line">
          <h2 id="picker-title">{{ title }}</h2>
          <button class="icon" aria-label="Close" @click="close">×</button>
        </div>
        <Pictures v-if="picking === 'picture'" @picked="pick" />
        <template v-else-if="picking === 'colour'">
          <div v-if="mySpools.length" class="line wraps" role="group" aria-label="Your spools">
            <button v-for="colour in mySpools" class="colour" @click="pick(colour)">
              <Dot :colour="colour" /> {{ colour }}
            </button>
          </div>
          <Palette :colour="current" :label="title" can-follow @picked="pick" @mixing="mix"
            @close="close" />
        </template>
        <div v-else class="found">
          <button v-for="({ path }, shape) in SHAPES" @click="pick(shape)">
            <svg viewBox="-4 -4 32 32" aria-hidden="true"><path :d="path" /></svg>
            <span>{{ shape }}</span>
          </button>
        </div>
        <div v-if="picking !== 'colour'" class="line wraps">
          <FileButton :accept="PICTURES" @chosen="upload">Use a file of my own</FileButton>
          <button v-if="current" @click="pick('')">Empty the cell</button>
        </div>
      </template>
    </dialog>`,
};
