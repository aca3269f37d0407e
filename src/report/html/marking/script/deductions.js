// The shared deductions: applying one, finding one by name, and making or changing one.

/* global part, partsOf, make, dataOf, toast, saveChange, loadView, chosenLine */
/* exported toggleItem, openPalette, movePalette, pickFromPalette, openItemForm, saveItemForm, deleteItem */

/**
 * @typedef {object} RubricItem
 * @property {string} line
 * @property {string} name
 * @property {string} title
 * @property {string} points
 * @property {string} description
 * @property {string[]} replaces
 * @property {{id: string, at: CodeLine | null}[]} uses Where this marker has applied it to this student.
 * @property {number} users
 * @property {boolean} isInSuite
 */

const paletteDialog = /** @type {HTMLDialogElement} */ (part("#palette"));
const paletteSearch = /** @type {HTMLInputElement} */ (part("#palette-search"));
const itemDialog = /** @type {HTMLDialogElement} */ (part("#item-dialog"));
const itemForm = /** @type {HTMLFormElement} */ (part("#item-form"));
/** The one that the form is changing. @type {Partial<RubricItem>} */
let itemInForm = {};

const manualLines = () => partsOf("[data-manual]").map((section) => section.dataset.rubricLine ?? "");

/**
 * With a line chosen, it goes on or comes off that line. With none, it goes on or comes off altogether.
 * @param {RubricItem} item
 */
async function toggleItem(item) {
  const at = chosenLine();
  const here = item.uses.filter((use) => !at || String(use.at) === String(at));
  if (here.length) await saveChange({ do: "remove", replaces: here.map((use) => use.id) });
  else await saveChange({ do: "comment", line: item.line, item: item.name, at });
}

function openPalette() {
  if (!manualLines().length) return toast("deductions need a line under `manual` in suite.yaml", true);
  paletteSearch.value = "";
  drawPalette();
  paletteDialog.showModal();
}

function drawPalette() {
  const typed = paletteSearch.value.trim();
  const words = typed.toLowerCase().split(/\s+/);
  /** @type {RubricItem[]} */
  const items = partsOf("#sections [data-item]").map((holder) => dataOf(holder, "item"));
  const found = items.filter((item) => words.every((word) => `${item.title} ${item.description} ${item.line}`.toLowerCase().includes(word)));
  const choices = found.map((item) => {
    const choice = make("button", "", make("span", "", item.title), make("span", "price", `${item.line} −${item.points}`));
    choice.dataset.item = JSON.stringify(item);
    return choice;
  });
  choices.push(make("button", "", typed ? `Make the deduction “${typed}”` : "Make a new deduction"));
  for (const choice of choices) choice.dataset.command = "pick";
  choices[0].classList.add("chosen");
  part("#palette-list").replaceChildren(...choices);
}

/** @param {number} step */
function movePalette(step) {
  const choices = partsOf("#palette-list button");
  const next = choices.at((choices.findIndex((choice) => choice.matches(".chosen")) + step) % choices.length);
  for (const choice of choices) choice.classList.toggle("chosen", choice === next);
  next?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} choice */
async function pickFromPalette(choice) {
  paletteDialog.close();
  const item = dataOf(choice, "item");
  if (item) await toggleItem(item);
  else openItemForm({ title: paletteSearch.value.trim() });
}

/** @param {Partial<RubricItem>} item It is a new one if it has no `name`. */
function openItemForm(item) {
  itemInForm = item;
  const lines = /** @type {HTMLSelectElement} */ (part("[name=line]", itemForm));
  const latest = lines.value;
  lines.replaceChildren(...manualLines().map((line) => new Option(line, line, false, line === (item.line ?? latest))));
  lines.disabled = item.name !== undefined;
  for (const name of /** @type {const} */ (["title", "points", "description"])) {
    Object.assign(part(`[name=${name}]`, itemForm), { value: item[name] ?? "" });
  }
  const students = item.users === 1 ? "1 student" : `${item.users} students`;
  part("#item-users").textContent = item.name
    ? `A change applies to everyone who has this deduction, which is ${students} now.`
    : "It is applied to this student, and every marker can then use it.";
  part("#item-delete").hidden = !item.name || Boolean(item.isInSuite || item.users);
  itemDialog.showModal();
  const first = /** @type {HTMLInputElement} */ (part(item.title ? "[name=points]" : "[name=title]", itemForm));
  first.focus();
  first.select();
}

async function saveItemForm() {
  const { line, name, replaces } = itemInForm;
  const change = { do: "item", line, name, replaces, at: chosenLine(), ...Object.fromEntries(new FormData(itemForm)) };
  // Keys that come next are commands, so it closes before the answer.
  itemDialog.close();
  if (await saveChange(change)) return;
  // If someone else had changed it, the marker has now been told, and may save over that.
  await loadView();
  const now = partsOf("#sections [data-item]").map((holder) => dataOf(holder, "item"));
  itemInForm.replaces = now.find((item) => item.line === line && item.name === name)?.replaces;
  itemDialog.showModal();
  itemDialog.append(part("#toast"));
}

async function deleteItem() {
  itemDialog.close();
  await saveChange({ do: "remove", replaces: itemInForm.replaces });
}

paletteSearch.addEventListener("input", drawPalette);
