const COLS = 10, ROWS = 20;
const SHAPES = [
  { box: 4, color: [0.2, 0.9, 1.0], cells: [[0, 1], [1, 1], [2, 1], [3, 1]] },
  { box: 2, color: [1.0, 0.9, 0.2], cells: [[0, 0], [1, 0], [0, 1], [1, 1]] },
  { box: 3, color: [0.8, 0.4, 1.0], cells: [[1, 0], [0, 1], [1, 1], [2, 1]] },
  { box: 3, color: [1.0, 0.6, 0.1], cells: [[2, 0], [0, 1], [1, 1], [2, 1]] },
  { box: 3, color: [0.3, 0.5, 1.0], cells: [[0, 0], [0, 1], [1, 1], [2, 1]] },
  { box: 3, color: [0.3, 1.0, 0.3], cells: [[1, 0], [2, 0], [0, 1], [1, 1]] },
  { box: 3, color: [1.0, 0.3, 0.3], cells: [[0, 0], [1, 0], [1, 1], [2, 1]] },
];

class Game {
  constructor() {
    this.onLand = this.onClear = () => {};
    this.reset();
  }

  reset() {
    this.grid = Array.from({ length: ROWS }, () => Array(COLS).fill(null));
    this.score = 0;
    this.level = 1;
    this.next = this.pick();
    this.spawn();
  }

  pick() {
    return SHAPES[Math.floor(Math.random() * SHAPES.length)];
  }

  spawn() {
    const shape = this.next, x = (COLS - shape.box) >> 1;
    this.next = this.pick();
    // shownX, shownY and spin trail behind the real position, for the animation
    this.piece = { ...shape, x, y: 0, shownX: x, shownY: 0, spin: 0 };
    this.falling = true;
    this.waited = 0;
    if (!this.fits(shape.cells, x, 0)) this.reset();
  }

  fits(cells, x, y) {
    return cells.every(([cx, cy]) => {
      const col = x + cx, row = y + cy;
      if (col < 0 || col > COLS || row < 0 || row >= ROWS) return false;
      return !this.grid[row][col];
    });
  }

  move(dx, dy) {
    const p = this.piece;
    if (!this.fits(p.cells, p.x + dx, p.y + dy)) return false;
    p.x += dx;
    p.y += dy;
    return true;
  }

  turn(direction) {
    const p = this.piece, last = p.box - 1;
    const cells = p.cells.map(([x, y]) => direction > 0 ? [last - y, x] : [y, last - x]);
    if (!this.fits(cells, p.x, p.y)) return;
    p.cells = cells;
    p.spin -= direction * Math.PI / 2;
  }

  down() {
    if (!this.falling) { this.falling = true; return; }
    while (this.move(0, 1));
    this.land();
  }

  land() {
    const p = this.piece;
    for (const [x, y] of p.cells) this.grid[p.y + y][p.x + x] = p.color;
    this.onLand();
    for (let row = 0; row < ROWS; row++) {
      if (!this.grid[row].every(Boolean)) continue;
      this.onClear(row, this.grid[row]);
      this.grid.splice(row, 1);
      this.grid.unshift(Array(COLS).fill(null));
      this.score++;
      if (this.score % 10 === 0) this.changeLevel(1);
    }
    this.spawn();
  }

  changeLevel(by) {
    this.level = Math.max(1, Math.min(9, this.level + by));
  }

  update(ms) {
    const approach = (from, to, step) => from + Math.max(-step, Math.min(step, to - from));
    const p = this.piece;
    p.shownX = approach(p.shownX, p.x, ms / 70);
    p.shownY = approach(p.shownY, p.y, ms / 70);
    p.spin = approach(p.spin, 0, ms / 80);
    if (!this.falling) return;
    this.waited += ms;
    if (this.waited >= 780 - 80 * this.level) {
      this.waited = 0;
      if (!this.move(0, 1)) this.land();
    }
  }
}
