// What the other files share: changing the browser's own functions, and keeping a record of events.
// All the files run as one function, before any script of the page.

/* exported hook, hookSetter, hush, announce, record, takeEvents, recordError, guarded */

/**
 * @typedef {(this: any, ...args: any[]) => any} Method
 * @typedef {{kind: string, message?: string, address?: string, site?: {file: string, line: number}}} PageEvent
 */

/**
 * Replaces a method, if this browser has it.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Method) => Method} wrap
 */
function hook(owner, name, wrap) {
  if (typeof owner?.[name] === "function") owner[name] = wrap(owner[name]);
}

/**
 * Calls `before` each time that a property is about to be set.
 * @param {object} prototype
 * @param {string} name
 * @param {(target: any, value: any) => void} before
 */
function hookSetter(prototype, name, before) {
  const original = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    ...original,
    set(value) {
      before(this, value);
      original?.set?.call(this, value);
    },
  });
}

/** @param {Event} event */
function stopIfReal(event) {
  if (event.isTrusted) event.stopImmediatePropagation();
}

/**
 * Keeps the browser's own events of these types from the page, since they come in real time.
 * @param {EventTarget} target
 * @param {string[]} types
 */
function hush(target, types) {
  for (const type of types) target.addEventListener(type, stopIfReal, true);
}

/**
 * @param {EventTarget} target
 * @param {string[]} types
 */
function announce(target, types) {
  for (const type of types) target.dispatchEvent(new Event(type));
}

const MOST_EVENTS = 200;
const MOST_LOGGED = 20;
/** @type {Map<string, PageEvent>} */
const pageEvents = new Map();
/** @type {unknown[][]} */
const loggedLines = [];

/** @param {PageEvent} event */
function record(event) {
  const message = event.message?.slice(0, 500);
  const key = event.kind === "error" ? `${message} ${event.site?.line}` : `${pageEvents.size}`;
  if (pageEvents.size < MOST_EVENTS) pageEvents.set(key, { ...event, message });
}

/** @returns {PageEvent[]} */
function takeEvents() {
  const wordOf = (/** @type {unknown} */ value) => (Object(value) === value ? "[object]" : String(value));
  for (const line of loggedLines.splice(0)) record({ kind: "logged", message: line.map(wordOf).join(" ") });
  const events = [...pageEvents.values()];
  pageEvents.clear();
  return events;
}

/**
 * The line is the innermost one in the page's own files, and not one of a library on another site.
 * @param {unknown} error
 * @param {ErrorEvent} [event]
 */
function recordError(error, event) {
  const stack = error instanceof Error ? String(error.stack).split("\n").slice(1) : [];
  const places = [...stack, `${event?.filename}:${event?.lineno}:0`];
  const own = places.map((place) => place.split(`${location.origin}/`)[1]?.match(/^(.+?)(\?.*)?:(\d+):\d+\)?$/));
  const found = own.find(Boolean);
  const words = event?.message.replace(/^Uncaught /, "") ?? "a value that is no error was thrown";
  const message = error instanceof Error || typeof error === "string" ? String(error) : words;
  record({ kind: "error", message, site: found ? { file: found[1], line: Number(found[3]) } : undefined });
}

const reportUncaught = window.reportError.bind(window);

/**
 * Calls a function of the page's. An error that it throws is uncaught, as it would be in a real timer.
 * @param {() => void} call
 */
function guarded(call) {
  try {
    call();
  } catch (error) {
    reportUncaught(error);
  }
}

window.addEventListener("error", (event) => event instanceof ErrorEvent && recordError(event.error, event));
window.addEventListener("unhandledrejection", (event) => recordError(event.reason));

// The real console would hold on to all that a page logs, which may be its whole board in every frame.
for (const name of Object.keys(console)) hook(console, name, () => () => {});
for (const name of ["log", "info", "warn", "error"]) {
  hook(console, name, () => (...values) => {
    if (loggedLines.push(values) > MOST_LOGGED) loggedLines.shift();
  });
}
