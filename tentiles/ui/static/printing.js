// What to print: each plate's spools, change and weight; the download; and the G-code.
import { bytesOf, download, offer, send } from "./api.js";
import { attempt, tell } from "./banner.js";
import { Dot } from "./colours.js";
import { Sections, reveal } from "./form.js";
import { isRefused, isVisible, shown } from "./preview.js";
import { draft, finishedDraft, setting } from "./work.js";

function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A sentence of the print card, with its **bold**, *italics* and \`code\`. It stays text. */
const Marked = {
  props: ["text"],
  computed: {
    parts() {
      return this.text.split(/(\*\*.+?\*\*|\*.+?\*|`.+?`)/).map((part, index) => {
        if (index % 2 === 0) return { tag: "span", text: part.replace(/\\(\W)/g, "$1") };
        if (part.startsWith("**")) return { tag: "strong", text: part.slice(2, -2) };
        return { tag: part.startsWith("`") ? "code" : "em", text: part.slice(1, -1) };
      });
    },
  },
  template: `<component v-for="part in parts" :is="part.tag">{{ part.text }}</component>`,
};

const Plate = {
  components: { Dot },
  props: ["plate", "time"],
  setup: () => ({ duration }),
  methods: {
    weight(colour) {
      return `${Math.max(this.plate.grams[colour], 0.1).toFixed(1)} g`;
    },
  },
  template: `
    <li class="plate">
      <p class="title">
        <strong>{{ plate.name }}.3mf</strong>
        <span>{{ plate.contents }}</span>
      </p>
      <p v-if="plate.copies > 1">
        <strong>Print it {{ plate.copies }} times.</strong> Each print takes:
      </p>
      <p v-for="{ number, colour } in plate.filaments" class="spool">
        <Dot :colour="colour" />
        <span v-if="plate.filaments.length > 1">Filament {{ number }}: {{ colour }}</span>
        <span v-else>Load {{ colour }}</span>
        <span class="grams">{{ weight(colour) }}</span>
      </p>
      <p v-for="{ colour, layer, height } in plate.changes" class="spool">
        <Dot :colour="colour" />
        <span>Then {{ colour }}, at layer {{ layer }} ({{ height }}&nbsp;mm)</span>
        <span v-if="colour !== plate.filaments[0].colour" class="grams">{{ weight(colour) }}</span>
      </p>
      <p v-if="time?.seconds" class="time">
        Takes {{ duration(time.seconds) }}.
        <template v-if="time.change_after !== null">
          Be there after {{ duration(time.change_after) }}.
        </template>
      </p>
    </li>`,
};

export const Printing = {
  components: { Marked, Plate, Sections },
  setup: () => ({ shown, isRefused, setting, reveal }),
  data: () => ({ isDownloading: false, isSlicing: false, slicedDraft: null, sliced: null }),
  computed: {
    /** The fields that have a warning, which may be scrolled out of sight. */
    warned() {
      const names = shown.value.notices.map((notice) => notice.field);
      const fields = setting.sections.flatMap((section) => section.fields);
      return fields.filter((field) => names.includes(field.name) && isVisible(field.name));
    },
    slicingLabel() {
      if (this.gcode) return "Download the G-code";
      return this.isSlicing ? "Slicing…" : "Get the time and the G-code";
    },
    /** The slicer's answer holds only for the draft that it was given. */
    gcode() {
      return this.slicedDraft === JSON.stringify(draft.value) ? this.sliced : null;
    },
  },
  methods: {
    async downloadPlates() {
      if (this.isDownloading) return;
      this.isDownloading = true;
      await attempt(async () => {
        const name = await download("plates", await finishedDraft());
        tell(`${name} is in your downloads. Unpack it, and open the plates in your slicer.`);
      });
      this.isDownloading = false;
    },
    async sliceOrDownload() {
      if (this.gcode) return offer("tentiles-gcode.zip", new Blob([bytesOf(this.gcode.zip)]));
      if (this.isSlicing) return;
      this.isSlicing = true;
      await attempt(async () => {
        const asked = await finishedDraft();
        this.sliced = await send("gcode", asked);
        this.slicedDraft = JSON.stringify(asked);
      });
      this.isSlicing = false;
    },
  },
  template: `
    <div v-if="shown.print" id="summary">
      <p v-if="isRefused" class="message bad">
        Out of date: this is the set from before your last change.
      </p>
      <p>{{ shown.print.headline }}</p>
      <p class="help">{{ shown.print.printer }}, {{ shown.print.slicer }}</p>
      <p class="help">{{ shown.print.bed }}</p>
    </div>
    <p v-if="warned.length" id="warned" class="message">
      Before you print, read the note at
      <button v-for="field in warned" class="link" @click="reveal(field.name)">
        {{ field.label }}
      </button>
    </p>
    <button class="main wide" :disabled="isRefused" :aria-busy="isDownloading"
      @click="downloadPlates">
      {{ isDownloading ? "Making the files…" : "Download the plates" }}
    </button>
    <template v-if="shown.print">
      <h3>Print in this order</h3>
      <ol id="plates">
        <Plate v-for="plate in shown.print.plates" :plate="plate"
          :time="gcode?.times[plate.name]" />
      </ol>
      <p v-for="remark in shown.print.remarks" class="help">{{ remark }}</p>
      <p v-if="shown.print.lacks_pause" class="message">
        In {{ shown.print.slicer }} you add the pause yourself. The steps below say how.
      </p>
    </template>
    <template v-if="setting.can_slice">
      <button class="wide" :disabled="isRefused" :aria-busy="isSlicing" @click="sliceOrDownload">
        {{ slicingLabel }}
      </button>
      <div id="sliced" role="status">
        <template v-if="gcode">
          <p class="help">Sliced by PrusaSlicer and checked. Presets: {{ gcode.presets }}</p>
          <p v-for="notice in gcode.notices" class="message">{{ notice }}</p>
        </template>
      </div>
    </template>
    <Sections step="print" />
    <template v-if="shown.print">
      <details class="section" :open="shown.print.lacks_pause">
        <summary>The steps in {{ shown.print.slicer }}</summary>
        <ol class="steps"><li v-for="step in shown.print.steps"><Marked :text="step" /></li></ol>
      </details>
      <details id="terminal" class="section">
        <summary>The same as a command</summary>
        <p v-if="isRefused" class="message bad">Out of date: it lacks your last change.</p>
        <code id="command" :class="{ stale: isRefused }">{{ shown.command.text }}</code>
        <p v-if="shown.command.note" class="help">{{ shown.command.note }}</p>
      </details>
    </template>`,
};
