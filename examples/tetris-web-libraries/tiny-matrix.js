/* tiny-matrix 1.0: 3 by 3 matrices for the plane, stored by column. */
(function (root) {
  function times(a, b) {
    var out = new Float32Array(9);
    for (var c = 0; c < 3; c++)
      for (var r = 0; r < 3; r++)
        out[c * 3 + r] = a[r] * b[c * 3] + a[3 + r] * b[c * 3 + 1] + a[6 + r] * b[c * 3 + 2];
    return out;
  }
  root.tinyMatrix = {
    times: times,
    view: function (w, h) { return new Float32Array([2 / w, 0, 0, 0, 2 / h, 0, -1, -1, 1]); },
    shift: function (m, x, y) { return times(m, [1, 0, 0, 0, 1, 0, x, y, 1]); },
    scale: function (m, x, y) { return times(m, [x, 0, 0, 0, y, 0, 0, 0, 1]); },
    turn: function (m, a) { var c = Math.cos(a), s = Math.sin(a); return times(m, [c, s, 0, -s, c, 0, 0, 0, 1]); }
  };
})(this);
