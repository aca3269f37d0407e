description: The same wait moves the piece 1 row at level 1, and 2 rows at level 6.
behaviours: [speed]
options:
  show: level
  pieces: O
