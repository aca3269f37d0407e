description: A row with a gap in the last column is not full.
options:
  pieces: I
