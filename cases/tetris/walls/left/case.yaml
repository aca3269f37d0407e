description: The piece reaches column 0 and goes no further.
options:
  pieces: O
