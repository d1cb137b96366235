// The colours that the user owns. They are asked for once, and new tables begin with them.
import { send } from "./api.js";
import { attempt } from "./banner.js";
import { Dot, PALETTE, codeOf } from "./colours.js";
import { edit, entries, setting } from "./work.js";

export function spoolsIn(palette) {
  return (palette ?? "").split(/\s*,\s*/).filter(Boolean);
}

function remember(palette) {
  setting.my_spools = palette;
  setting.first_entries.table.palette = palette;
  attempt(() => send("spools", { text: palette }, "PUT"));
}

export const Spools = {
  components: { Dot },
  setup: () => ({ codeOf, edit, entries, setting, spoolsIn }),
  data: () => ({ isOpen: setting.my_spools === null, mixed: "#808080" }),
  computed: {
    chosen: () => spoolsIn(entries.value.palette),
    /** They may differ from those of a design that was opened. */
    mine: () => spoolsIn(setting.my_spools ?? entries.value.palette),
    offered() {
      return [...new Set([...PALETTE, ...this.mine])];
    },
    areMineUnused: () => setting.my_spools && setting.my_spools !== entries.value.palette,
  },
  methods: {
    toggle(colour) {
      const others = this.mine.filter((spool) => spool !== colour);
      const palette = (this.mine.includes(colour) ? others : [...others, colour]).join();
      edit({ palette }, { control: "spools" });
      remember(palette);
    },
    isFull(colour) {
      return this.mine.length >= setting.most_spools && !this.mine.includes(colour);
    },
    turn() {
      if (setting.my_spools === null) remember(this.mine.join());
      this.isOpen = !this.isOpen;
    },
  },
  template: `
    <div class="spools" :class="{ open: isOpen }">
      <div class="line wraps">
        <span v-if="isOpen">Which spools do you own? Pictures get those colours.</span>
        <span v-else-if="chosen.length" class="line wraps" :title="chosen.join(', ')">
          Spools: <Dot v-for="colour in chosen" :colour="colour" />
        </span>
        <span v-else>Pictures get colours that suit them.</span>
        <button v-if="areMineUnused && !isOpen" @click="edit({ palette: setting.my_spools })">
          Use my spools
        </button>
        <button :aria-expanded="isOpen" @click="turn">
          {{ isOpen ? "Done" : "List my spools" }}
        </button>
      </div>
      <div v-if="isOpen" class="swatches" role="group" aria-label="Your spools">
        <button v-for="colour in offered" :aria-label="colour" :title="colour"
          :aria-pressed="mine.includes(colour)" :disabled="isFull(colour)"
          :style="{ background: codeOf(colour) }" @click="toggle(colour)"></button>
        <input type="color" aria-label="A spool of another colour" title="Another colour"
          v-model="mixed" :disabled="isFull(mixed)" @change="toggle(mixed)">
      </div>
    </div>`,
};
