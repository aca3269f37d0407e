// Virtual time: the calendar, the timers and the frames. It passes only in `runFrame`.

/* global hook, guarded, settle */
/* exported startClock, runFrame, frameNumber, virtualNow, setTimer */

/** @typedef {{due: number, depth: number, period: number | null, call: () => void}} Timer */

const FRAME_MS = 1000 / 60;
/** A page that reads the clock this often in one frame is waiting for it to move. */
const BUSY_READS = 20_000;

let virtualNow = 0;
let frameNumber = 0;
let clockReads = 0;
let lastHandle = 0;
let timerDepth = 0;
/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Map<number, FrameRequestCallback>} */
const frameCallbacks = new Map();

/** @returns {number} */
function readClock() {
  if (++clockReads > BUSY_READS) virtualNow += 0.05;
  return virtualNow;
}

/**
 * As in a real browser, timers that set each other are at least 4 ms apart.
 * @param {number} delay
 * @returns {number}
 */
function dueAfter(delay) {
  return virtualNow + Math.max(delay, timerDepth > 5 ? 4 : 0);
}

/**
 * @param {() => void} call
 * @param {number} delay
 * @param {boolean} repeats
 * @returns {number}
 */
function setTimer(call, delay, repeats) {
  timers.set(++lastHandle, { due: dueAfter(delay), depth: timerDepth + 1, period: repeats ? delay : null, call });
  return lastHandle;
}

/** @param {number} epoch The calendar's time when the page opens, in milliseconds. */
function startClock(epoch) {
  const RealDate = window.Date;
  // A frame's time is seldom exact, and must not fall just short of a whole millisecond.
  RealDate.now = () => Math.floor(epoch + Math.round(readClock() * 100) / 100);
  window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [RealDate.now()], newTarget),
    apply: () => String(new RealDate(RealDate.now())),
  });
  Performance.prototype.now = readClock;
  Object.defineProperty(Performance.prototype, "timeOrigin", { get: () => epoch });
  Object.defineProperty(Event.prototype, "timeStamp", { get: readClock });
  Object.defineProperty(AnimationTimeline.prototype, "currentTime", { get: readClock });

  const runGlobally = window.eval;
  for (const name of ["setTimeout", "setInterval"]) {
    hook(window, name, () => (handler, delay, ...args) => {
      const call = () => (typeof handler === "function" ? handler.apply(window, args) : runGlobally(`${handler}`));
      return setTimer(call, delay | 0, name === "setInterval");
    });
  }
  hook(window, "requestIdleCallback", () => (callback) => {
    return setTimer(() => callback({ didTimeout: false, timeRemaining: () => 0 }), FRAME_MS, false);
  });
  for (const name of ["clearTimeout", "clearInterval", "cancelIdleCallback"]) {
    hook(window, name, () => (handle) => void timers.delete(Number(handle)));
  }
  for (const name of ["requestAnimationFrame", "webkitRequestAnimationFrame"]) {
    hook(window, name, (request) => (callback) => {
      // The real one gives the right error.
      if (typeof callback !== "function") return request.call(window, callback);
      frameCallbacks.set(++lastHandle, callback);
      return lastHandle;
    });
  }
  for (const name of ["cancelAnimationFrame", "webkitCancelAnimationFrame"]) {
    hook(window, name, () => (handle) => void frameCallbacks.delete(handle));
  }
}

/**
 * @param {number} end
 * @returns {[number, Timer] | undefined} The first timer that is due by then, with its handle.
 */
function firstTimerBy(end) {
  let first;
  for (const entry of timers) {
    if (entry[1].due <= end + 1e-6 && (!first || entry[1].due < first[1].due)) first = entry;
  }
  return first;
}

async function runFrame() {
  frameNumber = Math.max(frameNumber + 1, Math.floor(virtualNow / FRAME_MS));
  const end = (frameNumber * 1000) / 60;
  clockReads = 0;
  for (let first; (first = firstTimerBy(end)); ) {
    const [handle, timer] = first;
    virtualNow = Math.max(virtualNow, timer.due);
    timerDepth = timer.depth++;
    if (timer.period === null) timers.delete(handle);
    else timer.due = dueAfter(timer.period);
    guarded(timer.call);
    await settle();
  }
  timerDepth = 0;
  virtualNow = Math.max(virtualNow, end);
  for (const [handle, callback] of [...frameCallbacks]) {
    if (!frameCallbacks.delete(handle)) continue;
    guarded(() => callback(end));
    await settle();
  }
}
