// What every part of the marking page uses: its state, the server, and what the browser keeps between visits.

/* exported desk, part, partsOf, make, dataOf, ask, ServerError, shelf, toast, asSentence */

/** @typedef {[string, number]} CodeLine A file's key, and the number of a line in it. */
/** @typedef {Record<string, any>} Change See `Request` in records/marking/request.rs. */

const desk = {
  /** @type {MarkingView | undefined} */
  view: undefined,
  /** @type {StudentPart | undefined} */
  student: undefined,
  /** The chosen line of the file on show, or 0. */
  line: 0,
  /** How many this tab has made. */
  changesMade: 0,
  /** How many actions have not done what was asked. Keys that were pressed ahead of one are dropped. */
  setbacks: 0,
  /** Why the server cannot be reached, or nothing. */
  offline: "",
};

/**
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement}
 */
function part(selector, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const partsOf = (selector, root = document) => [...root.querySelectorAll(selector)].filter((one) => one instanceof HTMLElement);

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(holder: HTMLElement, name: string) => any} */
const dataOf = (holder, name) => JSON.parse(holder.dataset[name] ?? "null");

/** @type {(words: string) => string} */
const asSentence = (words) => words.replace(/`(.*?)`/g, "“$1”").replace(/^./, (first) => first.toUpperCase()).replace(/[^.]$/, "$&.");

class ServerError extends Error {
  /**
   * @param {string} message
   * @param {boolean} isFinal Whether asking again would not help.
   */
  constructor(message, isFinal) {
    super(message);
    this.isFinal = isFinal;
  }
}

/**
 * @param {string} page
 * @param {unknown} body
 * @param {number} seconds How long to wait.
 * @returns {Promise<any>}
 */
async function ask(page, body, seconds = 20) {
  let response, answer;
  try {
    // With no referrer at all, some browsers name no origin either.
    const referrerPolicy = "strict-origin";
    response = await fetch(page, { method: "POST", body: JSON.stringify(body), referrerPolicy, signal: AbortSignal.timeout(1000 * seconds) });
    answer = response.status === 404 ? undefined : await response.json();
  } catch {
    desk.offline = "the server is not answering. Start `playmark mark` again, and open the address that it prints";
    throw new ServerError(desk.offline, false);
  }
  desk.offline = answer === undefined ? "this address has ended. Open the new one that `playmark mark` printed" : "";
  if (!response.ok) throw new ServerError(desk.offline || answer.error, !desk.offline && response.status < 500);
  return answer;
}

/** Outlasts the tab, and is shared by this marker's other tabs. Memory stands in if the browser keeps nothing. */
const shelf = {
  prefix: `playmark ${part("#app").dataset.store} `,
  /** @type {Map<string, string>} */
  spare: new Map(),

  /**
   * @param {string} key
   * @param {unknown} value Undefined removes it.
   */
  put(key, value) {
    this.spare.delete(key);
    try {
      if (value === undefined) localStorage.removeItem(this.prefix + key);
      else localStorage.setItem(this.prefix + key, JSON.stringify(value));
    } catch {
      if (value !== undefined) this.spare.set(key, JSON.stringify(value));
    }
  },

  /**
   * @param {string} start
   * @returns {[string, any][]} Those whose keys start so, in order of key.
   */
  list(start) {
    const all = new Map();
    try {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix + start))) {
        all.set(key.slice(this.prefix.length), localStorage.getItem(key));
      }
    } catch {
      // Only the spare has anything.
    }
    for (const [key, value] of this.spare) if (key.startsWith(start)) all.set(key, value);
    return [...all.keys()].sort().map((key) => [key, JSON.parse(all.get(key))]);
  },
};

let toastTimer = 0;

/**
 * @param {string} words
 * @param {boolean} isError
 */
function toast(words, isError = false) {
  const box = Object.assign(part("#toast"), { textContent: asSentence(words), hidden: false });
  if (isError) desk.setbacks++;
  box.classList.toggle("error", isError);
  // An open dialog covers all else.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), isError ? 10000 : 3500);
}
