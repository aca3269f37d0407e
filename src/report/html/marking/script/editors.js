// Comments that are being written, and other fields that are half filled. Each is on the shelf from its first letter.

/* global desk, part, partsOf, shelf, saveChange */
/* exported openEditor, drawEditors, editorFor, closeEditor, saveEditor, unsentDrafts, restoreFields, keepField, forgetFields */

/** @typedef {{at?: CodeLine, line?: string, replaces?: string[], text?: string, private?: boolean, files?: string}} Draft */

/** Those of the student on show, by their keys on the shelf. @type {Map<string, {form: HTMLFormElement, draft: Draft}>} */
const openEditors = new Map();

const draftPrefix = () => `draft ${desk.student?.handle} `;

/** @type {() => [string, Draft][]} */
const unsentDrafts = () => shelf.list(draftPrefix());

/** @type {(form: HTMLElement) => HTMLTextAreaElement} */
const textOfEditor = (form) => /** @type {HTMLTextAreaElement} */ (part("textarea", form));

/** @type {(key: string, draft: Draft) => HTMLFormElement} */
function editorFor(key, draft) {
  const known = openEditors.get(key);
  if (known) return known.form;
  const template = /** @type {HTMLTemplateElement} */ (part("#editor"));
  const form = /** @type {HTMLFormElement} */ (document.importNode(part("form", template.content), true));
  const [text, isPrivate] = [textOfEditor(form), /** @type {HTMLInputElement} */ (part("[name=private]", form))];
  [form.dataset.draft, text.value, isPrivate.checked] = [key, draft.text ?? "", draft.private ?? false];
  form.addEventListener("input", () => {
    Object.assign(draft, { text: text.value, private: isPrivate.checked });
    shelf.put(key, text.value.trim() ? draft : undefined);
  });
  part("[name=discard]", form).addEventListener("click", () => closeEditor(form));
  openEditors.set(key, { form, draft });
  return form;
}

/** Opens the editor for this comment, or goes to the one that is open. @param {Draft} draft */
function openEditor(draft) {
  const key = draftPrefix() + (draft.replaces ?? draft.at ?? [draft.line ?? ""]).join(" ");
  const form = editorFor(key, { ...draft, files: desk.student?.files });
  drawEditors();
  const text = textOfEditor(form);
  text.focus({ preventScroll: true });
  text.setSelectionRange(text.value.length, text.value.length);
  form.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} form */
function closeEditor(form) {
  const key = form.dataset.draft ?? "";
  shelf.put(key, undefined);
  openEditors.delete(key);
  form.remove();
  drawEditors();
}

/** @param {HTMLElement} form */
async function saveEditor(form) {
  const key = form.dataset.draft ?? "";
  const draft = openEditors.get(key)?.draft;
  if (!draft) return;
  const isBlank = !draft.text?.trim() && !draft.replaces;
  // It moves to the outbox at once, so that closing the tab now cannot leave it in both.
  const saving = isBlank || saveChange({ do: "comment", ...draft });
  closeEditor(form);
  if (await saving) return;
  shelf.put(key, draft);
  openEditor(draft);
}

/** Puts each editor in its place. One whose file is no longer there goes above the code, so its words are not lost. */
function drawEditors() {
  for (const [key, draft] of unsentDrafts()) editorFor(key, draft);
  const files = partsOf("#tabs [data-file]").map((tab) => tab.dataset.file);
  for (const note of partsOf("[data-entry][hidden]")) note.hidden = false;
  for (const [key, { form, draft }] of openEditors) {
    const isOwn = key.startsWith(draftPrefix());
    if (!isOwn) openEditors.delete(key);
    const note = partsOf("[data-entry]").find((note) => note.dataset.entry === draft.replaces?.[0]);
    const isOnAFile = draft.at && files.includes(draft.at[0]);
    if (note && isOwn) note.hidden = true;
    if (!isOwn || (isOnAFile && draft.at?.[0] !== desk.student?.file)) form.remove();
    else if (form.isConnected) continue;
    else if (isOnAFile) document.querySelector(`#code [data-line="${draft.at?.[1]}"]`)?.after(form);
    else {
      const section = partsOf("[data-rubric-line]").find((section) => section.dataset.rubricLine === draft.line);
      part(".drafts", section ?? part("#general")).append(form);
    }
  }
}

/** @type {(field: Element) => string} */
const fieldKey = (field) => `field ${desk.student?.handle} ${field.id}`;

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field */
function keepField(field) {
  shelf.put(fieldKey(field), field.value || undefined);
}

/** @param {HTMLFormElement} form */
function forgetFields(form) {
  for (const field of form.elements) shelf.put(fieldKey(field), undefined);
}

/** @param {HTMLElement} section */
function restoreFields(section) {
  const kept = new Map(shelf.list(`field ${desk.student?.handle} `));
  for (const field of partsOf("form [id]", section).filter((field) => kept.has(fieldKey(field)))) {
    Object.assign(field, { value: kept.get(fieldKey(field)) }).classList.add("unsent");
    field.closest("details")?.setAttribute("open", "");
  }
}

// A draft that another tab has changed or sent is drawn again from the shelf.
addEventListener("storage", ({ key }) => {
  const form = openEditors.get(key?.slice(shelf.prefix.length) ?? "")?.form;
  if (!form || !key?.startsWith(shelf.prefix)) return;
  openEditors.delete(form.dataset.draft ?? "");
  form.remove();
  drawEditors();
});
