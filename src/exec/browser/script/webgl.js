// Drawing only what is looked at. WebGL in software takes milliseconds for each frame, and a game is played for
// tens of thousands. So calls wait in a queue. When the page clears its canvas, the draws that are waiting are
// dropped, with every setting that has since been replaced. The queue is run when someone needs the pixels, so a
// page that draws only on change, or never clears, looks just as it would have.

/* global recordError, frameNumber */
/* exported GlQueue, slotOf, finishDrawing */

/**
 * @typedef {{latest: GlCall | null}} GlSlot One setting. Of the calls that set it, only the latest matters.
 * @typedef {object} GlCall It carries the bindings that it needs, so calls that bind are never queued.
 * @property {Method} method
 * @property {any} owner The context, or an extension.
 * @property {any[]} args
 * @property {GlSlot | null} slot
 * @property {any} program
 * @property {any} vertices The vertex array.
 * @property {GlNeeds} needs
 *
 * @typedef {object} GlNeeds A buffer that is `undefined` is one that the call does not care about.
 * @property {any} [buffer] What must be bound to `ARRAY_BUFFER`.
 * @property {any} [indices] What must be bound to `ELEMENT_ARRAY_BUFFER`.
 * @property {any} [subject] The buffer or vertex array that the call sets up.
 */

/** The slot of every call that draws on the canvas. @type {GlSlot} */
const DRAWN = { latest: null };
/** @type {GlNeeds} */
const NO_NEEDS = {};
const LONGEST_QUEUE = 50_000;
const QUEUE = Symbol();
/** On a program, buffer, location or vertex array: what is known of it. */
const FACTS = Symbol();
/** @type {WeakMap<object, GlQueue>} */
const glQueues = new WeakMap();
const GL = WebGL2RenderingContext;

/**
 * @param {any} object
 * @returns {{slots: Map<unknown, GlSlot>, locations?: Map<string, any>, isUsed?: boolean, parked?: GlCall[]}}
 */
function factsOf(object) {
  return (object[FACTS] ??= { slots: new Map() });
}

/**
 * @param {object} object
 * @param {unknown} key
 * @returns {GlSlot}
 */
function slotOf(object, key) {
  const { slots } = factsOf(object);
  let slot = slots.get(key);
  if (!slot) slots.set(key, (slot = { latest: null }));
  return slot;
}

/**
 * @param {any} value
 * @returns {any} What it is now, since the page may change it before the call is made.
 */
function frozenCopy(value) {
  if (typeof value !== "object" || value === null) return value;
  if (!ArrayBuffer.isView(value)) return value instanceof Array || value instanceof ArrayBuffer ? value.slice(0) : value;
  if (value instanceof DataView) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
  return /** @type {Uint8Array} */ (value).slice();
}

class GlQueue {
  /** @type {GlCall[]} */
  calls = [];
  /** The bindings as the page has set them, and as they really are. @type {Record<string, any>} */
  wanted = { program: null, vertices: null, buffer: null };
  real = { ...this.wanted };
  /** How each is really set. @type {Record<string, (value: any) => void>} */
  binders = {};
  /** What is turned on that keeps a clear from covering the canvas. @type {Set<unknown>} */
  limits = new Set();
  /** Holds the slots of texture bindings, and is replaced when a queued call depends on them. */
  textureBindings = {};
  textureUnit = 0;
  /** The canvases that it has used as textures. @type {Set<object>} */
  sources = new Set();
  isOffScreen = false;
  /** The depth and stencil buffers, if the page has ever drawn by them. */
  testedBuffers = 0;
  drawnInFrame = -1;

  /**
   * @param {any} context
   * @param {boolean} preserves Whether the page asked for its picture to last from frame to frame.
   */
  constructor(context, preserves) {
    this.context = context;
    this.preserves = preserves;
  }

