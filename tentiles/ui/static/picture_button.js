// The button with which a field gets a picture: an icon or an emoji picked by eye, or a file.
import { FileButton, PICTURES, useFile } from "./files.js";
import { Pictures } from "./picker.js";
import { caughtUp, shown } from "./preview.js";
import { Spools } from "./spools.js";
import { edit, entries } from "./work.js";

/** Those of the first player. Only a front has pictures in several colours. */
function coloursOf(isOnFront) {
  const { colour: body = "", mark_colour: mark = "" } = shown.value.players?.[0] ?? {};
  return { body, mark, spools: entries.value.palette, is_plain: !isOnFront };
}

/** `changesFor` gives the entries that take a picture in the place of `current`. */
export const PictureButton = {
  components: { FileButton, Pictures, Spools },
  props: {
    label: String,
    current: String,
    changesFor: Function,
    afterwards: Function,
    isOnFront: Boolean,
  },
  setup: () => ({ PICTURES, coloursOf }),
  data: () => ({ isOpen: false }),
  methods: {
    async open() {
      this.isOpen = true;
      await this.$nextTick();
      this.$refs.dialog.showModal();
    },
    close() {
      this.$refs.dialog?.close();
    },
    async pick(picture) {
      await caughtUp(); // `changesFor` may need the answer to what was just typed
      this.close();
      edit(this.changesFor(picture));
      this.afterwards?.();
    },
    async upload([file]) {
      await caughtUp();
      this.close();
      useFile(file, PICTURES, this.current, this.changesFor).then(this.afterwards);
    },
  },
  template: `
    <button :aria-label="label" aria-haspopup="dialog" @click="open">Picture</button>
    <dialog v-if="isOpen" ref="dialog" class="field-picker" :aria-label="label"
      @close="isOpen = false" @paste.stop>
      <div class="line">
        <h2>{{ label }}</h2>
        <button class="icon" aria-label="Close" @click="close">×</button>
      </div>
      <Spools v-if="isOnFront" />
      <Pictures :in-colours="coloursOf(isOnFront)" @picked="pick" />
      <div class="line">
        <FileButton :accept="PICTURES" @chosen="upload">Use a file of my own</FileButton>
      </div>
    </dialog>`,
};
