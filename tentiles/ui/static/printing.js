// What to print: each plate's spools, change and weight; the download; and the G-code.
import { bytesOf, offer, send } from "./api.js";
import { attempt, tell } from "./banner.js";
import { Dot } from "./colours.js";
import { Sections } from "./form.js";
import { openHeaders } from "./headers.js";
import { textOf } from "./keeping.js";
import { downloadDraft } from "./opening.js";
import { isRefused, isVisible, isWorking, shown } from "./preview.js";
import { reveal } from "./reveal.js";
import { draft, finishedDraft, setting } from "./work.js";

function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A sentence of the print card, with its **bold**, *italics* and \`code\`. It stays text. */
const Marked = {
  name: "Marked",
  props: ["text"],
  computed: {
    parts() {
      const split = this.text.split(/((?<!\\)(?:\*\*.+?\*\*|\*.+?\*|`.+?`))/);
      return split.map((part, index) => {
        if (index % 2 === 0) return { tag: "span", text: part.replace(/\\([^a-z0-9])/gi, "$1") };
        if (part.startsWith("`")) return { tag: "code", text: part.slice(1, -1) };
        if (part.startsWith("**")) return { tag: "strong", inner: part.slice(2, -2) };
        return { tag: "em", inner: part.slice(1, -1) };
      });
    },
  },
  template: `
    <component v-for="part in parts" :is="part.tag">
      <Marked v-if="part.inner" :text="part.inner" /><template v-else>{{ part.text }}</template>
    </component>`,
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
        <span v-if="plate.has_slots">Filament {{ number }}: {{ colour }}</span>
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
  setup: () => ({ shown, isRefused, reveal }),
  data: () => ({
    isDownloading: false,
    sliceable: {}, // whether PrusaSlicer has presets, by `machine`
    isSlicing: false,
    slicedDraft: null,
    sliced: null,
  }),
  computed: {
    /** The fields that have a warning, which may be scrolled out of sight. */
    warned() {
      const names = shown.value.notices.map((notice) => notice.field);
      if (openHeaders.value.length) names.push("table");
      const fields = setting.sections.flatMap((section) => section.fields);
      return fields.filter((field) => names.includes(field.name) && isVisible(field.name));
    },
    /** All that PrusaSlicer's choice of presets depends on. */
    machine() {
      const { printer, bed, plates = [] } = shown.value.print ?? {};
      const slots = plates.flatMap((plate) => plate.filaments.map(({ number }) => number));
      return `${printer} ${bed} ${Math.max(...slots)}`;
    },
    isToBeAsked() {
      const isCurrent = !isWorking.value && !isRefused.value;
      return setting.can_slice && isCurrent && !(this.machine in this.sliceable);
    },
    slicingLabel() {
      if (this.gcode) return "Download the G-code";
      return this.isSlicing ? "Slicing…" : "Get the time and the G-code";
    },
    /** The slicer's answer holds only for the draft that it was given. */
    gcode() {
      return this.slicedDraft === textOf(draft.value) ? this.sliced : null;
    },
  },
  watch: {
    async isToBeAsked(isToBeAsked) {
      if (!isToBeAsked) return;
      const machine = this.machine;
      const answer = await send("can-slice", draft.value).catch(() => null); // the preview says why
      if (answer !== null) this.sliceable[machine] = answer;
    },
  },
  methods: {
    async downloadPlates() {
      if (this.isDownloading) return;
      this.isDownloading = true;
      const advice = "Unpack it, and open the files in its folder “plates” in your slicer.";
      const announce = (name) => tell(`${name} is in your downloads. ${advice}`);
      await attempt(() => downloadDraft("plates", announce, this.downloadPlates));
      this.isDownloading = false;
    },
    async sliceOrDownload() {
      if (this.gcode) return offer("tentiles-gcode.zip", new Blob([bytesOf(this.gcode.zip)]));
      if (this.isSlicing) return;
      this.isSlicing = true;
      await attempt(async () => {
        const asked = await finishedDraft();
        this.sliced = await send("gcode", asked);
        this.slicedDraft = textOf(asked);
      });
      this.isSlicing = false;
    },
  },
  template: `
    <div v-if="shown.print" id="summary">
      <p v-if="isRefused" class="message bad">
        Out of date: this is the set from before your last change.
      </p>
      <p id="totals"><strong>{{ shown.print.totals }}</strong></p>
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
    <template v-if="sliceable[machine]">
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
