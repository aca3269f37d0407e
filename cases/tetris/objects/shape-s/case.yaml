description: The S piece appears at the top, and falls.
behaviours: [shapes]
options:
  pieces: S
