// The user's fonts and pictures: uploading one, and giving those that a design lacks.
import { send, sendFile } from "./api.js";
import { closeStep, draft, edit, editSoon, entries, setting } from "./work.js";

export const FONTS = ".ttf,.otf,.ttc,.otc,.woff,.woff2";
export const PICTURES = ".svg,.png,.jpg,.jpeg,.webp";
const MOST_LISTED = 5;
const TELL_THEM_APART = "Drop the folders that hold them, or choose each where it belongs.";

export function baseName(path) {
  return path.split(/[/\\]/).pop();
}

export function isOfKind(name, kinds) {
  return kinds.split(",").some((suffix) => name.toLowerCase().endsWith(suffix));
}

/** The address of a picture that the design names, if the page has it. */
export function pictureAt(path) {
  const key = draft.value.files[path];
  return key ? `/api/pictures?key=${encodeURIComponent(key)}` : null;
}

export function requireSize(file, largest = setting.largest_upload) {
  if (file.size > largest) {
    throw new Error(`${file.name} is over ${largest >> 20} MiB. Choose a smaller file.`);
  }
}

/** Gives the upload's key. */
export function uploaded(file) {
  requireSize(file);
  return sendFile("uploads", file);
}

/** An upload's key begins with the digest of its content. */
function haveSameContent(key, other) {
  return key?.split("/")[0] === other.split("/")[0];
}

