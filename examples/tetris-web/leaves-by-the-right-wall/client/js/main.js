const byId = id => document.getElementById(id);
const game = new Game(), renderer = new Renderer(byId('board'));
let blockSize = 28, sparks = [], shakeLeft = 0, lastTime = null;

function resize(by) {
  blockSize = Math.max(12, Math.min(40, blockSize + by));
  byId('board').width = COLS * blockSize;
  byId('board').height = ROWS * blockSize;
}

game.onLand = () => { shakeLeft = 300; };
game.onClear = (y, colors) => colors.forEach((color, x) => {
  for (let i = 0; i < 5; i++) {
    sparks.push({ x: x + 0.5, y, color, vx: Math.random() * 12 - 6, vy: -Math.random() * 12, life: 700 });
  }
});

function drawNext() {
  const pen = byId('next').getContext('2d');
  pen.clearRect(0, 0, 90, 90);
  pen.fillStyle = `rgb(${game.next.color.map(c => Math.round(c * 255))})`;
  for (const [x, y] of game.next.cells) pen.fillRect(45 - game.next.box * 10 + x * 20, 25 + y * 20, 19, 19);
}

function frame(time) {
  const ms = lastTime === null ? 0 : time - lastTime;
  lastTime = time;
  game.update(ms);
  shakeLeft = Math.max(0, shakeLeft - ms);
  for (const s of sparks) {
    s.x += s.vx * ms / 1000;
    s.y += s.vy * ms / 1000;
    s.vy += ms / 50;
    s.life -= ms;
  }
  sparks = sparks.filter(s => s.life > 0);
  renderer.draw(game, sparks, Math.sin(shakeLeft / 15) * shakeLeft / 1200);
  drawNext();
  byId('score').textContent = game.score;
  byId('level').textContent = game.level;
  requestAnimationFrame(frame);
}

document.addEventListener('keydown', event => {
  switch (event.keyCode) {
    case 37: game.move(-1, 0); break;
    case 39: game.move(1, 0); break;
    case 38: game.falling = false; break;
    case 40: game.down(); break;
    case 49: game.turn(-1); break;
    case 51: game.turn(1); break;
    default: return;
  }
  event.preventDefault();
});
byId('bigger').onclick = () => resize(4);
byId('smaller').onclick = () => resize(-4);
byId('harder').onclick = () => game.changeLevel(1);
byId('easier').onclick = () => game.changeLevel(-1);

resize(0);
renderer.load().then(() => requestAnimationFrame(frame));
