description: One brick under its end is enough to hold a flat I.
options:
  pieces: I
