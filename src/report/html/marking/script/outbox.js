// Saving. A change waits on the shelf until the server has it on disk, and is sent again until then.

/* global desk, part, make, ask, ServerError, shelf, toast, asSentence */
/* exported saveChange, sendWaiting, drawSaving */

/** @typedef {{change: Change, refusal?: string}} Waiting */

const TAB_ID = crypto.randomUUID().replaceAll("-", "").slice(0, 12);
const WAITING = "waiting ";
let saveFailure = "";
let unsavedShown = "";

/** @type {() => [string, Waiting][]} */
const waitingChanges = () => shelf.list(WAITING);

/**
 * @param {Change} wish It is about the student on show, unless it names another.
 * @returns {Promise<boolean>} False if it was refused, so that whatever was typed should stay where it is.
 */
async function saveChange(wish) {
  const id = `${TAB_ID}-${++desk.changesMade}`;
  const key = `${WAITING}${Date.now()} ${String(desk.changesMade).padStart(9)} ${TAB_ID}`;
  shelf.put(key, { change: { student: desk.student?.handle, files: desk.student?.files, ...wish, id } });
  await sendWaiting();
  const refusal = waitingChanges().find(([own]) => own === key)?.[1].refusal;
  if (refusal === undefined) return true;
  shelf.put(key, undefined);
  toast(`not saved: ${refusal}`, true);
  drawSaving();
  return false;
}

/** Sends them in the order that they were made, and stops at the first that must wait. */
async function sendWaiting() {
  for (const [key, { change }] of waitingChanges().filter(([, one]) => one.refusal === undefined)) {
    if (!saveFailure) Object.assign(part("#saving"), { textContent: "Saving…", className: "" });
    try {
      await ask("change", change);
      shelf.put(key, undefined);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      if (!error.isFinal) {
        saveFailure = error.message;
        return drawSaving();
      }
      shelf.put(key, { change, refusal: error.message });
    }
  }
  saveFailure = "";
  drawSaving();
}

/** @type {(change: Change) => string} */
function describeChange(change) {
  const names = { done: "finished", points: "mark", item: "deduction", adjust: "adjustment", decide: "decision" };
  const kind = change.item ? "deduction" : (names[/** @type {keyof names} */ (change.do)] ?? change.do);
  const who = desk.view?.rows?.find((row) => row.handle === change.student)?.name;
  const what = [change.item, change.title, change.points, change.value, change.reason, change.text].filter(Boolean);
  return [who, kind, what.join(", ")].filter(Boolean).join(": ");
}

function drawSaving() {
  const waiting = waitingChanges().filter(([, one]) => saveFailure || one.refusal !== undefined);
  const words = waiting.length ? "Not saved" : desk.offline ? "Not connected" : "Saved";
  Object.assign(part("#saving"), { textContent: words, className: words === "Saved" ? "saved" : "failed" });
  const cause = desk.offline || saveFailure;
  const shown = JSON.stringify([waiting, cause, desk.view?.hidesNames]);
  if (shown === unsavedShown) return;
  unsavedShown = shown;
  const count = waiting.length === 1 ? "1 change is" : `${waiting.length} changes are`;
  const lead = waiting.length ? make("b", "", `${count} not saved. `) : "";
  const promise = waiting.length && cause ? " Nothing is lost: this browser will send its changes as soon as it can." : "";
  const entries = waiting.map(([key, { change, refusal }]) => {
    const discard = make("button", "small", "Discard");
    discard.addEventListener("click", () => {
      shelf.put(key, undefined);
      drawSaving();
    });
    return make("li", "", make("span", "", describeChange(change), refusal ? ` (${refusal})` : ""), discard);
  });
  part("#unsaved").replaceChildren(make("p", "", lead, cause && asSentence(cause), promise), make("ul", "", ...entries));
  part("#unsaved").hidden = !waiting.length && !cause;
}

addEventListener("beforeunload", (event) => {
  if (shelf.spare.size) event.preventDefault();
});
