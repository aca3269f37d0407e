description: Once the game is over, ticks and keys do nothing.
rule: game-ends
behaviours: [game-ends, plays-to-the-top]
options:
  pieces: T
