// How each call of WebGL joins the queue.

/* global hook, hookSetter, GL, GlQueue, QUEUE, glQueues, factsOf, slotOf, finishDrawing */

/** @typedef {(queue: GlQueue, method: Method, owner: any, args: any[]) => any} GlHandler */

/** Their answers do not depend on anything that may be waiting. */
const GL_INDEPENDENT = /^(create|isContextLost|get(Attrib|Active|Program|Shader|Supported|Context|UniformBlock))/;
/** Each sets one thing, whatever its arguments. */
const GL_SETTINGS = /^(viewport|scissor|clear(Color|Depth|Stencil)|lineWidth|depth(Func|Range)|cullFace|frontFace|blend[A-Z]\w+)$/;

/** @type {GlHandler} */
function callAtOnce(queue, method, owner, args) {
  queue.run();
  for (const value of args) {
    if (!(value instanceof HTMLCanvasElement || value instanceof OffscreenCanvas)) continue;
    finishDrawing(value);
    if (queue.sources.size < 100) queue.sources.add(value);
  }
  return method.apply(owner, args);
}

/**
 * @param {string} name
 * @param {Function} type
 * @returns {GlHandler}
 */
function glBinding(name, type) {
  return (queue, method, owner, args) => {
    const value = args.at(-1) ?? null;
    if (value !== null && !(value instanceof type)) return callAtOnce(queue, method, owner, args);
    queue.binders[name] ??= (bound) => method.call(owner, ...args.slice(0, -1), bound);
    queue.wanted[name] = value;
  };
}

const bindArrayBuffer = glBinding("buffer", WebGLBuffer);

/**
 * @param {GlQueue} queue
 * @param {unknown} limit
 * @param {boolean} holds
 */
function noteLimit(queue, limit, holds) {
  queue.limits[holds ? "add" : "delete"](limit);
}

/**
 * @param {boolean} isOn
 * @returns {GlHandler}
 */
function glSwitch(isOn) {
  return (queue, method, owner, args) => {
    if (args[0] === GL.SCISSOR_TEST || args[0] === GL.RASTERIZER_DISCARD) noteLimit(queue, args[0], isOn);
    if (isOn && args[0] === GL.DEPTH_TEST) queue.testedBuffers |= GL.DEPTH_BUFFER_BIT;
    if (isOn && args[0] === GL.STENCIL_TEST) queue.testedBuffers |= GL.STENCIL_BUFFER_BIT;
    queue.add(method, owner, args, slotOf(queue, args[0]));
  };
}

/**
 * @param {string} part
 * @returns {GlHandler} For a call that sets this part of a vertex attribute.
 */
function glAttribute(part) {
  return (queue, method, owner, args) => {
    const { vertices, buffer } = queue.wanted;
    const needs = { subject: vertices, buffer: part === "pointer" ? buffer : undefined };
    queue.add(method, owner, args, slotOf(vertices ?? queue, part + args[0]), needs);
  };
}

/**
 * @param {GlQueue} queue
 * @param {number} target
 * @returns {any} The buffer that a call on this target fills, if it is one whose calls can wait.
 */
function filledBuffer(queue, target) {
  if (target === GL.ARRAY_BUFFER) return queue.wanted.buffer;
  return target === GL.ELEMENT_ARRAY_BUFFER && slotOf(queue.wanted.vertices ?? queue, "indices").latest?.needs.indices;
}

/** @type {GlHandler} */
function fillBuffer(queue, method, owner, args) {
  const buffer = filledBuffer(queue, args[0]);
  if (!buffer) return callAtOnce(queue, method, owner, args);
  const isWhole = method.name === "bufferData";
  if (isWhole) factsOf(buffer).slots.forEach((slot) => (slot.latest = null));
  const slot = slotOf(buffer, isWhole ? "all" : `${args[1]} ${args[2]?.byteLength} ${args[4]}`);
  const needs = args[0] === GL.ARRAY_BUFFER ? { subject: buffer, buffer } : { subject: buffer, indices: buffer };
  queue.add(method, owner, args, slot, needs);
}

