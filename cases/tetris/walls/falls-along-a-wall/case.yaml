description: A piece that is pressed against a wall goes on falling.
behaviours: [side-walls]
options:
  pieces: O
