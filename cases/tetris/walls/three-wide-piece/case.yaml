description: A Z stops at each wall.
behaviours: [side-walls]
options:
  pieces: Z
