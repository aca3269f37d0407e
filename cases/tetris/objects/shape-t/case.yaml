description: The T piece appears at the top, and falls.
behaviours: [shapes]
options:
  pieces: T
