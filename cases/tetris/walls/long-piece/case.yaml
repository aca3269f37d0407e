description: A flat I stops at each wall.
options:
  pieces: I
