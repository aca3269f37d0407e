// The colours and names of each game's cells. A cell always shows its own character too,
// so a game that is not listed here is still drawn in full.

/** @typedef {[cells: string, name: string, hue: string]} Tile The hue is a class of boards.css. */
/** @typedef {{empty: string, tiles: Tile[]}} Skin */

/** @type {Tile[]} */
const PIECES = [
  ["I", "", "cyan"], ["O", "", "yellow"], ["T", "", "purple"], ["S", "", "green"],
  ["Z", "", "red"], ["J", "", "blue"], ["L", "", "orange"],
];

/** @type {Map<string, Skin>} */
const SKINS = new Map([
  ["freefall", { empty: "0 ", tiles: [
    ["1", "stone", "grey"], ["2", "marching block", "green"], ["3456789", "TNT", "orange"], ["P", "player", "blue"],
  ] }],
  ["treasure", { empty: " ", tiles: [
    ["P", "player", "blue"], ["~", "snake", "green"], ["$", "treasure", "yellow"], ["@", "lantern", "orange"],
    ["O", "wall", "grey"], [".", "lit floor", "white"],
  ] }],
  ["tetris", { empty: ". ", tiles: [...PIECES, ["x", "settled block", "grey"]] }],
  ["tetra", { empty: ". ", tiles: [
    ...PIECES, ["#", "falling piece", "blue"], ["xabcdefghijklmnopqrstuvwyz", "pile", "grey"],
    ["<>", "beyond a wall", "orange"],
  ] }],
  ["ducks", { empty: ". ", tiles: [
    ["@", "duck", "yellow"], ["k", "black", "black"], ["b", "blue", "blue"], ["n", "brown", "brown"],
    ["c", "cyan", "cyan"], ["g", "green", "green"], ["m", "magenta", "magenta"], ["o", "orange", "orange"],
    ["p", "purple", "purple"], ["r", "red", "red"], ["w", "white", "white"], ["y", "yellow", "yellow"],
  ] }],
]);

/**
 * @param {HTMLElement} inside Any element of a sheet.
 * @returns {Skin}
 */
function skinOf(inside) {
  return SKINS.get(inside.closest("[data-game]")?.getAttribute("data-game") ?? "") ?? { empty: ". ", tiles: [] };
}

/** @type {(skin: Skin, cell: string) => Tile | undefined} */
const tileOf = (skin, cell) => skin.tiles.find(([cells]) => cells.includes(cell));
