// The pieces in 3D, the choice of view, and over them whatever is refused.
import { markRaw } from "vue";
import { FileButton, baseName, supply } from "./files.js";
import { reveal } from "./form.js";
import { hasTiles, isRefused, isWorking, shown, trouble, view } from "./preview.js";
import { Viewer } from "./viewer.js";
import { canUndo, edit, entries, undo } from "./work.js";

const STEP = 0.2; // radians
const KEYS = {
  ArrowLeft: { round: STEP },
  ArrowRight: { round: -STEP },
  ArrowUp: { rise: -STEP },
  ArrowDown: { rise: STEP },
  "+": { zoom: 1.2 },
  "-": { zoom: 1 / 1.2 },
};

const Refusals = {
  components: { FileButton },
  setup: () => ({ shown, canUndo, baseName, supply, reveal }),
  methods: {
    /** The button is about to vanish, so the keyboard goes to what it changed. */
    apply(refusal, remedy) {
      edit(remedy.entries);
      this.leave(Object.keys(remedy.entries)[0], refusal.field);
    },
    goBack(refusal) {
      undo();
      this.leave(refusal.field);
    },
    leave(...names) {
      const name = names.find((own) => document.getElementById(`field-${own}`));
      if (name) reveal(name);
    },
  },
  template: `
    <div v-for="refusal in shown.refusals" class="refusal">
      <p><strong v-if="refusal.label">{{ refusal.label }}: </strong>{{ refusal.message }}</p>
      <div class="line wraps">
        <button v-for="remedy in refusal.remedies" class="main" @click="apply(refusal, remedy)">
          {{ remedy.label }}
        </button>
        <FileButton v-if="refusal.missing.length" class="main" multiple
          @chosen="supply($event, refusal.missing)">
          Upload {{ refusal.missing.length > 1 ? "these files" : baseName(refusal.missing[0]) }}
        </FileButton>
        <button v-if="canUndo" @click="goBack(refusal)">Take back my change</button>
        <button v-if="refusal.field" @click="leave(refusal.field)">Show the field</button>
      </div>
    </div>`,
};

export const Stage = {
  components: { Refusals },
  setup: () => ({ hasTiles, shown, view, isRefused, isWorking, trouble, edit }),
  data: () => ({ viewer: null, lacksWebGl: false }),
  computed: {
    views() {
      if (!this.hasTiles) return { fronts: "Counters", plates: "Plates", box: "Bowl" };
      return { fronts: "Tiles", backs: "Backs", plates: "Plates", box: "Box" };
    },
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
      <span v-if="isWorking" class="working">Working…</span>
      <canvas ref="canvas" tabindex="0" role="img" @keydown="press"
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
