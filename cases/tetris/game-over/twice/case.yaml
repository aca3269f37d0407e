description: A second game can be lost too.
behaviours: [tops-out]
options:
  height: 8
  pieces: O
