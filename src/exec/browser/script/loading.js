// Work that takes real time, such as loading a picture. Virtual time stands still until it is done, and the page
// hears of each piece in the order in which it asked, however the browser happened to finish them.

/* global hook, hookSetter, hush, announce */
/* exported settle, nextTask, deliverPictures, loadAddedElements, wasLoaded, realFetch */

/** @type {(() => Promise<unknown>)[]} Each waits for one piece of work, and then tells the page. */
const pendingWork = [];
/** @type {Set<HTMLImageElement>} */
const pendingPictures = new Set();
/** @type {WeakSet<Node>} */
const takenElements = new WeakSet();
const realTimeout = window.setTimeout.bind(window);
const realFetch = window.fetch.bind(window);
const realPost = MessagePort.prototype.postMessage;

/** @returns {Promise<unknown>} Settles once the browser has had a turn. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    realPost.call(port2, 0);
  });
}

/** Lets the page's promises run, and finishes the work that it has started. Work may lead to more for ever. */
async function settle() {
  for (let round = 0; round < 100 && (round === 0 || pendingWork.length > 0); round++) {
    for (const work of round === 0 ? [null] : pendingWork.splice(0)) {
      if (work) await work();
      for (let link = 0; link < 12; link++) await undefined;
    }
  }
}

/**
 * @param {EventTarget} target
 * @param {string[]} types
 * @returns {Promise<unknown>}
 */
function firstOf(target, types) {
  return new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { once: true })));
}

const wasLoaded = firstOf(window, ["load"]);

/**
 * @param {Promise<unknown>} promise
 * @returns {Promise<unknown>} The same result, in its turn.
 */
function inTurn(promise) {
  const finished = Promise.allSettled([promise]);
  return new Promise((resolve) => pendingWork.push(() => finished.then(() => resolve(promise))));
}

/** @type {[any, string[]][]} */
const SLOW_METHODS = [
  [window, ["fetch", "createImageBitmap"]],
  [Response.prototype, ["text", "json", "blob", "arrayBuffer"]],
  [Blob.prototype, ["text", "arrayBuffer"]],
  [BaseAudioContext.prototype, ["decodeAudioData"]],
  [FontFace.prototype, ["load"]],
  [Object.getPrototypeOf(document.fonts), ["load"]],
];
for (const [owner, names] of SLOW_METHODS) {
  for (const name of names) {
    hook(owner, name, (original) => function (...args) {
      return inTurn(original.apply(this, args));
    });
  }
}

/** @type {WeakSet<XMLHttpRequest>} */
const blockingRequests = new WeakSet();
hook(XMLHttpRequest.prototype, "open", (open) => function (...args) {
  blockingRequests[args.length > 2 && !args[2] ? "add" : "delete"](this);
  return open.apply(this, args);
});
hook(XMLHttpRequest.prototype, "send", (send) => function (body) {
  if (blockingRequests.has(this)) return send.call(this, body);
  pendingWork.push(async () => {
    // It throws only if the page has given the request up meanwhile.
    try {
      send.call(this, body);
    } catch {
      return;
    }
    await firstOf(this, ["loadend"]);
  });
});

// Some libraries post a message to themselves in place of a short timer.
for (const owner of [MessagePort.prototype, window]) {
  hook(owner, "postMessage", (post) => function (...args) {
    post.apply(this, args);
    pendingWork.push(() => nextTask().then(nextTask));
  });
}

/** @param {HTMLImageElement} picture */
function deliverPicture(picture) {
  if (pendingPictures.delete(picture)) announce(picture, [picture.naturalWidth > 0 ? "load" : "error"]);
}

/** A page may count on its pictures' handlers having run by the time that the window has loaded. */
function deliverPictures() {
  [...pendingPictures].filter((picture) => picture.complete).forEach(deliverPicture);
}

/**
 * @param {HTMLImageElement} picture
 * @param {string} address
 */
function loadPicture(picture, address) {
  takenElements.add(picture);
  // Otherwise a canvas that it is drawn on could not be read.
  if (/^(https?:)?\/\//.test(address) && !address.startsWith(location.origin)) picture.crossOrigin ??= "anonymous";
  if (picture.loading === "lazy") picture.loading = "eager";
  hush(picture, ["load", "error"]);
  pendingPictures.add(picture);
  pendingWork.push(async () => {
    while (!picture.complete) await new Promise((resolve) => realTimeout(resolve, 1));
    deliverPicture(picture);
  });
}

hookSetter(HTMLImageElement.prototype, "src", (picture, address) => loadPicture(picture, String(address)));
hook(HTMLImageElement.prototype, "setAttribute", (set) => function (name, value) {
  if (name === "src") loadPicture(this, String(value));
  set.call(this, name, value);
});
// The real one waits for the page to be painted.
hook(HTMLImageElement.prototype, "decode", () => async function () {
  if (pendingPictures.has(this) || !this.complete) await firstOf(this, ["load", "error"]);
  if (this.naturalWidth === 0) throw new DOMException("The source image cannot be decoded.", "EncodingError");
});

const MEDIA_READY = ["loadedmetadata", "loadeddata", "canplay", "canplaythrough"];

/**
 * No sound is played, so each is said to be ready at once.
 * @param {HTMLMediaElement} media
 */
function loadSound(media) {
  takenElements.add(media);
  hush(media, [...MEDIA_READY, "error"]);
  pendingWork.push(async () => announce(media, MEDIA_READY));
}

hookSetter(HTMLMediaElement.prototype, "src", loadSound);
window.Audio = new Proxy(window.Audio, {
  construct(target, args, newTarget) {
    const sound = Reflect.construct(target, args, newTarget);
    if (args.length > 0) loadSound(sound);
    return sound;
  },
});

/** @param {Element} root An element that has just joined the document. */
function loadAddedElements(root) {
  for (const element of [root, ...root.querySelectorAll("img, audio")]) {
    if (takenElements.has(element)) continue;
    if (element instanceof HTMLImageElement && element.src) loadPicture(element, element.src);
    if (element instanceof HTMLMediaElement) loadSound(element);
  }
  const isRun = (/** @type {string} */ type) => /^$|script|^module$/.test(type);
  if (root instanceof HTMLScriptElement && root.src && isRun(root.type) && document.readyState === "complete") {
    // A script that came through `innerHTML` never loads, and nothing tells it from one that will.
    const patience = new Promise((resolve) => realTimeout(resolve, 10_000));
    const loaded = Promise.race([firstOf(root, ["load", "error"]), patience]);
    if (!takenElements.has(root)) pendingWork.push(() => loaded);
    takenElements.add(root);
  }
}
