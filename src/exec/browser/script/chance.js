// Random numbers that depend only on the seed.

/* global hook */
/* exported seedChance */

/** @param {number[]} words Three 32-bit numbers. */
function seedChance([a, b, c]) {
  // The generator is Chris Doty-Humphrey's SFC32.
  let counter = 1;
  const next = () => {
    const result = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result >>> 0;
  };
  for (let round = 0; round < 20; round++) next();

  Math.random = () => next() / 2 ** 32;
  hook(Crypto.prototype, "getRandomValues", () => (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(next));
    return array;
  });
  /** @type {any} */ (Crypto.prototype).randomUUID = () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (next() % 16).toString(16));
}
