description: A flat I falls level.
options:
  pieces: I
