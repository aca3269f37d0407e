// The keyboard, the mouse, and the page's buttons and fields.

/* global hook, areaOf, isShown */
/* exported describeControls, sendKey, clickControl, clickPoint, setControl */

const MOST_CONTROLS = 200;
const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
/** @type {WeakSet<EventTarget>} */
const hearsClicks = new WeakSet();
/** @type {WeakSet<EventTarget>} */
const hearsKeys = new WeakSet();
/** A control's number is its place here. @type {Element[]} */
const knownControls = [];

hook(EventTarget.prototype, "addEventListener", (add) => function (...args) {
  if (POINTER_EVENTS.includes(args[0])) hearsClicks.add(this ?? window);
  if (/^key/.test(args[0])) hearsKeys.add(this ?? window);
  return add.apply(this, args);
});

/**
 * @param {any} element
 * @returns {string | undefined}
 */
function kindOfControl(element) {
  if (element.matches("select")) return "list";
  if (element.matches("input[type=range]")) return "slider";
  if (element.matches("input[type=checkbox], input[type=radio]")) return "toggle";
  if (element.matches("button, a[href], [role=button], input:is([type=button], [type=submit], [type=image])")) return "button";
  if (element.matches("input, textarea")) return "field";
  if (element.matches("html, body, canvas") || element.querySelector("canvas, button, input")) return undefined;
  const points = (/** @type {Element} */ thing) => getComputedStyle(thing).cursor === "pointer";
  const listens = hearsClicks.has(element) || element.onclick || element.onmousedown;
  return listens || (points(element) && !points(element.parentElement)) ? "button" : undefined;
}

/**
 * @param {Element} control
 * @returns {string}
 */
function wordsBefore(control) {
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  walker.currentNode = control;
  for (let node; (node = walker.previousNode()); ) {
    const parent = node.parentElement;
    const isProse = parent && !parent.closest("button, select") && isShown(parent);
    if (isProse && /\p{L}/u.test(node.nodeValue ?? "")) return node.nodeValue ?? "";
  }
  return "";
}

/** @returns {object[]} */
function describeControls() {
  const tidy = (/** @type {unknown[]} */ ...words) => words.join(" ").replace(/\s+/g, " ").trim().slice(0, 200);
  const controls = [];
  for (const element of /** @type {NodeListOf<any>} */ (document.querySelectorAll("body *"))) {
    const kind = isShown(element) && kindOfControl(element);
    if (!kind || areaOf(element).width === 0) continue;
    if (!knownControls.includes(element)) knownControls.push(element);
    const attribute = (/** @type {string} */ name) => element.getAttribute(name) ?? "";
    const own = kind === "button" ? tidy(element.innerText || element.value) : "";
    const picture = element.querySelector("img")?.alt;
    const others = [element.labels?.[0]?.innerText, ...["aria-label", "title", "alt", "placeholder"].map(attribute), picture];
    const bounds = kind === "slider" ? [element.min || "0", element.max || "100"] : [element.min, element.max];
    controls.push({
      id: knownControls.indexOf(element),
      kind,
      label: own || tidy(others.find(Boolean)),
      context: tidy(wordsBefore(element)),
      names: tidy(...["id", "name", "class", "onclick"].map(attribute)),
      area: areaOf(element),
      value: tidy(kind === "toggle" ? element.checked : element.value),
      options: kind === "list" ? [...element.options].map(({ value }) => value) : bounds.every(Boolean) ? bounds : [],
    });
    if (controls.length === MOST_CONTROLS) break;
  }
  return controls;
}

/** @returns {EventTarget} What a player would click on first, if the page needs that before it hears keys. */
function keyboardTarget() {
  const listens = (/** @type {any} */ element) =>
    hearsKeys.has(element) || element.onkeydown || element.onkeyup || element.onkeypress;
  const focusable = [...document.querySelectorAll("canvas, [tabindex]")];
  return focusable.findLast((element) => listens(element) && isShown(element)) ?? document.body ?? document;
}

/** @param {{key: string, code: string, keyCode: number, shiftKey: boolean, isDown: boolean}} stroke */
function sendKey({ isDown, ...key }) {
  const target = keyboardTarget();
  const send = (/** @type {string} */ type, /** @type {number} */ keyCode, /** @type {number} */ charCode) => {
    const location = key.code.startsWith("Numpad") ? 3 : 0;
    const more = { keyCode, charCode, which: keyCode, location, bubbles: true, cancelable: true, composed: true, view: window };
    return target.dispatchEvent(new KeyboardEvent(type, { ...key, ...more }));
  };
  const goesOn = send(isDown ? "keydown" : "keyup", key.keyCode, 0);
  const typed = key.key === "Enter" ? "\r" : key.key;
  if (isDown && goesOn && typed.length === 1) send("keypress", typed.charCodeAt(0), typed.charCodeAt(0));
}

/**
 * @param {Element} element
 * @param {number} clientX
 * @param {number} clientY
 */
function clickOn(element, clientX, clientY) {
  if (element.matches(":disabled")) return;
  for (const type of POINTER_EVENTS) {
    const buttons = type.endsWith("down") ? 1 : 0;
    const details = { clientX, clientY, buttons, detail: 1, bubbles: true, cancelable: true, composed: true, view: window };
    const Kind = type.startsWith("mouse") ? MouseEvent : PointerEvent;
    element.dispatchEvent(new Kind(type, { ...details, pointerId: 1, pointerType: "mouse", isPrimary: true }));
  }
}

/** @param {number} id */
function clickControl(id) {
  const control = knownControls[id];
  if (!control?.isConnected) return;
  const { x, y, width, height } = control.getBoundingClientRect();
  clickOn(control, x + width / 2, y + height / 2);
}

/** @param {{x: number, y: number}} point */
function clickPoint({ x, y }) {
  const root = document.scrollingElement ?? document.documentElement;
  root.scrollTo({ left: x - 640, top: y - 512, behavior: "instant" });
  const [clientX, clientY] = [x - root.scrollLeft, y - root.scrollTop];
  const element = document.elementFromPoint(clientX, clientY);
  if (element) clickOn(element, clientX, clientY);
  root.scrollTo({ left: 0, top: 0, behavior: "instant" });
}

/** @param {{id: number, value: string}} change */
function setControl({ id, value }) {
  const control = /** @type {HTMLInputElement | undefined} */ (knownControls[id]);
  if (!control?.isConnected || control.disabled || control.readOnly) return;
  control.value = value;
  for (const type of ["input", "change", "blur"]) control.dispatchEvent(new Event(type, { bubbles: type !== "blur" }));
}
