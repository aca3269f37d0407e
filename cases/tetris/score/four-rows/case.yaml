description: An upright I clears four rows, and scores 4.
options:
  pieces: I
