// The colours and names of each game's cells. A cell always shows its own character too,
// so a game that has no skin is still drawn in full.

/** @typedef {[cells: string, name: string, hue: string]} Tile The hue is a class of boards.css. */
/** @typedef {{empty: string, tiles: Tile[], isGuess?: boolean}} Skin */

/** @type {Map<string, Skin>} document.rs fills it with each game's skin.json. */
const SKINS = new Map([/* skins */]);

/** @type {Skin} In an unknown game a dot may be the floor or a goal, so these cells keep their characters. */
const NO_SKIN = { empty: ".-_ ", tiles: [], isGuess: true };

/**
 * @param {HTMLElement} inside Any element of a sheet.
 * @returns {Skin}
 */
function skinOf(inside) {
  return SKINS.get(inside.closest("[data-game]")?.getAttribute("data-game") ?? "") ?? NO_SKIN;
}

/** @type {(skin: Skin, cell: string) => Tile | undefined} */
const tileOf = (skin, cell) => skin.tiles.find(([cells]) => cells.includes(cell));