/** @type {Record<string, GlHandler>} */
const GL_HANDLERS = {
  useProgram: glBinding("program", WebGLProgram),
  bindVertexArray: glBinding("vertices", Object),
  bindBuffer(queue, method, owner, args) {
    if (args[0] === GL.ARRAY_BUFFER) return bindArrayBuffer(queue, method, owner, args);
    if (args[0] !== GL.ELEMENT_ARRAY_BUFFER) return callAtOnce(queue, method, owner, args);
    const { vertices } = queue.wanted;
    queue.binders.indices ??= (indices) => method.call(owner, GL.ELEMENT_ARRAY_BUFFER, indices);
    queue.add(() => {}, owner, [], slotOf(vertices ?? queue, "indices"), { subject: vertices, indices: args[1] ?? null });
  },
  bufferData: fillBuffer,
  bufferSubData: fillBuffer,
  // A call that is waiting may need them. They are freed once nothing refers to them.
  deleteBuffer(queue, method, owner, args) {
    if (queue.wanted.buffer === args[0]) queue.wanted.buffer = null;
  },
  deleteVertexArray(queue, method, owner, args) {
    if (queue.wanted.vertices === args[0]) queue.wanted.vertices = null;
  },
  vertexAttribPointer: glAttribute("pointer"),
  vertexAttribIPointer: glAttribute("pointer"),
  vertexAttribDivisor: glAttribute("divisor"),
  enableVertexAttribArray: glAttribute("enabled"),
  disableVertexAttribArray: glAttribute("enabled"),
  enable: glSwitch(true),
  disable: glSwitch(false),
  activeTexture(queue, method, owner, args) {
    queue.textureUnit = args[0];
    queue.binders.unit ??= (unit) => method.call(owner, unit);
    queue.add(method, owner, args, slotOf(queue.textureBindings, "unit"));
  },
  bindTexture(queue, method, owner, args) {
    const unit = queue.textureUnit;
    const bind = () => {
      queue.binders.unit?.(unit || GL.TEXTURE0);
      method.apply(owner, args);
    };
    queue.add(bind, owner, [], slotOf(queue.textureBindings, unit * 0x10000 + args[0]));
  },
  texParameteri(queue, method, owner, args) {
    queue.textureBindings = {};
    queue.add(method, owner, args, null);
  },
  bindFramebuffer(queue, method, owner, args) {
    if (args[0] !== GL.READ_FRAMEBUFFER) queue.isOffScreen = Boolean(args[1]);
    queue.add(method, owner, args, null);
  },
  getUniformLocation(queue, method, owner, args) {
    if (!(args[0] instanceof WebGLProgram)) return method.apply(owner, args);
    // One object for each uniform, so that one call can be seen to replace another.
    const known = (factsOf(args[0]).locations ??= new Map());
    if (!known.has(args[1])) known.set(args[1], method.apply(owner, args));
    return known.get(args[1]);
  },
  linkProgram(queue, method, owner, args) {
    callAtOnce(queue, method, owner, args);
    factsOf(args[0]).locations?.clear();
  },
  getExtension(queue, method, owner, args) {
    const extension = method.apply(owner, args);
    if (extension && !extension[QUEUE]) {
      extension[QUEUE] = queue;
      queueCallsOf(Object.getPrototypeOf(extension));
    }
    return extension;
  },
  clear: (queue, method, owner, args) => queue.draw(method, owner, args, args[0]),
  getError: () => GL.NO_ERROR,
  flush() {},
  finish() {},
};

/**
 * @param {string} name Without the letters that mark an extension.
 * @returns {GlHandler | undefined}
 */
function glHandlerFor(name) {
  if (Object.hasOwn(GL_HANDLERS, name)) return GL_HANDLERS[name];
  if (GL_INDEPENDENT.test(name)) return undefined;
  if (/^(multiD|d)raw(Arrays|Elements|RangeElements)/.test(name)) {
    return (queue, method, owner, args) => queue.draw(method, owner, args, 0);
  }
  if (/^uniform(Matrix)?\d/.test(name)) {
    return (queue, method, owner, args) => {
      if (args[0] instanceof WebGLUniformLocation) queue.add(method, owner, args, slotOf(args[0], 0));
      else method.apply(owner, args);
    };
  }
  if (/^vertexAttrib\d/.test(name)) {
    return (queue, method, owner, args) => queue.add(method, owner, args, slotOf(queue, `value${args[0]}`));
  }
  if (GL_SETTINGS.test(name)) return (queue, method, owner, args) => queue.add(method, owner, args, slotOf(queue, name));
  if (name !== "colorMask" && name !== "depthMask") return callAtOnce;
  return (queue, method, owner, args) => {
    noteLimit(queue, name, !args.every(Boolean));
    queue.add(method, owner, args, slotOf(queue, name));
  };
}

/** @type {WeakSet<object>} */
const queuedPrototypes = new WeakSet();

/** @param {any} prototype */
function queueCallsOf(prototype) {
  if (queuedPrototypes.has(prototype)) return;
  queuedPrototypes.add(prototype);
  for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    const handler = name !== "constructor" && glHandlerFor(name.replace(/(OES|ANGLE|WEBGL)$/, ""));
    if (!handler || typeof method !== "function") continue;
    const least = method.length;
    const needsArray = /^(uniform|vertexAttrib\d).*v$/.test(name);
    prototype[name] = function (/** @type {any[]} */ ...args) {
      const queue = this[QUEUE];
      // Such a call throws, and must do so on the page's own line.
      const isWrong = args.length < least || (needsArray && Object(args[least - 1]) !== args[least - 1]);
      return queue && !isWrong ? handler(queue, method, this, args) : method.apply(this, args);
    };
  }
}

for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
  hook(prototype, "getContext", (getContext) => function (kind, options) {
    if (!/webgl/.test(kind)) return getContext.call(this, kind, options);
    // Smoothing edges would take four times as long, and blur the cells.
    const forced = { preserveDrawingBuffer: true, antialias: false, failIfMajorPerformanceCaveat: false };
    const context = getContext.call(this, kind, { ...options, ...forced });
    if (context && !context[QUEUE]) {
      queueCallsOf(Object.getPrototypeOf(context));
      glQueues.set(this, (context[QUEUE] = new GlQueue(context, Boolean(options?.preserveDrawingBuffer))));
    }
    return context;
  });
  for (const name of ["toDataURL", "toBlob", "convertToBlob", "transferToImageBitmap"]) {
    hook(prototype, name, (read) => function (...args) {
      finishDrawing(this);
      return read.apply(this, args);
    });
  }
  for (const side of ["width", "height"]) {
    hookSetter(prototype, side, (canvas, size) => {
      if (canvas[side] !== Math.trunc(size)) glQueues.get(canvas)?.dropDraws();
    });
  }
}
