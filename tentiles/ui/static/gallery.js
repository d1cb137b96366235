// Examples to start from, and the user's earlier designs.
import { get } from "./api.js";
import { attempt, tell } from "./banner.js";
import { completed, editSoon, entries, replace, setting, undo } from "./work.js";

/** The user's printer stays theirs, whichever set they start from. */
function printerEntries() {
  const own = {};
  for (const name of setting.printer_fields) own[name] = entries.value[name];
  return own;
}

export const Gallery = {
  data: () => ({ examples: [], earlier: [], drawn: 0 }),
  methods: {
    open() {
      return attempt(async () => {
        Object.assign(this, await get("gallery"));
        await this.$nextTick();
        this.$el.showModal();
        this.draw();
      });
    },
    pictureOf(example) {
      return `/api/examples/${example.name}/picture`;
    },
    /** One at a time, so that the user's choice does not wait for all of them. */
    async draw() {
      for (const [index, example] of this.examples.entries()) {
        if (!this.$el.open) return;
        const picture = Object.assign(new Image(), { src: this.pictureOf(example) });
        await picture.decode().catch(() => {}); // a card serves without its picture
        this.drawn = Math.max(this.drawn, index + 1);
      }
    },
    startFrom({ name, title }) {
      this.$el.close();
      return editSoon(async () => {
        const example = await get(`examples/${name}`);
        replace({ ...example, entries: { ...example.entries, ...printerEntries() } });
        tell(`You start from “${title}”.`, { label: "Back to my design", act: undo });
      });
    },
    takeUp({ draft }) {
      this.$el.close();
      const earlier = JSON.parse(JSON.stringify(draft));
      replace(completed(earlier));
    },
    day(when) {
      return new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    },
  },
  template: `
    <dialog id="gallery" aria-labelledby="gallery-title">
      <div class="line">
        <h2 id="gallery-title">Start from an example</h2>
        <button class="icon" aria-label="Close the examples" @click="$el.close()">×</button>
      </div>
      <div class="cards">
        <button v-for="(example, index) in examples" class="card" @click="startFrom(example)">
          <img :src="index < drawn ? pictureOf(example) : null" alt="">
          <strong>{{ example.title }}</strong>
          <span>{{ example.caption }}</span>
        </button>
      </div>
      <h3 v-if="earlier.length">Your earlier designs</h3>
      <div class="cards">
        <button v-for="design in earlier" class="card" @click="takeUp(design)">
          <strong>{{ day(design.when) }}</strong>
          <span>{{ design.headline }}</span>
        </button>
      </div>
    </dialog>`,
};
