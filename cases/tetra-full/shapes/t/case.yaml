description: The T piece has the shape of its picture.
behaviours: [seven-shapes]
options:
  pieces: T
