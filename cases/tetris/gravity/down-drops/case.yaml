description: With gravity on, `down` moves the piece straight to the bottom.
behaviours: [drops]
options:
  pieces: O
