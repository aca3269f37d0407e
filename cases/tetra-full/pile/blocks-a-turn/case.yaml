description: An upright I in a shaft cannot turn.
options:
  pieces: I
