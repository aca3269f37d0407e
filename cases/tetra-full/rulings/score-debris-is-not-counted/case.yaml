description: Bricks that were there at the start score nothing.
options:
  pieces: O
