description: The piece reaches the last column and goes no further.
options:
  pieces: O
