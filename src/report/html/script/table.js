// Sorting, searching and narrowing the table of students.

/** @typedef {{element: HTMLTableRowElement, link: HTMLAnchorElement, words: string, index: number}} Row */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/** @type {HTMLTableElement} */
const table = byId("table");
/** @type {HTMLInputElement} */
const search = byId("search");
const PAGE = Number(table.dataset.page);

/** Letters that are not a plain letter with an accent on it. @type {Record<string, string>} */
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", þ: "th", æ: "ae", œ: "oe" };

/** Capitals, accents and apostrophes make no difference to a search. @type {(text: string) => string} */
const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’‘ʻʼ`]/gu, "")
  .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);

/** Every row, in the order last sorted. @type {Row[]} */
const everyone = [...table.tBodies[0].rows].map((element, index) => {
  const link = element.getElementsByTagName("a")[0];
  return { element, link, index, words: fold(element.dataset.words ?? "") };
});
/** The rows that match, whether or not they fit on the page. */
let listed = everyone;
/** `rows` gives each chosen row the failure to open in it. @type {{rows: Map<number, number>, label: string} | undefined} */
let picked;
let limit = PAGE;

function list() {
  const wanted = fold(search.value).split(/\s+/).filter(Boolean);
  listed = everyone.filter((row) =>
    (picked?.rows.has(row.index) ?? true) && wanted.every((word) => row.words.includes(word)));
  const shown = listed.slice(0, limit).map((row) => Object.assign(row.element, { hidden: false }));
  table.tBodies[0].replaceChildren(...shown);
  const isNarrowed = !!picked || wanted.length > 0;
  const all = `${everyone.length} ${everyone.length === 1 ? "student" : "students"}`;
  byId("count").textContent = (isNarrowed ? `${listed.length} of ${all}` : all) + (picked ? ` with ${picked.label}` : "");
  byId("clear").hidden = !isNarrowed;
  byId("more").hidden = listed.length <= limit;
  byId("more").textContent = `Show the other ${listed.length - shown.length}`;
}

function listFromTop() {
  limit = PAGE;
  list();
  table.parentElement?.scroll({ top: 0 });
}

/**
 * Sorts upwards, or the other way if it is already so. A row with no figure is always last.
 * @param {HTMLTableCellElement} heading
 */
function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.rows[0].cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const isText = heading.cellIndex === 0 || !!everyone[0]?.element.cells[heading.cellIndex].matches(".name");
  const texts = new Map(everyone.map((row) => {
    const cell = heading.cellIndex === 0 ? row.link : row.element.cells[heading.cellIndex];
    return [row, cell.textContent ?? ""];
  }));
  /** @type {(one: string, other: string) => number} */
  const order = (one, other) => {
    if (isText) return Number(!one) - Number(!other) || sign * compare(one, other);
    const [left, right] = [parseFloat(one), parseFloat(other)];
    return Number(isNaN(left)) - Number(isNaN(right)) || sign * (left - right);
  };
  everyone.sort((one, other) => order(texts.get(one) ?? "", texts.get(other) ?? "") || one.index - other.index);
  listFromTop();
}

/**
 * Moves the keyboard to a row, and lengthens the page if it must.
 * @param {number} position In `listed`.
 */
function focusRow(position) {
  if (position >= limit && position < listed.length) {
    limit = position + PAGE;
    list();
  }
  (listed[position]?.link ?? (position < 0 ? search : undefined))?.focus();
}

/** @param {typeof picked} cluster */
function narrowTo(cluster) {
  [picked, search.value] = [cluster, ""];
  listFromTop();
  search.focus({ preventScroll: true });
}

for (const heading of table.rows[0].cells) heading.addEventListener("click", () => sortBy(heading));
for (const button of document.querySelectorAll(".pick")) {
  button.addEventListener("click", () => {
    const failures = button.parentElement?.dataset.failures?.split(" ") ?? [];
    const rows = new Map(button.getAttribute("data-rows")?.split(" ").map((row, at) => [Number(row), Number(failures[at] ?? 0)]));
    narrowTo({ rows, label: button.getAttribute("data-label") ?? "" });
    listed[0].link.focus({ preventScroll: true });
    byId("students").scrollIntoView();
  });
}
search.addEventListener("input", listFromTop);
byId("clear").addEventListener("click", () => narrowTo(undefined));
byId("more").addEventListener("click", () => {
  const first = limit;
  limit = Infinity;
  list();
  focusRow(first);
});
// Paper has no button for the rest of the class.
addEventListener("beforeprint", () => {
  const onScreen = limit;
  limit = Infinity;
  list();
  addEventListener("afterprint", () => {
    limit = onScreen;
    list();
  }, { once: true });
});
byId("students").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  const position = listed.findIndex((row) => row.link === event.target);
  if (position < 0 && event.target !== search) return;
  if (event.key === "ArrowDown") focusRow(position + 1);
  else if (event.key === "ArrowUp") focusRow(position - 1);
  else if (event.key === "Enter" && position < 0) listed[0]?.link.click();
  else if (event.key === "Escape") narrowTo(undefined);
  else return;
  event.preventDefault();
});
list();
