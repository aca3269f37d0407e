// What each key and button does.

/* global desk, part, partsOf, dataOf, ask, ServerError, toast, saveChange, loadView, chooseLine, chosenLine */
/* global neighbourInList, nextUnmarked, openEditor, editorFor, unsentDrafts */
/* global toggleItem, openPalette, pickFromPalette, openItemForm, deleteItem */
/* exported COMMANDS, KEY_COMMANDS, TYPING_COMMANDS, goToLine, editNote, drawOverview */

/** The file to go back to from the automatic results. */
let fileBeforeResults = "";

/** @param {string | undefined} student */
async function goToStudent(student) {
  if (!student || !(await loadView({ student }))) desk.setbacks++;
}

async function goToUnmarked() {
  const next = nextUnmarked();
  await goToStudent(next);
  if (!next) toast(desk.view?.isPublished ? "nobody else in this list is left to mark" : "nobody else in this list is left to mark. Press P to publish");
}

/** @param {CodeLine} at */
async function goToLine([file, number]) {
  if (file !== desk.student?.file) await loadView({ file });
  chooseLine(number, false);
  document.querySelector("#code .chosen")?.scrollIntoView({ block: "center" });
}

/** With none chosen yet, it starts from the first line in view. @param {number} step */
function moveLine(step) {
  const lines = partsOf("#code .line");
  if (!lines.length) return part("#reading").scrollBy(0, 60 * Math.max(-1000, Math.min(step, 1000)));
  const top = part("#reading").getBoundingClientRect().top;
  const isInView = (/** @type {HTMLElement} */ one) => one.getBoundingClientRect().bottom > top + 8;
  const firstInView = () => Number(partsOf(".line", partsOf("#code .block").find(isInView)).find(isInView)?.dataset.line ?? 1);
  const wanted = desk.line || Math.abs(step) > 1 ? (desk.line || firstInView()) + step : firstInView();
  chooseLine(Math.max(1, Math.min(wanted, lines.length)));
}

/** @param {1 | -1} step */
async function moveNote(step) {
  const lines = (desk.student?.notes ?? []).map(([line]) => line).filter(Boolean).sort((one, other) => step * (one - other));
  const next = lines.find((line) => step * (line - desk.line) > 0) ?? lines[0];
  if (next && desk.student) await goToLine([desk.student.file, next]);
}

/** @param {number} step */
async function moveFile(step) {
  const files = partsOf("#tabs [data-file]").map((tab) => tab.dataset.file);
  await loadView({ file: files.at((files.indexOf(desk.student?.file) + step) % files.length) });
}

/** The marker's latest note on the chosen line, or on the whole submission. */
function ownNote() {
  if (!desk.line) return partsOf("#general-notes [data-entry]").at(-1);
  let own;
  for (let next = part("#code .chosen").nextElementSibling; next?.matches(".note, .editor"); next = next.nextElementSibling) {
    if (next instanceof HTMLElement && next.dataset.entry) own = next;
  }
  return own;
}

/** @param {HTMLElement} button */
function editNote(button) {
  let above = button.closest(".listing .note");
  while (above && !above.matches(".line")) above = above.previousElementSibling;
  const at = above instanceof HTMLElement && desk.student ? [desk.student.file, Number(above.dataset.line)] : undefined;
  openEditor({ ...dataOf(button, "edit"), at });
}

async function finishStudent() {
  const [key, draft] = unsentDrafts()[0] ?? [];
  if (key && draft) {
    if (draft.at) await goToLine(draft.at);
    part("textarea", editorFor(key, draft)).focus();
    return toast("save or discard this comment first", true);
  }
  const unsent = partsOf("#sections form :is(input, textarea).unsent").find((field) => "value" in field && field.value);
  if (unsent) {
    unsent.closest("details")?.setAttribute("open", "");
    unsent.focus();
    return toast("save this first, or empty it", true);
  }
  const change = dataOf(part("#done"), "done");
  if (change && !(await saveChange(change))) return;
  const student = nextUnmarked();
  if (student) return goToStudent(student);
  if (await loadView()) await goToUnmarked();
}

/** @type {(step: UndoStep | null | undefined, verb: string) => Promise<void>} */
async function undoStep(step, verb) {
  if (!step) return toast("there is nothing to go back to");
  if (!(await saveChange({ do: "undo", entry: step.entry }))) return;
  if (await loadView({ student: step.student ?? undefined })) toast(`${verb} ${step.words}`);
}

