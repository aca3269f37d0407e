var M = tinyMatrix;
var BREITE = 12, HOEHE = 18, TEMPO = 1.6; // rows a second; row 0 is the bottom
var FORMEN = [
	[[-1, 0], [0, 0], [1, 0], [2, 0]], [[0, 0], [1, 0], [0, -1], [1, -1]], [[-1, 0], [0, 0], [1, 0], [0, -1]],
	[[-1, 0], [0, 0], [1, 0], [-1, -1]], [[-1, 0], [0, 0], [1, 0], [1, -1]],
	[[0, 0], [1, 0], [-1, -1], [0, -1]], [[-1, 0], [0, 0], [0, -1], [1, -1]]
];
var FARBEN = [[.8, .1, .1], [.1, .2, .8], [.5, .3, .1], [.7, .1, .7], [.95, .5, 0], [.1, .6, .1], [0, .55, .55]];
var gl, stift, uMatrix, uFarbe, uGrund;
var feld, stein, punkte, schwerkraft, pixel = 30;
var zuletzt, sekunde, bilder = 0, fps = 0;

function start() {
	gl = document.getElementById("gl").getContext("webgl");
	stift = document.getElementById("text").getContext("2d");
	var programm = gl.createProgram();
	["vs", "fs"].forEach(function (id) {
		var s = gl.createShader(id == "vs" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
		gl.shaderSource(s, document.getElementById(id).text);
		gl.compileShader(s);
		gl.attachShader(programm, s);
	});
	gl.bindAttribLocation(programm, 0, "ecke");
	gl.linkProgram(programm);
	gl.useProgram(programm);
	uMatrix = gl.getUniformLocation(programm, "matrix");
	uFarbe = gl.getUniformLocation(programm, "farbe");
	uGrund = gl.getUniformLocation(programm, "grund");
	gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
	gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 1, 1, 0, 1]), gl.STATIC_DRAW);
	gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
	gl.enableVertexAttribArray(0);
	groesse(0);
	neuesSpiel();
	window.addEventListener("keyup", taste);
	zuletzt = sekunde = Date.now();
	schleife();
}

function groesse(mehr) {
	pixel = Math.min(39, Math.max(15, pixel + mehr));
	gl.canvas.width = BREITE * pixel;
	gl.canvas.height = stift.canvas.height = HOEHE * pixel;
	stift.canvas.width = BREITE * pixel + 150;
	gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
}

function neuesSpiel() {
	feld = [];
	for (var y = 0; y < HOEHE; y++) feld.push(new Array(BREITE).fill(0));
	punkte = 0;
	neuerStein();
}

function neuerStein() {
	var art = Math.floor(Math.random() * 4);
	stein = { art: art, teile: FORMEN[art], x: 5, y: HOEHE - 1, restX: 0, restWinkel: 0 };
	schwerkraft = true;
	if (!frei(stein.teile, stein.x, stein.y)) neuesSpiel();
}

// y need not be whole: a piece between two rows needs both
function frei(teile, x, y) {
	for (var i = 0; i < 4; i++) {
		var sx = x + teile[i][0], unten = Math.floor(y) + teile[i][1], oben = Math.ceil(y) + teile[i][1];
		if (sx < 0 || sx >= BREITE || unten < 0 || oben >= HOEHE) return false;
		if (feld[unten][sx] || feld[oben][sx]) return false;
	}
	return true;
}

function schieben(dx) {
	if (!frei(stein.teile, stein.x + dx, stein.y)) {
		// let it slip into a gap that it is nearly level with
		if (!frei(stein.teile, stein.x + dx, Math.round(stein.y))) return;
		stein.y = Math.round(stein.y);
	}
	stein.x += dx;
	stein.restX -= dx;
}

function drehen(sinn) {
	if (stein.art == 1) return;
	var neu = stein.teile.map(function (t) { return [-sinn * t[1], sinn * t[0]]; });
	if (!frei(neu, stein.x, stein.y)) return;
	stein.teile = neu;
	stein.restWinkel -= sinn * Math.PI / 2;
}

