// Drawing a frame as a grid of tiles, with a ring round each cell that differs from another frame.

/** The side of a cell and the room for the numbers, in the drawing's own units. */
const CELL = 20;
const RULER = 20;

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children Strings are always text.
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Adds a shape to a drawing.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(parent, tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return parent.appendChild(made);
}

/**
 * @param {Element} svg
 * @param {number} rows
 * @param {number} columns
 */
function drawGrid(svg, rows, columns) {
  const [width, height] = [columns * CELL, rows * CELL];
  let lines = "";
  for (let row = 0; row < rows; row++) {
    if (row) lines += `M0 ${row * CELL}h${width}`;
    shape(svg, "text", { class: "ruler", x: -RULER / 2, y: (row + 0.5) * CELL }, String(row));
  }
  for (let column = 0; column < columns; column++) {
    if (column) lines += `M${column * CELL} 0v${height}`;
    shape(svg, "text", { class: "ruler", x: (column + 0.5) * CELL, y: -RULER / 2 }, String(column));
  }
  shape(svg, "rect", { class: "floor", width, height });
  shape(svg, "path", { class: "grid", d: lines });
}

/**
 * @param {string} title
 * @param {Frame} frame
 * @param {Skin} skin
 * @param {Frame} [against] The other board of a pair. Both are drawn to one size.
 */
function drawBoard(title, frame, skin, against) {
  const widest = (/** @type {string[][]} */ rows) => Math.max(1, ...rows.map((row) => row.length));
  const [rows, others] = [rowsOf(frame), against ? rowsOf(against) : []];
  const columns = widest([...rows, ...others]);
  const [width, height] = [columns, Math.max(rows.length, others.length)].map((cells) => cells * CELL + RULER + 3);
  const figure = element("figure", "drawn", element("figcaption", "", title));
  figure.style.setProperty("--columns", String(columns + 1));
  const svg = shape(element("div", "canvas"), "svg", {
    viewBox: `${-RULER} ${-RULER} ${width} ${height}`,
    role: "img",
    "aria-label": `${title}. ${rows.map((row, index) => `Row ${index}: ${row.join("")}`).join(". ")}`,
  });
  drawGrid(svg, frame.board.length, widest(frame.board));

  const differing = against ? differences(frame, against) : [];
  /** @type {(place: Place, inset: number) => Record<string, number>} */
  const square = ({ row, column }, inset) =>
    ({ x: column * CELL + inset, y: row * CELL + inset, width: CELL - 2 * inset, height: CELL - 2 * inset, rx: 3 });
  /** @type {(place: Place, className: string) => void} */
  const write = ({ row, column }, className) => {
    const at = { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
    shape(svg, "text", { class: className, ...at }, rows[row]?.[column] ?? "");
  };
  rows.forEach((cells, row) => cells.forEach((cell, column) => {
    if (skin.empty.includes(cell)) {
      if (skin.isGuess) write({ row, column }, "blank");
      return;
    }
    const hue = tileOf(skin, cell)?.[2] ?? "plain";
    shape(svg, "rect", { class: `tile ${hue}`, ...square({ row, column }, 1) });
    write({ row, column }, `glyph ${hue}`);
  }));
  for (const place of differing) {
    if (!skin.isGuess && skin.empty.includes(rows[place.row]?.[place.column] ?? " ")) write(place, "blank");
    shape(svg, "rect", { class: "ring", ...square(place, 0) });
  }

  const notes = frame.notes.map((note) =>
    element("li", "", against && !against.notes.includes(note) ? element("mark", "", note) : note));
  // A step may print only text.
  if (rows.length) figure.append(svg.parentNode ?? svg);
  figure.append(element("ul", "notes", ...notes));
  return figure;
}

/**
 * Names the kinds of cell that these frames hold.
 * @param {Frame[]} frames
 * @param {Skin} skin
 * @param {boolean} hasRings
 */
function drawKey(frames, skin, hasRings) {
  const present = [...new Set(frames.flatMap((frame) => rowsOf(frame).flat()))].sort();
  const entries = skin.tiles.flatMap(([cells, name, hue]) => {
    const sample = present.find((cell) => cells.includes(cell));
    return name && sample ? [element("span", "", element("i", hue, sample), name)] : [];
  });
  if (hasRings) entries.unshift(element("span", "", element("i", "ring"), "differs"));
  return element("p", "key", ...entries);
}

/**
 * Replaces each board that is plain text with its drawing.
 * @param {HTMLElement} root
 */
function redrawBoards(root) {
  const skin = skinOf(root);
  const frameOf = (/** @type {Element} */ board) => unpack(board.getAttribute("data-frame") ?? "");
  const boards = [...root.querySelectorAll(".board")];
  const drawings = boards.map((board) => {
    const other = board.closest(".pair") && (board.nextElementSibling ?? board.previousElementSibling);
    const title = board.querySelector("figcaption")?.textContent ?? "";
    return drawBoard(title, frameOf(board), skin, other ? frameOf(other) : undefined);
  });
  const last = boards.at(-1);
  const hasRings = drawings.some((drawing) => drawing.querySelector(".ring"));
  (last?.closest(".pair") ?? last)?.after(drawKey(boards.map(frameOf), skin, hasRings));
  boards.forEach((board, index) => board.replaceWith(drawings[index]));
}
