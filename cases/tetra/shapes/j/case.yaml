description: The J piece has the shape of its picture.
behaviours: [seven-shapes]
options:
  pieces: J
