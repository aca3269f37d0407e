description: The score of the new game is 0.
behaviours: [new-game]
options:
  height: 8
  pieces: IOOOOT
