description: A second game can be lost too.
options:
  height: 8
  pieces: O
