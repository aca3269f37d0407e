description: A full row is cleared, and scores 1.
options:
  pieces: I
