description: An upright I clears four rows, and scores 4.
behaviours: [many-rows]
options:
  pieces: I
