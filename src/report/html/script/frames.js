// Reading the frames that results.json packs, and finding where two differ.

/** @typedef {{board: string[][], below: string[][], notes: string[]}} Frame */
/** @typedef {{row: number, column: number}} Place */

/**
 * The reverse of `PackedFrame::of`.
 * @param {string} packed
 * @returns {Frame}
 */
function unpack(packed) {
  const [board = [], below = [], notes = []] = packed.split("\t").map((part) => {
    let last = "";
    return (part ? part.split("\n") : []).map((line) => {
      if (line !== "=") last = line.replace(/(.)\{(\d{1,3})\}/gu, (_, cell, times) => cell.repeat(times));
      return last;
    });
  });
  const cells = (/** @type {string[]} */ rows) => rows.map((row) => [...row]);
  return { board: cells(board), below: cells(below), notes };
}

/** @type {(frame: Frame) => string[][]} */
const rowsOf = (frame) => [...frame.board, ...frame.below];

/**
 * The cells in which two frames differ, row by row.
 * @param {Frame} one
 * @param {Frame} other
 * @returns {Place[]}
 */
function differences(one, other) {
  const [ones, others] = [rowsOf(one), rowsOf(other)];
  const places = [];
  for (let row = 0; row < Math.max(ones.length, others.length); row++) {
    const [left = [], right = []] = [ones[row], others[row]];
    for (let column = 0; column < Math.max(left.length, right.length); column++) {
      if ((left[column] ?? " ") !== (right[column] ?? " ")) places.push({ row, column });
    }
  }
  return places;
}
