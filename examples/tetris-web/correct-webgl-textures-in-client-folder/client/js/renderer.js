class Renderer {
  constructor(canvas) {
    const gl = this.gl = canvas.getContext('webgl', { alpha: false });
    const program = linkProgram(gl, `
      attribute vec2 corner; uniform vec4 rect; uniform vec3 pivot; varying vec2 uv;
      void main() {
        uv = corner;
        vec2 p = rect.xy + corner * rect.zw - pivot.xy;
        float c = cos(pivot.z), s = sin(pivot.z);
        p = vec2(c * p.x - s * p.y, s * p.x + c * p.y) + pivot.xy;
        gl_Position = vec4(2.0 * p.x / ${COLS}.0 - 1.0, 1.0 - 2.0 * p.y / ${ROWS}.0, 0.0, 1.0);
      }`, `
      precision mediump float; uniform sampler2D picture; uniform vec3 tint; varying vec2 uv;
      void main() { gl_FragColor = vec4(texture2D(picture, uv).rgb * tint, 1.0); }`);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
    const corner = gl.getAttribLocation(program, 'corner');
    gl.enableVertexAttribArray(corner);
    gl.vertexAttribPointer(corner, 2, gl.FLOAT, false, 0, 0);
    for (const name of ['rect', 'pivot', 'tint']) this[name] = gl.getUniformLocation(program, name);
  }

  async load() {
    [this.stone, this.sky] = await Promise.all(['img/stone.png', 'img/sky.png'].map(src => new Promise(done => {
      const gl = this.gl, image = new Image();
      image.onload = () => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
        done(texture);
      };
      image.src = src;
    })));
  }

  quad(x, y, w, h, color) {
    const gl = this.gl;
    gl.uniform4f(this.rect, x, y, w, h);
    gl.uniform3fv(this.tint, color);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  draw(game, sparks, shake) {
    const gl = this.gl, p = game.piece;
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.uniform3f(this.pivot, 0, 0, 0);
    gl.bindTexture(gl.TEXTURE_2D, this.sky);
    this.quad(0, 0, COLS, ROWS, [1, 1, 1]);
    gl.bindTexture(gl.TEXTURE_2D, this.stone);
    game.grid.forEach((row, y) => row.forEach((color, x) => color && this.quad(x + shake, y + shake / 2, 1, 1, color)));
    for (const s of sparks) this.quad(s.x, s.y, 0.25, 0.25, s.color);
    gl.uniform3f(this.pivot, p.shownX + p.box / 2, p.shownY + p.box / 2, p.spin);
    for (const [x, y] of p.cells) this.quad(p.shownX + x, p.shownY + y, 1, 1, p.color);
  }
}
