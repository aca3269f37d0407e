description: The piece reaches column 0 and goes no further.
behaviours: [side-walls]
options:
  pieces: O
