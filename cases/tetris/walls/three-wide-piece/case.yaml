description: A Z stops at each wall.
options:
  pieces: Z
