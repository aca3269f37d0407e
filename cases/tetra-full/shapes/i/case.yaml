description: The I piece has the shape of its picture.
behaviours: [seven-shapes]
options:
  pieces: I
