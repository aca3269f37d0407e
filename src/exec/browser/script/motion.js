// What a browser does as it paints. The real window is minimised, so that nothing is painted in real time, and
// these take its place: CSS animations, observers of size, and being in view.

/* global hook, hush, guarded, virtualNow, setTimer, loadAddedElements */
/* exported moveAnimations */

/** @type {Map<Animation, number>} When each began. */
const runningAnimations = new Map();
/** @type {Set<{owner: object, target: Element, size: string, callback: Method}>} */
const watchedSizes = new Set();
let stylesChanged = true;

hush(window, ["visibilitychange", "resize", "blur", "focus", "beforeunload", "pagehide"]);
for (const kind of ["animation", "transition"]) {
  hush(window, ["run", "start", "iteration", "end", "cancel"].map((stage) => kind + stage));
}
for (const [name, value] of Object.entries({ hidden: false, webkitHidden: false, visibilityState: "visible" })) {
  Object.defineProperty(Document.prototype, name, { get: () => value });
}
hook(Document.prototype, "hasFocus", () => () => true);

new MutationObserver((changes) => {
  for (const change of changes) {
    stylesChanged ||= change.type === "attributes";
    for (const node of change.addedNodes) {
      if (!(node instanceof Element)) continue;
      stylesChanged = true;
      loadAddedElements(node);
    }
  }
}).observe(document, { subtree: true, childList: true, attributes: true });

hook(Element.prototype, "animate", (animate) => function (...args) {
  stylesChanged = true;
  return animate.apply(this, args);
});

hook(window, "ResizeObserver", () => /** @type {any} */ (class {
  /** @param {Method} callback */
  constructor(callback) {
    this.callback = callback;
  }
  /** @param {Element} target */
  observe(target) {
    watchedSizes.add({ owner: this, target, size: "", callback: this.callback });
    stylesChanged = true;
  }
  /** @param {Element} [target] */
  unobserve(target) {
    for (const watch of watchedSizes) {
      if (watch.owner === this && (!target || watch.target === target)) watchedSizes.delete(watch);
    }
  }
  disconnect() {
    this.unobserve();
  }
}));

hook(window, "IntersectionObserver", () => /** @type {any} */ (class {
  /** @param {Method} callback */
  constructor(callback) {
    this.callback = callback;
  }
  /** @param {Element} target */
  observe(target) {
    setTimer(() => this.callback([{ target, isIntersecting: true, intersectionRatio: 1 }], this), 0, false);
  }
  unobserve() {}
  disconnect() {}
}));

function reportSizes() {
  for (const watch of watchedSizes) {
    const { target, owner } = watch;
    const { clientWidth: width, clientHeight: height } = target;
    if (watch.size === `${width} ${height}`) continue;
    watch.size = `${width} ${height}`;
    const size = [{ inlineSize: width, blockSize: height }];
    const sizes = { contentBoxSize: size, borderBoxSize: size, devicePixelContentBoxSize: size };
    guarded(() => watch.callback([{ target, contentRect: new DOMRect(0, 0, width, height), ...sizes }], owner));
  }
}

/** @param {Animation} animation */
function endAnimation(animation) {
  const target = /** @type {KeyframeEffect} */ (animation.effect).target;
  hush(animation, ["finish"]);
  animation.finish();
  animation.dispatchEvent(new Event("finish"));
  if (animation instanceof CSSAnimation) {
    const { animationName } = animation;
    target?.dispatchEvent(new AnimationEvent("animationend", { animationName, bubbles: true }));
  } else if (animation instanceof CSSTransition) {
    const propertyName = animation.transitionProperty;
    target?.dispatchEvent(new TransitionEvent("transitionend", { propertyName, bubbles: true }));
  }
}

/** Brings them up to the virtual time. Looking for new ones is slow, so it waits for a change to the document. */
function moveAnimations() {
  if (stylesChanged) {
    stylesChanged = false;
    reportSizes();
    for (const animation of document.getAnimations().filter(({ playState }) => playState === "running")) {
      animation.pause();
      runningAnimations.set(animation, virtualNow);
    }
  }
  for (const [animation, began] of runningAnimations) {
    const isCancelled = animation.playState === "idle";
    const isOver = virtualNow - began >= Number(animation.effect?.getComputedTiming().endTime);
    if (isCancelled || isOver) runningAnimations.delete(animation);
    if (isCancelled) continue;
    if (isOver) endAnimation(animation);
    else animation.currentTime = virtualNow - began;
  }
}
