description: Once the game is over, ticks and keys do nothing.
behaviours: [game-ends, plays-to-the-top]
options:
  pieces: T
