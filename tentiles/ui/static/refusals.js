// What is refused, with a button for each way on.
import { FileButton, baseName, exampleFiles, isOfKind, supply, useKeys } from "./files.js";
import { takeFiles } from "./opening.js";
import { shown } from "./preview.js";
import { reveal } from "./reveal.js";
import { takeBack } from "./taking_back.js";
import { canUndo, edit, editSoon, setting } from "./work.js";

/** The buttons for the files that a design lacks. */
const Missing = {
  components: { FileButton },
  props: ["paths"],
  setup: () => ({ baseName, takeFiles, useKeys }),
  data: () => ({ ofExamples: {} }),
  computed: {
    /** A file can be told by its name only if no other has that name. */
    askedSingly() {
      const names = this.paths.map((path) => baseName(path).toLowerCase());
      const isShared = (name) => names.indexOf(name) !== names.lastIndexOf(name);
      return this.paths.filter((_, index) => names.length === 1 || isShared(names[index]));
    },
  },
  watch: {
    paths: {
      immediate: true,
      async handler(paths) {
        this.ofExamples = await exampleFiles(paths).catch(() => ({})); // then they are not offered
      },
    },
  },
  methods: {
    give(files, path) {
      if (isOfKind(path, setting.table_suffixes)) return takeFiles(files);
      editSoon(() => supply(files[0], path));
    },
  },
  template: `
    <button v-if="Object.keys(ofExamples).length" class="main" @click="useKeys(ofExamples)">
      Use the example's pictures
    </button>
    <FileButton v-if="askedSingly.length < paths.length" class="main" multiple @chosen="takeFiles">
      Upload these files
    </FileButton>
    <FileButton v-for="path in askedSingly" class="main" @chosen="give($event, path)">
      Upload {{ paths.length > 1 ? path : baseName(path) }}
    </FileButton>`,
};

export const Refusals = {
  components: { Missing },
  setup: () => ({ shown, canUndo, reveal }),
  methods: {
    /** The button is about to vanish, so the keyboard goes to what it changed. */
    apply(refusal, remedy) {
      edit(remedy.entries);
      reveal(...Object.keys(remedy.entries), refusal.field);
    },
    goBack(refusal) {
      takeBack(refusal);
      reveal(refusal.field);
    },
  },
  template: `
    <div v-for="refusal in shown.refusals" class="refusal">
      <p><strong v-if="refusal.label">{{ refusal.label }}: </strong>{{ refusal.message }}</p>
      <div class="line wraps">
        <button v-for="remedy in refusal.remedies" class="main" @click="apply(refusal, remedy)">
          {{ remedy.label }}
        </button>
        <Missing v-if="refusal.missing.length" :paths="refusal.missing" />
        <button v-if="canUndo" @click="goBack(refusal)">Take back my change</button>
        <button v-if="refusal.field" @click="reveal(refusal.field)">Show the field</button>
      </div>
    </div>`,
};
