description: The O piece has the shape of its picture.
behaviours: [seven-shapes]
options:
  pieces: O
