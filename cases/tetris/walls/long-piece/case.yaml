description: A flat I stops at each wall.
behaviours: [side-walls]
options:
  pieces: I
