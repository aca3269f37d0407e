// What can be seen: the canvases, their pixels, and text. Places are CSS pixels from the top left of the page.

/* global glQueues, textsOn, hides */
/* exported areaOf, isShown, describeCanvases, readPixels, readTexts, forgetPixels */

const MOST_TEXTS = 2000;
const easel = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);
/** What the easel holds, until the page next runs. @type {Area | undefined} */
let paintedArea;

/**
 * @param {Area} area
 * @returns {Area}
 */
function rounded({ x, y, width, height }) {
  const whole = (/** @type {number} */ value) => Math.round(Math.max(-1e6, Math.min(value, 1e6))) || 0;
  return { x: whole(x), y: whole(y), width: whole(Math.max(width, 0)), height: whole(Math.max(height, 0)) };
}

/**
 * @param {Element | Range} thing
 * @returns {Area}
 */
function areaOf(thing) {
  const { x, y, width, height } = thing.getBoundingClientRect();
  return rounded({ x: x + (window.visualViewport?.pageLeft ?? 0), y: y + (window.visualViewport?.pageTop ?? 0), width, height });
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isShown(element) {
  return element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
}

/**
 * @param {Element} element
 * @returns {Element[]} It and all that it lies in, the outermost first.
 */
function lineageOf(element) {
  return [...(element.parentElement ? lineageOf(element.parentElement) : []), element];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Area} Inside its border and padding.
 */
function surfaceOf(canvas) {
  const [area, style] = [areaOf(canvas), getComputedStyle(canvas)];
  const scale = area.width / canvas.offsetWidth;
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((side) => {
    const widths = [`border-${side}-width`, `padding-${side}`].map((name) => parseFloat(style.getPropertyValue(name)));
    return (widths[0] + widths[1]) * scale;
  });
  return rounded({ x: area.x + left, y: area.y + top, width: area.width - left - right, height: area.height - top - bottom });
}

/** @returns {{canvas: HTMLCanvasElement, area: Area}[]} From back to front. */
function shownCanvases() {
  const layerOf = (/** @type {Element} */ canvas) => {
    const placed = lineageOf(canvas).map((element) => getComputedStyle(element)).filter((style) => style.position !== "static");
    return Number(placed.findLast((style) => style.zIndex !== "auto")?.zIndex ?? 0) + (placed.length > 0 ? 0.5 : 0);
  };
  return [...document.querySelectorAll("canvas")]
    .filter((canvas) => isShown(canvas) && canvas.width > 0 && canvas.height > 0)
    .map((canvas) => ({ canvas, area: surfaceOf(canvas), layer: layerOf(canvas) }))
    .filter(({ area }) => area.width > 0 && area.height > 0)
    .sort((one, other) => one.layer - other.layer);
}

/** @returns {object[]} */
function describeCanvases() {
  return shownCanvases().map(({ canvas, area }) => ({ name: canvas.id, area, is_webgl: glQueues.has(canvas) }));
}

function forgetPixels() {
  paintedArea = undefined;
}

/** @param {Area} area */
function paintEasel(area) {
  if (easel.canvas.width < area.width) easel.canvas.width = area.width;
  if (easel.canvas.height < area.height) easel.canvas.height = area.height;
  easel.setTransform(1, 0, 0, 1, -area.x, -area.y);
  easel.imageSmoothingEnabled = false;
  const fill = (/** @type {string} */ colour, /** @type {Area} */ { x, y, width, height }) => {
    easel.fillStyle = colour;
    easel.fillRect(x, y, width, height);
  };
  fill("white", area);
  const behind = new Set();
  for (const { canvas, area: { x, y, width, height } } of shownCanvases()) {
    if (x >= area.x + area.width || y >= area.y + area.height || x + width <= area.x || y + height <= area.y) continue;
    for (const element of lineageOf(canvas)) {
      const style = getComputedStyle(element);
      easel.globalAlpha *= Number(style.opacity);
      const isGround = element === document.body || element === document.documentElement;
      if (!behind.has(element)) fill(style.backgroundColor, isGround ? area : areaOf(element));
      behind.add(element);
    }
    easel.drawImage(canvas, x, y, width, height);
    easel.globalAlpha = 1;
  }
  paintedArea = area;
}

/**
 * @param {Area} area
 * @returns {Uint8ClampedArray} Four bytes to a pixel.
 */
function pixelsIn(area) {
  const { x, y, width, height } = area;
  const holds = (/** @type {Area} */ held) =>
    x >= held.x && y >= held.y && x + width <= held.x + held.width && y + height <= held.y + held.height;
  const held = paintedArea && holds(paintedArea) ? paintedArea : area;
  if (held === area) paintEasel(area);
  return easel.getImageData(x - held.x, y - held.y, width, height).data;
}

/**
 * @param {Uint8ClampedArray} pixels
 * @param {number} count
 * @param {(index: number) => number} place Which of the pixels is the one with this index.
 * @returns {string} In base 64, as runs of one colour: red, green, blue, and how many more there are of it.
 */
function packPixels(pixels, count, place) {
  const [colours, runs] = [new Uint32Array(pixels.buffer), new Uint32Array(count)];
  let last = -1;
  for (let index = 0; index < count; index++) {
    const colour = colours[place(index)] & 0xffffff;
    if (last >= 0 && (runs[last] & 0xffffff) === colour && runs[last] < 0xff000000) runs[last] += 0x1000000;
    else runs[++last] = colour;
  }
  const bytes = /** @type {any} */ (new Uint8Array(runs.buffer, 0, 4 * (last + 1)));
  if (bytes.toBase64) return bytes.toBase64();
  let text = "";
  for (let start = 0; start < bytes.length; start += 8192) text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return btoa(text);
}

/**
 * @param {{area: Area, step: number}} request
 * @returns {string}
 */
function readPixels({ area, step }) {
  const [across, down] = [Math.ceil(area.width / step), Math.ceil(area.height / step)];
  const place = (/** @type {number} */ index) => (Math.floor(index / across) * area.width + (index % across)) * step;
  return packPixels(pixelsIn(area), across * down, place);
}

/**
 * @param {Element} element
 * @returns {string}
 */
function nearestNames(element) {
  const named = element.closest("[id], [class]");
  return `${named?.id ?? ""} ${named?.getAttribute("class") ?? ""}`.trim();
}

/** @returns {object[]} */
function readTexts() {
  /** @type {object[]} */
  const texts = [];
  const add = (/** @type {string} */ words, /** @type {Area} */ area, /** @type {Element} */ element) => {
    const text = words.replace(/\s+/g, " ").trim().slice(0, 500);
    const isSeen = text !== "" && area.width > 0 && area.x + area.width > 0 && area.y + area.height > 0;
    if (isSeen) texts.push({ text, area, is_drawn: element instanceof HTMLCanvasElement, names: nearestNames(element) });
  };
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const range = document.createRange();
  for (let node; texts.length < MOST_TEXTS && (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) {
      if (/^(text|number|textarea)$/.test(node.type) && isShown(node)) add(node.value, areaOf(node), node);
    } else if (node.nodeValue?.trim() && parent && isShown(parent)) {
      range.selectNode(node);
      add(node.nodeValue, areaOf(range), parent);
    }
  }
  for (const { canvas, area } of shownCanvases()) {
    const [across, down] = [area.width / canvas.width, area.height / canvas.height];
    for (const { text, area: { x, y, width, height } } of textsOn(canvas)) {
      const place = { x: area.x + x * across, y: area.y + y * down, width: width * across, height: height * down };
      if (hides(area, place)) add(text, rounded(place), canvas);
    }
    // Where a texture ends up is not known.
    const textures = [...(glQueues.get(canvas)?.sources ?? [])];
    for (const { text } of textures.flatMap(textsOn)) add(text, area, canvas);
  }
  const title = { text: document.title.slice(0, 500), area: { x: 0, y: 0, width: 0, height: 0 }, is_drawn: false, names: "title" };
  return title.text === "" ? texts : [...texts, title];
}
