description: A full row is deleted.
options:
  pieces: I
