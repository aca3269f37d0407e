description: An upright I reaches each wall, although its box sticks out.
behaviours: [side-walls]
options:
  pieces: I
