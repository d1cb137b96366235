// Examples to start from, and the user's earlier designs.
import { get } from "./api.js";
import { attempt, tell } from "./banner.js";
import { report, takeUp } from "./opening.js";
import { backToOwn, editSoon, startFrom, withMyPrinter } from "./work.js";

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
    useExample({ name, title }) {
      this.$el.close();
      return editSoon(async () => {
        startFrom(withMyPrinter(await get(`examples/${name}`)), { isExample: true });
        tell(`You start from “${title}”.`, { label: "Back to my design", act: backToOwn });
      });
    },
    useEarlier({ draft }) {
      this.$el.close();
      const unwatched = JSON.parse(JSON.stringify(draft));
      report(takeUp(unwatched));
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
        <button v-for="(example, index) in examples" class="card" @click="useExample(example)">
          <img :src="index < drawn ? pictureOf(example) : null" alt="">
          <strong>{{ example.title }}</strong>
          <span>{{ example.caption }}</span>
        </button>
      </div>
      <h3 v-if="earlier.length">Your earlier designs</h3>
      <div class="cards">
        <button v-for="design in earlier" class="card" @click="useEarlier(design)">
          <strong>{{ day(design.when) }}</strong>
          <span>{{ design.headline }}</span>
        </button>
      </div>
    </dialog>`,
};
