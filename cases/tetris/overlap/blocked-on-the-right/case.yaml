description: A move right onto a stored block is refused.
options:
  pieces: O
