description: An O is still a square after each turn.
options:
  pieces: O
