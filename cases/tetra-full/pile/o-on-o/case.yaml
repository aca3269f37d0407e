description: One O lands on another.
options:
  pieces: O
