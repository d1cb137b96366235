// The outline of the pieces, picked by its picture.
import { FileButton, PICTURES, baseName, pictureAt, useFile } from "./files.js";
import { edit, entries } from "./work.js";

export const SHAPES = {
  square: { sign: "■", path: "M4 2h16q2 0 2 2v16q0 2-2 2H4q-2 0-2-2V4q0-2 2-2" },
  circle: { sign: "●", path: "M1 12a11 11 0 0 1 22 0a11 11 0 0 1-22 0" },
  hexagon: { sign: "⬢", path: "M0 12L6 1.6h12L24 12l-6 10.4H6z" },
  triangle: { sign: "▲", path: "M0 22L12 1.2L24 22z" },
};

export const ShapeControl = {
  components: { FileButton },
  props: ["field", "aria"],
  setup: () => ({ PICTURES, SHAPES, baseName, edit, entries, pictureAt }),
  methods: {
    upload: ([file]) => useFile(file, PICTURES, entries.value.shape, (shape) => ({ shape })),
  },
  template: `
    <div class="line">
      <div class="segments shapes">
        <label v-for="({ path }, shape) in SHAPES" :title="shape">
          <input type="radio" name="shape" :aria-label="shape" :checked="entries.shape === shape"
            @change="edit({ shape })">
          <span><svg viewBox="0 0 24 24" aria-hidden="true"><path :d="path" /></svg></span>
        </label>
        <label v-if="!(entries.shape in SHAPES)" :title="baseName(entries.shape)">
          <input type="radio" name="shape" :aria-label="baseName(entries.shape)" checked>
          <span v-if="pictureAt(entries.shape)"><img :src="pictureAt(entries.shape)" alt=""></span>
          <span v-else class="named">Own</span>
        </label>
      </div>
      <FileButton :accept="PICTURES" @chosen="upload">Own drawing</FileButton>
    </div>`,
};
