// The pieces in 3D, the choice of view, and over them whatever is refused.
import { markRaw } from "vue";
import { FIRST_ROW, hasTiles, isRefused, isWorking, progress, rowsInView } from "./preview.js";
import { shown, trouble, view } from "./preview.js";
import { Refusals } from "./refusals.js";
import { goToRow, numberOf } from "./sheet.js";
import { Viewer } from "./viewer.js";
import { edit, entries } from "./work.js";

const STEP = 0.2; // radians
const LONGEST_CLICK = 4; // px; a longer way turns the view
const KEYS = {
  ArrowLeft: { round: STEP },
  ArrowRight: { round: -STEP },
  ArrowUp: { rise: -STEP },
  ArrowDown: { rise: STEP },
  "+": { zoom: 1.2 },
  "-": { zoom: 1 / 1.2 },
};
const OTHER_SIDE = { fronts: "backs", backs: "fronts" };

export const Stage = {
  components: { Refusals },
  setup: () => ({ hasTiles, shown, view, isRefused, isWorking, progress, trouble, edit }),
  data: () => ({ viewer: null, lacksWebGl: false, pressedAt: [0, 0] }),
  computed: {
    views() {
      if (!this.hasTiles) return { fronts: "Counters", plates: "Plates", box: "Bowl" };
      return { fronts: "Tiles", backs: "Backs", plates: "Plates", box: "Box" };
    },
    /** Which part of a long table is drawn. */
    part() {
      const rows = view.value in OTHER_SIDE && rowsInView.value;
      if (!rows) return null;
      return `Rows ${numberOf(rows[0] - FIRST_ROW)} to ${numberOf(rows.at(-1) - FIRST_ROW)}`;
    },
    canTurnOver: () => shown.value.scene?.has_backs && view.value in OTHER_SIDE,
    lacksBox() {
      return view.value === "box" && this.hasTiles && !entries.value.box && !isRefused.value;
    },
  },
  watch: {
    "shown.scene"(scene) {
      if (scene) this.viewer?.show(scene);
    },
    async isRefused() {
      await this.$nextTick(); // on a phone the stage has grown, perhaps over the field
      const focused = document.activeElement.closest(".panel :is(input, select)");
      focused?.scrollIntoView({ block: "nearest" });
    },
    views(views) {
      if (!(view.value in views)) view.value = "fronts";
    },
  },
  mounted() {
    try {
      this.viewer = markRaw(new Viewer(this.$refs.canvas));
    } catch {
      this.lacksWebGl = true;
    }
  },
  methods: {
    turnOver() {
      view.value = OTHER_SIDE[view.value];
    },
    /** A click on a piece of a table goes to its row. */
    click({ offsetX, offsetY }) {
      const way = Math.hypot(offsetX - this.pressedAt[0], offsetY - this.pressedAt[1]);
      const row = way <= LONGEST_CLICK ? this.viewer?.rowAt(offsetX, offsetY) : null;
      if (entries.value.table && Number.isInteger(row)) goToRow(row);
    },
    press(event) {
      if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.viewer?.move(KEYS[event.key]);
    },
  },
  template: `
    <section id="stage" aria-label="Preview" :aria-busy="isWorking">
      <div class="segments" role="radiogroup" aria-label="View">
        <label v-for="(label, name) in views" :key="name">
          <input type="radio" name="view" :value="name" v-model="view"><span>{{ label }}</span>
        </label>
      </div>
      <span v-if="isWorking" class="working">{{ progress || "Working" }}…</span>
      <span v-if="part" class="part">{{ part }}</span>
      <button v-if="canTurnOver" class="turn" @click="turnOver">Turn over</button>
      <canvas ref="canvas" tabindex="0" role="img" @keydown="press" @click="click"
        @pointerdown="pressedAt = [$event.offsetX, $event.offsetY]"
        :aria-label="(shown.print?.headline || 'The pieces') + '. Arrow keys turn the view.'" />
      <div class="over">
        <div id="refused" role="alert">
          <p v-if="trouble" class="refusal">{{ trouble }}</p>
          <Refusals />
        </div>
        <p v-if="lacksWebGl" class="note">
          This browser cannot draw in 3D. The download still has a picture of the plates.
        </p>
        <p v-if="shown.no_box && view === 'box'" class="note">
          This set cannot have a box. {{ shown.no_box }}
        </p>
        <p v-else-if="lacksBox" class="note line">
          <span>This box is not part of your set.</span>
          <button @click="edit({ box: true })">Add the box</button>
        </p>
      </div>
    </section>`,
};
