// The one function that the harness calls: it acts on the page, and then looks at it.

/* global seedChance, startClock, runFrame, settle, nextTask, deliverPictures, wasLoaded, realFetch, moveAnimations */
/* global takeEvents, takeDestination, isLeaving, sendKey, clickControl, clickPoint, setControl, describeControls */
/* global areaOf, isShown, describeCanvases, readPixels, readTexts, forgetPixels, finishDrawing */
/* exported install */

/** @typedef {{kind: string, value: any}} Order An action, or something to look at. */

/** After this much real time the harness is answered, so that it can tell a slow page from one that is stuck. */
const TURN_MS = 200;
const realNow = performance.now.bind(performance);
/** @type {HTMLElement | undefined} */
let ringLayer;

/** Waits for the document, and for the harness to have answered all the requests made so far. */
async function finishLoading() {
  await wasLoaded;
  await settle();
  await realFetch("/.playmark");
  await document.fonts.ready;
  await settle();
}

/**
 * Gets the page ready to have its picture taken.
 * @param {Area[]} rings
 * @returns {Area} The part of the page that holds the game.
 */
function pose(rings) {
  document.querySelectorAll("canvas").forEach(finishDrawing);
  const { canvases, controls } = LOOKS.layout(null);
  const parts = [...canvases, ...controls, ...readTexts()].map((/** @type {any} */ part) => part.area).filter((area) => area.width > 0).concat(rings);
  if (canvases.length === 0) parts.push({ x: 0, y: 0, width: 800, height: 500 });
  ringLayer = document.createElement("playmark-rings");
  for (const { x, y, width, height } of rings) {
    // Light and dark lines round it make it stand out on any colour.
    ringLayer.appendChild(document.createElement("playmark-ring")).style.cssText = `all: initial; position: absolute;
      left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; z-index: 2147483647; border-radius: 3px;
      box-shadow: inset 0 0 0 1px #000, 0 0 0 3px #f0f, 0 0 0 4px #fff`;
  }
  ringLayer.style.display = "contents";
  document.documentElement.append(ringLayer);
  const margin = 12;
  const [x, y] = ["x", "y"].map((side) => Math.max(0, Math.min(...parts.map((part) => part[side])) - margin));
  const right = Math.max(...parts.map((part) => part.x + part.width)) + margin;
  const bottom = Math.max(...parts.map((part) => part.y + part.height)) + margin;
  return { x, y, width: Math.max(right - x, 1), height: Math.max(bottom - y, 1) };
}

/** @type {Record<string, (value: any) => unknown>} */
const ACTIONS = {
  load: finishLoading,
  key: sendKey,
  click: clickControl,
  "click-at": clickPoint,
  set: setControl,
  unpose: () => ringLayer?.remove(),
};

/** @type {Record<string, (value: any) => any>} */
const LOOKS = {
  nothing: () => null,
  layout: () => ({ canvases: describeCanvases(), controls: describeControls() }),
  pixels: readPixels,
  texts: readTexts,
  pose,
};

/** @returns {string | undefined} The address of the game, if this page is only a frame round it. */
function framedGame() {
  const frames = document.querySelector("canvas") ? [] : [...document.querySelectorAll("iframe")];
  return frames.filter((frame) => isShown(frame) && areaOf(frame).width > 0).find((frame) => frame.contentDocument?.querySelector("canvas"))?.src;
}

/**
 * @param {Order[]} actions
 * @param {Order} look
 * @returns {Promise<string>} JSON. If actions are left or the page is leaving, nothing was looked at.
 */
async function obey(actions, look) {
  const began = realNow();
  let done = 0;
  let framesRun = 0;
  let framed;
  while (done < actions.length && !isLeaving() && realNow() - began < TURN_MS) {
    const action = actions[done];
    forgetPixels();
    if (action.kind === "frames") {
      await runFrame();
      framesRun++;
      if (--action.value === 0) done++;
    } else {
      await ACTIONS[action.kind](action.value);
      // A form is sent, and a link is followed, in a later task.
      if (action.kind.startsWith("click")) await nextTask().then(nextTask);
      if (action.kind === "load") framed = framedGame();
      await settle();
      done++;
    }
    moveAnimations();
  }
  const destination = takeDestination() ?? framed;
  const isDone = done === actions.length && destination === undefined;
  const seen = isDone ? LOOKS[look.kind](look.value) : null;
  const framesLeft = actions[done]?.kind === "frames" ? actions[done].value : null;
  return JSON.stringify({ done, framesLeft, framesRun, destination, events: takeEvents(), seen });
}

/** @param {{seed: number[], epoch: number, isFresh: boolean}} settings */
function install({ seed, epoch, isFresh }) {
  seedChance(seed);
  startClock(epoch);
  window.addEventListener("load", deliverPictures, true);
  if (window !== window.top) return;
  if (isFresh && location.protocol === "http:") {
    window.name = "";
    window.localStorage.clear();
    window.sessionStorage.clear();
  }
  Object.defineProperty(window, "__playmark", { value: obey });
}
