description: A T turns although stored blocks fill two corners of its box.
behaviours: [blocked-turn]
options:
  pieces: T
