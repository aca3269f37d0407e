description: A piece that only just fits does not end the game.
behaviours: [not-too-soon]
options:
  height: 8
  pieces: O
