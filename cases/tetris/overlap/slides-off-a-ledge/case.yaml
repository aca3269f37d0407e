description: A piece that is moved off a ledge goes on falling.
options:
  pieces: O
