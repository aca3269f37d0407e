description: The L piece has the shape of its picture.
behaviours: [seven-shapes]
options:
  pieces: L
