// The user's own files: fonts, pictures and designs.
import { download, sendFile } from "./api.js";
import { attempt, tell } from "./banner.js";
import { draft, edit, editSoon, finishedDraft, replace, setting } from "./work.js";

export const FONTS = ".ttf,.otf,.ttc,.otc,.woff,.woff2";
export const PICTURES = ".svg";

export function baseName(path) {
  return path.split(/[/\\]/).pop();
}

export function isOfKind(name, kinds) {
  return kinds.split(",").some((suffix) => name.toLowerCase().endsWith(suffix));
}

function requireSize(file) {
  if (file.size > setting.largest_upload) {
    const limit = setting.largest_upload >> 20;
    throw new Error(`${file.name} is over ${limit} MiB. Choose a smaller file.`);
  }
}

async function uploaded(file) {
  requireSize(file);
  return sendFile("uploads", file);
}

/** The file's own name, numbered if another file has that name. */
function freePath(key) {
  const files = draft.value.files;
  const name = baseName(key);
  let path = name;
  for (let number = 2; path in files && files[path] !== key; number++) {
    path = name.replace(/(\.[^.]*)$/, ` (${number})$1`);
  }
  return path;
}

function sameName(path, file) {
  return baseName(path).toLowerCase() === file.name.toLowerCase();
}

/**
 * Upload a file, and set the fields that `changesFor` gives for its path.
 * If it is the file that the field already names and lacks, the design stays as it is.
 */
export function useFile(file, kinds, current, changesFor) {
  return editSoon(async () => {
    if (!isOfKind(file.name, kinds)) {
      throw new Error(`${file.name} was not used. Choose a ${kinds.replaceAll(",", ", ")} file.`);
    }
    const key = await uploaded(file);
    const isAwaited = sameName(current, file) && !(current in draft.value.files);
    const path = isAwaited ? current : freePath(key);
    edit(isAwaited ? {} : changesFor(path), { files: { ...draft.value.files, [path]: key } });
  });
}

/** Upload the files that a design names. Each is known by its name. */
export function supply(chosen, missing) {
  return editSoon(async () => {
    const found = {};
    for (const file of chosen) {
      const path = missing.find((wanted) => sameName(wanted, file) && !(wanted in found));
      if (path) found[path] = await uploaded(file);
    }
    if (Object.keys(found).length === 0) {
      const wanted = missing.map(baseName).join(", ");
      throw new Error(`The design does not use ${chosen[0].name}. Choose ${wanted}.`);
    }
    edit({}, { files: { ...draft.value.files, ...found } });
  });
}

export function openDesign(file) {
  return editSoon(async () => {
    requireSize(file);
    replace(await sendFile("open", file));
  });
}

export function saveDesign() {
  return attempt(async () => {
    const name = await download("save", await finishedDraft()).catch((error) => {
      throw new Error(`The design was not saved. ${error.message}`);
    });
    const hasFiles = Object.keys(draft.value.files).length > 0;
    const advice = hasFiles ? " Keep your own fonts and pictures with it." : "";
    tell(`${name} is in your downloads.${advice}`);
  });
}

/** A button that opens the system's file dialog. */
export const FileButton = {
  props: { accept: String, multiple: Boolean },
  emits: ["chosen"],
  methods: {
    choose() {
      const input = document.createElement("input");
      Object.assign(input, { type: "file", accept: this.accept ?? "", multiple: this.multiple });
      input.onchange = () => input.files.length && this.$emit("chosen", [...input.files]);
      this.dialog = input; // a browser may drop an input that nothing holds
      input.click();
    },
  },
  template: `<button type="button" @click="choose"><slot /></button>`,
};
