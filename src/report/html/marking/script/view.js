// Fetching what the page shows, and putting it in place. Its markup is the server's, with everyone's text escaped.

/* global desk, part, partsOf, ask, ServerError, asSentence, drawSaving, drawClass, drawEditors, restoreFields, enliven */
/* exported loadView, chooseLine, chosenLine */

/** @typedef {{entry: string, words: string, student: string | null}} UndoStep */
/**
 * @typedef {object} StudentPart See view.rs, for this and the next.
 * @property {string} handle
 * @property {string} files
 * @property {string} file
 * @property {string} heading
 * @property {string} tabs
 * @property {string} codeStamp
 * @property {string | null} code
 * @property {[number, string][]} notes
 * @property {string[]} sections
 * @property {string} total
 */
/**
 * @typedef {object} MarkingView
 * @property {string} revision
 * @property {ClassRow[] | null} rows
 * @property {string | null} problem
 * @property {boolean} hidesNames
 * @property {boolean} isPublished
 * @property {UndoStep | null} undo
 * @property {UndoStep | null} redo
 * @property {StudentPart | null} student
 */

/** The markup that each element was last given. @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();
/** Where the marker was in each file that they have left. @type {Map<string, {line: number, scroll: number}>} */
const placesLeft = new Map();
let latestLoad = 0;
/** Replacing a button between its press and its release would lose the click. */
let pointerReleased = Promise.resolve();

addEventListener("pointerdown", () => {
  pointerReleased = new Promise((resolve) => {
    for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 1000);
  });
});

/**
 * @param {{student?: string, file?: string, poll?: boolean}} wanted By default, what is on show.
 * @returns {Promise<boolean>} Whether the server answered.
 */
async function loadView(wanted = {}) {
  const ticket = ++latestLoad;
  const student = wanted.student ?? desk.student?.handle ?? location.hash.slice(1);
  const file = student === desk.student?.handle ? desk.student.file : "";
  try {
    /** @type {MarkingView | null} */
    const view = await ask("view", { file, ...wanted, student, revision: desk.view?.revision, code: desk.student?.codeStamp });
    await pointerReleased;
    if (ticket !== latestLoad) return false;
    if (view) drawView(view);
    else if (desk.student) drawSections(desk.student, false);
    return true;
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    return false;
  } finally {
    drawSaving();
  }
}

/** @param {MarkingView} view */
function drawView(view) {
  desk.view = { ...view, rows: view.rows ?? desk.view?.rows ?? [] };
  Object.assign(part("#problem"), { hidden: !view.problem, textContent: view.problem && `${asSentence("nothing can be published until this is mended")} ${view.problem}` });
  part("#names").textContent = view.hidesNames ? "Show names" : "Hide names";
  part("#publish").classList.toggle("due", !view.isPublished);
  part("#publish").title = view.isPublished ? "The reports are up to date" : "The reports do not have the latest marks";
  Object.assign(part("#undo"), { disabled: !view.undo, title: view.undo ? `Undo ${view.undo.words}` : "" });
  if (view.student) drawStudent(view.student);
  drawClass();
}

/** @type {(holder: HTMLElement, markup: string) => void} */
function fillWith(holder, markup) {
  if (drawnFrom.get(holder) === markup) return;
  const focused = holder.contains(document.activeElement) ? document.activeElement?.id : "";
  holder.innerHTML = markup;
  drawnFrom.set(holder, markup);
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {StudentPart} student */
function drawStudent(student) {
  const [before, reading] = [desk.student, part("#reading")];
  if (before) placesLeft.set(before.handle + before.file, { line: desk.line, scroll: reading.scrollTop });
  desk.student = student;
  const isNew = before?.handle !== student.handle;
  if (isNew) history.replaceState(null, "", `#${student.handle}`);
  fillWith(part("#heading"), student.heading);
  fillWith(part("#tabs"), student.tabs);
  fillWith(part("#total"), student.total);
  drawSections(student, isNew);
  if (student.code !== null) {
    part("#code").innerHTML = student.code;
    // @ts-expect-error: player.js, which the other pages share, declares it.
    enliven(part("#code"));
  }
  if (student.code !== null || String(before?.notes) !== String(student.notes)) drawNotes(student.notes);
  drawEditors();
  if (student.code === null) return;
  const left = placesLeft.get(student.handle + student.file);
  chooseLine(left?.line ?? 0, false);
  reading.scrollTop = left?.scroll ?? 0;
  part("#tabs [aria-current=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * A section that is being typed in is left until the marker has finished there.
 * @type {(student: StudentPart, isNew: boolean) => void}
 */
function drawSections(student, isNew) {
  const holder = part("#sections");
  if (isNew || holder.children.length !== student.sections.length) {
    holder.replaceChildren(...student.sections.map(() => document.createElement("div")));
    holder.scrollTop = 0;
  }
  const typing = document.activeElement?.closest("form");
  for (const [index, slot] of partsOf(":scope > div", holder).entries()) {
    if ((typing && slot.contains(typing)) || drawnFrom.get(slot) === student.sections[index]) continue;
    fillWith(slot, student.sections[index]);
    restoreFields(slot);
    if (!isNew) drawEditors();
  }
}

/** @param {[number, string][]} notes */
function drawNotes(notes) {
  for (const old of partsOf("#code .listing .note")) old.remove();
  part("#general-notes").replaceChildren();
  for (const [line, markup] of notes.toReversed()) {
    const above = document.querySelector(`#code [data-line="${line}"]`);
    if (above) above.insertAdjacentHTML("afterend", markup);
    else part("#general-notes").insertAdjacentHTML("afterbegin", markup);
  }
}

/**
 * @param {number} number 0 chooses none.
 * @param {boolean} scrolls
 */
function chooseLine(number, scrolls = true) {
  document.querySelector("#code .chosen")?.classList.remove("chosen");
  const line = document.querySelector(`#code [data-line="${number}"]`);
  desk.line = line ? number : 0;
  line?.classList.add("chosen");
  if (scrolls) line?.scrollIntoView({ block: "nearest" });
}

/** @type {() => CodeLine | undefined} */
const chosenLine = () => (desk.student && desk.line ? [desk.student.file, desk.line] : undefined);
