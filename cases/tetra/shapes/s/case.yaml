description: The S piece has the shape of its picture.
behaviours: [seven-shapes]
options:
  pieces: S
