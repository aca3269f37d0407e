description: The J piece appears at the top, and falls.
behaviours: [shapes]
options:
  pieces: J
