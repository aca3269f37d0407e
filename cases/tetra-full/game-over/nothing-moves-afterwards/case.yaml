description: Once the game is over, ticks and keys do nothing.
options:
  pieces: T
