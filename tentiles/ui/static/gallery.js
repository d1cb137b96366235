// Examples to start from, and the user's earlier designs, each as a picture of its whole set.
import { get, latestOnly, send } from "./api.js";
import { attempt, tell } from "./banner.js";
import { report, takeUp } from "./opening.js";
import { backToOwn, editSoon, startFrom, withMyPrinter } from "./work.js";

const inSight = new Set(); // the cards that are on the screen

/** One at a time, and only while they are seen, so that closing the gallery ends the work. */
const drawInSight = latestOnly(async () => {
  for (const card of inSight) if (!card.drawn) await card.draw();
});

/** `draft` gives the card's design, perhaps as a promise. cards.py makes what is `drawn`. */
const Card = {
  props: ["title", "caption", "draft"],
  data: () => ({ drawn: null }),
  mounted() {
    this.watcher = new IntersectionObserver((sightings) => {
      if (sightings.at(-1).isIntersecting) inSight.add(this);
      else inSight.delete(this);
      drawInSight();
    });
    this.watcher.observe(this.$el);
  },
  unmounted() {
    this.watcher.disconnect();
    inSight.delete(this);
  },
  methods: {
    async draw() {
      try {
        this.drawn = await send("card", await this.draft());
      } catch (error) {
        this.drawn = { refusal: error.message };
      }
    },
  },
  template: `
    <button class="card">
      <span class="picture">
        <img v-if="drawn?.picture" :src="drawn.picture" alt="">
        <span v-else>{{ drawn ? "No picture. " + drawn.refusal : "Drawing…" }}</span>
      </span>
      <strong>{{ title }}</strong>
      <span>{{ caption || drawn?.headline }}</span>
      <span class="totals">{{ drawn?.totals }}</span>
    </button>`,
};

const NO_CARDS = { examples: [], earlier: [] };

export const Gallery = {
  components: { Card },
  data: () => ({ ...NO_CARDS }),
  methods: {
    open() {
      return attempt(async () => {
        Object.assign(this, await get("gallery"));
        await this.$nextTick();
        this.$el.showModal();
      });
    },
    /** The printer may be another next time, and with it the number of prints. */
    forget() {
      Object.assign(this, NO_CARDS);
    },
    async draftOf({ name }) {
      return withMyPrinter(await get(`examples/${name}`));
    },
    useExample(example) {
      this.$el.close();
      return editSoon(async () => {
        startFrom(await this.draftOf(example), { isExample: true });
        tell(`You start from “${example.title}”.`, { label: "Back to my design", act: backToOwn });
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
    <dialog id="gallery" aria-labelledby="gallery-title" @close="forget">
      <div class="line">
        <h2 id="gallery-title">Start from an example</h2>
        <button class="icon" aria-label="Close the examples" @click="$el.close()">×</button>
      </div>
      <p class="help">
        The prints, the swaps of spools by hand and the grams are for your printer.
        <button v-if="earlier.length" class="link" @click="$refs.earlier.focus()">
          Go to your earlier designs
        </button>
      </p>
      <div class="cards">
        <Card v-for="example in examples" :title="example.title" :caption="example.caption"
          :draft="() => draftOf(example)" @click="useExample(example)" />
      </div>
      <h3 v-if="earlier.length" ref="earlier" tabindex="-1">Your earlier designs</h3>
      <div id="earlier" class="cards">
        <Card v-for="design in earlier" :title="day(design.when)" :caption="design.headline"
          :draft="() => design.draft" @click="useEarlier(design)" />
      </div>
    </dialog>`,
};
