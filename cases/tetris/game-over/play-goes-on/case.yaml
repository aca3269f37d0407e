description: The new game is played like any other.
behaviours: [new-game]
options:
  height: 8
  pieces: OTS
