description: A piece that is already at the bottom is not moved by `down`.
behaviours: [drops]
options:
  pieces: O
