description: The Z piece has the shape of its picture.
behaviours: [seven-shapes]
options:
  pieces: Z
