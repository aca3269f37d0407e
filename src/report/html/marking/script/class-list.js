// The list of students, and how far the marker has come.

/* global desk, part, make */
/* exported drawClass, neighbourInList, nextUnmarked */

/**
 * @typedef {object} ClassRow
 * @property {string} handle
 * @property {string} name
 * @property {string | null} id
 * @property {[string, string]} stage A class for the style, and words.
 * @property {string | null} points
 * @property {boolean} isMine
 * @property {boolean} isFinished
 */

/** @type {Record<string, (row: ClassRow) => boolean>} */
const CLASS_FILTERS = {
  mine: (row) => row.isMine,
  unmarked: (row) => row.isMine && !row.isFinished,
  flagged: (row) => row.stage[0] === "flagged",
  all: () => true,
};

/** By handle, with what each was drawn from. @type {Map<string, {button: HTMLElement, drawn: string}>} */
const rowButtons = new Map();
const classSearch = /** @type {HTMLInputElement} */ (part("#search"));
const classFilter = /** @type {HTMLSelectElement} */ (part("#filter"));

/** A search looks at everyone. @type {(row: ClassRow) => boolean} */
function isListed(row) {
  const sought = classSearch.value.trim().toLowerCase();
  return sought ? `${row.name} ${row.id ?? ""}`.toLowerCase().includes(sought) : CLASS_FILTERS[classFilter.value](row);
}

/** @type {(row: ClassRow) => HTMLElement} */
function buttonFor(row) {
  const known = rowButtons.get(row.handle) ?? { button: make("button", ""), drawn: "" };
  const drawn = JSON.stringify(row);
  if (known.drawn !== drawn) {
    Object.assign(known.button, { className: row.stage[0], title: row.stage[1], tabIndex: -1 });
    known.button.dataset.student = row.handle;
    known.button.replaceChildren(make("bdi", "", row.name), make("span", "", row.points ?? ""));
    rowButtons.set(row.handle, { button: known.button, drawn });
  }
  return known.button;
}

function drawClass() {
  const rows = desk.view?.rows ?? [];
  const own = rows.filter((row) => row.isMine);
  if (!own.length && classFilter.value === "mine") classFilter.value = "all";
  const list = part("#rows");
  const buttons = rows.filter(isListed).map(buttonFor);
  const drawn = [...list.children];
  if (buttons.length !== drawn.length || buttons.some((button, index) => button !== drawn[index])) list.replaceChildren(...buttons);
  const [before, current] = [list.querySelector("[aria-current]"), rowButtons.get(desk.student?.handle ?? "")?.button];
  if (before !== current) {
    list.querySelectorAll("[aria-current]").forEach((button) => button.removeAttribute("aria-current"));
    current?.setAttribute("aria-current", "true");
    current?.scrollIntoView({ block: "nearest" });
  }
  const counted = own.length ? own : rows;
  const [done, flagged] = [counted.filter((row) => row.isFinished).length, rows.filter(CLASS_FILTERS.flagged).length];
  Object.assign(part("#progress progress"), { max: counted.length || 1, value: done });
  part("#progress span").textContent = `${done} of ${counted.length} marked${flagged ? `, ${flagged} to decide` : ""}`;
}

/**
 * The rows after the student on show, or before them, going round.
 * @type {(step: 1 | -1) => ClassRow[]}
 */
function rowsOnward(step) {
  const rows = step > 0 ? (desk.view?.rows ?? []) : (desk.view?.rows ?? []).toReversed();
  const place = rows.findIndex((row) => row.handle === desk.student?.handle);
  return [...rows.slice(place + 1), ...rows.slice(0, Math.max(place, 0))];
}

/** @type {(step: 1 | -1) => string | undefined} */
const neighbourInList = (step) => rowsOnward(step).find(isListed)?.handle;

/** Once all are marked, it is the next that needs a decision. @type {() => string | undefined} */
function nextUnmarked() {
  const listed = rowsOnward(1).filter(isListed);
  return (listed.find((row) => !row.isFinished) ?? listed.find(CLASS_FILTERS.flagged))?.handle;
}

classSearch.addEventListener("input", drawClass);
classFilter.addEventListener("change", drawClass);
