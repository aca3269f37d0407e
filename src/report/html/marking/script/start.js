// Hearing keys and clicks, and keeping up with the server.

/* global desk, part, partsOf, dataOf, shelf, toast, saveChange, sendWaiting, loadView, chooseLine, chosenLine */
/* global closeEditor, saveEditor, keepField, forgetFields, toggleItem, movePalette, saveItemForm */
/* global COMMANDS, KEY_COMMANDS, TYPING_COMMANDS, goToLine, editNote, drawOverview */

// Otherwise the browser asks for an icon, at an address without the secret.
document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: "data:," }));

const POLL_MS = 1000;
let actionsDone = Promise.resolve();
let actionsWaiting = 0;
/** What was typed for a field that a waiting command has yet to open. @type {string | undefined} */
let typedAhead;

/**
 * Actions run one at a time, each on the page as the one before left it. So quick keys never reach the wrong student.
 * @param {() => unknown} action
 */
function inOrder(action) {
  actionsWaiting++;
  document.body.ariaBusy = "true";
  const run = async () => {
    const [made, before] = [desk.changesMade, desk.view];
    await action();
    if (desk.changesMade !== made && desk.view === before) await loadView();
  };
  actionsDone = actionsDone.then(run).catch(reportError).then(() => {
    document.body.ariaBusy = String(--actionsWaiting > 0);
  });
}

/**
 * For a key or click that counted on the actions before it, as `1` counts on `d` to reach the next student.
 * @param {() => unknown} action
 */
function unlessSetBack(action) {
  const setbacks = desk.setbacks;
  inOrder(() => desk.setbacks === setbacks && action());
}

