description: A block that falls after one clear fills another row, which scores too.
behaviours: [settles]
options:
  pieces: I
