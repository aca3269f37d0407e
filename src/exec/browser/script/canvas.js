// 2D canvases: which text is on each, and sparing the browser frames that are painted over.

/* global hook, hookSetter, finishDrawing, frameNumber */
/* exported textsOn */

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Area
 * @typedef {{text: string, area: Area, frame: number, strength: number}} DrawnText
 */

const MOST_DRAWN_TEXTS = 500;
/** @type {WeakMap<object, DrawnText[]>} In the canvas's own pixels. */
const drawnTexts = new WeakMap();
/** @type {WeakSet<CanvasGradient>} */
const seeThroughGradients = new WeakSet();
/** @type {Map<string, TextMetrics>} */
const textSizes = new Map();

/**
 * @param {object} canvas
 * @returns {DrawnText[]}
 */
function textsOn(canvas) {
  return drawnTexts.get(canvas) ?? [];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} rectangle Its left, top, width and height, as the page gives them.
 * @returns {Area} The canvas's pixels that it spans.
 */
function spanOf(context, [x, y, width, height]) {
  const { a, b, c, d, e, f } = context.getTransform();
  return {
    x: a * x + c * y + e + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + f + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}

/**
 * @param {Area} cover
 * @param {Area} area
 * @returns {boolean} Whether it covers the middle of the area.
 */
function hides(cover, area) {
  const [x, y] = [area.x + area.width / 2 - cover.x, area.y + area.height / 2 - cover.y];
  return x >= 0 && y >= 0 && x <= cover.width && y <= cover.height;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @returns {number} How much of what is beneath a fill is hidden by it, from 0 to 1.
 */
function opacityOfFill({ fillStyle, globalAlpha }) {
  if (typeof fillStyle === "string") return globalAlpha * Number(/^rgba.*, (.*)\)/.exec(fillStyle)?.[1] ?? 1);
  return fillStyle instanceof CanvasGradient && !seeThroughGradients.has(fillStyle) ? globalAlpha : globalAlpha / 2;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Area} cover
 * @param {(text: DrawnText) => number} opacity
 */
function paintOver(context, cover, opacity) {
  const texts = textsOn(context.canvas);
  for (const text of texts) if (hides(cover, text.area)) text.strength *= 1 - opacity(text);
  drawnTexts.set(context.canvas, texts.filter((text) => text.strength > 0.05));
}

/**
 * @param {object} canvas
 * @param {string} text
 * @param {Area} area
 */
function addText(canvas, text, area) {
  // An outline or a shadow is the same text again, and other text in its place has replaced it.
  const stays = (/** @type {DrawnText} */ old) =>
    !(hides(area, old.area) || hides(old.area, area)) || (old.frame === frameNumber && old.text !== text);
  const kept = textsOn(canvas).filter(stays).slice(-MOST_DRAWN_TEXTS);
  drawnTexts.set(canvas, [...kept, { text, area, frame: frameNumber, strength: 1 }]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function noteText(context, text, x, y) {
  if (text.trim() === "" || context.globalAlpha === 0) return;
  const key = `${context.font} ${context.textAlign} ${context.textBaseline} ${text}`;
  if (textSizes.size > 5000) textSizes.clear();
  const size = textSizes.get(key) ?? context.measureText(text);
  textSizes.set(key, size);
  const [left, above] = [size.actualBoundingBoxLeft, size.actualBoundingBoxAscent];
  const rectangle = [x - left, y - above, left + size.actualBoundingBoxRight, above + size.actualBoundingBoxDescent];
  const area = spanOf(context, rectangle);
  if (Number.isFinite(area.x + area.y)) addText(context.canvas, text, area);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {any} source
 * @param {number[]} numbers The other arguments of `drawImage`.
 */
function noteImage(context, source, numbers) {
  if (textsOn(context.canvas).length + textsOn(source).length === 0) return;
  const [x, y, width, height] = numbers.length === 8 ? numbers : [0, 0, source.width, source.height];
  const place = numbers.length === 2 ? [...numbers, width, height] : numbers.slice(-4);
  const copied = textsOn(source).filter((text) => hides({ x, y, width, height }, text.area));
  // A picture may have holes, so it is not taken to hide what was written in this very frame.
  paintOver(context, spanOf(context, place), (text) => (text.frame < frameNumber ? context.globalAlpha : 0));
  const [across, down] = [place[2] / width, place[3] / height];
  for (const { text, area } of copied) {
    const corner = [place[0] + (area.x - x) * across, place[1] + (area.y - y) * down];
    addText(context.canvas, text, spanOf(context, [...corner, area.width * across, area.height * down]));
  }
}

hook(window, "createImageBitmap", (create) => (...args) => {
  finishDrawing(args[0]);
  return create.apply(window, args);
});
hook(CanvasGradient.prototype, "addColorStop", (add) => function (offset, colour) {
  if (/a\(|\/|transparent|^#(\w{4}|\w{8})$|,.*,.*,/i.test(colour)) seeThroughGradients.add(this);
  add.call(this, offset, colour);
});

for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
  const clear = prototype.clearRect;
  hook(prototype, "clearRect", () => function (x, y, width, height) {
    clear.call(this, x, y, width, height);
    if (textsOn(this.canvas).length > 0) paintOver(this, spanOf(this, [x, y, width, height]), () => 1);
  });
  hook(prototype, "fillRect", (fill) => function (x, y, width, height) {
    const { canvas } = this;
    // The browser drops the drawing that it has not yet done when a canvas is cleared, but not when it is filled.
    const isGround = x === 0 && y === 0 && width >= canvas.width && height >= canvas.height;
    if (isGround && opacityOfFill(this) === 1 && this.globalCompositeOperation === "source-over") {
      if (this.filter === "none") clear.call(this, x, y, width, height);
    }
    fill.call(this, x, y, width, height);
    if (textsOn(canvas).length > 0) paintOver(this, spanOf(this, [x, y, width, height]), () => opacityOfFill(this));
  });
  for (const name of ["fillText", "strokeText"]) {
    hook(prototype, name, (write) => function (...args) {
      write.apply(this, args);
      noteText(this, String(args[0]), Number(args[1]), Number(args[2]));
    });
  }
  hook(prototype, "drawImage", (draw) => function (source, ...numbers) {
    finishDrawing(source);
    draw.call(this, source, ...numbers);
    noteImage(this, source, numbers);
  });
  hook(prototype, "reset", (reset) => function () {
    reset.call(this);
    drawnTexts.delete(this.canvas);
  });
}
for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
  for (const side of ["width", "height"]) hookSetter(prototype, side, (canvas) => drawnTexts.delete(canvas));
}
