description: A piece that only just fits does not end the game.
options:
  height: 8
  pieces: O
