description: A row with one gap is not deleted.
options:
  pieces: I
