description: A piece that lands with a brick above the grid ends the game.
rule: game-ends
behaviours: [game-ends, plays-to-the-top]
options:
  pieces: O
