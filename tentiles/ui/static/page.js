// The page: choose the printer, make the set, see what to print.
import { get } from "./api.js";
import { Banner, complain } from "./banner.js";
import { takeDropped } from "./dropping.js";
import { FileButton } from "./files.js";
import { loadFonts } from "./fonts.js";
import { Sections } from "./form.js";
import { Gallery } from "./gallery.js";
import { Narrowed } from "./narrowed.js";
import { saveDesign, takeFiles } from "./opening.js";
import { areCells, takePasted } from "./pasting.js";
import { follow } from "./preview.js";
import { loadPrinters } from "./printer.js";
import { Printing } from "./printing.js";
import { Question } from "./question.js";
import { Stage } from "./stage.js";
import { begin, canRedo, canUndo, entries, redo, undo } from "./work.js";

/** Ctrl+Z and Ctrl+Y work on the design, except on typing that is not yet part of it. */
function shortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.target.closest("[data-own-undo]")) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

/** Cells from a spreadsheet are a table, wherever they are pasted. A box takes plain lines. */
function paste(event) {
  const text = event.clipboardData.getData("text");
  const isForBox = event.target.matches("input[type=text]") && !text.trim().includes("\t");
  if (event.defaultPrevented || isForBox || !areCells(text.trim())) return;
  event.preventDefault();
  takePasted(event.clipboardData);
}

export default {
  components: { Banner, FileButton, Gallery, Narrowed, Printing, Question, Sections, Stage },
  setup: () => ({ canRedo, canUndo, entries, redo, undo, saveDesign, takeFiles }),
  data: () => ({ isReady: false, isDraggedOver: false }),
  async mounted() {
    try {
      await begin(await get("start"));
      this.isReady = true;
      await this.$nextTick();
      follow();
      window.addEventListener("keydown", shortcut);
      window.addEventListener("paste", paste);
      await Promise.all([loadPrinters(), loadFonts()]);
    } catch (error) {
      complain(error.message);
    }
  },
  methods: {
    dragOver(event) {
      this.isDraggedOver = this.isReady && event.dataTransfer.types.includes("Files");
      if (this.isDraggedOver) event.preventDefault();
    },
    drop(event) {
      this.isDraggedOver = false;
      takeDropped(event);
    },
  },
  template: `
    <div class="page" :class="{ 'has-table': isReady && entries.table, target: isDraggedOver }"
      @dragover="dragOver" @dragleave="isDraggedOver = false" @drop="drop">
      <div v-if="isReady" class="bar">
        <h1>tentiles</h1>
        <button class="skip" @click="$refs.print.focus()">Skip to printing</button>
        <button @click="$refs.gallery.open()">Examples</button>
        <button :aria-disabled="!canUndo" @click="undo">Undo</button>
        <button :aria-disabled="!canRedo" @click="redo">Redo</button>
        <FileButton multiple aria-label="Open a design" @chosen="takeFiles">Open</FileButton>
        <button aria-label="Save the design" @click="saveDesign">Save</button>
      </div>
      <div class="notes"><Banner /><Narrowed v-if="isReady" /></div>
      <template v-if="isReady">
        <Stage />
        <div class="panels">
          <div id="form" class="panel">
            <h2><span class="number">1</span> Choose your printer</h2>
            <Sections step="printer" />
            <h2><span class="number">2</span> Make your set</h2>
            <Sections step="set" />
          </div>
          <div v-if="entries.table" id="pieces" class="panel"><Sections step="table" /></div>
          <div id="printing" class="panel">
            <h2 ref="print" tabindex="-1"><span class="number">3</span> Print it</h2>
            <Printing />
          </div>
        </div>
        <Gallery ref="gallery" />
        <Question />
      </template>
    </div>`,
};
