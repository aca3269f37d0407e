description: An upright I deletes four rows.
options:
  pieces: I
