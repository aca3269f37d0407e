description: A piece that lands in the top row, and no higher, does not end the game.
rule: top-row
behaviours: [top-row-allowed]
options:
  pieces: O
