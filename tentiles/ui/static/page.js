// The page: choose the printer, make the set, see what to print.
import { get } from "./api.js";
import { Banner, complain } from "./banner.js";
import { FileButton, openDesign, saveDesign } from "./files.js";
import { loadFonts } from "./fonts.js";
import { Sections } from "./form.js";
import { Gallery } from "./gallery.js";
import { follow } from "./preview.js";
import { loadPrinters } from "./printer.js";
import { Printing } from "./printing.js";
import { Stage } from "./stage.js";
import { begin, canRedo, canUndo, redo, undo } from "./work.js";

/** Ctrl+Z and Ctrl+Y work on the design, except in a search box that is being typed in. */
function shortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.target.ariaExpanded === "true") return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

export default {
  components: { Banner, FileButton, Gallery, Printing, Sections, Stage },
  setup: () => ({ canRedo, canUndo, redo, undo, openDesign, saveDesign }),
  data: () => ({ isReady: false }),
  async mounted() {
    try {
      begin(await get("start"));
      this.isReady = true;
      await this.$nextTick();
      follow();
      window.addEventListener("keydown", shortcut);
      await Promise.all([loadPrinters(), loadFonts()]);
    } catch (error) {
      complain(error.message);
    }
  },
  template: `
    <div class="page">
      <div v-if="isReady" class="bar">
        <h1>tentiles</h1>
        <button class="skip" @click="$refs.print.focus()">Skip to printing</button>
        <button @click="$refs.gallery.open()">Examples</button>
        <button :aria-disabled="!canUndo" @click="undo">Undo</button>
        <button :aria-disabled="!canRedo" @click="redo">Redo</button>
        <FileButton accept=".toml" aria-label="Open a design" @chosen="openDesign($event[0])">
          Open
        </FileButton>
        <button aria-label="Save the design" @click="saveDesign">Save</button>
      </div>
      <Banner />
      <template v-if="isReady">
        <Stage />
        <div class="panels">
          <div id="form" class="panel">
            <h2><span class="number">1</span> Choose your printer</h2>
            <Sections step="printer" />
            <h2><span class="number">2</span> Make your set</h2>
            <Sections step="set" />
          </div>
          <div id="printing" class="panel">
            <h2 ref="print" tabindex="-1"><span class="number">3</span> Print it</h2>
            <Printing />
          </div>
        </div>
        <Gallery ref="gallery" />
      </template>
    </div>`,
};