/** As a build spells it, which keeps only the letters and digits. */
function plainName(path) {
  return baseName(path).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The file's own name, numbered if another file has that name. */
function freePath(key) {
  const files = draft.value.files;
  const name = baseName(key);
  let path = name;
  for (let number = 2; path in files && !haveSameContent(files[path], key); number++) {
    path = name.replace(/(\.[^.]*)$/, ` (${number})$1`);
  }
  return path;
}

/** Those of some paths that an upload is the file of: by content where the design knows it. */
function pathsFor(key, paths) {
  const files = draft.value.files;
  const byContent = paths.filter((path) => haveSameContent(files[path], key));
  const byName = paths.filter((path) => !files[path] && plainName(path) === plainName(key));
  return byContent.length || byName.length > 1 ? byContent : byName;
}

/** Upload a file of one of some `kinds`. Gives its `path`, and the draft's `files` with it. */
async function added(file, kinds, current) {
  if (!isOfKind(file.name, kinds)) {
    throw new Error(`${file.name} was not used. Choose a ${kinds.replaceAll(",", ", ")} file.`);
  }
  const key = await uploaded(file);
  const isAwaited = pathsFor(key, [current]).length > 0;
  const path = isAwaited ? current : freePath(key);
  return { path, isAwaited, files: { ...draft.value.files, [path]: key } };
}

/**
 * Upload a file, and set the fields that `changesFor` gives for its path.
 * If it is the file that the field already names, the design stays as it is.
 */
export function useFile(file, kinds, current, changesFor) {
  return editSoon(async () => {
    const { path, isAwaited, files } = await added(file, kinds, current);
    edit(isAwaited ? {} : changesFor(path), { files });
  });
}

/** Upload a picture for a cell that holds `current`. `write` gets its path and the step to join. */
export function usePicture(file, current, write) {
  return editSoon(async () => {
    const { path, files } = await added(file, PICTURES, current);
    const step = { control: "picture", isHeld: true };
    edit({}, { ...step, files });
    write(path, step);
    closeStep();
  });
}

function notOfThisDesign(file) {
  return new Error(
    `${file.name} is not a file that this design was made with. ` +
      "To use it all the same, choose it in its own field.",
  );
}

/** Upload a file for a path that lacks one. It needs no name, unless its content is known. */
export async function supply(file, path) {
  const key = await uploaded(file);
  if (draft.value.files[path] && !haveSameContent(draft.value.files[path], key)) {
    throw notOfThisDesign(file);
  }
  useKeys({ [path]: key });
}

/** The paths whose picture has an upload's name, unless the upload is one of those pictures. */
function pathsRedrawnBy(key, paths) {
  const namesakes = paths.filter((path) => plainName(path) === plainName(key));
  const isOld = namesakes.some((path) => haveSameContent(draft.value.files[path], key));
  return isOld || !isOfKind(key, PICTURES) ? [] : namesakes;
}

function listed(names) {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  return names.slice(0, MOST_LISTED).join(", ") + more;
}

/** Those of some paths that a file from a dropped folder may be: front/1.svg is not back/1.svg. */
function pathsInFolderOf(file, paths) {
  const backwards = (path) => path.toLowerCase().split(/[/\\]/).reverse();
  const parts = backwards(file.name);
  const sharedParts = (path) =>
    [...backwards(path), null].findIndex((part, at) => part !== parts[at]);
  const most = Math.max(...paths.map(sharedParts));
  return most > 1 ? paths.filter((path) => sharedParts(path) === most) : paths;
}

/**
 * Upload fonts and pictures for the design, and give `remarks` on them and their `keys` by path.
 * Each is a file that the design lacks, or takes the place of the picture that has its name.
 * A table keeps other pictures too, since a cell or a column may yet come to name them.
 */
export async function placed(chosen) {
  const { named, missing } = await send("paths", draft.value);
  const keys = {};
  const [replaced, doubtful, spare] = [[], new Set(), []];
  for (const file of chosen) {
    const key = await uploaded(file);
    const candidates = pathsInFolderOf(file, named);
    const isAbsent = (path) => missing.includes(path) || !draft.value.files[path];
    const awaiting = pathsFor(key, candidates.filter(isAbsent));
    const present = candidates.filter((path) => !isAbsent(path));
    const redrawn = awaiting.length ? [] : pathsRedrawnBy(key, present);
    const namesakes = candidates.filter((path) => plainName(path) === plainName(key));
    const isKnown = present.some((path) => haveSameContent(draft.value.files[path], key));
    if (awaiting.length || redrawn.length === 1) {
      for (const path of [...awaiting, ...redrawn]) keys[path] = key;
      replaced.push(...redrawn);
    } else if (namesakes.length > 1 && !isKnown && (entries.value.table || redrawn.length)) {
      doubtful.add(baseName(file.name));
    } else if (entries.value.table && namesakes.length === 0 && !isOfKind(key, FONTS)) {
      keys[file.name] = key;
      spare.push(file.name);
    }
  }
  const remarks = [
    doubtful.size && `Several pictures are called ${listed([...doubtful])}. ${TELL_THEM_APART}`,
    replaced.length && `The design now has your new ${listed(replaced)}.`,
    spare.length && `No cell names ${listed(spare)}. To use a picture, drop it on its row.`,
  ].filter(Boolean);
  const isOfNoUse = Object.keys(keys).length === 0 && remarks.length === 0;
  if (isOfNoUse && missing.length && !entries.value.table) throw notOfThisDesign(chosen[0]);
  return { keys, remarks, isOfNoUse };
}

/** Those of some paths that one of the examples has a file for, with their keys. */
export function exampleFiles(paths) {
  return send("example-files", paths.filter((path) => !draft.value.files[path]));
}

/** Give some paths these uploads. `step` is as for `edit`. */
export function useKeys(keys, step = {}) {
  edit({}, { ...step, files: { ...draft.value.files, ...keys } });
}

let dialog; // a browser may drop an input that nothing holds

/** Open the system's file dialog. */
export function chooseFiles({ accept = "", multiple = false }, use) {
  dialog = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  dialog.onchange = ({ target }) => target.files.length && use([...target.files]);
  dialog.click();
}

export const FileButton = {
  props: { accept: String, multiple: Boolean },
  emits: ["chosen"],
  methods: {
    choose() {
      chooseFiles(this.$props, (files) => this.$emit("chosen", files));
    },
  },
  template: `<button type="button" @click="choose"><slot /></button>`,
};
