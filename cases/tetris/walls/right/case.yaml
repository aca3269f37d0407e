description: The piece reaches the last column and goes no further.
behaviours: [side-walls]
options:
  pieces: O
