description: A piece that lands with a brick above the grid ends the game.
options:
  pieces: O
