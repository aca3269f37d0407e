export const L = 14;
export const H = 22;
const ROCHE = 7;
// One bit for each square of the box, row by row.
const FORMES = [[4, 0x00f0], [2, 0xf], [3, 0o072], [3, 0o071], [3, 0o074], [3, 0o036], [3, 0o063]];
const hasard = (n) => Math.floor(Math.random() * n);

export const etat = { pile: [], piece: null, suivante: 0, lignes: 0, niveau: 1, pause: false };

export function carres(type, quarts = 0) {
  const [n, bits] = FORMES[type];
  let liste = [];
  for (let i = 0; i < n * n; i++) if ((bits >> i) & 1) liste.push({ x: i % n, y: Math.floor(i / n) });
  for (let q = 0; q < (quarts & 3); q++) liste = liste.map(({ x, y }) => ({ x: n - 1 - y, y: x }));
  return liste;
}
export const cote = (type) => FORMES[type][0];
const cases = (p) => carres(p.type, p.quarts).map(({ x, y }) => ({ x: x + p.x, y: y + p.y }));
const libre = ({ x, y }) => x >= 0 && x < L && y >= 0 && y < H && etat.pile[x][y] === null;

export function recommencer() {
  let hauteur = 2;
  const vallee = hasard(L);
  etat.pile = Array.from({ length: L }, (_, x) => {
    hauteur = x === vallee ? 0 : Math.min(4, Math.max(0, hauteur + hasard(3) - 1));
    return Array.from({ length: H }, (_, y) => (y >= H - hauteur ? ROCHE : null));
  });
  Object.assign(etat, { lignes: 0, niveau: 1, pause: false, suivante: hasard(7) });
  entrer();
}

function entrer() {
  etat.piece = { type: etat.suivante, x: 5, y: 0, quarts: 0 };
  etat.suivante = hasard(7);
  if (!cases(etat.piece).every(libre)) recommencer();
}

export function essayer(dx, dy, dq) {
  const p = etat.piece;
  const but = { type: p.type, x: p.x + dx, y: p.y + dy, quarts: p.quarts + dq };
  if (!cases(but).every(libre)) return false;
  Object.assign(p, but);
  return true;
}

function groupes() {
  const vus = new Set();
  const visiter = (x, y) => {
    if ((etat.pile[x]?.[y] ?? null) === null || vus.has(y * L + x)) return [];
    vus.add(y * L + x);
    return [{ x, y, type: etat.pile[x][y] }].concat(visiter(x + 1, y), visiter(x - 1, y), visiter(x, y + 1), visiter(x, y - 1));
  };
  return etat.pile.flatMap((colonne, x) => colonne.map((_, y) => visiter(x, y))).filter((g) => g.length);
}

// Joined blocks fall together until something holds them.
function tasser() {
  const tous = groupes();
  for (let encore = true; encore; ) {
    encore = false;
    for (const g of tous) {
      g.forEach((c) => (etat.pile[c.x][c.y] = null));
      if (g.every((c) => libre({ x: c.x, y: c.y + 1 }))) {
        g.forEach((c) => c.y++);
        encore = true;
      }
      g.forEach((c) => (etat.pile[c.x][c.y] = c.type));
    }
  }
}

// Stores the piece, and gives the rows that were cleared.
export function poser() {
  cases(etat.piece).forEach(({ x, y }) => (etat.pile[x][y] = etat.piece.type));
  const effacees = [];
  for (;;) {
    const pleines = [...Array(H).keys()].filter((y) => etat.pile.every((c) => c[y] !== null));
    if (!pleines.length) break;
    for (const y of pleines) {
      etat.pile.forEach((c) => (c[y] = null));
      effacees.push(y);
      if (++etat.lignes % 10 === 0) etat.niveau = Math.min(8, etat.niveau + 1);
    }
    tasser();
  }
  entrer();
  return effacees;
}
