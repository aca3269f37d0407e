description: A move left onto a stored block is refused.
options:
  pieces: O