/** @param {string} name */
function runCommand(name) {
  if (!TYPING_COMMANDS.includes(name)) return unlessSetBack(() => COMMANDS[name](document.body));
  typedAhead = "";
  inOrder(() => {
    const text = typedAhead;
    typedAhead = undefined;
    COMMANDS[name](document.body);
    const field = document.activeElement;
    if (text && (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
      field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
}

const leaveField = () => part("#reading").focus({ preventScroll: true });

/** @type {(event: KeyboardEvent, field: HTMLElement) => boolean} Whether it used the key. */
function keyInField({ key, shiftKey }, field) {
  const form = field.closest("form");
  if (field.id === "palette-search" && ["ArrowDown", "ArrowUp"].includes(key)) movePalette(key === "ArrowUp" ? -1 : 1);
  else if (field.id === "palette-search" && key === "Enter") part("#palette-list .chosen").click();
  else if (field.id === "search" && key === "Enter") partsOf("#rows button")[0]?.click();
  else if (key === "Enter" && !shiftKey && form) form.requestSubmit();
  else if (key === "Escape" && !field.closest("dialog")) {
    if (form?.matches(".editor") && !new FormData(form).get("text")) closeEditor(form);
    if (form?.matches(".points")) resetForm(form);
    leaveField();
  } else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || !(target instanceof HTMLElement)) return;
  // Some keyboards need Alt or AltGr for `[` and `]`.
  const hasModifier = (event.metaKey || event.ctrlKey || event.altKey) && !(event.altKey && "[]".includes(key));
  if (target.matches("input, textarea, select")) {
    if (!keyInField(event, target)) return;
  } else if (document.querySelector("dialog[open]")) return;
  else if (hasModifier) {
    if (key.toLowerCase() !== "z") return;
    runCommand(event.shiftKey ? "redo" : "undo");
  } else if (typedAhead !== undefined) typedAhead += key.length === 1 ? key : "";
  else if (event.defaultPrevented || (key === "Enter" && target.matches("button, summary, a"))) return;
  else if (/^[1-9]$/.test(key) && !event.repeat) {
    unlessSetBack(() => Promise.all(partsOf(`#sections [data-key="${key}"]`).map((item) => toggleItem(dataOf(item, "item")))));
  } else if (!Object.hasOwn(KEY_COMMANDS, key) || (event.repeat && (key === "d" || actionsWaiting))) return;
  else runCommand(KEY_COMMANDS[key]);
  event.preventDefault();
});

/** What a button does, by the name of its `data-` attribute. @type {Record<string, (button: HTMLElement) => unknown>} */
const BUTTON_ACTIONS = {
  command: (button) => COMMANDS[button.dataset.command ?? ""](button),
  change: (button) => saveFrom(button, dataOf(button, "change")),
  file: (button) => loadView({ file: button.dataset.file }),
  go: (button) => goToLine(dataOf(button, "go")),
  edit: editNote,
  move: (button) => (desk.line ? saveChange({ do: "comment", ...dataOf(button, "move"), at: chosenLine() }) : toast("choose a line first")),
  student: (button) => {
    button.closest("dialog")?.close();
    // A search has done its work, and `n` should not stop at its end.
    Object.assign(part("#search"), { value: "" });
    leaveField();
    return loadView({ student: button.dataset.student });
  },
};

/** @type {(source: HTMLElement, change: Change) => Promise<boolean>} */
async function saveFrom(source, change) {
  const isSaved = await saveChange(change);
  if (isSaved && source.closest("#overview")) await drawOverview();
  return isSaved;
}

addEventListener("click", ({ target, detail, offsetX }) => {
  if (!(target instanceof HTMLElement)) return;
  const [button, line] = [target.closest("button"), target.closest("#code .line")];
  if (line instanceof HTMLElement && getSelection()?.isCollapsed) {
    const number = Number(line.dataset.line);
    // A click on a line's number comments on it.
    const isOnNumber = target === line && offsetX < parseFloat(getComputedStyle(line).paddingLeft);
    chooseLine(number === desk.line && !isOnNumber ? 0 : number, false);
    if (isOnNumber) runCommand("comment");
  }
  const name = button && Object.keys(BUTTON_ACTIONS).find((name) => name in button.dataset);
  if (!button || !name) return;
  if (detail && !button.closest("dialog")) leaveField();
  const student = desk.student?.handle;
  // A button that was drawn for one student must not act on the next.
  unlessSetBack(() => (student === desk.student?.handle || name === "student") && BUTTON_ACTIONS[name](button));
});

/** @param {HTMLFormElement} form */
function resetForm(form) {
  forgetFields(form);
  form.reset();
  partsOf(".unsent", form).forEach((field) => field.classList.remove("unsent"));
}

/** @param {HTMLFormElement} form */
function submitForm(form) {
  if (form.id === "item-form") return inOrder(saveItemForm);
  const isEdited = !form.matches(".points") || form.querySelector(".unsent");
  const change = { student: desk.student?.handle, files: desk.student?.files, ...dataOf(form, "change"), ...Object.fromEntries(new FormData(form)) };
  partsOf(".unsent", form).forEach((field) => field.classList.remove("unsent"));
  if (form.contains(document.activeElement) && !form.closest("dialog")) leaveField();
  if (form.matches(".editor")) return inOrder(() => saveEditor(form));
  if (!isEdited) return;
  inOrder(async () => {
    if ((await saveFrom(form, change)) || form.matches(".points")) resetForm(form);
    else partsOf("input", form)[0]?.focus();
  });
}

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement) submitForm(event.target);
});

addEventListener("input", ({ target }) => {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
  if (!isField || !target.matches("#sections form[data-change] [id]")) return;
  target.classList.add("unsent");
  keepField(target);
});

// A mark that is typed and left is saved.
addEventListener("focusout", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".points .unsent") && document.hasFocus()) target.form?.requestSubmit();
});

part("#filter").addEventListener("change", leaveField);

async function keepUp() {
  if (!actionsWaiting && shelf.list("waiting ").some(([, one]) => one.refusal === undefined)) inOrder(sendWaiting);
  else if (!actionsWaiting && !document.hidden) await loadView({ poll: true });
  setTimeout(keepUp, POLL_MS);
}

document.addEventListener("visibilitychange", () => document.hidden || inOrder(loadView));
addEventListener("hashchange", () => inOrder(() => loadView({ student: location.hash.slice(1) })));

// When the server has been started again, a tab that is opened at its new address takes the old tabs there.
const otherTabs = new BroadcastChannel(shelf.prefix);
otherTabs.addEventListener("message", ({ data }) => {
  if (data !== location.pathname) location.replace(location.origin + data + location.hash);
});

inOrder(async () => {
  await sendWaiting();
  if (await loadView()) otherTabs.postMessage(location.pathname);
  leaveField();
  setTimeout(keepUp, POLL_MS);
});
