// Chance and the clock for Node, which requires this file as it starts.
//
// PLAYMARK_SEED is "SEED START". If START is 0, the clock is left as it is.
"use strict";

/** How many milliseconds the clock gains each time that it is read. */
const READING = 1.237013;

/**
 * Takes `Math.random` from SplitMix64.
 * @param {bigint} seed
 */
function seedChance(seed) {
  let state = seed;
  Math.random = function random() {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    let mixed = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return Number((mixed ^ (mixed >> 31n)) >> 11n) / 2 ** 53;
  };
}

/** @param {number} start In milliseconds since 1970. */
function pinClock(start) {
  let elapsed = 0;
  const read = () => (elapsed += READING);
  const now = () => Math.floor(start + read());

  const RealDate = Date;
  RealDate.now = now;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, parts, kind) => Reflect.construct(target, parts.length ? parts : [now()], kind),
  });
  performance.now = read;
  process.uptime = () => read() / 1000;

  const bigint = () => BigInt(Math.round(read() * 1e6));
  /** @type {(since?: [number, number]) => [number, number]} */
  const hrtime = ([seconds, nanoseconds] = [0, 0]) => {
    const apart = Number(bigint()) - seconds * 1e9 - nanoseconds;
    return [Math.floor(apart / 1e9), apart % 1e9];
  };
  process.hrtime = Object.assign(hrtime, { bigint });

  // A timer really waits. When it fires, the clock moves on to the moment when it was due.
  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    /** @type {ProxyHandler<Function>} */
    const handler = {
      apply(real, _, [callback, delay, ...rest]) {
        let due = elapsed;
        const fire = new Proxy(callback, {
          apply(target, timer, values) {
            due += Number(delay) || 0;
            elapsed = Math.max(elapsed, due);
            return Reflect.apply(target, timer, values);
          },
        });
        return real(fire, delay, ...rest);
      },
    };
    Reflect.set(globalThis, name, new Proxy(globalThis[name], handler));
  }
}

const [seed, start] = String(process.env.PLAYMARK_SEED).split(" ");
seedChance(BigInt(seed));
if (Number(start)) pinClock(Number(start) * 1000);
