description: A piece that lands in the top row, and no higher, does not end the game.
behaviours: [game-ends, plays-to-the-top]
options:
  pieces: O
