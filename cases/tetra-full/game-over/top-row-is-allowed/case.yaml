description: A piece that lands in the top row, and no higher, does not end the game.
hint: The game ends only when a brick is beyond the top.
options:
  pieces: O
