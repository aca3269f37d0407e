description: The Z piece appears at the top, and falls.
behaviours: [shapes]
options:
  pieces: Z
