import { L, H, etat, carres, cote, essayer, poser, recommencer } from "./regles.js";

const MARGE = 160;
const fond = document.getElementById("fond").getContext("2d");
const blocs = document.getElementById("blocs").getContext("2d");
const tuiles = new Image();
let t = 25;
let minuteur, demande = 0, glisse = null, secousse = -Infinity, explosions = [];

function tuile(type, x, y, c) {
  if (tuiles.naturalWidth) blocs.drawImage(tuiles, type * 16, 0, 16, 16, x, y, c, c);
}

function dessiner() {
  demande = 0;
  const maintenant = performance.now();
  const p = etat.piece;
  const reste = glisse?.piece === p ? Math.max(0, 1 - (maintenant - glisse.debut) / 110) : 0;
  const force = Math.max(0, 1 - (maintenant - secousse) / 250);
  document.querySelector("main").style.transform = force ? `translateY(${Math.cos(force * 20) * force * 7}px)` : "";
  blocs.clearRect(0, 0, blocs.canvas.width, blocs.canvas.height);
  blocs.imageSmoothingEnabled = false;
  etat.pile.forEach((colonne, x) => colonne.forEach((type, y) => type !== null && tuile(type, x * t, y * t, t)));

  const demi = cote(p.type) / 2;
  const [dx, dy, dq] = reste ? glisse.pas.map((v) => v * reste) : [0, 0, 0];
  blocs.save();
  blocs.translate((p.x + demi - dx) * t, (p.y + demi - dy) * t);
  blocs.rotate((-dq * Math.PI) / 2);
  carres(p.type, p.quarts).forEach(({ x, y }) => tuile(p.type, (x - demi) * t, (y - demi) * t, t));
  blocs.restore();

  explosions = explosions.filter((e) => maintenant - e.debut < 500);
  for (const e of explosions) {
    const age = (maintenant - e.debut) / 500;
    blocs.fillStyle = `rgba(255, 190, 60, ${1 - age})`;
    for (let x = 0; x < L; x++) {
      blocs.beginPath();
      blocs.arc((x + 0.5) * t, (e.y + 0.5 - age * (x % 3)) * t, t * (0.3 + age), 0, 2 * Math.PI);
      blocs.fill();
    }
  }

  blocs.fillStyle = "#f1ecd8";
  blocs.font = "17px sans-serif";
  blocs.fillText("Suivante", L * t + 20, 28);
  carres(etat.suivante).forEach(({ x, y }) => tuile(etat.suivante, L * t + 30 + x * t * 0.8, 45 + y * t * 0.8, t * 0.8));
  blocs.fillText("Niveau", L * t + 20, 150);
  blocs.fillText(etat.niveau, L * t + 100, 150);
  blocs.fillText("Lignes", L * t + 20, 180);
  blocs.fillText(etat.lignes, L * t + 100, 180);
  if (reste || force || explosions.length) redessiner();
}

function redessiner() {
  demande ||= requestAnimationFrame(dessiner);
}

function dimensionner(pas) {
  t = Math.min(35, Math.max(10, t + pas));
  for (const { canvas } of [fond, blocs]) Object.assign(canvas, { width: L * t + MARGE, height: H * t });
  fond.fillStyle = "#0d1410";
  fond.fillRect(0, 0, L * t, H * t);
  fond.fillStyle = "#222d26";
  for (let x = 1; x < L; x++) fond.fillRect(x * t, 0, 1, H * t);
  for (let y = 1; y < H; y++) fond.fillRect(0, y * t, L * t, 1);
  redessiner();
}

function bouger(...pas) {
  if (!essayer(...pas)) return false;
  glisse = { piece: etat.piece, pas, debut: performance.now() };
  redessiner();
  return true;
}

function atterrir() {
  secousse = performance.now();
  poser().forEach((y) => explosions.push({ y, debut: secousse }));
  relancer();
}

function relancer() {
  clearInterval(minuteur);
  if (!etat.pause) minuteur = setInterval(() => bouger(0, 1, 0) || atterrir(), 560 - 60 * etat.niveau);
  redessiner();
}

const actions = {
  ArrowLeft: () => bouger(-1, 0, 0),
  ArrowRight: () => bouger(1, 0, 0),
  n: () => bouger(0, 0, -1),
  m: () => bouger(0, 0, 1),
  ArrowUp() {
    etat.pause = true;
    relancer();
  },
  ArrowDown() {
    if (etat.pause) {
      etat.pause = false;
      return relancer();
    }
    while (essayer(0, 1, 0));
    atterrir();
  },
};

document.body.addEventListener("keydown", (e) => {
  if (!actions[e.key]) return;
  e.preventDefault();
  actions[e.key]();
});
const clic = (id, f) => document.getElementById(id).addEventListener("click", f);
const niveau = (pas) => {
  etat.niveau = Math.min(8, Math.max(1, etat.niveau + pas));
  relancer();
};
clic("plus", () => dimensionner(5));
clic("moins", () => dimensionner(-5));
clic("vite", () => niveau(1));
clic("lent", () => niveau(-1));

tuiles.onload = redessiner;
tuiles.src = "images/tuiles.png";
recommencer();
dimensionner(0);
relancer();
