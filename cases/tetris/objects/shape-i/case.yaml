description: The I piece appears at the top, and falls.
behaviours: [shapes]
options:
  pieces: I
