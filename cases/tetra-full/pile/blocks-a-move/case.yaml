description: A move onto the pile is refused.
options:
  pieces: O
