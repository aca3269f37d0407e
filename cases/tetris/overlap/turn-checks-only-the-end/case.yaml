description: A T turns although stored blocks fill two corners of its box.
hint: Only the four cells where the blocks end up must be free.
options:
  pieces: T