  /**
   * @param {Method} method
   * @param {any} owner
   * @param {any[]} args
   * @param {GlSlot | null} slot
   * @param {GlNeeds} needs
   */
  add(method, owner, args, slot, needs = NO_NEEDS) {
    for (let index = 0; index < args.length; index++) args[index] = frozenCopy(args[index]);
    const { program, vertices } = this.wanted;
    const call = { method, owner, args, slot, program, vertices, needs };
    if (slot) slot.latest = call;
    if (this.calls.push(call) > LONGEST_QUEUE) this.run();
  }

  /** Forgets what has been drawn and not yet seen. */
  dropDraws() {
    const matters = (/** @type {GlCall} */ call) => call.slot !== DRAWN && (!call.slot || call.slot.latest === call);
    this.calls = this.calls.filter((call) => {
      if (!matters(call)) return false;
      const facts = call.needs.subject && factsOf(call.needs.subject);
      if (!facts || facts.isUsed) return true;
      // Some pages make new buffers in every frame. One that is never bound again need never be set up.
      facts.parked = [...(facts.parked ?? []).filter(matters), call];
      return false;
    });
  }

  /**
   * @param {Method} method
   * @param {any} owner
   * @param {any[]} args
   * @param {number} cleared The buffers that the call clears.
   */
  draw(method, owner, args, cleared) {
    if (this.isOffScreen) {
      this.add(method, owner, args, null);
      return this.run();
    }
    const needed = GL.COLOR_BUFFER_BIT | this.testedBuffers;
    const covers = (cleared & needed) === needed && this.limits.size === 0;
    const startsAfresh = !this.preserves && this.drawnInFrame !== frameNumber;
    this.drawnInFrame = frameNumber;
    if (covers || startsAfresh) this.dropDraws();
    if (startsAfresh && !covers) this.add(this.wipe, this, [], DRAWN);
    this.add(method, owner, args, DRAWN);
  }

  /** What a real browser does to a canvas after showing it. */
  wipe() {
    const gl = this.context;
    gl[QUEUE] = undefined;
    const [colour, mask, masksDepth, clips] = [GL.COLOR_CLEAR_VALUE, GL.COLOR_WRITEMASK, GL.DEPTH_WRITEMASK, GL.SCISSOR_TEST]
      .map((name) => gl.getParameter(name));
    gl.disable(GL.SCISSOR_TEST);
    gl.clearColor(0, 0, 0, 0);
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT);
    gl.clearColor(...colour);
    gl.colorMask(...mask);
    gl.depthMask(masksDepth);
    if (clips) gl.enable(GL.SCISSOR_TEST);
    gl[QUEUE] = this;
  }

  /**
   * Really binds a program, a vertex array or a buffer, and makes any calls that were parked on it.
   * @param {string} place
   * @param {any} object
   */
  bind(place, object) {
    // Each vertex array has indices of its own, so those are always bound.
    if (object === undefined || (object === this.real[place] && place !== "indices")) return;
    this.binders[place]((this.real[place] = object));
    const facts = object && factsOf(object);
    if (!facts || facts.isUsed) return;
    facts.isUsed = true;
    for (const call of facts.parked?.splice(0) ?? []) this.make(call);
  }

  /** @param {GlCall} call */
  make({ method, owner, args, needs }) {
    this.bind("buffer", needs.buffer);
    this.bind("indices", needs.indices);
    method.apply(owner, args);
  }

  /** Makes the calls that are waiting. Afterwards the context is just as the page believes. */
  run() {
    for (const call of this.calls.splice(0)) {
      try {
        this.bind("program", call.program);
        this.bind("vertices", call.vertices);
        this.make(call);
      } catch (error) {
        recordError(error);
      }
    }
    for (const place in this.wanted) this.bind(place, this.wanted[place]);
  }
}

/** @param {unknown} source Anything whose pixels are about to be read. */
function finishDrawing(source) {
  glQueues.get(/** @type {object} */ (source))?.run();
}
