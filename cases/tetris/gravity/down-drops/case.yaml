description: With gravity on, `down` moves the piece straight to the bottom.
hint: "The piece is still drawn with its letter: it lands at the next tick."
options:
  pieces: O