function fallen(weg) {
	var ziel = stein.y - weg;
	for (var y = Math.ceil(stein.y); y > ziel; y--) {
		if (!frei(stein.teile, stein.x, y - 1)) return ablegen(y);
	}
	stein.y = ziel;
}

function ablegen(y) {
	stein.teile.forEach(function (t) { feld[y + t[1]][stein.x + t[0]] = stein.art + 1; });
	for (var tiefste = loeschen(); tiefste >= 0; tiefste = loeschen()) {
		while (nachrutschen());
	}
	neuerStein();
}

// Empties the full rows and gives the lowest one, or -1.
function loeschen() {
	var tiefste = -1;
	for (var y = HOEHE - 1; y >= 0; y--) {
		if (feld[y].indexOf(0) >= 0) continue;
		feld[y].fill(0);
		punkte++;
		tiefste = y;
	}
	return tiefste;
}

// Everything that is not joined to the floor sinks by one row.
function nachrutschen() {
	var fest = {}, bewegt = false, x, y;
	function halten(x, y) {
		if (!feld[y] || !feld[y][x] || fest[x + "/" + y]) return;
		fest[x + "/" + y] = true;
		halten(x - 1, y); halten(x + 1, y); halten(x, y - 1); halten(x, y + 1);
	}
	for (x = 0; x < BREITE; x++) halten(x, 0);
	for (y = 1; y < HOEHE; y++) for (x = 0; x < BREITE; x++) {
		if (!feld[y][x] || fest[x + "/" + y]) continue;
		feld[y - 1][x] = feld[y][x];
		feld[y][x] = 0;
		bewegt = true;
	}
	return bewegt;
}

function taste(e) {
	var k = e.key.toLowerCase();
	if (k == "a") schieben(-1);
	else if (k == "d") schieben(1);
	else if (k == "q") drehen(1);
	else if (k == "e") drehen(-1);
	else if (k == "w") schwerkraft = false;
	else if (k == "s") { if (schwerkraft) fallen(HOEHE + 1); else schwerkraft = true; }
	else if (k == "+") groesse(3);
	else if (k == "-") groesse(-3);
}

function quadrat(matrix, farbe) {
	gl.uniformMatrix3fv(uMatrix, false, matrix);
	gl.uniform1i(uGrund, farbe ? 0 : 1);
	if (farbe) gl.uniform3fv(uFarbe, farbe);
	gl.drawArrays(gl.TRIANGLE_FAN, 0, 4);
}

function zeichnen() {
	var sicht = M.view(BREITE, HOEHE);
	quadrat(M.scale(sicht, BREITE, HOEHE));
	for (var y = 0; y < HOEHE; y++) for (var x = 0; x < BREITE; x++) {
		if (feld[y][x]) quadrat(M.shift(sicht, x, y), FARBEN[feld[y][x] - 1]);
	}
	var mitte = M.turn(M.shift(sicht, stein.x + stein.restX + 0.5, stein.y + 0.5), stein.restWinkel);
	stein.teile.forEach(function (t) { quadrat(M.shift(mitte, t[0] - 0.5, t[1] - 0.5), FARBEN[stein.art]); });
	stift.clearRect(0, 0, stift.canvas.width, stift.canvas.height);
	stift.font = "bold 16px sans-serif";
	stift.fillText("Punkte: " + punkte, 6, 20);
	stift.font = "12px monospace";
	stift.fillText(fps + " fps", BREITE * pixel + 10, 20);
}

function gegenNull(wert, schritt) {
	return Math.sign(wert) * Math.max(0, Math.abs(wert) - schritt);
}

function schleife() {
	var jetzt = Date.now(), dt = (jetzt - zuletzt) / 1000;
	zuletzt = jetzt;
	bilder++;
	if (jetzt - sekunde >= 1000) { fps = bilder; bilder = 0; sekunde = jetzt; }
	stein.restX = gegenNull(stein.restX, 9 * dt);
	stein.restWinkel = gegenNull(stein.restWinkel, 8 * dt);
	if (schwerkraft) fallen(TEMPO * dt);
	zeichnen();
	requestAnimationFrame(schleife);
}
