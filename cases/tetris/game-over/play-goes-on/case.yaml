description: The new game is played like any other.
options:
  height: 8
  pieces: OTS
