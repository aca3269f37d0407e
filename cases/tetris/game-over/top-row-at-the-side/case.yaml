description: Blocks in the top row do not end the game while the next piece still fits.
hint: The game is over only when the new piece overlaps a stored block.
options:
  height: 8
  pieces: O