/** @type {(page: string, body: unknown, seconds?: number) => Promise<any>} */
async function askOrSay(page, body, seconds) {
  try {
    return await ask(page, body, seconds);
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    toast(`that failed: ${error.message}`, true);
  }
}

/** It is not waited for, since it may itself be waiting for a regrade. */
async function publishMarks() {
  const button = /** @type {HTMLButtonElement} */ (part("#publish"));
  if (button.disabled) return;
  [button.disabled, button.textContent] = [true, "Publishing…"];
  const words = await askOrSay("publish", null, 24 * 3600);
  [button.disabled, button.textContent] = [false, "Publish"];
  if (words) toast(words);
}

async function drawOverview() {
  const markup = await askOrSay("overview", null);
  if (markup === undefined) return;
  part("#overview-body").innerHTML = markup;
  showDialog("#overview");
}

/** @param {string} selector */
function showDialog(selector) {
  /** @type {HTMLDialogElement} */ (part(selector)).showModal();
}

/** @param {HTMLElement | undefined} field */
function focusField(field) {
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
  if (field instanceof HTMLInputElement) field.select();
}

/** Each is given the element that was clicked, if one was. @type {Record<string, (source: HTMLElement) => unknown>} */
const COMMANDS = {
  done: finishStudent,
  unmarked: goToUnmarked,
  next: () => goToStudent(neighbourInList(1)),
  previous: () => goToStudent(neighbourInList(-1)),
  search: () => focusField(part("#search")),
  names: () => askOrSay("names", !desk.view?.hidesNames).then(() => loadView()),
  down: () => moveLine(1),
  up: () => moveLine(-1),
  "far-down": () => moveLine(10),
  "far-up": () => moveLine(-10),
  "page-down": () => moveLine(25),
  "page-up": () => moveLine(-25),
  last: () => moveLine(Infinity),
  first: () => moveLine(-Infinity),
  "no-line": () => chooseLine(0),
  "next-note": () => moveNote(1),
  "previous-note": () => moveNote(-1),
  "next-file": () => moveFile(1),
  "previous-file": () => moveFile(-1),
  results: () => {
    if (desk.student?.file === "results") return loadView({ file: fileBeforeResults });
    fileBeforeResults = desk.student?.file ?? "";
    return loadView({ file: "results" });
  },
  comment: () => openEditor({ at: chosenLine() }),
  "general-comment": () => openEditor({}),
  "edit-note": () => partsOf("[data-edit]", ownNote() ?? new DocumentFragment()).forEach(editNote),
  "delete-note": () => ownNote() && saveChange({ do: "remove", replaces: [ownNote()?.dataset.entry] }),
  apply: (source) => toggleItem(dataOf(source.closest("li") ?? source, "item")),
  palette: openPalette,
  pick: pickFromPalette,
  "new-item": (source) => openItemForm({ line: source.closest("section")?.dataset.rubricLine }),
  "edit-item": (source) => openItemForm(dataOf(source.closest("li") ?? source, "item")),
  "delete-item": deleteItem,
  points: () => focusField(partsOf("#sections .disputed input")[0] ?? partsOf("#sections .points :is(input, button)")[0]),
  adjust: () => focusField(partsOf("#settle-value, #adjust-value")[0]),
  undo: () => undoStep(desk.view?.undo, "undid"),
  redo: () => undoStep(desk.view?.redo, "redid"),
  overview: drawOverview,
  publish: () => void publishMarks(),
  help: () => showDialog("#help"),
  close: (source) => source.closest("dialog")?.close(),
};

/** @type {Record<string, string>} */
const KEY_COMMANDS = {
  d: "done", n: "unmarked", ArrowRight: "next", ArrowLeft: "previous", p: "previous", "/": "search", h: "names",
  j: "down", ArrowDown: "down", k: "up", ArrowUp: "up", J: "far-down", K: "far-up",
  PageDown: "page-down", PageUp: "page-up", G: "last", End: "last", g: "first", Home: "first", Escape: "no-line",
  ".": "next-note", ",": "previous-note", "]": "next-file", "[": "previous-file", r: "results",
  c: "comment", Enter: "comment", C: "general-comment", e: "edit-note", x: "delete-note", a: "palette",
  m: "points", t: "adjust", u: "undo", U: "redo", o: "overview", P: "publish", "?": "help",
};

/** After these, keys are text. */
const TYPING_COMMANDS = ["search", "comment", "general-comment", "edit-note", "palette", "points", "adjust"];
