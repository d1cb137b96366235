// Lead the user to a field.

/** Unfold the section of the first of these fields that is shown, and put the keyboard in it. */
export function reveal(...names) {
  const field = names.map((name) => document.getElementById(`field-${name}`)).find(Boolean);
  if (!field) return;
  field.closest("details")?.setAttribute("open", "");
  const box =
    field.querySelector("[aria-invalid=true]") ??
    field.querySelector("input[type=radio]:checked") ??
    field.querySelector("input, select, button");
  box.scrollIntoView({ block: "center" });
  box.focus();
}
